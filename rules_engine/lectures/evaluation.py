"""Answers a Lecture's questions: who, how many, and whether. What is not at hand is nobody, 0 and false."""

import operator
from collections.abc import Callable, Iterator
from datetime import datetime
from fractions import Fraction
from math import ceil, floor

from rules_engine.events import BLANK, Ballot, Proposition
from rules_engine.lectures import calendar, in_round, texts, votes
from rules_engine.lectures import tree as t
from rules_engine.lectures.scope import Scope, of_past_move
from rules_engine.model import Played
from rules_engine.text import key

# A rule that doubles scores every day must not fill the journal with digits.
LARGEST_AMOUNT = 10**15

_ORDERS: dict[str, Callable[[int | Fraction, int | Fraction], bool]] = {
    "more": operator.gt,
    "less": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
    "exactly": operator.eq,
}
# The move that each measure counts, for a comparison that leaves the present move out.
_COUNTED = {
    "propositions": "propose",
    "voters": "vote",
    "votes": "vote",
    "open": "invite",
    "own_open": "invite",
}


def applies(clause: t.Clause, scope: Scope) -> bool:
    if clause.condition and not holds(clause.condition, scope):
        return False
    return not (clause.unless and holds(clause.unless.condition, scope))


def includes(who: t.Players, player: str | None, scope: Scope) -> bool:
    if player is None or who == t.EVERYONE:
        return player is not None
    return _fits(who, player, scope) if who.role == "each" else player in chosen(who, scope)


def chosen(who: t.Players, scope: Scope) -> list[str]:
    """The author of several chosen Propositions is there once for each."""
    players = [player for player in _candidates(who, scope) if player and _fits(who, player, scope)]
    if who.role == "drawn" and players:
        return [players[scope.game.roll(len(players)) - 1]]
    return players


def _fits(who: t.Players, player: str, scope: Scope) -> bool:
    if who.but and player in chosen(who.but.players, scope):
        return False
    return who.where is None or holds(who.where, scope._replace(player=player))


def _candidates(who: t.Players, scope: Scope) -> list[str] | list[str | None]:
    game, held = scope.game, scope.round
    match who.role:
        case "each" | "drawn":
            return game.players
        case "others":
            return [player for player in game.players if player != scope.player]
        case "richest" | "poorest":
            scores = {player: game.score(player) for player in game.players}
            extreme = (max if who.role == "richest" else min)(scores.values(), default=0)
            tied = [player for player, score in scores.items() if score == extreme]
            return tied if who.ties == "all" or len(tied) == 1 else []
        case "holder":
            return list(game.holders(who.name))
        case "named":
            return [who.name] if who.name in game.scores else []
        case "authors":
            return [each.player for each in _propositions(who.of, scope)]
        case "author":
            return [scope.proposition.player] if scope.proposition else []
        case "inviter":
            return [held.player] if held else []
        case "last_voter":
            return in_round.last_voter(held, scope) if held else []
    return [scope.designated if who.role == "designated" else scope.actor]


def concerned(who: t.Players, scope: Scope) -> list[Scope]:
    """A scope for each chosen player, with their own Proposition if they are chosen as its author."""
    if who.role != "authors":
        return [scope._replace(player=player) for player in chosen(who, scope)]
    return [scope.of_proposition(each)._replace(player=each.player) for each in _propositions(who.of, scope)]


def _propositions(which: t.Propositions | None, scope: Scope) -> Iterator[Proposition]:
    for each in scope.round.propositions if scope.round and which else ():
        assert which is not None
        is_this = scope.proposition is not None and each.number == scope.proposition.number
        if not (is_this and which.which == "others") and (
            which.where is None or holds(which.where, scope.of_proposition(each))
        ):
            yield each


def amount(quantity: t.Quantity, scope: Scope) -> int:
    """A quantity as it is paid."""
    rounded = ceil if isinstance(quantity, t.Fraction) and quantity.rounding == "up" else floor
    return max(min(rounded(value(quantity, scope)), LARGEST_AMOUNT), -LARGEST_AMOUNT)


def value(quantity: t.Quantity | None, scope: Scope) -> int | Fraction:
    match quantity:
        case t.Number(number):
            return number
        case t.Measure():
            return _measured(quantity, scope)
        case t.Heads(players):
            return len(chosen(players, scope))
        case t.Times(factor, of, per):
            return factor * max(value(of, scope) // per, 0)
        case t.Fraction(numerator, denominator, of):
            return Fraction(numerator, denominator) * value(of, scope)
        case t.Die(sides):
            return scope.game.roll(sides)
    return 0


def _measured(measure: t.Measure, scope: Scope) -> int | Fraction:
    game = scope.game
    match measure.what:
        case "points":
            whose = chosen(measure.of, scope) if measure.of else [scope.player or ""]
            return max(map(game.score, whose), default=0)
        case "counter":
            return game.count(scope.player or "", measure.name)
        case "words":
            return len(game.language.words(scope.text))
        case "letters":
            return texts.letters(scope.text)
        case "characters":
            return len(scope.text)
        case "occurrences":
            return texts.occurrences(measure.name, scope.text)
        case "letter" | "digit" | "comma" | "exclamation" | "question":
            return texts.signs(measure.what, measure.name, scope.text)
        case "initials":
            return sum(word.startswith("".join(key(measure.name))) for word in texts.initials(scope))
        case "open" | "own_open":
            return sum(measure.what == "open" or each.player == scope.player for each in game.under_way)
        case "players":
            return len(game.players)
        case "electors":
            return len(game.electorate(scope.round.number if scope.round else None))
        case "rules":
            return len(game.rules)
        case "number":
            return scope.target or 0
        case "pot":
            return game.pot
        case "total" | "average":
            total = sum(map(game.score, game.players))
            return total if measure.what == "total" else Fraction(total, len(game.players) or 1)
        case "stated":
            return scope.stated or 0
    return in_round.measured(measure.what, scope.round, scope) if scope.round else 0


def within(number: int | Fraction, bound: t.Bound, scope: Scope) -> bool:
    limit = value(bound.value, scope)
    match bound.test:
        case "between":
            return limit <= number <= value(bound.upper, scope)
        case "multiple":
            return limit != 0 and number % limit == 0
        case "even" | "odd":
            return number % 2 == (bound.test == "odd")
    return _ORDERS[bound.test](number, limit)


def names_rule(rules: t.Rules, number: int | None, scope: Scope) -> bool:
    if number is None:
        return False
    if rules.bound:
        return within(number, rules.bound, scope)
    return number in (rules.numbers or (scope.rule.number,))


def holds(condition: t.Condition, scope: Scope) -> bool:
    held = scope.round
    match condition:
        case t.Compare(quantity, bound, count):
            is_extra = count == "before" and _is_counted(getattr(quantity, "what", ""), scope)
            return within(value(quantity, scope) - is_extra, bound, scope)
        case t.Not(inner):
            return not holds(inner, scope)
        case t.All(parts):
            return all(holds(part, scope) for part in parts)
        case t.Either(parts):
            return any(holds(part, scope) for part in parts)
        case t.About():
            return _is_true_of(condition, scope)
        case t.Did(act, bound, period, count):
            done = moves_made(act, period, scope)
            return within(sum(count == "now" or each is not scope.move for each in done), bound, scope)
        case t.Voted(choice):
            return held is not None and in_round.has_voted(choice, held, scope)
        case t.Among(players):
            return includes(players, scope.player, scope)
        case t.Contains():
            return texts.contains(condition, scope)
        case t.Edge():
            return texts.has_edge(condition, scope)
        case t.OfKind(kind):
            return held is not None and held.kind == kind
        case t.Targets(rules):
            return names_rule(rules, scope.target, scope)
        case t.Stands(how):
            return in_round.stands(how, scope)
        case t.Nth(rank):
            this = scope.proposition
            return (
                held is not None and this is not None and (this.number or held.last_proposition + 1) == rank
            )
        case t.Elapsed():
            return held is not None and calendar.has_elapsed(condition, held, scope.game.now)
        case t.OnDays() | t.InMonths() | t.OnDates() | t.AtHours():
            return calendar.is_now(condition, scope.game.local_time)
    raise TypeError(f"{condition} is no condition")


def _is_counted(what: str, scope: Scope) -> bool:
    move = scope.move
    return (
        scope.is_recorded and move is not None and _COUNTED.get(what) == move.kind and move.previous is None
    )


def _is_true_of(about: t.About, scope: Scope) -> bool:
    match about.subject:
        case t.Thing("invitation"):
            return scope.round is not None and holds(about.test, scope.of_round(scope.round))
        case t.Thing("proposition"):
            return scope.proposition is not None and holds(
                about.test, scope.of_proposition(scope.proposition)
            )
        case t.Thing("message"):
            return holds(about.test, scope._replace(text=scope.game.mail.text or scope.text))
        case t.Players() as who:
            answers = (holds(about.test, scope._replace(player=player)) for player in chosen(who, scope))
            return (
                all(answers) if about.quantifier == "every" else any(answers) == (about.quantifier == "some")
            )
    return holds(about.test, scope)


def is_act(act: t.Act, scope: Scope) -> bool:
    """Whether the scope's move is of that kind."""
    move = scope.move
    if move is None or not _is_kind(act, _as_meant(act, move, scope)):
        return False
    if move.kind == "propose" and act.kind != "propose" and scope.round and scope.round.is_one_proposal:
        return False  # its Invitation was the move, and the mail
    match act.manner:
        case "blank" if move.detail != BLANK:
            return False
        case "changed" if move.previous in (None, move.detail):
            return False
        case "first" if move.previous is not None:
            return False
        case "earliest" if not _as_meant(act, move, scope).is_earliest:
            return False
    if act.kind == "vote" and (act.where or act.manner in ("own", "against")):
        return any(
            not act.where or holds(act.where, scope.of_proposition(p)) for p in _voted_on(act, move, scope)
        )
    if act.where is None:
        return True
    if act.kind == "write":
        scope = scope._replace(text=scope.game.mail.text or scope.text)
    return holds(act.where, scope)


def _as_meant(act: t.Act, move: Played, scope: Scope) -> Played:
    """An Invitation that is one proposal is judged as a Proposition too. Once accepted, it gives one."""
    is_a_proposal = move.kind == "invite" and not scope.is_recorded and scope.proposition is not None
    return (
        move._replace(kind="propose", is_earliest=True) if is_a_proposal and act.kind == "propose" else move
    )


def _voted_on(act: t.Act, move: Played, scope: Scope) -> list[Proposition]:
    """Those that the vote is for; or those that it is against, if that is the manner."""
    if (held := scope.round) is None:
        return []
    ballot = votes.read(Ballot(scope.actor or "", move.detail), held, scope.game)
    if act.manner == "against":
        return [each for each in held.propositions if votes.is_against(ballot, each)]
    chosen = [each for each in held.propositions if each.number in ballot.supports]
    return [each for each in chosen if act.manner != "own" or each.player == scope.actor]


def _is_kind(act: t.Act, move: Played) -> bool:
    if act.kind == "tag":
        return move.kind == "tag" and key(str(move.detail)) == key(act.tag)
    return act.kind in (move.kind, "write") or (act.kind == "play" and move.kind not in ("write", "join"))


def moves_made(act: t.Act, period: t.Period | None, scope: Scope) -> Iterator[Played]:
    """The player's accepted moves of that kind, the latest first. One that was taken back does not count."""
    game, player, period = scope.game, scope.player or "", period or t.Period("game")
    start, end = calendar.span(period, game.local_time)
    if period.kind == "invitation":
        start = scope.round.published if scope.round else game.now
    elif period.kind == "row":
        start = _start_of_run(act, player, scope) or start
    for played in game.moves_since(player, start):
        if not _is_kind(act, played) or (end and played.time >= end):
            continue
        past = of_past_move(game, scope.rule, player, played)
        held = past.round
        if period.kind == "invitation" and (scope.round is None or played.invitation != scope.round.number):
            continue
        is_its_opening = played.kind == "invite" or (
            played.kind == "propose" and held and held.is_one_proposal
        )
        is_gone = (is_its_opening and held and held.outcome == "void") or (
            played.kind == "propose" and past.proposition is None
        )
        if not is_gone and (period.kind != "open" or (held and held.outcome == "open")) and is_act(act, past):
            yield played


def _start_of_run(act: t.Act, player: str, scope: Scope) -> datetime | None:
    """When another player last made such a move."""
    others = (scope._replace(player=other) for other in scope.game.scores if other != player)
    latest = (next(moves_made(act, None, other), None) for other in others)
    return max((played.time for played in latest if played), default=None)
