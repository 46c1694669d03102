"""Asks the hooks of the rules within one step, and checks what they answer."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

from rules_engine import codec, events
from rules_engine.dispatch import Call, InForce, PluginError
from rules_engine.events import Event, Move, Objection
from rules_engine.game import Game
from rules_engine.model import Rule
from rules_engine.records import Record
from rules_engine.runtime import Runtime

Objections = tuple[Objection, ...]

MAX_DEPTH = 32
MAX_EVENTS = 100_000
MAX_EVENTS_OF_A_LECTURE = 5_000
HAPPENINGS = (
    events.Deadline,
    events.Alarm,
    events.MotionCloses,
    events.Discussion,
    events.Dismissal,
    events.Joining,
    events.Leaving,
    events.Renaming,
)
_NOT_FOR_PLUGINS = (*HAPPENINGS, Record, events.Inspection, events.Waiver, events.Electorate, events.Settled)


class Consultation:
    def __init__(self, runtime: Runtime, game: Game, changed: Container[int]) -> None:
        """`changed` comes to hold the numbers of the rules that the step changes."""
        self.in_force = runtime.in_force()
        # The rules that had a say, as they stood before.
        self.consulted: dict[int, Rule] = {}
        self._runtime = runtime
        self._state = runtime.state
        self._game = game
        self._changed = changed
        self._yielded: dict[int, int] = {}  # by rule
        self._reacting: list[Call] = []

    def adjusted(self, event: Event) -> Event:
        for call in () if isinstance(event, events.Renaming) else self.in_force.calls("adjust", type(event)):
            changed = self._ask(call, event)
            if changed is not None and changed != event:
                if type(changed) is not type(event):
                    raise PluginError(call, f"it should return a {type(event).__name__}, not {changed!r}")
                if isinstance(changed, Move) and changed.sealed_until and not hasattr(changed, "invitation"):
                    raise PluginError(call, "only a move within an Invitation can be sealed")
                event = with_rules(_checked(call, changed), [call.rule.number])
        return event

    def read(self, message: events.Message) -> tuple[Event, Objections, list[tuple[Call, Event]]]:
        objections: list[Objection] = []
        meaning: list[tuple[Call, Event]] = []
        accepting: list[int] = []
        for call in self.in_force.readers(message.tag):
            answer = self._ask(call, message)
            if isinstance(answer, str):
                objections.append(Objection(call.rule.number, answer))
                continue
            parts = [] if answer is True else [(call, event) for event in self._events_in(call, answer)]
            meaning += parts
            accepting += [call.rule.number] * (answer is True or bool(parts))
        return (
            with_rules(message, accepting),
            () if accepting else tuple(objections) or self._not_allowed(),
            meaning,
        )

    def allowed(self, move: Move) -> tuple[Move, Objections]:
        answers = [(c.rule.number, self._ask(c, move)) for c in self.in_force.calls("allow", type(move))]
        if allowing := [number for number, answer in answers if answer is True]:
            # A move that a rule makes for a player cites that rule alone.
            return with_rules(move, allowing if move.source is None else ()), ()
        reasons = tuple(Objection(n, answer) for n, answer in answers if answer and isinstance(answer, str))
        return move, reasons or self._not_allowed()

    def _not_allowed(self) -> Objections:
        return (Objection(None, self._game.language.say("No rule in force allows this move.")),)

    def forbidden(self, event: Event, hooks: InForce) -> tuple[Event, Objections]:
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
                event = with_rules(event, [rule])
        return event, tuple(objections)

    def _number_in_step(self, number: int) -> int:
        """A rule's text may name another by a number that it left before this step."""
        while number in self._state.renumbered and not (
            number in self._state.rules or number in self._changed
        ):
            number = self._state.renumbered[number]
        return number

    def reactions(self, event: Event, depth: int) -> Iterator[Event]:
        """Each is to be carried out before the next is asked for."""
        for call in self.in_force.calls("react", type(event)):
            if call.hook.only_if_cited and call.rule.number not in event.because:
                continue
            if not isinstance(event, events.Alarm) or event.rule == call.rule.number:
                self._reacting.append(call)
                for reaction in self._events_in(call, self._ask(call, event)):
                    yield self.caused(call, reaction, depth)
                self._reacting.pop()

    def caused(self, call: Call, event: Event, depth: int) -> Event:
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
            self._yielded[call.rule.number] = self._yielded.get(call.rule.number, 0) + 1
            most = MAX_EVENTS_OF_A_LECTURE if call.is_lecture else MAX_EVENTS
            if self._yielded[call.rule.number] > most:
                raise self._runaway(call, f"more than {most} events in one step")
            if not isinstance(event, Event) or isinstance(event, _NOT_FOR_PLUGINS):
                raise PluginError(call, f"{event!r} is not an event that a plugin may cause")
            yield event

    def _ask(self, call: Call, event: Event) -> Any:
        self.consulted.setdefault(call.rule.number, call.rule)
        values = {"event": event, "game": self._game, "rule": call.rule}
        return self._runtime.run(call, call.hook.function, *[values[name] for name in call.hook.arguments])

    def _runaway(self, call: Call, problem: str) -> PluginError:
        """If a Lecture is in the chain, suspending it ends the chain with no maintainer."""
        error = PluginError(call, problem)
        chain = [*self._reacting, call]
        error.lecture = next((each.rule.number for each in reversed(chain) if each.is_lecture), None)
        return error


def with_rules(event: Any, numbers: Iterable[int]) -> Any:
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
