"""The latest verdict on each mail, indexed to follow threads and to spot second copies."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from gateway.storage.database import Database, from_micros, to_micros
from gateway.storage.entries import UNPROVED_CHARACTERS, Entry
from gateway.storage.expiry import EXPIRED
from rules_engine import Proposition

# With IN, OR or ORDER BY, SQLite would build a temporary table for each mail.
_FROM_A_PLAYER = "verdict != 'ignored' AND verdict != 'held' AND +player IS NOT NULL"


def _by_either_id(columns: str, condition: str) -> str:
    return " UNION ALL ".join(
        f"SELECT {columns} FROM messages WHERE {column} = ?1 AND {_FROM_A_PLAYER} AND {condition}"
        for column in ("id", "list_id")
    )


_POSTS = _by_either_id(
    "seq, coalesce(list_id, id), role, invitation, proposition, subject, coalesce(body, text),"
    " under_ballot, motion",
    "role != 'request'",
)
_REQUESTS = _by_either_id("1", "role = 'request'")
_TAKEN = _by_either_id("1", "1")


def _as_json(rules: tuple[int, ...]) -> str:
    return str(list(rules))


class Post(NamedTuple):
    """A published mail, which others can reply to."""

    list_id: str
    role: str
    invitation: int | None
    proposition: int | None = None
    subject: str = ""
    body: str = ""
    under_ballot: bool = False
    motion: int | None = None


class AcceptedVote(NamedTuple):
    time: datetime
    mail: int
    seq: int


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(
        self,
        seq: int,
        entry: Entry,
        fingerprint: str = "",
        body: str | None = None,
        under_ballot: bool = False,
    ) -> None:
        heard = entry.heard
        assert heard is not None
        proposition = next((fact.number for fact in entry.facts if isinstance(fact, Proposition)), None)
        self._database.execute(
            "REPLACE INTO messages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(heard.mail, seq, to_micros(entry.time), heard.id, heard.list_id, heard.player, fingerprint),
                *(heard.verdict, _as_json(heard.because), heard.role, heard.invitation, proposition),
                *(
                    heard.subject,
                    heard.text,
                    None if body == heard.text else body,
                    under_ballot,
                    heard.motion,
                    heard.part,
                ),
            ),
        )

    def revise(self, seq: int, entry: Entry) -> None:
        """A ruling changes a mail's verdict, and nothing else of it."""
        assert entry.heard is not None
        self._database.execute(
            "UPDATE messages SET seq = ?, verdict = ?, because = ?, proposition = NULL"
            " WHERE mail = ? AND part = ?",
            (seq, entry.heard.verdict, _as_json(entry.heard.because), entry.heard.mail, entry.heard.part),
        )

    def post(self, message_id: str) -> Post | None:
        """Of several with one Message-ID, the first that is in an Invitation's thread."""
        rows = self._database.execute(_POSTS, (message_id,))
        best = min(rows, key=lambda row: (row[3] is None, row[0]), default=None)
        return best and Post(*best[1:])

    def is_taken(self, message_id: str) -> bool:
        return self._database.one(_TAKEN, message_id) is not None

    def is_request(self, message_id: str) -> bool:
        """Whether a player sent it to the referee alone."""
        return self._database.one(_REQUESTS, message_id) is not None

    def is_held(self, mail: int) -> bool:
        return bool(self._database.one("SELECT verdict = 'held' FROM messages WHERE mail = ?", mail))

    def has_copy(self, message_id: str, player: str, fingerprint: str, *, held: bool = False) -> bool:
        """A mail that was only held cancels nothing: it may be a forgery."""
        verdicts = "verdict != 'ignored'" if held else _FROM_A_PLAYER
        # The + keeps SQLite from walking all of the player's mail.
        query = f"SELECT 1 FROM messages WHERE id = ? AND +player = ? AND fingerprint = ? AND {verdicts}"
        return bool(self._database.one(query, message_id, player, fingerprint))

    def latest_of(self, player: str, count: int, since: datetime | None = None) -> list[tuple[str, str]]:
        """The fingerprint and own words of the player's last mails, the latest first."""
        rows = self._database.execute(
            "SELECT fingerprint, text, time FROM messages WHERE player = ? AND verdict != 'held' AND part = 0"
            " ORDER BY seq DESC LIMIT ?",
            (player, count),
        )
        return [row[:2] for row in rows if since is None or row[2] >= to_micros(since)]

    def find(self, name: str) -> list[int]:
        """The mails with this number, or this Message-ID, brackets or not."""
        query = "SELECT DISTINCT mail FROM messages WHERE mail = ?1 OR id = ?2 OR list_id = ?2 ORDER BY mail"
        return [mail for (mail,) in self._database.execute(query, (name, f"<{name.strip('<> ')}>"))]

    def verdicts_of(self, mail: int) -> list[tuple[int, datetime]]:
        """For each part of the mail, the entry with its latest verdict and the time that it counts from."""
        rows = self._database.execute("SELECT seq, time FROM messages WHERE mail = ? ORDER BY part", (mail,))
        return [(seq, from_micros(time)) for seq, time in rows]

    def verdict_of(self, mail: int) -> tuple[int, datetime]:
        return self.verdicts_of(mail)[0]

    def accepted_votes(self, player: str, invitation: int) -> list[AcceptedVote]:
        query = (
            "SELECT time, mail, seq FROM messages WHERE player = ? AND invitation = ? AND role = 'vote'"
            " AND verdict = 'accepted' ORDER BY time, mail"
        )
        return [
            AcceptedVote(from_micros(row[0]), *row[1:])
            for row in self._database.execute(query, (player, invitation))
        ]

    def accepted(self, player: str) -> list[tuple[int, int]]:
        """The mail and the entry of each move of the player's that stands, but for votes, oldest first."""
        query = (
            "SELECT mail, seq FROM messages WHERE player = ? AND verdict = 'accepted' AND role != 'vote'"
            " ORDER BY time, mail"
        )
        return list(self._database.execute(query, (player,)))

    def count(self) -> dict[str, int]:
        return dict(self._database.execute("SELECT verdict, count(*) FROM messages GROUP BY verdict"))

    def verdicts(self) -> Iterator[dict[str, Any]]:
        """All but those that have expired. Format 1 kept a stranger's words whole."""
        query = (
            f"SELECT messages.id, verdict, because, CASE WHEN {_FROM_A_PLAYER} THEN text"
            f" ELSE substr(text, 1, {UNPROVED_CHARACTERS}) END, player, mail FROM messages"
            f" WHERE ({_FROM_A_PLAYER})"
            f" OR NOT EXISTS (SELECT 1 FROM inbox WHERE inbox.id = mail AND door = '{EXPIRED}')"
            " ORDER BY time, mail, part"
        )
        parsed: dict[str, list[int]] = {}
        for message_id, verdict, because, text, player, mail in self._database.execute(query):
            if because not in parsed:
                parsed[because] = json.loads(because)
            yield {
                "id": message_id,
                "verdict": verdict,
                "because": parsed[because],
                "text": text,
                "author": player,
                "mail": mail,
            }
