"""One input and all that follows from it: adjust, allow, forbid, record, react.

Reactions run depth first. The hooks are those in force when the step began, so a new rule does not act on
its own adoption; only inspections use the rules as they stand.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from rules_engine import codec, events, motions, procedure
from rules_engine.bans import objections_of_bans
from rules_engine.consultation import HAPPENINGS, Consultation, Objections, with_rules
from rules_engine.dispatch import Call
from rules_engine.events import Event, Move, Objection, RuleChange
from rules_engine.forms import Option
from rules_engine.game import NO_WRITING, Game, Writing
from rules_engine.lectures.inheritance import lecture_after
from rules_engine.model import Round, Rule
from rules_engine.records import Binding, LectureGiven, LectureSuspended, Record, Roll
from rules_engine.runtime import Runtime

_NEED_NO_RULE = (events.Motion, events.Stance, events.ProposedLecture, events.Retraction)
_CANNOT_BE_FORBIDDEN = (*HAPPENINGS, events.Rejection)


@dataclass(frozen=True, slots=True)
class Refusal:
    event: Event
    objections: Objections


def cited(objections: Iterable[Objection]) -> tuple[int, ...]:
    return tuple(sorted({objection.rule for objection in objections if objection.rule is not None}))


class Step:
    def __init__(
        self, runtime: Runtime, at: datetime, dice: Callable[[int], int], mail: Writing = NO_WRITING
    ) -> None:
        self.at = at
        self.mail = mail
        self.facts: list[Event] = []
        self.refusals: list[Refusal] = []
        # Why the step's own move was refused; empty if it was accepted.
        self.objections: Objections = ()
        # The rules that changed, as they stood before.
        self.before: dict[int, Rule | None] = {}
        self._runtime = runtime
        self._state = runtime.state
        self._dice = dice
        self.game = Game(runtime.state, runtime.setup, self)
        self._language = runtime.setup.language
        self._rules = Consultation(runtime, self.game, self.before)
        self._state.advance(at)

    @property
    def stale(self) -> list[int]:
        return sorted(number for number, rule in self._rules.consulted.items() if rule.code == "stale")

    def play(self, move: Move) -> None:
        self.objections = self.submit(move)
        if self.objections:
            self._state.note_mail(move.player)
            if isinstance(move, events.Invitation) and isinstance(
                last := self.refusals[-1].event, type(move)
            ):
                move = replace(move, timetable=last.timetable)  # which tells whether it was one proposal
            self.mention(events.Dismissal(move, self.objections))

    def mention(self, event: Event) -> None:
        """Something that is worth recording only if a rule listens for it."""
        if self._rules.in_force.calls("react", type(event)):
            self.submit(event)

    def submit(self, event: Event, depth: int = 0) -> Objections:
        """Judge an event, and record it with its consequences unless there are objections."""
        if isinstance(event, events.Motion):
            event = motions.prepared(event, self.game)
        event = self._rules.adjusted(event)
        objections: Objections = ()
        meaning: list[tuple[Call, Event]] = []
        if isinstance(event, events.Message):
            event, objections, meaning = self._rules.read(event)
        elif isinstance(event, Move) and not isinstance(event, _NEED_NO_RULE):
            event, objections = self._rules.allowed(event)
        if not isinstance(event, _CANNOT_BE_FORBIDDEN):
            with self._state.without_corrected(event) if getattr(event, "corrects", None) else nullcontext():
                event, forbidding = self._rules.forbidden(event, self._rules.in_force)
            objections += forbidding + objections_of_bans(event, self.at, self._state, self._language)
        objections = self._objections(event, objections)
        if not objections:
            objections = self._carry_out(procedure.numbered(event, self._state), meaning, depth)
        if objections:
            self.refusals.append(Refusal(event, objections))
        return objections

    def impose(self, event: Event) -> None:
        """Record what the host orders. Rules cannot alter or refuse it; they react to a change of rules."""
        self._record(event)
        if isinstance(event, RuleChange):
            self._react(event, 0)

    def suspend(self, rule: int) -> None:
        """Comes before anything else in the step, which then runs without that Lecture."""
        self._record(LectureSuspended(rule))
        self._rules.in_force = self._runtime.in_force()

    def recall_rolls(self, attempt: "Step") -> None:
        """The dice of an attempt that ran away are recorded too, so that an audit runs away as it did."""
        self.facts += [fact for fact in attempt.facts if isinstance(fact, Roll)]

    def conclude(self) -> None:
        if self.facts:
            self._react(events.Settled(), 0)

    def rebind(self, number: int) -> None:
        rule = self._state.rules[number]
        binding = self._runtime.library.binding_for(rule)
        if binding != (rule.binding or Binding(number)):
            self._record(binding)

    def amended(self) -> bool:
        return any(_wording(rule) != _wording(self._state.rules.get(n)) for n, rule in self.before.items())

    def breaches(self) -> Iterator[tuple[Rule, Objections]]:
        for number in self._runtime.uncleared():
            if rule := self._state.rules.get(number):
                inspection = events.Inspection(number, rule.text)
                if objections := self._rules.forbidden(inspection, self._runtime.in_force())[1]:
                    yield rule, objections
                else:
                    self._runtime.clear(rule)

    def options(self, invitation: int) -> list[Option]:
        return self._runtime.forms().options(self._state.rounds[invitation], self.game)

    def roll(self, sides: int) -> int:
        if type(sides) is not int or sides < 1:
            raise ValueError(f"a die cannot have {sides!r} sides")
        calling = self._runtime.calling
        roll = Roll(sides, self._dice(sides), source=calling.rule.number if calling else None)
        self._record(roll)
        return roll.result

    def electorate(self, invitation: int | None) -> tuple[str, ...]:
        adjusted: Any = self._rules.adjusted(events.Electorate(invitation, tuple(self.game.players)))
        return tuple(adjusted.players)

    def sealed_until(self, move: Move) -> str | None:
        adjusted: Any = self._rules.adjusted(move)
        return adjusted.sealed_until or None

    def _objections(self, event: Event, raised: Objections) -> Objections:
        """The rules speak first; the referee speaks only for what they leave unsaid."""
        objections = tuple(each for each in raised if each.rule is not None)
        if isinstance(event, Move) and event.doubt and all(o.reason != event.doubt for o in objections):
            objections += (Objection(None, event.doubt),)
        if not objections and (obstacle := self._runtime.obstacle(event)):
            return (Objection(None, obstacle),)
        return objections or raised

    def _carry_out(self, event: Event, meaning: list[tuple[Call, Event]], depth: int) -> Objections:
        """Record the event with what it stands for, all or nothing; then let the rules react."""
        parts: list[Event] = [self._rules.caused(call, part, depth) for call, part in meaning]
        if isinstance(event, events.Adoption):
            event = with_rules(event, self._counting_rules(event.invitation))
            parts = procedure.changes_adopted(event, self._state)
            if parts and (gone := self._runtime.obstacle(parts[0])):
                void = events.Annulment(event.invitation, gone, source=event.source, because=event.because)
                return self.submit(void, depth + 1)
        elif isinstance(event, events.Retraction):
            parts = [events.Withdrawal(event.invitation or 0, event.proposition or 0)]
        is_copy = self._state.is_copy(event)
        savepoint, recorded = self._state.savepoint(), len(self.facts)
        self._record(event)
        for part in parts:
            if objections := self.submit(part, depth + 1):
                self._state.roll_back(savepoint)
                del self.facts[recorded:]
                return objections
        if not is_copy:
            self._react(event, depth)
        if isinstance(event, events.Decision | events.NamedDeadline):
            self._reject_if_undecided(event, depth)
        elif isinstance(event, events.Motion | events.Stance | events.MotionCloses):
            self._follow_motion(event, depth)
        return ()

    def _follow_motion(self, event: events.Motion | events.Stance | events.MotionCloses, depth: int) -> None:
        debate = self._state.motions[event.number if isinstance(event, events.Motion) else event.motion or 0]
        if debate.outcome == "open":
            for each in motions.consequences(
                debate, self.game, is_closing=isinstance(event, events.MotionCloses)
            ):
                if isinstance(each, Record):
                    self._record(each)
                else:
                    self.submit(replace(each, source=debate.rule, because=(debate.rule,)), depth + 1)

    def _counting_rules(self, invitation: int) -> tuple[int, ...]:
        decisions = (f for f in self.facts if isinstance(f, events.Decision) and f.invitation == invitation)
        return next((decision.because for decision in decisions), ())

    def _reject_if_undecided(self, decision: events.Deadline, depth: int) -> None:
        held = self._state.rounds[decision.invitation]
        if held.outcome == "open" and held.counted is not None and not _has_later_phase(held):
            objections = tuple(
                objection
                for refusal in self.refusals
                if isinstance(refusal.event, events.Adoption) and refusal.event.invitation == held.number
                for objection in refusal.objections
            ) or (Objection(None, self._language.say("No rule in force applies a Proposition.")),)
            because = tuple(sorted({*cited(objections), *decision.because}))
            self.submit(events.Rejection(held.number, objections, because=because), depth + 1)

    def _record(self, event: Event) -> None:
        fact = event if codec.FACTS.get(type(event).__name__) is type(event) else codec.storable(event)
        before = self._state.rules.get(fact.rule) if isinstance(fact, RuleChange) else None
        if isinstance(fact, RuleChange):
            self.before.setdefault(fact.rule, before)
        self._state.apply(fact, self.at)
        self.facts.append(fact)
        if isinstance(fact, events.Enactment | events.Amendment | events.Interpretation):
            if given := lecture_after(fact, before, self.game):
                self._record(given)
            elif self._state.rules[fact.rule].lecture or not isinstance(fact, events.Interpretation):
                self.rebind(fact.rule)
        elif isinstance(fact, events.Renaming):  # the Lectures that name the player have changed
            self._rules.in_force = self._runtime.in_force()
        elif isinstance(fact, LectureGiven):
            self.rebind(fact.rule)

    def _react(self, event: Event, depth: int) -> None:
        for reaction in self._rules.reactions(event, depth):
            self.submit(reaction, depth + 1)


def _has_later_phase(held: Round) -> bool:
    """A round that a rule gave a deadline after its count stays open until then."""
    return any(each.name not in held.passed for each in held.timetable.others)


def _wording(rule: Rule | None) -> object:
    return rule and (rule.text, rule.interpretations, rule.lecture, rule.attributes)
