"""A game's journal and the state folded from it. A write changes both, or neither if it fails."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import cached_property
from pathlib import Path

from gateway.config.settings import Settings, load_settings
from gateway.game.package import GamePackage, package_of_game
from gateway.game.ruleset import Ruleset
from gateway.language import lecture_reader
from gateway.storage.database import Database, open_database
from gateway.storage.entries import Entry, EntryKind, Heard
from gateway.storage.inbox import Inbox
from gateway.storage.journal import DamagedEntryError, Head, Journal
from gateway.storage.messages import Messages
from gateway.storage.snapshot import has_snapshot, load_snapshot, save_snapshot
from rules_engine import Rule, codec
from rules_engine.library import Library
from rules_engine.referee import Dice, Referee
from rules_engine.state import State
from rules_engine.step import Step

_LEAST_ENTRIES_BETWEEN_SNAPSHOTS = 2000


def secret_dice(sides: int) -> int:
    return 1 + secrets.randbelow(sides)


def entry_for(kind: EntryKind, step: Step, heard: Heard | None = None) -> Entry:
    refusals = tuple(
        replace(refusal, event=codec.storable(refusal.event))
        for refusal in step.refusals
        if refusal.event.source is not None
    )
    return Entry(kind, step.at, tuple(step.facts), heard, refusals=refusals, stale=tuple(step.stale))


class GameStore:
    def __init__(
        self,
        database: Database,
        package: GamePackage,
        zone: tzinfo,
        dice: Dice = secret_dice,
        *,
        readings: bool = False,
    ) -> None:
        self.database = database
        self.package = package
        self.language = package.language
        self.journal = Journal(database)
        self.inbox = Inbox(database)
        self.messages = Messages(database)
        self._is_outdated = False  # an erasure has rewritten entries that the state was folded from
        with database.reading():
            self.head, self.state = load_snapshot(database)
            self._snapshot_seq = self.head.seq
            self._has_unfit_snapshot = not self.head.seq and has_snapshot(database)
            self.catch_up()
        self.referee = Referee(self.state, Library(), package.setup(zone, readings=readings), dice)
        self.game = self.referee.game

    @property
    def credit(self) -> str:
        """Who wrote the starting rules."""
        return self._first_entry.credit

    @property
    def started(self) -> datetime:
        return self._first_entry.time

    @cached_property
    def _first_entry(self) -> Entry:
        return self.journal.entry(1)

    def catch_up(self) -> bool:
        """Fold in what was written since, by another process too. True if there was anything."""
        start = self.head
        if self._is_outdated:
            vars(self.state).update(vars(State()))  # in place, since the referee holds it
            self.head, self._is_outdated, self._snapshot_seq = Head(), False, 0
        is_from_scratch = not self.head.seq
        for head, entry in self.journal.checked_entries(after=self.head):
            if entry.erasure and not is_from_scratch:
                self._is_outdated = True
                self.catch_up()
                break
            try:
                self.state.fold(entry.facts, entry.time_reached(self.state.now), entry.writer)
            except KeyError as error:
                raise DamagedEntryError(head.seq, error) from None
            self.head = head
        return self.head != start

    @contextmanager
    def writing(self, *, flushed: bool = True) -> Iterator[None]:
        """All or nothing, in the database and in the state alike. Blocks may nest."""
        is_outermost = not self.database.in_transaction
        head, savepoint = self.head, self.state.savepoint()
        try:
            with self.database.writing(flushed=flushed):
                if is_outermost:
                    self.catch_up()
                    head, savepoint = self.head, self.state.savepoint()
                yield
                if is_outermost and self.head != head:
                    # Without it, a journal that lost its last entries would look whole.
                    self.database.set_note("head", self.head)
        except BaseException:
            self.head = head
            self.state.roll_back(savepoint)
            raise
        if is_outermost:
            self.state.settle()

    def record(self, entry: Entry) -> Entry:
        """Store an entry whose facts the state has already taken."""
        self.state.advance(entry.time_reached(self.state.now))
        self.head = self.journal.append(entry, self.head)
        self._is_outdated |= entry.erasure is not None
        return entry

    def begin(self, ruleset: Ruleset, library: Library, at: datetime) -> None:
        self.referee.load(library)
        uncoded = [
            r.number for r in ruleset.rules if not library.binding_for(Rule(r.number, r.text, at)).plugin
        ]
        facts = ruleset.facts(lecture_reader(self.game), uncoded if self.game.readings else ())
        with self.writing():
            self.record(replace(entry_for("start", self.referee.impose(facts, at)), credit=ruleset.credit))

    def keep_snapshot(self, *, force: bool = False) -> None:
        """Saves the state once the journal has grown by a tenth, since a long game takes longer to save."""
        is_urgent = force or self._has_unfit_snapshot
        gap = 1 if is_urgent else max(_LEAST_ENTRIES_BETWEEN_SNAPSHOTS, self.head.seq // 10)
        if self.head.seq - self._snapshot_seq >= gap:
            with self.writing():
                save_snapshot(self.database, self.head, self.state)
            self._snapshot_seq, self._has_unfit_snapshot = self.head.seq, False


@contextmanager
def reading_game(folder: Path) -> Iterator[tuple[Settings, GameStore]]:
    """A game as it stands at one instant, whether or not it is being served. Loads no plugin."""
    settings = load_settings(folder)
    with closing(open_database(folder)) as database, database.reading():
        package = package_of_game(folder, database)
        yield settings, GameStore(database, package, settings.game.zone, readings=settings.game.readings)
