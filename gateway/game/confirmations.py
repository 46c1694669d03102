"""Requests to confirm, which prove that someone reads an address.

An answer needs the request's secret and a plain yes. An auto-reply returns the first without the second.
"""

import logging
import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from gateway.mail.letter import Letter
from gateway.secrecy import SECRET, new_secret
from gateway.storage.database import Database, to_micros

log = logging.getLogger(__name__)

# With "address", a player is asked whether the one in `name` is theirs too.
# With "move", a new address is asked whether the player in `name` may have their mail sent to it.
Purpose = Literal["mail", "join", "leave", "address", "move"]

LIFETIME = timedelta(days=7)
# Anyone can ask in a stranger's name, so there is also a cap on all of them together.
MOST_JOIN_REQUESTS_A_DAY = 100
_MARK = re.compile(rf"\({SECRET.pattern}\)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Confirmation:
    secret: str = field(repr=False)
    time: int
    address: str
    purpose: Purpose
    mail: int
    name: str
    state: Literal["sent", "confirmed", "applying"]


def answers_a_confirmation(letter: Letter) -> bool:
    """Whether its subject is that of a request, even one that has expired."""
    return bool(_MARK.search(letter.subject))


class Confirmations:
    def __init__(self, database: Database, per_day: int) -> None:
        self._database = database
        self._per_day = per_day

    def ask(self, address: str, purpose: Purpose, mail: int, name: str, now: datetime) -> str | None:
        """The secret to send, or None if this address has too many unanswered requests today."""
        self._database.execute(
            "DELETE FROM requests WHERE time < ? AND state != 'applying'", (to_micros(now - LIFETIME),)
        )
        to_address, to_strangers = self._database.execute(
            # By purpose, so that forgeries in a player's name cannot keep them from leaving.
            # A player's requests to move count together, whichever addresses they go to.
            "SELECT total((address = ? OR purpose = 'move' AND name = ?) AND purpose = ?),"
            " total(purpose = 'join') FROM requests WHERE time > ? AND state = 'sent'",
            (address, name, purpose, to_micros(now - timedelta(days=1))),
        ).fetchone()
        if to_address >= self._per_day or (purpose == "join" and to_strangers >= MOST_JOIN_REQUESTS_A_DAY):
            log.warning("Mail %d: no confirmation is asked for, as today's limit is reached", mail)
            return None
        secret = new_secret()
        row = (secret, to_micros(now), address, purpose, mail, name)
        self._database.execute("INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, 'sent')", row)
        return secret

    def answered_by(self, letter: Letter, now: datetime) -> Confirmation | None:
        """The secret is in the subject, which a reply keeps."""
        for secret in SECRET.findall(letter.subject)[:3]:
            query = "SELECT * FROM requests WHERE secret = ? AND time >= ?"
            if row := self._database.execute(query, (secret.lower(), to_micros(now - LIFETIME))).fetchone():
                return Confirmation(*row)
        return None

    def close(self, request: Confirmation, *, applying: bool = False) -> None:
        state = "applying" if applying else "confirmed"
        row = (state, request.name, request.secret)
        self._database.execute("UPDATE requests SET state = ?, name = ? WHERE secret = ?", row)

    def applicants(self) -> dict[str, str]:
        """Confirmed newcomers who wait for the host: address and wished name."""
        return dict(self._database.execute("SELECT address, name FROM requests WHERE state = 'applying'"))

    def dismiss(self, address: str) -> None:
        self._database.execute("DELETE FROM requests WHERE address = ? AND state = 'applying'", (address,))
