"""The engine's front: moves, timers and rulings go in, steps come out.

A step changes the state at once but can be undone until `state.settle()`, which the caller does when it
has stored the facts. A step whose plugin fails raises PluginError and changes nothing.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from rules_engine import events
from rules_engine.dispatch import Call, InForce, PluginError
from rules_engine.events import Event, Move
from rules_engine.forms import Forms
from rules_engine.game import NO_WRITING, Game, Writing
from rules_engine.library import Library
from rules_engine.runtime import Runtime
from rules_engine.sealing import concealed_tables, sample_move
from rules_engine.setup import Setup
from rules_engine.state import State
from rules_engine.step import Step

Dice = Callable[[int], int]

MIN_ALARM_GAP = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Timer:
    """A deadline of an Invitation or of a motion, or a rule's alarm."""

    due: datetime
    invitation: int | None = None
    stage: str = ""
    rule: int | None = None
    motion: int | None = None


class ImpossibleRulingError(Exception):
    pass


def _lowest_face(sides: int) -> int:
    return 1


class Referee:
    def __init__(self, state: State, library: Library, setup: Setup, dice: Dice) -> None:
        self.state = state
        self.setup = setup
        self.game = Game(state, setup)
        self._runtime = Runtime(state, library, setup)
        # Those of the game's package, before any rule.
        self.shipped_forms = Forms(setup.forms)
        self._dice = dice
        self._is_concealing = False

    @property
    def library(self) -> Library:
        return self._runtime.library

    @property
    def calling(self) -> Call | None:
        """The hook that is running, if any."""
        return self._runtime.calling

    def in_force(self) -> InForce:
        return self._runtime.in_force()

    @property
    def tags(self) -> list[str]:
        """The tags that the rules in force have added."""
        return self.in_force().tags

    @property
    def forms(self) -> Forms:
        """How each move is written under the rules in force. Raises PluginError."""
        return self._runtime.forms()

    def play(self, move: Move, at: datetime, mail: Writing = NO_WRITING) -> Step:
        return self._run(lambda step: step.play(move), at, mail)

    def overhear(self, discussion: events.Discussion, at: datetime, mail: Writing) -> Step:
        def hear(step: Step) -> None:
            self.state.note_mail(discussion.player)
            step.mention(discussion)

        return self._run(hear, at, mail)

    def happen(self, event: Event, at: datetime) -> Step:
        """Something that the rules can only react to, such as a player joining."""
        return self._run(lambda step: step.submit(event), at)

    def impose(self, orders: Sequence[Event], at: datetime) -> Step:
        def obey(step: Step) -> None:
            for order in orders:
                if obstacle := self._runtime.obstacle(order):
                    raise ImpossibleRulingError(obstacle)
                step.impose(order)

        return self._run(obey, at)

    def load(self, library: Library) -> None:
        """Runs these plugins from now on. A rule keeps the plugin's name that it has until `rebind`."""
        self._runtime.library = library

    def rebind(self, at: datetime) -> Step:
        """Gives each rule the code that the library now has for it."""
        step = Step(self._runtime, at, self._dice)  # it calls no plugin, so it cannot fail
        for number in sorted(self.state.rules):
            step.rebind(number)
        return step

    def next_timer(self, waiting: Collection[int] = (), muted: Collection[int] = ()) -> Timer | None:
        """The earliest, but for some Invitations and rules. At one instant: Invitations, motions, rules."""
        pending, motions = self.state.pending.values(), self.state.open_motions
        deadline = min([e for e in pending if e[1] not in waiting] if waiting else pending, default=None)
        timers = [Timer(*deadline)] if deadline else []
        heard = [n for n in motions if self.state.motions[n].rule not in muted] if muted else motions
        if heard:
            first = min(heard, key=motions.__getitem__)
            timers.append(Timer(motions[first], rule=self.state.motions[first].rule, motion=first))
        for call in self.in_force().calls("schedule"):
            if call.rule.number not in muted and (due := self._alarm(call)):
                timers.append(Timer(due, rule=call.rule.number))
        return min(timers, key=lambda timer: timer.due, default=None)

    def fire(self, timer: Timer) -> Step:
        if timer.motion is not None:
            return self.happen(
                events.MotionCloses(timer.motion, timer.rule or 0), max(timer.due, self.state.now)
            )
        if timer.invitation is None:
            # Code that arrives late catches up now: the past does not change.
            return self.happen(events.Alarm(timer.rule or 0, timer.due), max(timer.due, self.state.now))
        if timer.stage == "decision":
            return self.happen(
                events.Decision(timer.invitation, self.game.ballots(timer.invitation)), timer.due
            )
        return self.happen(events.deadline_named(timer.stage, timer.invitation), timer.due)

    @contextmanager
    def trial(self, dice: Dice = _lowest_face) -> Iterator[None]:
        """Whatever is played inside is undone, and tells nothing about the real dice."""
        savepoint, dice, self._dice = self.state.savepoint(), self._dice, dice
        try:
            yield
        finally:
            self._dice = dice
            self.state.roll_back(savepoint)

    @contextmanager
    def looking(self) -> Iterator[Game]:
        """The game as a hook sees it now, with its electorate and the dice of a trial. Nothing remains."""
        with self.sketching(self.state.now) as step:
            yield step.game

    @contextmanager
    def sketching(self, at: datetime, dice: Dice = _lowest_face) -> Iterator[Step]:
        """A step of a trial, to which events are submitted one by one. Nothing remains."""
        with self.trial(dice):
            yield Step(self._runtime, at, self._dice)

    @contextmanager
    def concealing(
        self, reader: str | None = None, shown: Move | None = None, *, votes_only: bool = False
    ) -> Iterator[None]:
        """Inside, the game holds no sealed move but the reader's. Record nothing there.

        Within another such block, the reader stays that block's.
        """
        if self._is_concealing:
            yield
            return
        tables = concealed_tables(self.state, reader, shown, votes_only)
        whole = {name: getattr(self.state, name) for name in tables}
        vars(self.state).update(tables)
        self._is_concealing = True
        try:
            yield
        finally:
            self._is_concealing = False
            vars(self.state).update(whole)

    def sealed_until(self, invitation: int) -> str | None:
        """The deadline until which the move that this round now awaits would be sealed, if any."""
        held = self.state.rounds[invitation]
        if held.is_sealed:
            return held.sealed_until
        move = sample_move(held, held.player)
        if not self.in_force().calls("adjust", type(move)):
            return None
        try:
            with self.sketching(self.state.now) as step:
                deadline = step.sealed_until(move)
        except PluginError:  # a real move will report it
            return None
        return deadline if held.awaits(deadline) else None

    def _alarm(self, call: Call) -> datetime | None:
        start, last = self.game.running_since(call.rule), self.state.last_alarm.get(call.rule.number)
        values = {"after": max(start, last or start), "game": self.game, "rule": call.rule}
        due = self._runtime.run(call, call.hook.function, *[values[name] for name in call.hook.arguments])
        if due is not None and not (isinstance(due, datetime) and due.tzinfo):
            raise PluginError(call, f"it should return a datetime with a time zone, or None, not {due!r}")
        if due and last and not call.is_lecture and last < due < last + MIN_ALARM_GAP:
            raise PluginError(call, "its alarms should be at least a minute apart")
        return due.astimezone(UTC) if due and (last is None or due > last) else None

    def _run(self, action: Callable[[Step], object], at: datetime, mail: Writing = NO_WRITING) -> Step:
        """A Lecture that fails or runs away is suspended, and the step starts again without it."""
        savepoint, suspended = self.state.savepoint(), list[int]()
        step = None
        while True:
            try:
                failed, step = step, Step(self._runtime, at, self._dice, mail)
                if failed:
                    step.recall_rolls(failed)
                for rule in suspended:
                    step.suspend(rule)
                action(step)
                step.conclude()
            except BaseException as error:
                self.state.roll_back(savepoint)
                culprit = error.lecture if isinstance(error, PluginError) else None
                if culprit is None or culprit in suspended or culprit not in self.state.coded:
                    raise
                suspended.append(culprit)
            else:
                return step
