"""Each player's pages: where their score comes from, and what they have proposed and voted."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from gateway.game.store import GameStore
from gateway.views.site.filters import player_numbers
from gateway.views.site.pages import Page, Values, latest, periods
from gateway.views.site.past import Past, opening_of
from gateway.views.site.reads import Reads, digest
from rules_engine import Invitation, Proposition, Round, Vote


@dataclass(frozen=True)
class Part:
    """A player's part in a round. It holds nothing of the others', whose moves thus leave the page alone."""

    invitation: Invitation
    propositions: tuple[Proposition, ...]
    adopted: int | None  # that of their Propositions which won
    vote: Vote | None
    weight: int
    has_sealed_vote: bool


def player_pages(store: GameStore, past: Past, reads: Reads) -> Iterator[Page]:
    rounds, numbers = store.game.invitations, player_numbers(store)
    earlier: dict[str, list[range]] = {}
    for period in periods(len(rounds)):
        given = digest([reads.answer(("get", "rounds", number)) for number in period])
        for player in {name for number in period for name in _players_in(rounds[number])} & numbers.keys():
            earlier.setdefault(player, []).append(period)
            path = f"players/{numbers[player]}-{period[0]}-{period[-1]}.html"
            yield Page(path, "moves.html", partial(_moves, store, player, period), given)
    recent: dict[str, list[Part]] = {}
    for number in latest(len(rounds)):
        for player in _players_in(rounds[number]):
            recent.setdefault(player, []).append(_part(rounds[number], player))
    for player, number in numbers.items():
        own = {"player": player, "number": number, "moves": recent.get(player, [])}
        own["periods"] = earlier.get(player, [])
        given = digest([own, len(past.index.awards.get(player, ()))])
        yield Page(f"players/{number}.html", "player.html", partial(_with_ledger, own, past), given)


def _with_ledger(values: Values, past: Past) -> Values:
    return {**values, "ledger": past.lines_of(values["player"])}


def _moves(store: GameStore, player: str, period: range) -> Values:
    rounds = (store.game.invitations[number] for number in period)
    moves = [_part(held, player) for held in rounds if player in _players_in(held)]
    return {"player": player, "period": period, "moves": moves}


def _players_in(held: Round) -> set[str]:
    voters = held.votes if held.counted is None else (each.player for each in held.counted)
    return {held.player, *voters, *held.sealed_voters, *(each.player for each in held.propositions)}


def _part(held: Round, player: str) -> Part:
    """The vote is as it was counted, once it has been."""
    own = tuple(each for each in held.propositions if each.player == player)
    ballot = next((each for each in held.ballots if each.player == player), None)
    return Part(
        opening_of(held),
        own,
        held.winner if any(each.number == held.winner for each in own) else None,
        Vote(player, held.number, ballot.choice) if ballot else None,
        ballot.weight if ballot else 0,
        player in held.sealed_voters,
    )
