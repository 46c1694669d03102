"""Refuses the moves that a `Ban` bars a player from."""

from datetime import datetime, timedelta
from math import ceil

from rules_engine import events
from rules_engine.events import Event, Move, Objection
from rules_engine.language import Language
from rules_engine.model import Round
from rules_engine.state import State, name_key


def objections_of_bans(event: Event, at: datetime, state: State, language: Language) -> tuple[Objection, ...]:
    if not (state.bans and isinstance(event, Move)):
        return ()
    played = state.as_played(event)
    tag = name_key(event.tag) if isinstance(event, events.Message) else ""
    barred = [(played.kind, tag), ("play", "")]
    if isinstance(event, events.Invitation) and Round.opened_by(event, at).is_one_proposal:
        barred.append(("propose", ""))
    elif isinstance(event, events.Proposition) and _is_its_opening(event, state):
        return ()
    for ban in barred:
        until, rule, _ = state.bans.get((event.player, *ban), (at, None, ""))
        if until > at and state.is_in_force(rule):
            return (Objection(rule, _barred_for(until - at, language)),)
    return ()


def _barred_for(left: timedelta, language: Language) -> str:
    if left > timedelta(days=3):
        days = round(left / timedelta(days=1))
        return language.say("You are barred from this move for about {days} more days.", days=days)
    return language.say_n(
        "You are barred from this move for {count} more hour.",
        "You are barred from this move for {count} more hours.",
        ceil(left / timedelta(hours=1)),
    )


def _is_its_opening(proposition: events.Proposition, state: State) -> bool:
    """It was then judged as an Invitation, and to refuse it now would leave that Invitation empty."""
    held = state.rounds.get(proposition.invitation or 0)
    return held is not None and held.is_one_proposal
