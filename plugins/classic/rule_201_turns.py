"""Whose turn it is. Once all else in a step has settled, a turn that is done ends and the next begins."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from rules_engine import (
    Announcement,
    Dismissal,
    Event,
    Game,
    Invitation,
    Rule,
    Settled,
    Title,
    Victory,
    hookimpl,
    later,
)

from ._terms import MOVER, CircuitEnds, QuestionsEnd, TurnEnds, alphabetical, in_order, number_of, when
from ._turns import Turn

WORDING = """Players take turns in the alphabetical order of their names, as long as there are at least
{players} of them and nobody has won. Everyone starts with no points. A player who makes no proposal within
{hours} hours loses that turn."""
READING = """The first turn has no time limit until another player tries to propose, so that everyone has time
to join. The clock stops in the same way once every player in a row has lost a turn. Whoever joins takes their
place in the alphabet, in this circuit if it is still to come."""

_HOW = (
    "The whole text of a new or amended rule goes in the body. To amend, repeal or transmute a rule, end the "
    "subject with its number."
)
_LINKS = tuple(f"[Proposal] {each}" for each in ("Enact", "Amend rule", "Repeal rule", "Transmute rule"))


@hookimpl
def forbid(event: Invitation, game: Game, rule: Rule) -> str | None:
    turn, players = Turn.of(game, rule), in_order(game)
    if game.victories:
        return f"The game is over: {game.victories[0].player} has won."
    if not players or len(players) < rule["players"]:
        return f"The game needs at least {rule['players']} players."
    proposal = turn.proposal(game)
    if proposal and proposal.outcome != "open":
        return f"The vote on proposal {number_of(proposal)} is over, but the next turn is held back."
    if event.player != (player := turn.player or players[0]):
        return f"It is {player}'s turn."
    if proposal and event.supersedes != proposal.number:
        return f"You have already made proposal {number_of(proposal)} in this turn."
    return None


@hookimpl
def schedule(after: datetime, game: Game, rule: Rule) -> datetime | None:
    turn = Turn.of(game, rule)
    deadline = turn.deadline(rule)
    if deadline is None or turn.is_over or turn.proposal(game) or (game.has_rung(rule) and deadline <= after):
        return None
    return max(deadline, later(after, hours=1 / 60))


@hookimpl
def react(event: Settled | QuestionsEnd, game: Game, rule: Rule) -> Iterator[Event]:
    if (today := game.rule_today(rule.number)) is None or today.binding is None:
        return
    rule = (
        today if today.binding.figures.keys() >= {"players", "hours"} else rule
    )  # new figures apply at once
    turn, players = Turn.of(game, rule), in_order(game)
    if game.victories or not players or len(players) < rule["players"]:
        yield from _stop(turn, game)
    elif turn.player is None or (turn.player != players[0] and not turn.has_play_begun(game)):
        decided = len(game.invitations) - len(game.under_way)
        yield from _begin(Turn(players[0], alphabetical(players[0]), decided), game, rule)
    else:
        if not turn.is_over and _is_done(turn, players, game, rule):
            yield TurnEnds(turn.player, lapsed=turn.player in players and not turn.proposal(game))
        if (turn := Turn.of(game, rule)).is_over and not game.victories:
            following = turn.following(players, game)
            yield from [CircuitEnds(turn.circuit)] * (following.circuit > turn.circuit)
            yield from _begin(following, game, rule)
        elif game.victories:
            yield from _stop(turn, game)
        elif turn.player in players and not game.holders(MOVER):
            yield from _begin(turn, game, rule)


@hookimpl
def react_to_the_end(event: TurnEnds, game: Game, rule: Rule) -> Iterator[Event]:
    turn = Turn.of(game, rule)
    yield replace(turn, is_over=True, lapses=turn.lapses + 1 if event.lapsed else 0).remembered()
    if event.lapsed:
        yield Announcement(f"{event.player} made no proposal in time, and loses the turn.")


@hookimpl
def react_to_victory(event: Victory, game: Game, rule: Rule) -> Iterator[Event]:
    """A later rule may declare one after this rule has seen the step settle."""
    yield from _stop(Turn.of(game, rule), game)


@hookimpl
def react_to_impatience(event: Dismissal, game: Game, rule: Rule) -> Iterator[Event]:
    turn = Turn.of(game, rule)
    is_waiting = game.holders(MOVER) and not turn.since and not turn.proposal(game)
    if (
        is_waiting
        and isinstance(event.move, Invitation)
        and event.move.player in set(in_order(game)) - {turn.player}
    ):
        yield from _begin(replace(turn, since=game.now.isoformat(), lapses=0), game, rule)
        yield Announcement(f"{turn.player} now has {rule['hours']} hours to make a proposal.")


def _is_done(turn: Turn, players: list[str], game: Game, rule: Rule) -> bool:
    if proposal := turn.proposal(game):
        return proposal.outcome != "open"
    deadline = turn.deadline(rule)
    return turn.player not in players or (deadline is not None and deadline <= game.now)


def _begin(turn: Turn, game: Game, rule: Rule) -> Iterator[Event]:
    yield turn.remembered()
    if turn.player and game.holders(MOVER) != (turn.player,):
        yield Title(MOVER, (turn.player,))
    deadline = turn.deadline(rule)
    limit = f"You have until {when(deadline, game)}." if deadline else "It has no time limit for now."
    if not turn.proposal(game):
        text = f"It is your turn to propose a rule change. {limit} {_HOW}"
        yield Announcement(text, turn.player, title="it is your turn", links=_LINKS)


def _stop(turn: Turn, game: Game) -> Iterator[Event]:
    if turn.since:
        yield replace(turn, since=None).remembered()
    if game.holders(MOVER):
        yield Title(MOVER)
