"""One input and all that follows from it: adjust, allow, forbid, record, react.

Reactions run depth first. The hooks are those in force when the step began, so a new rule does not act on
its own adoption; only inspections use the rules as they stand.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from rules_engine import codec, events, motions, procedure
from rules_engine.dispatch import Call, InForce, PluginError
from rules_engine.events import Event, Move, Objection, RuleChange
from rules_engine.forms import Option
from rules_engine.game import NO_WRITING, Game, Writing
from rules_engine.lectures.inheritance import lecture_after
from rules_engine.model import Round, Rule
from rules_engine.records import Binding, LectureGiven, LectureSuspended, Record, Roll
from rules_engine.runtime import Runtime
from rules_engine.state import State, name_key

Objections = tuple[Objection, ...]

MAX_DEPTH = 32
MAX_EVENTS = 100_000
MAX_EVENTS_OF_A_LECTURE = 5_000
_NEED_NO_RULE = (events.Motion, events.Stance, events.ProposedLecture, events.Retraction)
_HAPPENINGS = (
    events.Deadline,
    events.Alarm,
    events.MotionCloses,
    events.Discussion,
    events.Dismissal,
    events.Joining,
    events.Leaving,
    events.Renaming,
)
_CANNOT_BE_FORBIDDEN = (*_HAPPENINGS, events.Rejection)
_NOT_FOR_PLUGINS = (*_HAPPENINGS, Record, events.Inspection, events.Waiver, events.Electorate, events.Settled)


@dataclass(frozen=True, slots=True)
class Refusal:
    event: Event
    objections: Objections


def _is_its_opening(proposition: events.Proposition, state: State) -> bool:
    """It was then judged as an Invitation, and to refuse it now would leave that Invitation empty."""
    held = state.rounds.get(proposition.invitation or 0)
    return held is not None and held.is_one_proposal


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
        # The rules that had a say, and those that changed, as they stood before.
        self.consulted: dict[int, Rule] = {}
        self.before: dict[int, Rule | None] = {}
        self._runtime = runtime
        self._state = runtime.state
        self._in_force = runtime.in_force()
        self._dice = dice
        self.game = Game(runtime.state, runtime.setup, self)
        self._language = runtime.setup.language
        self._yielded: Counter[int] = Counter()  # by rule
        self._reacting: list[Call] = []
        self._state.advance(at)

    @property
    def stale(self) -> list[int]:
        return sorted(number for number, rule in self.consulted.items() if rule.code == "stale")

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
        if self._in_force.calls("react", type(event)):
            self.submit(event)

    def submit(self, event: Event, depth: int = 0) -> Objections:
        """Judge an event, and record it with its consequences unless there are objections."""
        if isinstance(event, events.Motion):
            event = motions.prepared(event, self.game)
        event = self._adjusted(event)
        objections: Objections = ()
        meaning: list[tuple[Call, Event]] = []
        if isinstance(event, events.Message):
            event, objections, meaning = self._read(event)
        elif isinstance(event, Move) and not isinstance(event, _NEED_NO_RULE):
            event, objections = self._allowed(event)
        if not isinstance(event, _CANNOT_BE_FORBIDDEN):
            with self._state.without_corrected(event) if getattr(event, "corrects", None) else nullcontext():
                event, forbidding = self._forbidden(event, self._in_force)
            objections += forbidding + self._bans(event)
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
        self._in_force = self._runtime.in_force()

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
                if objections := self._forbidden(inspection, self._runtime.in_force())[1]:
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
        adjusted: Any = self._adjusted(events.Electorate(invitation, tuple(self.game.players)))
        return tuple(adjusted.players)

    def sealed_until(self, move: Move) -> str | None:
        adjusted: Any = self._adjusted(move)
        return adjusted.sealed_until or None

    def _adjusted(self, event: Event) -> Event:
        for call in () if isinstance(event, events.Renaming) else self._in_force.calls("adjust", type(event)):
            changed = self._ask(call, event)
            if changed is not None and changed != event:
                if type(changed) is not type(event):
                    raise PluginError(call, f"it should return a {type(event).__name__}, not {changed!r}")
                if isinstance(changed, Move) and changed.sealed_until and not hasattr(changed, "invitation"):
                    raise PluginError(call, "only a move within an Invitation can be sealed")
                event = _with_rules(_checked(call, changed), [call.rule.number])
        return event

    def _read(self, message: events.Message) -> tuple[Event, Objections, list[tuple[Call, Event]]]:
        objections: list[Objection] = []
        meaning: list[tuple[Call, Event]] = []
        accepting: list[int] = []
        for call in self._in_force.readers(message.tag):
            answer = self._ask(call, message)
            if isinstance(answer, str):
                objections.append(Objection(call.rule.number, answer))
                continue
            parts = [] if answer is True else [(call, event) for event in self._events_in(call, answer)]
            meaning += parts
            accepting += [call.rule.number] * (answer is True or bool(parts))
        return (
            _with_rules(message, accepting),
            () if accepting else tuple(objections) or self._not_allowed(),
            meaning,
        )

    def _allowed(self, move: Move) -> tuple[Move, Objections]:
        answers = [(c.rule.number, self._ask(c, move)) for c in self._in_force.calls("allow", type(move))]
        if allowing := [number for number, answer in answers if answer is True]:
            # A move that a rule makes for a player cites that rule alone.
            return _with_rules(move, allowing if move.source is None else ()), ()
        reasons = tuple(Objection(n, answer) for n, answer in answers if answer and isinstance(answer, str))
        return move, reasons or self._not_allowed()

    def _not_allowed(self) -> Objections:
        return (Objection(None, self._language.say("No rule in force allows this move.")),)

    def _objections(self, event: Event, raised: Objections) -> Objections:
        """The rules speak first; the referee speaks only for what they leave unsaid."""
        objections = tuple(each for each in raised if each.rule is not None)
        if isinstance(event, Move) and event.doubt and all(o.reason != event.doubt for o in objections):
            objections += (Objection(None, event.doubt),)
        if not objections and (obstacle := self._runtime.obstacle(event)):
            return (Objection(None, obstacle),)
        return objections or raised

    def _forbidden(self, event: Event, hooks: InForce) -> tuple[Event, Objections]:
        """The objections that stand, and the event, which now cites the rules that waived others."""
        objections = []
        for call in hooks.calls("forbid", type(event)):
            if reason := self._ask(call, event):
                if not isinstance(reason, str):
                    raise PluginError(call, f"it should return a sentence or None, not {reason!r}")
                objections.append(Objection(call.rule.number, reason))
        claims: list[tuple[int, int]] = []
        for call in hooks.calls("waive", type(event)) if objections else ():
            numbers = self._runtime.run(call, _rule_numbers, self._ask(call, event))
            claims += [(call.rule.number, self._number_in_step(each)) for each in sorted(numbers)]
        for rule, waived in claims:
            waiver = events.Waiver(rule, waived, (waived, rule) in claims)
            if any(each.rule == waived for each in objections) and not any(
                self._ask(call, waiver) for call in hooks.calls("forbid", events.Waiver)
            ):
                objections = [each for each in objections if each.rule != waived]
                event = _with_rules(event, [rule])
        return event, tuple(objections)

    def _number_in_step(self, number: int) -> int:
        """A rule's text may name another by a number that it left before this step."""
        while number in self._state.renumbered and not (number in self._state.rules or number in self.before):
            number = self._state.renumbered[number]
        return number

    def _carry_out(self, event: Event, meaning: list[tuple[Call, Event]], depth: int) -> Objections:
        """Record the event with what it stands for, all or nothing; then let the rules react."""
        parts: list[Event] = [self._caused(call, part, depth) for call, part in meaning]
        if isinstance(event, events.Adoption):
            event = _with_rules(event, self._counting_rules(event.invitation))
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

    def _bans(self, event: Event) -> Objections:
        if not (self._state.bans and isinstance(event, Move)):
            return ()
        played = self._state.as_played(event)
        tag = name_key(event.tag) if isinstance(event, events.Message) else ""
        barred = [(played.kind, tag), ("play", "")]
        if isinstance(event, events.Invitation) and Round.opened_by(event, self.at).is_one_proposal:
            barred.append(("propose", ""))
        elif isinstance(event, events.Proposition) and _is_its_opening(event, self._state):
            return ()
        for ban in barred:
            until, rule = self._state.bans.get((event.player, *ban), (self.at, None))
            if until > self.at and self._state.is_in_force(rule):
                return (Objection(rule, self._barred_for(until - self.at)),)
        return ()

    def _barred_for(self, left: timedelta) -> str:
        if left > timedelta(days=3):
            days = round(left / timedelta(days=1))
            return self._language.say("You are barred from this move for about {days} more days.", days=days)
        return self._language.say_n(
            "You are barred from this move for {count} more hour.",
            "You are barred from this move for {count} more hours.",
            ceil(left / timedelta(hours=1)),
        )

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
            self._in_force = self._runtime.in_force()
        elif isinstance(fact, LectureGiven):
            self.rebind(fact.rule)

    def _react(self, event: Event, depth: int) -> None:
        for call in self._in_force.calls("react", type(event)):
            if not isinstance(event, events.Alarm) or event.rule == call.rule.number:
                self._reacting.append(call)
                for reaction in self._events_in(call, self._ask(call, event)):
                    self.submit(self._caused(call, reaction, depth), depth + 1)
                self._reacting.pop()

    def _runaway(self, call: Call, problem: str) -> PluginError:
        """If a Lecture is in the chain, suspending it ends the chain with no maintainer."""
        error = PluginError(call, problem)
        chain = [*self._reacting, call]
        error.lecture = next((each.rule.number for each in reversed(chain) if each.is_lecture), None)
        return error

    def _caused(self, call: Call, event: Event, depth: int) -> Event:
        if depth >= MAX_DEPTH:
            raise self._runaway(call, f"a chain of reactions is more than {MAX_DEPTH} deep")
        if isinstance(event, events.Award) and (nobody := self._runtime.obstacle(event)):
            raise PluginError(call, nobody)
        return _checked(call, replace(event, source=call.rule.number, because=(call.rule.number,)))

    def _events_in(self, call: Call, answer: Any) -> Iterator[Event]:
        if answer is None:
            return
        stream = self._runtime.run(call, iter, [answer] if isinstance(answer, Event | str) else answer)
        while (event := self._runtime.run(call, next, stream, stream)) is not stream:
            self._yielded[call.rule.number] += 1
            most = MAX_EVENTS_OF_A_LECTURE if call.is_lecture else MAX_EVENTS
            if self._yielded[call.rule.number] > most:
                raise self._runaway(call, f"more than {most} events in one step")
            if not isinstance(event, Event) or isinstance(event, _NOT_FOR_PLUGINS):
                raise PluginError(call, f"{event!r} is not an event that a plugin may cause")
            yield event

    def _ask(self, call: Call, event: Event) -> Any:
        self.consulted.setdefault(call.rule.number, call.rule)
        values = {"event": event, "game": self.game, "rule": call.rule}
        return self._runtime.run(call, call.hook.function, *[values[name] for name in call.hook.arguments])


def _has_later_phase(held: Round) -> bool:
    """A round that a rule gave a deadline after its count stays open until then."""
    return any(each.name not in held.passed for each in held.timetable.others)


def _with_rules(event: Any, numbers: Iterable[int]) -> Any:
    return replace(event, because=tuple(sorted({*event.because, *numbers})))


def _rule_numbers(answer: Any) -> set[int]:
    numbers = {answer} if isinstance(answer, int) else set(answer or ())
    if any(type(number) is not int for number in numbers):
        raise TypeError(f"it should return the numbers of rules, or None, not {answer!r}")
    return numbers


def _checked(call: Call, event: Event) -> Event:
    """What a plugin gives must come back from the journal unchanged, or a restart would alter the game."""
    try:
        stored = codec.storable(event)
    except (TypeError, ValueError, RecursionError) as error:
        raise PluginError(call, f"its {type(event).__name__} cannot be recorded: {error}") from None
    return stored if type(stored) is type(event) else event


def _wording(rule: Rule | None) -> object:
    return rule and (rule.text, rule.interpretations, rule.lecture, rule.attributes)
