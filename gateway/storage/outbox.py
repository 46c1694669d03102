"""Mail to send. Each recipient of a mail is in one of three tables: waiting, sent or failed."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal, get_args

from gateway.mail.reply_keys import with_keys_of
from gateway.secrecy import new_secret, without_secrets
from gateway.storage.database import Database, from_micros, to_micros

# Each destination has its own connection, so that a receipt never waits behind list copies.
Destination = Literal["private", "list"]
DESTINATIONS: tuple[Destination, ...] = get_args(Destination)
# Articles wait in the same tables, and never go to the relay.
Lane = Destination | Literal["news"]
_MOST_RECIPIENTS = 100
LONGEST_RETRY = timedelta(hours=1)
RETRY_NOTE = "retry asked"  # it changes when the host wants a pause in sending to end
_MESSAGE_ID = re.compile(rb"^Message-ID:\s*(<[!-~]+>)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Delivery:
    """A mail with some of its recipients, which is one transaction with the relay."""

    number: int
    mail: int
    destination: Lane
    recipients: list[str]
    attempts: int
    written: datetime
    is_urgent: bool
    raw: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Backlog:
    deliveries: int
    error: str | None


class Outbox:
    """The deliveries that wait. Their table is named `parcels`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Each new mail that may not be on the disk yet, with the database's count of changes when it came.
        self.unflushed: dict[int, int] = {}

    def add(
        self,
        raw: bytes,
        recipients: Sequence[str],
        destination: Lane,
        time: datetime,
        placeholder: str | None = None,
        *,
        is_urgent: bool = True,
    ) -> None:
        """With a `placeholder`, the mail is stored once, and each recipient gets it with their own keys.

        What is not urgent gives way when the relay limits what we send.
        """
        if not recipients:
            return
        found = _MESSAGE_ID.search(raw)
        mail = self._database.execute(
            "INSERT INTO outbox (time, raw, placeholder, message_id) VALUES (?, ?, ?, ?)",
            (to_micros(time), raw, placeholder, found and without_secrets(found[1].decode())),
        ).lastrowid
        self.unflushed[mail or 0] = self._database.total_changes
        size = 1 if placeholder else _MOST_RECIPIENTS
        self._database.executemany(
            "INSERT INTO parcels (mail, lane, recipients, urgent) VALUES (?, ?, ?, ?)",
            [
                (mail, destination, json.dumps(recipients[start : start + size]), is_urgent)
                for start in range(0, len(recipients), size)
            ],
        )

    def next(
        self, destination: Lane, now: datetime, skip: Collection[int] = (), *, urgent: bool = False
    ) -> Delivery | None:
        """New mail first, in the order that it was written; then what is due to be tried again."""
        only = "urgent AND " if urgent else ""
        due = self._first(destination, f"{only}due <= ?", now, skip)
        # Nothing is put off for longer than LONGEST_RETRY, unless the clock has since jumped back.
        return due or self._first(destination, f"{only}due > ?", now + LONGEST_RETRY, skip)

    def has_more_than(self, count: int, destination: Destination) -> bool:
        """Counts the deliveries that have not been tried."""
        query = "SELECT 1 FROM parcels WHERE lane = ? AND due = 0 LIMIT 1 OFFSET ?"
        return bool(self._database.one(query, destination, count))

    def has_urgent_mail_due(self, now: datetime) -> bool:
        query = "SELECT 1 FROM parcels WHERE lane = ? AND urgent AND due <= ?"
        return any(self._database.one(query, destination, to_micros(now)) for destination in DESTINATIONS)

    def split(self, delivery: Delivery, count: int) -> Delivery:
        """A new delivery for the first `count` recipients. The others keep their place."""
        now, later = delivery.recipients[:count], delivery.recipients[count:]
        with self._database.writing():
            self._database.execute(
                "UPDATE parcels SET recipients = ? WHERE id = ?", (json.dumps(later), delivery.number)
            )
            number = self._database.execute(
                "INSERT INTO parcels (mail, lane, recipients, due, attempts, urgent)"
                " SELECT mail, lane, ?, due, attempts, urgent FROM parcels WHERE id = ?",
                (json.dumps(now), delivery.number),
            ).lastrowid
        return replace(delivery, number=number or 0, recipients=now)

    def finish(self, delivery: Delivery) -> None:
        # The host may have dropped it meanwhile, and its number may be another's.
        self._database.execute(
            "DELETE FROM parcels WHERE id = ? AND mail = ?", (delivery.number, delivery.mail)
        )

    def defer(
        self, delivery: Delivery, recipients: Sequence[str], due: datetime, error: str, *, counts: bool = True
    ) -> None:
        """Only these recipients are left. An attempt `counts` unless no mail at all could leave."""
        self._database.execute(
            "UPDATE parcels SET recipients = ?, due = ?, attempts = attempts + ?, error = ?"
            " WHERE id = ? AND mail = ?",
            (json.dumps(recipients), to_micros(due), counts, error, delivery.number, delivery.mail),
        )

    def retry_now(self) -> None:
        self._database.execute("UPDATE parcels SET due = 0 WHERE due > 0")

    def backlog(self) -> Backlog:
        query = "SELECT total(json_array_length(recipients)), max(error) FROM parcels"
        deliveries, error = self._database.execute(query).fetchone()
        return Backlog(int(deliveries), error)

    def oldest_waiting(self, *, urgent: bool) -> datetime | None:
        """When it was written. Mail to strangers is left out: anyone can cause some that never arrives."""
        kind = "urgent" if urgent else "NOT urgent AND lane != 'private'"
        micros = self._database.one(
            f"SELECT time FROM outbox WHERE id = (SELECT min(mail) FROM parcels WHERE {kind})"
        )
        return None if micros is None else from_micros(micros)

    def _first(
        self, destination: Lane, condition: str, instant: datetime, skip: Collection[int]
    ) -> Delivery | None:
        row = self._database.execute(
            "SELECT parcels.id, mail, recipients, attempts, time, urgent, raw, placeholder"
            " FROM parcels JOIN outbox ON outbox.id = mail"
            f" WHERE lane = ? AND {condition}{' AND parcels.id != ?' * len(skip)}"
            " ORDER BY due, parcels.id LIMIT 1",
            (destination, to_micros(instant), *skip),
        ).fetchone()
        if row is None:
            return None
        number, mail, listed, attempts, time, urgent, raw, placeholder = row
        recipients = json.loads(listed)
        if placeholder:
            raw = with_keys_of(self._secret_of(recipients[0]), raw, placeholder)
        return Delivery(number, mail, destination, recipients, attempts, from_micros(time), bool(urgent), raw)

    def _secret_of(self, address: str) -> str:
        """An address that was taken off the roster while its mail waited gets keys that prove nothing."""
        query = "SELECT secret FROM members JOIN addresses ON player = name WHERE addresses.address = ?"
        return self._database.one(query, address) or new_secret()
