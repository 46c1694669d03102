"""What a candidate plugin would have changed: the real game is judged again, with it and without it."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from difflib import unified_diff
from typing import Any

from gateway.errors import InputError
from gateway.game.move_reading import read_mail
from gateway.game.scheduler import describe
from gateway.game.store import GameStore
from gateway.game.watchdog import guarding
from gateway.reading import Thread
from gateway.storage.entries import Entry
from gateway.tools.rejudging import PLUGIN_SECONDS, judge_again
from gateway.views.status import heading, reasons
from rules_engine import Invitation, Message, Motion, Move, Proposition
from rules_engine.dispatch import PluginError
from rules_engine.library import Library
from rules_engine.records import Mark, Roll
from rules_engine.referee import ImpossibleRulingError, Referee
from rules_engine.state import State


def preview(store: GameStore, without: Library, with_it: Library) -> list[str]:
    """A unified diff; empty if nothing would differ."""
    before, after = (list(_Rerun(store, library).lines()) for library in (without, with_it))
    return list(unified_diff(before, after, "without the plugin", "with the plugin", n=0, lineterm=""))


class _Rerun:
    """Plays the recorded moves and rulings again, with other plugins."""

    def __init__(self, store: GameStore, library: Library) -> None:
        self._store = store
        self._referee = Referee(State(), library, store.referee.setup, self._roll)
        self._verdicts: dict[int, str] = {}
        # A move that is now refused shifts the numbers of those after it.
        self._invitations: dict[int, int] = {}
        self._propositions: dict[tuple[int | None, object], int] = {}
        self._motions: dict[int, int] = {}
        self._rolls: dict[tuple[datetime, int | None], list[Roll]] = {}

    def lines(self) -> Iterator[str]:
        for _, entry in self._store.journal.entries():
            for roll in entry.facts_of(Roll):
                self._rolls.setdefault((entry.time, roll.source), []).append(roll)
        try:
            for _, entry in self._store.journal.entries():
                self._fire_timers(entry.time)
                self._take(entry)
                self._referee.state.settle()
        except PluginError as error:
            raise InputError(f"It would have failed at {self._referee.game.now}: {describe(error)}") from None
        game = self._referee.game
        yield from (f"rule {n} [{rule.code}]: {rule.text}" for n, rule in sorted(game.rules.items()))
        yield from (f"score {player}: {score}" for player, score in sorted(game.scores.items()))
        for held in game.invitations.values():
            yield f"{heading(held, game)} {reasons(held.reasons, game)}"
        for debate in game.motions.values():
            yield f"motion M{debate.number} of {debate.player}, on rule {debate.rule}: {debate.outcome}"
        yield from (f"title {title}: {', '.join(holders)}" for title, holders in sorted(game.titles.items()))
        for player in sorted(game.scores):
            yield from (f"counter {name} of {player}: {n}" for name, n in game.counters(player).items())
        yield f"pot: {game.pot}"
        yield from (f"victory of {win.player} at {win.time}" for win in game.victories)
        yield from self._verdicts.values()

    def _roll(self, sides: int) -> int:
        """The recorded roll if there is one; otherwise a seeded one, equal in both runs."""
        calling, now = self._referee.calling, self._referee.state.now
        recorded = self._rolls.get((now, calling.rule.number if calling else None))
        if recorded and recorded[0].sides == sides:
            return recorded.pop(0).result
        return random.Random(now.isoformat()).randint(1, sides)

    def _fire_timers(self, until: datetime) -> None:
        while True:
            with guarding(self._referee, PLUGIN_SECONDS):
                timer = self._referee.next_timer()
                if timer is None or timer.due > until:
                    return
                self._referee.fire(timer)

    def _take(self, entry: Entry) -> None:
        if entry.kind == "mail":
            self._play(entry)
        elif entry.kind in ("start", "member"):
            judge_again(self._referee, entry)
        elif entry.kind != "timer":
            orders = entry.ruling.orders if entry.ruling else entry.facts_of(Mark)
            # The move or rule that a ruling corrected may not exist in this run.
            with suppress(ImpossibleRulingError, KeyError):
                self._referee.impose([self._renumbered(order) for order in orders], entry.time)
                self._referee.rebind(entry.time)

    def _play(self, entry: Entry) -> None:
        heard = entry.heard
        if heard is None or not heard.reaches_the_rules:
            return
        move = heard.move or self._move_with_new_tag(entry)
        if move is None:
            judge_again(self._referee, replace(entry, heard=self._renumbered(heard)))
            return
        step = judge_again(self._referee, replace(entry, heard=replace(heard, move=self._renumbered(move))))
        game = self._referee.game
        verdict = f"refused: {reasons(step.objections, game)}" if step.objections else "accepted"
        self._verdicts[heard.mail] = f"mail {heard.mail} of {heard.player}, {heard.subject}: {verdict}"
        then, now = entry.facts_of(Move)[:1], [fact for fact in step.facts if isinstance(fact, Move)][:1]
        match then + now:
            case [Invitation() as old, Invitation() as new]:
                self._invitations[old.number] = new.number
            case [Proposition() as first, Proposition() as second]:
                self._propositions[first.invitation, first.number] = second.number
            case [Motion() as made, Motion() as remade]:
                self._motions[made.number] = remade.number

    def _move_with_new_tag(self, entry: Entry) -> Move | None:
        """The move in a mail that was discussion at the time, because no plugin knew its tag."""
        heard = entry.heard
        if not (heard and heard.player and "[" in heard.subject + heard.text):
            return None
        thread = Thread(is_reply=bool(heard.parent), invitation=heard.invitation)
        reading = read_mail(self._referee, heard.player, heard.subject, heard.text, thread)
        return reading.move if isinstance(reading.move, Message) and not reading.request else None

    def _renumbered(self, event: Any) -> Any:
        if (motion := getattr(event, "motion", None)) is not None:
            event = replace(event, motion=self._motions.get(motion, 0))
        if (old := getattr(event, "invitation", None)) is None:
            return event
        changes = {"invitation": self._invitations.get(old, 0)}
        for field in ("choice", "proposition", "earlier"):
            if isinstance(number := getattr(event, field, None), int):
                changes[field] = self._propositions.get((old, number), 0)
        return replace(event, **changes)
