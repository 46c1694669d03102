"""Sealed moves: what a rule would seal, and the state as those who may not know them see it."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from rules_engine.events import Move, Proposition, Vote
from rules_engine.model import Played, Round
from rules_engine.state import State


def sample_move(held: Round, player: str) -> Move:
    """The move that the round now awaits, as when it cannot be read."""
    if "vote_opens" in held.passed:
        return Vote(player, held.number, None, doubt="?")
    return Proposition(player, held.number, doubt="?")


def concealed_tables(
    state: State, reader: str | None, shown: Move | None, votes_only: bool
) -> dict[str, Any]:
    """The tables of the state that hold a sealed move, with only the reader's own and `shown` left."""
    rounds, played = dict[int, Round](), dict[str, list[Played]]()
    for held in [each for each in state.rounds.values() if each.outcome == "open" and _has_a_seal(each)]:
        seen = held if votes_only else _without_propositions(held, reader, shown)
        if held.is_sealed:
            seen = _without_votes(seen, reader)
            for player in held.votes.keys() - {reader}:
                played[player] = _without_choices(played.get(player) or state.played.get(player, []), held)
        if seen is not held:
            rounds[held.number] = seen
    return {"rounds": state.rounds | rounds, "played": state.played | played} if rounds else {}


def _has_a_seal(held: Round) -> bool:
    return held.sealed_until is not None or any(map(attrgetter("sealed_until"), held.propositions))


def _without_votes(held: Round, reader: str | None) -> Round:
    return replace(
        held,
        votes={player: choice for player, choice in held.votes.items() if player == reader},
        sealed_voters=tuple(player for player in held.votes if player != reader),
        counted=None,
    )


def _without_propositions(held: Round, reader: str | None, shown: Move | None) -> Round:
    typed = shown.number if isinstance(shown, Proposition) and shown.invitation == held.number else None
    seen = tuple(
        each
        for each in held.propositions
        if not held.awaits(each.sealed_until) or each.player == reader or each.number == typed
    )
    return held if len(seen) == len(held.propositions) else replace(held, propositions=seen)


def _without_choices(log: list[Played], held: Round) -> list[Played]:
    log = list(log)
    for index in reversed(range(len(log))):
        if log[index].time < held.published:
            break
        if (log[index].kind, log[index].invitation) == ("vote", held.number):
            log[index] = log[index]._replace(detail=None, previous=None)
    return log
