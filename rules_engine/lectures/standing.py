"""Runs the clauses that hold at all times: refusals, permissions, weights, deadlines, caps and titles.

Each function is one hook of one kind of clause. It is given the clause, the event, and a bare scope.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules_engine import events
from rules_engine.choices import listed
from rules_engine.events import DEADLINES, Award, Event, Move
from rules_engine.lectures import evaluation as e
from rules_engine.lectures import scope as scopes
from rules_engine.lectures import tree as t
from rules_engine.lectures import votes
from rules_engine.lectures.calendar import hours_of
from rules_engine.lectures.reactions import timing
from rules_engine.lectures.scope import Scope
from rules_engine.times import later

_OF_A_TEXT = ("words", "letters", "characters", "occurrences", "initials")


def objection(clause: t.Clause, scope: Scope) -> str:
    language = scope.game.language
    return language.say('The rule reads: "{sentence}"', sentence=language.spell(clause, scope.game.currency))


def forbid_move(clause: t.Forbid | t.Only, move: Move, start: Scope) -> str | None:
    if isinstance(move, events.Vote) and isinstance(move.choice, list) and listed(move.choice):
        reasons = (forbid_move(clause, replace(move, choice=number), start) for number in move.choice)
        return next(filter(None, reasons), None)  # a vote for several is a vote for each
    scope = _of_move(clause, move, start)
    if scope and isinstance(move, events.Proposition) and scope.round and scope.round.is_one_proposal:
        return None  # it was judged as an Invitation, which a refusal would now leave empty
    if scope is None or e.includes(clause.who, move.player, scope) == isinstance(clause, t.Only):
        return None
    if isinstance(clause, t.Forbid) and clause.limit is not None and has_quota(clause.act, clause, scope):
        return None
    return objection(clause, scope)


def permit(clause: t.Permit, move: Move, start: Scope) -> bool:
    scope = _of_move(clause, move, start)
    return (
        scope is not None
        and e.includes(clause.who, move.player, scope)
        and has_quota(clause.act, clause, scope)
    )


def waive_for_move(clause: t.Permit, move: Move, start: Scope) -> list[int]:
    return _numbers(clause.despite, start) if clause.despite and permit(clause, move, start) else []


def has_quota(act: t.Act, clause: t.Forbid | t.Permit | t.Command, scope: Scope) -> bool:
    return clause.limit is None or sum(1 for _ in e.moves_made(act, clause.period, scope)) < clause.limit


def _of_move(clause: t.Forbid | t.Only | t.Permit, move: Move, start: Scope) -> Scope | None:
    """None unless the clause speaks of this move. One that could not be read is left to the other rules."""
    if move.doubt:
        return None
    scope = scopes.of_move(start.game, start.rule, move, is_recorded=False)
    if scope.round is None and isinstance(move, events.Invitation | events.Proposition | events.Vote):
        return None
    return (
        scope
        if _has_its_text(clause, scope) and e.is_act(clause.act, scope) and e.applies(clause, scope)
        else None
    )


def _has_its_text(clause: t.Clause, scope: Scope) -> bool:
    """A move with no text of its own, such as a deletion, cannot fail a test on texts."""
    return bool(scope.text) or not any(
        isinstance(part, t.Contains | t.Edge)
        or part == t.Stands("tautogram")
        or getattr(part, "what", "") in _OF_A_TEXT
        for part in t.walk(clause)
    )


def waive(clause: t.Exempt, event: Event, start: Scope) -> list[int]:
    if isinstance(event, Move):
        scope = scopes.of_move(start.game, start.rule, event, is_recorded=False)
    else:
        about = (getattr(event, name, None) for name in ("invitation", "proposition"))
        scope = scopes.of_adoption(start.game, start.rule, *about)
        player = event.player if isinstance(event, Award) else scope.proposition and scope.proposition.player
        scope = scope.of_player(player) if player else scope
    is_exempt = clause.who is None or e.includes(clause.who, scope.actor, scope)
    return _numbers(clause.rules, scope) if is_exempt and e.applies(clause, scope) else []


def forbid_award(clause: t.Exempt, award: Award, start: Scope) -> str | None:
    return objection(clause, start) if award.source in waive(clause, award, start) else None


def _numbers(rules: t.Rules, scope: Scope) -> list[int]:
    return [number for number in scope.game.rules if e.names_rule(rules, number, scope)]


def forbid_adoption(clause: t.Block, adoption: events.Adoption, start: Scope) -> str | None:
    scope = scopes.of_adoption(start.game, start.rule, adoption.invitation, adoption.proposition)
    is_blocked = (
        _has_its_text(clause, scope)
        and (clause.where is None or e.holds(clause.where, scope))
        and e.applies(clause, scope)
    )
    return objection(clause, scope) if is_blocked else None


def put_forward(clause: t.Adopt, decision: events.Decision, start: Scope) -> events.Adoption | None:
    """Whatever the votes, so that a defeat can say what it fell short of."""
    held = start.game.invitations[decision.invitation]
    best = held.propositions if held.is_one_proposal else votes.leaders(held, start.game)
    if held.outcome != "open" or len(best) != 1:
        return None
    scope = scopes.of_adoption(start.game, start.rule, held.number, best[0].number)
    is_meant = _has_its_text(clause, scope) and (clause.where is None or e.holds(clause.where, scope))
    return events.Adoption(held.number, best[0].number, objection(clause, scope)) if is_meant else None


def forbid_if_short(clause: t.Adopt, adoption: events.Adoption, start: Scope) -> str | None:
    """Only what this clause put forward: it does not stand in the way of another."""
    if (adoption.source, adoption.reason) != (start.rule.number, objection(clause, start)):
        return None
    scope = scopes.of_adoption(start.game, start.rule, adoption.invitation, adoption.proposition)
    return None if e.applies(clause, scope) else adoption.reason


def forbid_text(clause: t.Criterion, inspection: events.Inspection, start: Scope) -> str | None:
    scope = start._replace(text=inspection.text, number=inspection.rule)
    is_unfit = (
        inspection.rule > start.rule.number and e.holds(clause.where, scope) and e.applies(clause, scope)
    )
    return objection(clause, scope) if is_unfit else None


def repeal_unfit(clause: t.Criterion, change: events.RuleChange, start: Scope) -> events.Repeal | None:
    """A game of single proposals has no rule that inspects the others, so the criterion sees to it itself."""
    held, changed = start.game.invitation(change.invitation), start.game.rule_today(change.rule)
    if held is None or changed is None or not held.is_one_proposal:
        return None
    is_unfit = forbid_text(clause, events.Inspection(changed.number, changed.text), start)
    return events.Repeal(changed.number) if is_unfit else None


def forbid_change(clause: t.Protect, event: Event, start: Scope) -> str | None:
    """As early as it can be known: at the first move that names the rule."""
    match event:
        case events.Invitation(kind="modify", rule=number) | events.Amendment(rule=number, invitation=int()):
            change = "modify"
        case (
            events.Invitation(kind="delete", rule=number)
            | events.Proposition(rule=number)
            | events.Repeal(rule=number, invitation=int())
        ):
            change = "delete"
        case _:
            return None
    is_protected = clause.against in (change, "both") and e.names_rule(clause.rules, number, start)
    return objection(clause, start) if is_protected and e.applies(clause, start) else None


def weigh(clause: t.Weigh, decision: events.Decision, start: Scope) -> events.Decision:
    """A vote that weighs nothing is no vote, and its author no voter."""
    ballots, of_round = [], start.of_round(start.game.invitations[decision.invitation])
    for ballot in decision.ballots:
        scope = of_round.of_player(ballot.player)
        if e.includes(clause.who, ballot.player, scope) and e.applies(clause, scope):
            figure = e.amount(clause.weight, scope)
            weights = {"times": ballot.weight * figure, "plus": ballot.weight + figure, "set": figure}
            ballot = replace(ballot, weight=min(weights[clause.how], e.LARGEST_AMOUNT))
            if ballot.weight <= 0:
                continue
        ballots.append(ballot)
    return replace(decision, ballots=tuple(ballots))


def exclude(clause: t.Exclude, electorate: events.Electorate, start: Scope) -> events.Electorate:
    def is_out(scope: Scope) -> bool:
        return e.includes(clause.who, scope.actor, scope) and e.applies(clause, scope)

    return replace(electorate, players=tuple(p for p in electorate.players if not is_out(start.of_player(p))))


def seal(clause: t.Secrecy, vote: events.Vote, start: Scope) -> events.Vote | None:
    """A vote that names no Invitation is sealed too, as it may have been meant for any."""
    held = start.game.invitation(vote.invitation)
    is_secret = held is None or e.applies(clause, start.of_round(held))
    return replace(vote, sealed_until="decision") if is_secret else None


def break_tie(clause: t.TieBreak, decision: events.Decision, start: Scope) -> events.Adoption | None:
    game, held = start.game, start.game.invitations[decision.invitation]
    scope, tied = start.of_round(held), votes.leaders(held, game)
    if (
        held.outcome != "open"
        or held.counted is None
        or not (votes.is_tied(held, game) and e.applies(clause, scope))
    ):
        return None
    if held.is_one_proposal:
        return _break_even_vote(clause, tied[0], scope)
    if clause.by == "lot":
        ranks = [n == drawn for drawn in [game.roll(len(tied))] for n in range(1, len(tied) + 1)]
    else:
        casting = [held.votes.get(player) for player in e.chosen(clause.who, scope)] if clause.who else []
        ranks = [_rank(clause.by, each, casting, scope) for each in tied]  # type: ignore[misc]
    if ranks.count(max(ranks)) > 1:
        return None
    winner = tied[ranks.index(max(ranks))].number
    reason = game.language.say("P{number} wins the tie. {why}", number=winner, why=objection(clause, scope))
    return events.Adoption(held.number, winner, reason)


def _break_even_vote(
    clause: t.TieBreak, proposal: events.Proposition, scope: Scope
) -> events.Adoption | None:
    """As many are against it as for it. Only a casting vote or a draw can settle that."""
    if clause.who:
        deciding = [scope.of_proposition(proposal).of_player(each) for each in e.chosen(clause.who, scope)]
        wins = sum(e.holds(t.Voted("for"), each) - e.holds(t.Voted("against"), each) for each in deciding) > 0
    else:
        wins = clause.by == "lot" and scope.game.roll(2) == 1
    return (
        events.Adoption(proposal.invitation or 0, proposal.number, objection(clause, scope)) if wins else None
    )


def _rank(by: str, proposition: events.Proposition, casting: list[events.Choice | None], scope: Scope) -> int:
    """The highest wins."""
    if by == "vote":
        return sum(proposition.number in listed(choice) for choice in casting)
    words, score = len(scope.game.language.words(proposition.text)), scope.game.score(proposition.player)
    ranks = {"newest": proposition.number, "longest": words, "richest": score}
    return (
        ranks[by] if by in ranks else -ranks[{"oldest": "newest", "shortest": "longest"}.get(by, "richest")]
    )


def set_deadline(clause: t.Schedule, move: events.Invitation, start: Scope) -> events.Invitation | None:
    scope = scopes.of_move(start.game, start.rule, move, is_recorded=False)
    if not e.applies(clause, scope):
        return None
    times: dict[str, Any] = {stage: getattr(move.timetable, stage) for stage in DEADLINES}
    origin = times["vote_opens"] if clause.stage == "vote_closes" else None
    old, new = times[clause.stage], later(origin or start.game.now, hours=hours_of(clause.duration))
    times[clause.stage] = previous = new
    for stage in list(DEADLINES)[list(DEADLINES).index(clause.stage) + 1 :]:
        if (instant := times[stage]) is None:
            continue
        # The vote keeps its length, and a count stays with its close. Others move only if need be.
        keeps_length = stage == "vote_closes" and times["vote_opens"] != move.timetable.vote_opens
        is_with_the_close = stage == "decision" and instant == move.timetable.vote_closes
        if is_with_the_close:
            instant = previous
        elif instant < previous or keeps_length:
            instant = instant + (new - old) if old else previous
        times[stage] = previous = max(instant, previous)
    return replace(move, timetable=replace(move.timetable, **times))


def forbid_untimely(clause: t.Schedule, move: Move, start: Scope) -> str | None:
    """A Lecture that replaces the code of a rule on deadlines has to keep them too."""
    say = start.game.language.say
    reasons = {"early": say("The vote is not open yet."), "late": say("This move comes after its deadline.")}
    return reasons.get(timing(scopes.of_move(start.game, start.rule, move, is_recorded=False)) or "")


def scale(clause: t.Scale, award: Award, start: Scope) -> Award | None:
    scope, size = start.of_player(award.player), abs(award.amount)
    if award.amount == 0 or (award.amount > 0) != (clause.what == "gains") or not e.applies(clause, scope):
        return None
    if (clause.rules and not e.names_rule(clause.rules, award.source, scope)) or (
        clause.who and not e.includes(clause.who, award.player, scope)
    ):
        return None
    figure = clause.figure
    size = {"times": size * figure, "divided": size // max(figure, 1), "plus": size + figure, "set": figure}[
        clause.how
    ]
    return replace(award, amount=min(size, e.LARGEST_AMOUNT) * (1 if award.amount > 0 else -1))


def cap(clause: t.Cap, award: Award, start: Scope) -> Award | None:
    room = _room(clause, award.player, start)
    if room is None:
        return None
    amount = min(award.amount, max(room, 0)) if clause.side == "most" else max(award.amount, min(room, 0))
    return replace(award, amount=amount)


def trim(clause: t.Cap, _: Event, start: Scope) -> Iterator[Award]:
    """For a score that was past the limit before the Lecture, or that a later rule pushed past it."""
    for player in () if start.game.only_votes else start.game.players:
        room = _room(clause, player, start)
        if room and (room < 0) == (clause.side == "most"):
            yield Award(player, room, start.game.language.say("limit on scores"))


def _room(clause: t.Cap, player: str, start: Scope) -> int | None:
    scope = start.of_player(player)
    is_bound = e.includes(clause.who, player, scope) and e.applies(clause, scope)
    return clause.limit - start.game.score(player) if is_bound else None


def bestow(clause: t.Bestow, _: Event, start: Scope) -> events.Title | None:
    if start.game.only_votes and clause.who.where is None:
        return None
    holders = tuple(sorted(set(e.chosen(clause.who, start)))) if e.applies(clause, start) else ()
    return events.Title(clause.name, holders) if holders != start.game.holders(clause.name) else None
