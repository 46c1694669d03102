"""The changes of the rules and the rulings, kept up with the journal, so that a server reads it only once."""

from gateway.game.store import GameStore
from gateway.storage.entries import Entry
from gateway.storage.journal import Head
from gateway.views.rule_history import Change, changes_in
from rules_engine import RuleChange
from rules_engine.state import State


class KeptHistory:
    _read: Head
    _started_at: int  # only a later erasure rewrites what has been read

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._start_again()

    def read_on(self, most_entries: int | None = None) -> bool:
        """True once it has reached the end of the journal."""
        journal, last = self._store.journal, self._store.head.seq
        if journal.head_at(self._read.seq) != self._read:  # what was read has been rolled back
            self._start_again()
        until = min(last, self._read.seq + (most_entries or last))
        found = dict(journal.numbered_entries_with(RuleChange, after=self._read.seq, until=until))
        if any(entry.erasure and seq > self._started_at for seq, entry in found.items()):
            self._start_again()
            return self.read_on(most_entries)
        self._read = Head(-1)  # so that a fault half-way makes it start again
        self.changes += changes_in(found.values(), self._store.game, self._rules)
        self.rulings += [entry for entry in found.values() if entry.ruling]
        self._read = journal.head_at(until)
        return until == last

    def _start_again(self) -> None:
        self.changes: list[Change] = []
        self.rulings: list[Entry] = []
        self._rules = State()
        self._read, self._started_at = Head(), self._store.head.seq
