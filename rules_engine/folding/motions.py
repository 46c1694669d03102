"""What facts do to motions."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from rules_engine import events, records
from rules_engine.events import Event
from rules_engine.model import Debate

if TYPE_CHECKING:
    from rules_engine.state import State

FACTS = (events.Motion, events.Stance, records.MotionDecided, records.StruckStance, records.MotionReopened)


def apply(state: "State", fact: Event, at: datetime) -> None:
    match fact:
        case events.Motion() | events.Stance():
            _debate(state, fact, at)
        case records.MotionDecided():
            debate = replace(state.motions[fact.motion], outcome=fact.outcome, decided=at)
            state.put(state.motions, fact.motion, debate)
            state.drop(state.open_motions, fact.motion)
        case records.StruckStance():
            _take_stance(state, fact.motion, fact.player, fact.earlier)
        case records.MotionReopened():
            debate = replace(state.motions[fact.motion], outcome="open", decided=None)
            state.put(state.motions, fact.motion, debate)
            state.put(state.open_motions, fact.motion, debate.closes)


def _debate(state: "State", fact: events.Motion | events.Stance, at: datetime) -> None:
    """To repeat a motion is to back it."""
    if isinstance(fact, events.Stance):
        _take_stance(state, fact.motion or 0, fact.player, fact.backs)
        return
    if not state.is_copy(fact) and fact.rule is not None and fact.lecture and fact.closes:
        about = (fact.kind, fact.rule, state.rules[fact.rule].text, fact.lecture)
        state.put(
            state.motions,
            fact.number,
            Debate(fact.number, fact.player, *about, at, fact.closes, fact.mail),
        )
        state.put(state.open_motions, fact.number, fact.closes)
    _take_stance(state, fact.number, fact.player, True)


def _take_stance(state: "State", motion: int, player: str, backs: bool | None) -> None:
    stances = {**state.motions[motion].stances, player: backs}
    kept = {name: word for name, word in stances.items() if word is not None}
    state.put(state.motions, motion, replace(state.motions[motion], stances=kept))
