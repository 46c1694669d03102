"""The state of a game: a fold of its facts, which runs no plugin.

Every write goes through `put`, `drop` or `append`, which log how to undo it. That is how a step that
fails leaves nothing behind, and how a trial runs "on a copy" without copying a long game.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any, TypeVar

from rules_engine import events, records
from rules_engine.events import Event
from rules_engine.folding import motions, rounds, rules
from rules_engine.model import Bar, Debate, Holding, Played, Round, Rule, Win
from rules_engine.renaming import renamed_tables
from rules_engine.text import key as key_of

Key = TypeVar("Key")
Value = TypeVar("Value")

DAWN = datetime(1, 1, 2, tzinfo=UTC)


@lru_cache(maxsize=8192)  # more than the tags of any game, which are gone through in order
def name_key(name: str) -> str:
    """Equal for names of a title, a counter or a tag that differ in case, accents or a final s."""
    return " ".join(word.removesuffix("s") for word in key_of(name))


def _without(log: list[Played], struck: records.StruckMove) -> list[Played]:
    """The move becomes a mere mail."""
    for index, each in enumerate(log):
        is_alike = (each.kind, each.invitation) == (struck.kind, struck.invitation)
        if is_alike and each.time >= struck.since and (not struck.tag or each.detail == struck.tag):
            return [*log[:index], Played(each.time, "write"), *log[index + 1 :]]
    return log


@dataclass
class State:
    now: datetime = DAWN
    next_rule: int = 0
    rules: dict[int, Rule] = field(default_factory=dict)
    # For each number that a rule has left, the one that it took.
    renumbered: dict[int, int] = field(default_factory=dict)
    repealed: dict[int, Rule] = field(default_factory=dict)
    coded: dict[int, Rule] = field(default_factory=dict)
    rounds: dict[int, Round] = field(default_factory=dict)
    open_rounds: dict[int, None] = field(default_factory=dict)
    # For each Invitation with a deadline to come: (instant, Invitation, stage).
    pending: dict[int, tuple[datetime, int, str]] = field(default_factory=dict)
    players: dict[str, None] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    history: dict[str, list[tuple[datetime, int]]] = field(default_factory=dict)
    memory: dict[tuple[int | None, str], Any] = field(default_factory=dict)
    awake_since: dict[int, datetime] = field(default_factory=dict)
    last_alarm: dict[int, datetime] = field(default_factory=dict)
    motions: dict[int, Debate] = field(default_factory=dict)
    # The deadline of each motion that is still open.
    open_motions: dict[int, datetime] = field(default_factory=dict)
    played: dict[str, list[Played]] = field(default_factory=dict)
    pot: int = 0
    # Titles and counters go by `name_key`. A counter is kept with the name that it was first given.
    titles: dict[str, Holding] = field(default_factory=dict)
    counters: dict[tuple[str, str], tuple[str, int]] = field(default_factory=dict)
    # By player, kind of move and the `name_key` of the tag.
    bans: dict[tuple[str, str, str], Bar] = field(default_factory=dict)
    victories: list[Win] = field(default_factory=list)
    # Each name that a player has given up, the earliest first, with that player's name today.
    names: dict[str, str] = field(default_factory=dict)
    _undo: list[Callable[[], object]] = field(default_factory=list, compare=False, repr=False)

    def fold(self, facts: Iterable[Event], at: datetime, writer: str | None = None) -> None:
        """Take in a recorded step, for good. `writer` is the author of a mail that is no accepted move."""
        self.advance(at)
        if writer:
            self.note_mail(writer)
        for fact in facts:
            self.apply(fact, at)
        self.settle()

    def savepoint(self) -> int:
        return len(self._undo)

    def roll_back(self, savepoint: int = 0) -> None:
        while len(self._undo) > savepoint:
            self._undo.pop()()

    def settle(self) -> None:
        self._undo.clear()

    def advance(self, at: datetime) -> None:
        """Game time never runs backwards, even when a step that had to wait is judged at its own time."""
        if at > self.now:
            self.put(vars(self), "now", at)

    def note_mail(self, player: str) -> None:
        self._log(player, Played(self.now, "write"))

    def suppose_votes(self, invitation: int, votes: dict[str, events.Choice]) -> None:
        """For a trial: these votes take the place of the real ones."""
        rounds.update(self, invitation, votes=votes)

    def as_played(self, move: events.Move) -> Played:
        """Of a move that is not recorded yet."""
        number = getattr(move, "invitation", None)
        held = self.rounds.get(number or 0)
        match move:
            case events.Vote(choice=choice):
                votes = held.votes if held else {}
                return Played(self.now, "vote", number, choice, votes.get(move.player), not votes)
            case events.Proposition():
                is_earliest = held is not None and not held.last_proposition
                return Played(self.now, "propose", number, move.number, None, is_earliest)
            case events.Invitation():
                return Played(self.now, "invite", move.number)
            case events.Message():
                return Played(self.now, "tag", number, move.tag)
            case events.Motion():
                return Played(self.now, move.kind)
            case events.Stance():
                return Played(self.now, "back" if move.backs else "object")
        return Played(self.now, "write", number)

    def is_copy(self, event: Event) -> bool:
        """Whether a numbered move has the number of an earlier one."""
        if isinstance(event, events.Proposition):
            return event.number <= self.rounds[event.invitation or 0].last_proposition
        return isinstance(event, events.Motion) and event.number in self.motions

    def apply(self, fact: Event, at: datetime) -> None:
        if isinstance(fact, events.Move):
            self._log(fact.player, Played(self.now, "write") if self.is_copy(fact) else self.as_played(fact))
        for subject in (rounds, rules, motions):
            if isinstance(fact, subject.FACTS):
                subject.apply(self, fact, at)
                return
        self._apply_to_players(fact)

    def _apply_to_players(self, fact: Event) -> None:
        match fact:
            case events.Award():
                self._award(fact)
            case events.Joining():
                self.put(self.players, fact.player, None)
                self.put(self.scores, fact.player, self.scores.get(fact.player, 0))
                self._log(fact.player, Played(self.now, "join"))
            case events.Leaving():
                self.drop(self.players, fact.player)
            case events.Renaming():
                for table, content in renamed_tables(self, fact.player, fact.name).items():
                    self.put(vars(self), table, content)
            case records.StruckVictory():
                wins = [each for each in self.victories if each[1:] == (fact.player, fact.rule)]
                win = next((each for each in wins if each.time >= fact.since), None)
                self.put(vars(self), "victories", [each for each in self.victories if each is not win])
            case records.StruckMove():
                self.put(self.played, fact.player, _without(self.played[fact.player], fact))
            case events.Pot():
                self.put(vars(self), "pot", self.pot + fact.amount)
            case events.Count():
                name, count = self.counters.get((fact.player, name_key(fact.name)), (fact.name, 0))
                self.put(self.counters, (fact.player, name_key(name)), (name, count + fact.amount))
            case events.Title():
                self.put(self.titles, name_key(fact.name), Holding(fact.name, fact.holders, fact.source))
            case events.Ban():
                bar = Bar(fact.until, fact.source, fact.tag)
                self.put(self.bans, (fact.player, fact.move, name_key(fact.tag)), bar)
            case events.Victory():
                self.append(self.victories, Win(self.now, fact.player, fact.source))

    def _log(self, player: str, played: Played) -> None:
        if player not in self.played:
            self.put(self.played, player, [])
        self.append(self.played[player], played)

    def _award(self, fact: events.Award) -> None:
        score = self.scores[fact.player] + fact.amount
        self.put(self.scores, fact.player, score)
        if fact.player not in self.history:
            self.put(self.history, fact.player, [])
        self.append(self.history[fact.player], (self.now, score))

    @contextmanager
    def without_corrected(self, event: Event) -> Iterator[None]:
        """A correction is judged in place of its Proposition, so that no limit counts both."""
        savepoint, held = self.savepoint(), self.rounds.get(getattr(event, "invitation", None) or 0)
        number = event.corrects if isinstance(event, events.Proposition) else None
        original = held.proposition(number) if held else None
        if held and original:
            rounds.withdraw(self, held, original.number)
            proposal = ("propose", held.number, number)
            log = self.played.get(original.player, [])
            kept = [each for each in log if (each.kind, each.invitation, each.detail) != proposal]
            self.put(self.played, original.player, kept)
        try:
            yield
        finally:
            if original:
                self.roll_back(savepoint)

    def number_today(self, number: int | None) -> int | None:
        """A rule goes on acting under its old number until the step that renumbered it ends."""
        while number in self.renumbered and number not in self.rules:
            number = self.renumbered[number]
        return number

    def is_in_force(self, number: int | None) -> bool:
        """Whether the rule that had this number still is, under any. None stands for the host."""
        return number is None or self.number_today(number) in self.rules

    def put(self, table: dict[Key, Value], key: Key, value: Value) -> None:
        self._undo.append(
            partial(table.__setitem__, key, table[key]) if key in table else partial(table.pop, key, None)
        )
        table[key] = value

    def drop(self, table: dict[Key, Value], key: Key) -> None:
        if key in table:
            self._undo.append(partial(table.__setitem__, key, table[key]))
            del table[key]

    def append(self, series: list[Value], value: Value) -> None:
        self._undo.append(partial(series.__delitem__, slice(len(series), None)))
        series.append(value)
