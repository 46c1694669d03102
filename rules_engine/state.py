"""The state of a game: a fold of its facts, which runs no plugin.

Every write goes through `_put`, `_drop` or `_append`, which log how to undo it. That is how a step that
fails leaves nothing behind, and how a trial runs "on a copy" without copying a long game.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any, TypeVar

from rules_engine import events, records
from rules_engine.events import DEADLINES, Event, Objection
from rules_engine.lectures.tree import Lecture
from rules_engine.model import Debate, Holding, Outcome, Played, Round, Rule, Win
from rules_engine.renaming import renamed_tables
from rules_engine.text import key as key_of
from rules_engine.times import shifted

Key = TypeVar("Key")
Value = TypeVar("Value")

DAWN = datetime(1, 1, 2, tzinfo=UTC)


@lru_cache(maxsize=1024)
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
    # By player, kind of move and tag: until when, and by which rule.
    bans: dict[tuple[str, str, str], tuple[datetime, int | None]] = field(default_factory=dict)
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
            self._put(vars(self), "now", at)

    def note_mail(self, player: str) -> None:
        self._log(player, Played(self.now, "write"))

    def suppose_votes(self, invitation: int, votes: dict[str, events.Choice]) -> None:
        """For a trial: these votes take the place of the real ones."""
        self._update(invitation, votes=votes)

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
        match fact:
            case events.Vote(invitation=int(number), choice=choice) if choice is not None:
                self._update(number, votes={**self.rounds[number].votes, fact.player: choice})
                if fact.sealed_until:
                    self._update(number, sealed_until=fact.sealed_until)
            case events.Award():
                self._award(fact)
            case events.RuleChange():
                self._change_rule(fact, at)
            case events.Invitation(kind=kind) if kind is not None:
                fields = (fact.number, fact.player, kind, fact.opening, fact.rule, at, fact.timetable)
                self._keep_round(Round(*fields, self.now, fact.mail, label=fact.label, text=fact.text))
            case events.Proposition(invitation=int(number)):
                if fact.corrects and (original := self.rounds[number].proposition(fact.corrects)):
                    self._keep_proposition(replace(fact, corrects=None, mail=original.mail))
                elif fact.number > self.rounds[number].last_proposition:
                    propositions = (*self.rounds[number].propositions, fact)
                    self._update(number, propositions=propositions, last_proposition=fact.number)
                elif fact.lecture and not fact.is_own_lecture:
                    self._attach(number, fact.number, fact.player, fact.lecture)
            case events.ProposedLecture(
                invitation=int(number), proposition=int(proposition), lecture=lecture
            ):
                self._attach(number, proposition, fact.player, lecture)
            case events.Withdrawal():
                self._withdraw(self.rounds[fact.invitation], fact.proposition)
            case events.Deadline():
                passed = (*self.rounds[fact.invitation].passed, events.name_of(fact))
                counted = (
                    fact.ballots
                    if isinstance(fact, events.Decision)
                    else self.rounds[fact.invitation].counted
                )
                self._keep_round(replace(self.rounds[fact.invitation], passed=passed, counted=counted))
            case events.Rescheduling():
                self._reschedule(fact, at)
            case events.Postponement():
                self._postpone(fact, at)
            case events.Adoption():
                self._close(fact, "adopted", at, (Objection(fact.source, fact.reason),), fact.proposition)
            case events.Rejection():
                self._close(fact, "rejected", at, fact.objections)
            case events.Annulment():
                self._close(fact, "void", at, (Objection(fact.source, fact.reason),))
            case events.Remember(value=None):
                self._drop(self.memory, (self.number_today(fact.source), fact.key))
            case events.Remember():
                self._put(self.memory, (self.number_today(fact.source), fact.key), fact.value)
            case events.Alarm():
                self._put(self.last_alarm, fact.rule, fact.due)
            case events.Joining():
                self._put(self.players, fact.player, None)
                self._put(self.scores, fact.player, self.scores.get(fact.player, 0))
                self._log(fact.player, Played(self.now, "join"))
            case events.Leaving():
                self._drop(self.players, fact.player)
            case events.Renaming():
                for table, content in renamed_tables(self, fact.player, fact.name).items():
                    self._put(vars(self), table, content)
            case records.Record():
                self._apply_record(fact, at)
            case events.Motion() | events.Stance():
                self._debate(fact, at)
            case _:
                self._apply_holding(fact)

    def _apply_holding(self, fact: Event) -> None:
        match fact:
            case events.Pot():
                self._put(vars(self), "pot", self.pot + fact.amount)
            case events.Count():
                name, count = self.counters.get((fact.player, name_key(fact.name)), (fact.name, 0))
                self._put(self.counters, (fact.player, name_key(name)), (name, count + fact.amount))
            case events.Title():
                self._put(self.titles, name_key(fact.name), Holding(fact.name, fact.holders, fact.source))
            case events.Ban():
                self._put(self.bans, (fact.player, fact.move, name_key(fact.tag)), (fact.until, fact.source))
            case events.Victory():
                self._append(self.victories, Win(self.now, fact.player, fact.source))

    def _debate(self, fact: events.Motion | events.Stance, at: datetime) -> None:
        """To repeat a motion is to back it."""
        if isinstance(fact, events.Stance):
            self._take_stance(fact.motion or 0, fact.player, fact.backs)
            return
        if not self.is_copy(fact) and fact.rule is not None and fact.lecture and fact.closes:
            about = (fact.kind, fact.rule, self.rules[fact.rule].text, fact.lecture)
            self._put(
                self.motions,
                fact.number,
                Debate(fact.number, fact.player, *about, at, fact.closes, fact.mail),
            )
            self._put(self.open_motions, fact.number, fact.closes)
        self._take_stance(fact.number, fact.player, True)

    def _take_stance(self, motion: int, player: str, backs: bool | None) -> None:
        stances = {**self.motions[motion].stances, player: backs}
        kept = {name: word for name, word in stances.items() if word is not None}
        self._put(self.motions, motion, replace(self.motions[motion], stances=kept))

    def _attach(
        self, invitation: int, number: int, author: str, lecture: Lecture | None, is_own: bool = False
    ) -> None:
        def with_it(each: events.Proposition) -> events.Proposition:
            is_it = (each.number, each.player) == (number, author)
            return replace(each, lecture=lecture, is_own_lecture=is_own, failed_lecture="") if is_it else each

        self._update(invitation, propositions=tuple(map(with_it, self.rounds[invitation].propositions)))

    def _log(self, player: str, played: Played) -> None:
        if player not in self.played:
            self._put(self.played, player, [])
        self._append(self.played[player], played)

    def _apply_record(self, fact: records.Record, at: datetime) -> None:
        match fact:
            case records.Binding():
                rule = self.rules[fact.rule]
                if (
                    rule.binding is None
                    or rule.binding.figures != fact.figures
                    or (rule.lecture and not fact.plugin)
                ):
                    self._put(self.awake_since, fact.rule, at)
                self._keep_rule(replace(rule, binding=fact if fact.plugin else None))
            case records.LectureGiven():
                self._put(self.awake_since, fact.rule, at)
                self._keep_rule(
                    replace(self.rules[fact.rule], lecture=fact.lecture, lecture_origin=fact.origin)
                )
            case records.LectureSuspended() | records.StruckLecture():
                self._keep_rule(replace(self.rules[fact.rule], lecture=None, lecture_origin=None))
            case records.MotionDecided():
                debate = replace(self.motions[fact.motion], outcome=fact.outcome, decided=at)
                self._put(self.motions, fact.motion, debate)
                self._drop(self.open_motions, fact.motion)
            case records.Mark():
                self._keep_rule(replace(self.rules[fact.rule], mark=fact.mark))
            case _:
                self._take_back(fact)

    def _take_back(self, fact: records.Record) -> None:
        """What the host's rulings undo."""
        match fact:
            case records.StruckStance():
                self._take_stance(fact.motion, fact.player, fact.earlier)
            case records.MotionReopened():
                debate = replace(self.motions[fact.motion], outcome="open", decided=None)
                self._put(self.motions, fact.motion, debate)
                self._put(self.open_motions, fact.motion, debate.closes)
            case records.StruckProposedLecture():
                if struck := self.rounds[fact.invitation].proposition(fact.proposition):
                    self._attach(
                        fact.invitation, struck.number, struck.player, fact.earlier, fact.is_own_lecture
                    )
            case records.RestoredProposition():
                self._keep_proposition(fact.earlier)
            case records.StruckVictory():
                wins = [each for each in self.victories if each[1:] == (fact.player, fact.rule)]
                win = next((each for each in wins if each.time >= fact.since), None)
                self._put(vars(self), "victories", [each for each in self.victories if each is not win])
            case records.StruckMove():
                self._put(self.played, fact.player, _without(self.played[fact.player], fact))
            case records.StruckVote():
                votes = {**self.rounds[fact.invitation].votes, fact.player: fact.earlier}
                self._update(fact.invitation, votes={p: v for p, v in votes.items() if v is not None})

    def _award(self, fact: events.Award) -> None:
        score = self.scores[fact.player] + fact.amount
        self._put(self.scores, fact.player, score)
        if fact.player not in self.history:
            self._put(self.history, fact.player, [])
        self._append(self.history[fact.player], (self.now, score))

    def _change_rule(self, fact: events.RuleChange, at: datetime) -> None:
        if isinstance(fact, events.Enactment):
            # A rule that is restored comes back whole, with its date, its interpretations and its code.
            old = self.repealed.get(fact.rule)
            self._keep_rule(
                old if old and old.text == fact.text else Rule(fact.rule, fact.text, at, fact.heading)
            )
            self._drop(self.repealed, fact.rule)
            self._put(vars(self), "next_rule", max(self.next_rule, fact.rule + 1))
            return
        rule = self.rules[fact.rule]
        if isinstance(fact, events.Repeal):
            self._drop(self.rules, rule.number)
            self._drop(self.coded, rule.number)
            self._put(self.repealed, rule.number, rule)
        elif isinstance(fact, events.Amendment) and fact.text != rule.text:
            self._keep_rule(
                replace(
                    rule, text=fact.text, interpretations=(), mark=None, lecture=None, lecture_origin=None
                )
            )
        elif isinstance(fact, events.Renumbering):
            self._renumber(rule, fact.to)
        elif isinstance(fact, events.Attribute):
            attributes = {**rule.attributes, fact.name: fact.value}
            self._keep_rule(replace(rule, attributes={n: v for n, v in attributes.items() if v is not None}))
        elif isinstance(fact, events.Interpretation):
            mark = None if rule.mark == "reviewed" else rule.mark
            self._keep_rule(replace(rule, interpretations=(*rule.interpretations, fact.text), mark=mark))

    def _keep_proposition(self, kept: events.Proposition) -> None:
        held = self.rounds[kept.invitation or 0]
        others = [each for each in held.propositions if each.number != kept.number]
        self._update(held.number, propositions=tuple(sorted([*others, kept], key=lambda each: each.number)))

    @contextmanager
    def without_corrected(self, event: Event) -> Iterator[None]:
        """A correction is judged in place of its Proposition, so that no limit counts both."""
        savepoint, held = self.savepoint(), self.rounds.get(getattr(event, "invitation", None) or 0)
        number = event.corrects if isinstance(event, events.Proposition) else None
        original = held.proposition(number) if held else None
        if held and original:
            self._withdraw(held, original.number)
            proposal = ("propose", held.number, number)
            log = self.played.get(original.player, [])
            kept = [each for each in log if (each.kind, each.invitation, each.detail) != proposal]
            self._put(self.played, original.player, kept)
        try:
            yield
        finally:
            if original:
                self.roll_back(savepoint)

    def _renumber(self, rule: Rule, to: int) -> None:
        old = rule.number
        self._drop(self.rules, old)
        self._drop(self.coded, old)
        self._keep_rule(replace(rule, number=to, binding=rule.binding and replace(rule.binding, rule=to)))
        self._put(self.renumbered, old, to)
        self._drop(self.renumbered, to)
        self._put(vars(self), "next_rule", max(self.next_rule, to + 1))
        for times in (self.awake_since, self.last_alarm):
            if old in times:
                self._put(times, to, times[old])
        for (owner, name), value in list(self.memory.items()):
            if owner == old:
                self._put(self.memory, (to, name), value)
                self._drop(self.memory, (old, name))

    def number_today(self, number: int | None) -> int | None:
        """A rule goes on acting under its old number until the step that renumbered it ends."""
        while number in self.renumbered and number not in self.rules:
            number = self.renumbered[number]
        return number

    def is_in_force(self, number: int | None) -> bool:
        """Whether the rule that had this number still is, under any. None stands for the host."""
        return number is None or self.number_today(number) in self.rules

    def _reschedule(self, fact: events.Rescheduling, at: datetime) -> None:
        held = self.rounds[fact.invitation]
        timetable = held.timetable.with_deadline(fact.name, max(fact.at, at), fact.label)
        passed = tuple(name for name in held.passed if name != fact.name)
        counted = None if fact.name == "decision" else held.counted
        self._keep_round(replace(held, timetable=timetable, passed=passed, counted=counted))

    def _withdraw(self, held: Round, proposition: int) -> None:
        self._update(
            held.number,
            propositions=tuple(each for each in held.propositions if each.number != proposition),
            votes={player: vote for player, vote in held.votes.items() if vote != proposition},
        )

    def _postpone(self, fact: events.Postponement, at: datetime) -> None:
        held, stages = self.rounds[fact.invitation], list(DEADLINES)
        moved = {
            stage: shifted(instant, fact.hours, now=at)
            for stage in stages[stages.index(fact.first) :]
            if (instant := getattr(held.timetable, stage))
        }
        # A deadline that a rule added moves with the standard ones that come before it.
        start = min((getattr(held.timetable, stage) for stage in moved), default=None)
        moved |= {
            e.name: shifted(e.at, fact.hours, now=at)
            for e in held.timetable.others
            if start and e.at >= start
        }
        passed = tuple(stage for stage in held.passed if moved.get(stage, at) <= at)
        timetable = held.timetable
        for stage, instant in moved.items():
            timetable = timetable.with_deadline(stage, instant)
        self._keep_round(replace(held, timetable=timetable, passed=passed, counted=None))

    def _close(
        self,
        fact: events.Adoption | events.Rejection | events.Annulment,
        outcome: Outcome,
        at: datetime,
        reasons: tuple[Objection, ...],
        winner: int | None = None,
    ) -> None:
        self._update(
            fact.invitation, outcome=outcome, decided=at, winner=winner, because=fact.because, reasons=reasons
        )
        self._drop(self.pending, fact.invitation)
        self._drop(self.open_rounds, fact.invitation)

    def _keep_rule(self, rule: Rule) -> None:
        self._put(self.rules, rule.number, rule)
        if rule.binding or rule.lecture:
            self._put(self.coded, rule.number, rule)
        else:
            self._drop(self.coded, rule.number)

    def _keep_round(self, held: Round) -> None:
        times = held.timetable
        if times.vote_closes and times.decision and times.decision < times.vote_closes:
            held = replace(held, timetable=replace(times, vote_closes=times.decision), is_cut_short=True)
        elif held.is_cut_short and times.vote_closes != times.decision:  # a rule has moved one of them
            held = replace(held, is_cut_short=False)
        self._put(self.rounds, held.number, held)
        if held.outcome == "open":
            self._put(self.open_rounds, held.number, None)
        coming = [
            (instant, held.number, stage)
            for stage, instant in held.timetable.deadlines().items()
            if stage not in held.passed and not (stage == "vote_closes" and held.is_cut_short)
        ]
        if coming:
            self._put(self.pending, held.number, min(coming, key=lambda deadline: deadline[0]))
        else:
            self._drop(self.pending, held.number)

    def _update(self, invitation: int, **changes: Any) -> None:
        self._put(self.rounds, invitation, replace(self.rounds[invitation], **changes))

    def _put(self, table: dict[Key, Value], key: Key, value: Value) -> None:
        self._undo.append(
            partial(table.__setitem__, key, table[key]) if key in table else partial(table.pop, key, None)
        )
        table[key] = value

    def _drop(self, table: dict[Key, Value], key: Key) -> None:
        if key in table:
            self._undo.append(partial(table.__setitem__, key, table[key]))
            del table[key]

    def _append(self, series: list[Value], value: Value) -> None:
        self._undo.append(partial(series.__delitem__, slice(len(series), None)))
        series.append(value)
