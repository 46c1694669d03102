"""Answers a Lecture's questions about one round: its figures, its voters and how a Proposition stands."""

from datetime import datetime

from rules_engine.events import BLANK, Ballot
from rules_engine.lectures import texts, votes
from rules_engine.lectures.scope import Scope
from rules_engine.model import Round
from rules_engine.text import spelling


def last_voter(held: Round, scope: Scope) -> list[str]:
    """A changed vote counts from its change."""

    def voted_at(player: str) -> datetime:
        moves = scope.game.moves_since(player, held.published)
        times = (each.time for each in moves if (each.kind, each.invitation) == ("vote", held.number))
        return next(times, held.published)

    return sorted(held.votes, key=voted_at)[-1:]


def measured(what: str, held: Round, scope: Scope) -> int:
    if what == "propositions":
        return len(held.propositions)
    ballots = held.ballots
    match what:
        case "voters":
            return len(ballots)
        case "blanks":
            return sum(ballot.choice == BLANK for ballot in ballots)
        case "absent":
            return len(absentees(held, scope))
        case "cast" | "expressed":
            return sum(ballot.weight for ballot in ballots if what == "cast" or ballot.choice != BLANK)
    if scope.proposition is None:
        return 0
    if what == "lead":
        return votes.lead(scope.proposition, held, scope.game)
    return votes.weights(scope.proposition, held, scope.game)[what == "against"]


def absentees(held: Round, scope: Scope) -> list[str]:
    return [player for player in scope.game.electorate(held.number) if player not in held.votes]


def has_voted(choice: str, held: Round, scope: Scope) -> bool:
    game, player, this = scope.game, scope.player or "", scope.proposition
    ballot = next((each for each in held.ballots if each.player == player), None)
    if ballot is None and player not in held.votes:
        return False
    ballot = votes.read(ballot or Ballot(player, held.votes[player]), held, game)
    match choice:
        case "any":
            return True
        case "blank":
            return bool(ballot.choice == BLANK)
        case "own":
            return any(each.player == player and each.number in ballot.supports for each in held.propositions)
        case "for":
            return this is not None and this.number in ballot.supports
    return this is not None and votes.is_against(ballot, this)


def stands(how: str, scope: Scope) -> bool:
    held, this = scope.round, scope.proposition
    if how == "tautogram":
        return len({word[:1] for word in texts.initials(scope)}) == 1
    if held is None or this is None:
        return False
    match how:
        case "copy":
            others = (each for each in held.propositions if each.number != this.number)
            return (spelling(this.text), this.rule) in ((spelling(each.text), each.rule) for each in others)
        case "adopted":
            return held.winner == this.number
        case "newest":
            return not this.number or all(each.number <= this.number for each in held.propositions)
        case "shortest" | "longest":
            lengths = [len(scope.game.language.words(each.text)) for each in (this, *held.propositions)]
            return lengths[0] == (min if how == "shortest" else max)(lengths)
        case "leading":
            return this.number in (each.number for each in votes.leaders(held, scope.game))
    return bool(held.ballots) and all(
        this.number in votes.read(each, held, scope.game).supports for each in held.ballots
    )
