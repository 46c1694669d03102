"""The record of a game, chained by hash. Only an erasure changes a row, and it says which."""

import hashlib
import json
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from gateway.errors import InputError
from gateway.storage.database import Database
from gateway.storage.entries import Entry, Erasure, Heard, Rewritten
from rules_engine import Event, codec

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_HAS_A_SEAL = """instr(entry, '"seal":{')"""


class Head(NamedTuple):
    """The last entry. Its hash also covers all those before."""

    seq: int = 0
    hash: str = ""

    def followed_by(self, entry: str) -> "Head":
        return Head(self.seq + 1, hashlib.sha256((self.hash + entry).encode()).hexdigest())


class DamagedEntryError(InputError):
    def __init__(self, seq: int, problem: object) -> None:
        super().__init__(f"journal entry {seq} is damaged ({problem!r}). Run `nomic verify`.")
        self.seq, self.problem = seq, problem


def entry_to_json(entry: Entry) -> str:
    return _to_json(codec.encode(entry))


def entry_from_json(seq: int, text: str) -> Entry:
    try:
        return codec.decode(Entry, json.loads(text))
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedEntryError(seq, error) from None


def _digest_once_rewritten(before: str, text: str, own: str) -> str:
    return hashlib.sha256(f"{before}{text}{own}".encode()).hexdigest()


class Journal:
    is_whole = True

    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, entry: Entry, head: Head) -> Head:
        text = entry_to_json(entry)
        head = head.followed_by(text)
        self._database.execute("INSERT INTO journal VALUES (?, ?, ?)", (head.seq, text, head.hash))
        return head

    def rows(self, after: int = 0) -> Iterator[tuple[int, str, str]]:
        return self._database.execute("SELECT * FROM journal WHERE seq > ? ORDER BY seq", (after,))

    def entries(self, after: int = 0) -> Iterator[tuple[Head, Entry]]:
        for seq, text, digest in self.rows(after):
            yield Head(seq, digest), entry_from_json(seq, text)

    def checked_entries(self, after: Head, *, strict: bool = False) -> Iterator[tuple[Head, Entry]]:
        """Raises DamagedEntryError at the first that is missing, or is not as it was recorded or rewritten.

        Unless `strict`, the erasures are looked up only once an entry does not match its hash.
        """
        head, rewritten = after, self._rewritten() if strict else None
        for seq, text, digest in self.rows(head.seq):
            if seq != head.seq + 1:
                raise DamagedEntryError(head.seq + 1, "it is missing")
            is_sound = head.followed_by(str(text)).hash == digest
            if rewritten is None and not is_sound:
                rewritten = self._rewritten()
            if rewritten and seq in rewritten:
                is_sound = rewritten[seq] == _digest_once_rewritten(head.hash, text, digest)
            if not is_sound:
                raise DamagedEntryError(seq, "it does not match its hash")
            head = Head(seq, digest)
            yield head, entry_from_json(seq, text)

    def erasures(self) -> list[tuple[int, Erasure]]:
        query = """SELECT seq, entry FROM journal WHERE instr(entry, '"erasure":{') ORDER BY seq"""
        entries = ((seq, entry_from_json(seq, text)) for seq, text in self._database.execute(query))
        return [(seq, entry.erasure) for seq, entry in entries if entry.erasure and entry.ruling]

    def with_seals(self) -> Iterator[Entry]:
        rows = self._database.execute(f"SELECT seq, entry FROM journal WHERE {_HAS_A_SEAL} ORDER BY seq")
        return (entry_from_json(seq, text) for seq, text in rows)

    def heard_under_seal(self, seq: int) -> Heard | None:
        """The mail of that entry, if it has ever been sealed."""
        text = self._database.one(f"SELECT entry FROM journal WHERE seq = ? AND {_HAS_A_SEAL}", seq)
        return entry_from_json(seq, text).heard if text else None

    def rewrite(self, seq: int, record: Any) -> Rewritten:
        """The row keeps its hash. An Erasure must then name it."""
        text = _to_json(record)
        entry_from_json(seq, text)
        self._database.execute("UPDATE journal SET entry = ? WHERE seq = ?", (text, seq))
        before, own = (
            self._database.one("SELECT hash FROM journal WHERE seq = ?", n) for n in (seq - 1, seq)
        )
        return Rewritten(seq, _digest_once_rewritten(before or "", text, own))

    def _rewritten(self) -> dict[int, str]:
        """An erasure speaks for earlier entries only, so the last one is checked by its own hash."""
        erasures = self.erasures()
        return {
            each.number: each.sha256 for seq, one in erasures for each in one.entries if each.number < seq
        }

    def entries_with(self, *kinds: type[Event]) -> Iterator[Entry]:
        """The rulings, and the entries that mention a fact of these kinds. The others are not decoded."""
        return (entry for _, entry in self.numbered_entries_with(*kinds))

    def numbered_entries_with(
        self, *kinds: type[Event], after: int = 0, until: int = sys.maxsize
    ) -> Iterator[tuple[int, Entry]]:
        marks = ['{"kind":"ruling"']
        marks += [f'"fact":"{name}"' for name, kind in codec.FACTS.items() if issubclass(kind, kinds)]
        is_marked = " OR ".join(["instr(entry, ?)"] * len(marks))
        query = f"SELECT seq, entry FROM journal WHERE seq > ? AND seq <= ? AND ({is_marked}) ORDER BY seq"
        rows = self._database.execute(query, (after, until, *marks))
        return ((seq, entry_from_json(seq, text)) for seq, text in rows)

    def latest_with(self, kind: type[Event], field: str, most: int) -> Iterator[Entry]:
        """The latest first, of those that mention a fact of that kind and that field."""
        query = "SELECT seq, entry FROM journal WHERE instr(entry, ?) AND instr(entry, ?) ORDER BY seq DESC"
        marks = (f'"fact":"{kind.__name__}"', f'"{field}":')
        rows = self._database.execute(f"{query} LIMIT ?", (*marks, most)).fetchall()
        return (entry_from_json(seq, text) for seq, text in rows)

    def head_at(self, seq: int) -> Head:
        """As the journal stood at that entry, if it has one."""
        digest = self._database.one("SELECT hash FROM journal WHERE seq = ?", seq)
        return Head(seq, digest) if digest else Head()

    def entry(self, seq: int) -> Entry:
        return entry_from_json(seq, self._database.one("SELECT entry FROM journal WHERE seq = ?", seq))


class ScratchJournal(Journal):
    """For a replay, which reads back only the first entry and those with a seal. It writes no other."""

    is_whole = False

    def append(self, entry: Entry, head: Head) -> Head:
        if not head.seq or (entry.heard and entry.heard.seal):
            return super().append(entry, head)
        return Head(head.seq + 1, head.hash)
