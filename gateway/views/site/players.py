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
    propositions: list[Proposition]
    adopted: int | None  # the Proposition that won
    vote: Vote | None
    weight: int
    has_sealed_vote: bool


class PlayerPages:
    def __init__(self, store: GameStore, past: Past, reads: Reads) -> None:
        self._game, self._past, self._reads = store.game, past, reads
        self._numbers = player_numbers(store)
        self._parts: dict[int, dict[str, Part]] = {}

    def __iter__(self) -> Iterator[Page]:
        rounds = self._game.invitations
        earlier: dict[str, list[range]] = {}
        for period in periods(len(rounds)):
            given = digest([self._reads.answer(("get", "rounds", number)) for number in period])
            for player in self._numbers.keys() & (name for n in period for name in _players_in(rounds[n])):
                earlier.setdefault(player, []).append(period)
                path = f"players/{self._numbers[player]}-{period[0]}-{period[-1]}.html"
                yield Page(path, "moves.html", partial(self._moves, player, period), given)
        recent, playing, titles = self._recent_parts(), set(self._game.players), self._game.titles
        for player, number in self._numbers.items():
            own = {
                "number": number,
                "periods": earlier.get(player, []),
                "is_playing": player in playing,
                "wins": [win for win in self._game.victories if win.player == player],
                "titles": [title for title, holders in titles.items() if player in holders],
                "counters": self._game.counters(player),
            }
            given = digest([own, recent.get(player), len(self._past.index.awards.get(player, ()))])
            yield Page(f"players/{number}.html", "player.html", partial(self._player, player, own), given)

    def _recent_parts(self) -> dict[str, list[object]]:
        """For a round that has ended, its digest stands for each player's part."""
        found: dict[str, list[object]] = {}
        for number in latest(len(self._game.invitations)):
            held, whole = self._game.invitations[number], self._reads.answer(("get", "rounds", number))
            for player in _players_in(held):
                part = self._parts_in(number)[player] if held.outcome == "open" else whole
                found.setdefault(player, []).append(part)
        return found

    def _player(self, player: str, own: Values) -> Values:
        moves = self._moves(player, latest(len(self._game.invitations)))["moves"]
        return {**own, "player": player, "moves": moves, "ledger": self._past.lines_of(player)}

    def _moves(self, player: str, period: range) -> Values:
        moves = [part for number in period if (part := self._parts_in(number).get(player))]
        return {"player": player, "period": period, "moves": moves}

    def _parts_in(self, number: int) -> dict[str, Part]:
        if number not in self._parts:
            self._parts[number] = dict(_parts(self._game.invitations[number]))
        return self._parts[number]


def _players_in(held: Round) -> set[str]:
    voters = held.votes if held.counted is None else (each.player for each in held.counted)
    return {held.player, *voters, *held.sealed_voters, *(each.player for each in held.propositions)}


def _parts(held: Round) -> Iterator[tuple[str, Part]]:
    """A vote is as it was counted, once it has been."""
    opening, ballots, sealed = (
        opening_of(held),
        {each.player: each for each in held.ballots},
        {*held.sealed_voters},
    )
    propositions: dict[str, list[Proposition]] = {}
    for each in held.propositions:
        propositions.setdefault(each.player, []).append(each)
    for player in _players_in(held):
        ballot = ballots.get(player)
        vote, weight = (Vote(player, held.number, ballot.choice), ballot.weight) if ballot else (None, 0)
        yield player, Part(opening, propositions.get(player, []), held.winner, vote, weight, player in sealed)
