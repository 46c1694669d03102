"""Runs the clauses that start with a trigger: finds each occasion, then carries the effects out."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

from rules_engine import events
from rules_engine.events import Event
from rules_engine.lectures import calendar, votes
from rules_engine.lectures import evaluation as e
from rules_engine.lectures import scope as scopes
from rules_engine.lectures import tree as t
from rules_engine.lectures.effects import carried_out
from rules_engine.lectures.in_round import absentees
from rules_engine.lectures.scope import Scope
from rules_engine.model import Played, Round
from rules_engine.renaming import renamed
from rules_engine.times import later

Events = tuple[type[Event], ...]

MOVES: dict[str, Events] = {
    "invite": (events.Invitation,),
    "propose": (events.Proposition,),
    "vote": (events.Vote,),
    "tag": (events.Message,),
    "lecture": (events.Motion,),
    "finding": (events.Motion,),
    "back": (events.Stance,),
    "object": (events.Stance,),
    "play": (events.Move,),
    "write": (events.Move, events.Discussion),
}
CHANGES: dict[str | None, type[events.RuleChange]] = {
    "add": events.Enactment,
    "modify": events.Amendment,
    "delete": events.Repeal,
    "interpret": events.Interpretation,
    "transmute": events.Attribute,
    None: events.RuleChange,
}
_OUTCOMES: Events = (events.Adoption, events.Rejection)
_INSTANT = timedelta(microseconds=1)


def listens_to(clause: t.When) -> Events:
    match clause.trigger:
        case t.Does(act):
            return MOVES[act.kind]
        case t.Refused():
            return (events.Dismissal,)
        case t.Happens("joins" | "leaves" as what):
            return (events.Joining if what == "joins" else events.Leaving,)
        case t.AtStage("decision" | "tie") | t.Happens():
            # A count that is put off comes again: only what can put it off acts before the outcome.
            acts_on_the_round = any(isinstance(each, t.Postpone | t.Cancel) for each in clause.effects)
            return (events.Decision,) if acts_on_the_round else _OUTCOMES
        case t.AtStage(stage):
            return (events.DEADLINES[stage],)
        case t.Adopted():
            return (events.Adoption,)
        case t.Defeated():
            return _OUTCOMES
        case t.Rejected():
            return (events.Rejection,)
        case t.RuleChanged(kind):
            return (CHANGES[kind],)
        case t.Reaches():
            return (events.Settled,)
        case t.Every() | t.AfterAdoption() | t.Silent():
            return (events.Alarm,)
    return ()


def react(clause: t.When, event: Event, start: Scope) -> Iterator[Event]:
    if isinstance(clause.trigger, t.Reaches):
        yield from _reached(clause, clause.trigger, start)
        return
    for scope in [each for each in _occasions(clause.trigger, event, start) if e.applies(clause, each)]:
        yield from carried_out(clause.effects, scope, _reason(clause.trigger, scope))


def next_alarm(trigger: t.Trigger | None, after: datetime, scope: Scope) -> datetime | None:
    match trigger:
        case t.Every():
            return calendar.next_time(trigger, after, scope.game.zone)
        case t.AfterAdoption(duration, times):
            hours = calendar.hours_of(duration)
            past = max((after - scope.rule.since) // timedelta(hours=hours), 0) if times == "always" else 0
            instants = [later(scope.rule.since, hours=hours * (past + 1))]
        case t.Silent(duration):
            instants = [_end_of_silence(player, duration, scope) for player in scope.game.players]
        case _:
            return None
    return min((instant for instant in instants if instant > after), default=None)


def _end_of_silence(player: str, duration: t.Duration, scope: Scope) -> datetime:
    start = scope.game.running_since(scope.rule)
    return later(max(scope.game.last_message(player) or start, start), hours=calendar.hours_of(duration))


def _occasions(trigger: t.Trigger | None, event: Any, scope: Scope) -> Iterator[Scope]:
    game, rule = scope.game, scope.rule
    match trigger:
        case t.Does(act, who):
            if isinstance(event, events.Discussion):
                scope = scopes.of_past_move(
                    game, rule, event.player, Played(game.now, "write", event.invitation)
                )
            else:
                scope = scopes.of_move(game, rule, event, is_recorded=True)
            if e.is_act(act, scope) and e.includes(who, scope.actor, scope):
                yield scope
        case t.Refused(act, cause, by):
            scope = scopes.of_move(game, rule, event.move, is_recorded=False)
            if (
                e.is_act(act, scope)
                and cause in (None, timing(scope))
                and _is_by(by, event.objections, scope)
            ):
                yield scope
        case t.Happens("joins" | "leaves" as what, who):
            is_new = what == "leaves" or sum(m.kind == "join" for m in game.moves_since(event.player)) == 1
            if is_new and e.includes(who, event.player, scope):
                yield scope.of_player(event.player)
        case t.Silent(duration, who):
            silent = (p for p in game.players if _end_of_silence(p, duration, scope) == event.due)
            yield from (scope.of_player(player) for player in silent if e.includes(who, player, scope))
        case t.Every() | t.AfterAdoption():
            if (
                event.due > game.running_since(rule)
                and next_alarm(trigger, event.due - _INSTANT, scope) == event.due
            ):
                yield scope
        case t.RuleChanged() if isinstance(event, events.Renumbering):
            return  # it comes with the change that counts
        case t.RuleChanged(_, where):
            changed = game.rule_today(event.rule) or game.repealed[event.rule]
            held = game.invitation(event.invitation)
            scope = scopes.of_adoption(game, rule, event.invitation, held.winner if held else None)
            scope = scope._replace(text=changed.text, number=event.rule)
            if where is None or e.holds(where, scope):
                yield scope
        case t.Adopted(where):
            scope = scopes.of_adoption(game, rule, event.invitation, event.proposition)
            if where is None or e.holds(where, scope):
                yield scope
        case _:
            held = game.invitations[event.invitation]
            yield from _in_round(trigger, event, held, scope.of_round(held))


def _in_round(trigger: t.Trigger | None, event: Any, held: Round, scope: Scope) -> Iterator[Scope]:
    is_tied = votes.is_tied(held, scope.game)
    match trigger:
        case t.Defeated(where):
            losers = (scope.of_proposition(each) for each in held.propositions if each.number != held.winner)
            yield from (each for each in losers if where is None or e.holds(where, each))
        case t.Happens(_, who):
            absent = absentees(held, scope) if held.propositions else []
            yield from (scope.of_player(player) for player in absent if e.includes(who, player, scope))
        case t.Rejected(cause, by, where):
            blanks = sum(ballot.choice == events.BLANK for ballot in held.ballots)
            causes = {
                None: True,
                "tie": is_tied,
                "empty": not held.propositions,
                "blanks": 0 < len(held.ballots) <= 2 * blanks,
            }
            if (
                causes[cause]
                and _is_by(by, event.objections, scope)
                and (where is None or e.holds(where, scope))
            ):
                yield scope
        case t.AtStage(stage) if stage != "tie" or is_tied:
            yield scope


def timing(scope: Scope) -> str | None:
    """Whether a Proposition or a vote comes "early" or "late" for its Invitation."""
    if scope.round is None or scope.move is None or scope.move.kind not in ("propose", "vote"):
        return None
    times, now = scope.round.timetable, scope.game.now
    opens, closes = (
        (times.vote_opens, times.vote_closes)
        if scope.move.kind == "vote"
        else (None, times.propositions_close)
    )
    return "early" if opens and now < opens else "late" if closes and now >= closes else None


def _is_by(rules: t.Rules | None, objections: tuple[events.Objection, ...], scope: Scope) -> bool:
    return rules is None or any(e.names_rule(rules, each.rule, scope) for each in objections)


def _reached(clause: t.When, trigger: t.Reaches, start: Scope) -> Iterator[Event]:
    """The rule remembers who is past the threshold, so that each passage counts once."""
    game = start.game
    if game.only_votes:
        return
    parts = (trigger.test.bound, clause.effects)
    for today in set(game.former_names.values()):  # a change of name must not make the rule forget
        parts = renamed(parts, today, game.first_name(today))
    name = sha256("".join(map(repr, parts)).encode()).hexdigest()[:8]

    def past() -> list[str]:
        return [player for player in game.players if e.holds(trigger.test, start.of_player(player))]

    known = game.recall(start.rule, f"past {name}", [])
    arrivals = [start.of_player(player) for player in past() if player not in known]
    for scope in [s for s in arrivals if e.includes(trigger.who, s.actor, s) and e.applies(clause, s)]:
        yield from carried_out(clause.effects, scope, _reason(trigger, scope))
    if (now_past := past()) != known:
        yield events.Remember(f"past {name}", now_past or None)


def _reason(trigger: t.Trigger | None, scope: Scope) -> str:
    """A few words for a score line, which also cites the rule."""
    say = scope.game.language.say
    match trigger:
        case t.Does(t.Act("tag", tag=tag)):
            return f"[{tag}]"
        case t.Does(act):
            moves = {"invite": say("Invitation"), "propose": say("Proposition"), "vote": say("vote")}
            words = moves.get(act.kind) or say("message")
        case t.Refused():
            words = say("refused move")
        case t.Happens(what):
            words = {"joins": say("arrival"), "leaves": say("departure"), "abstains": say("abstention")}[what]
        case t.Reaches():
            words = say("threshold reached")
        case t.Silent():
            words = say("silence")
        case t.AtStage(stage):
            words = {"tie": say("tie"), "decision": say("count of the votes")}.get(stage) or say("deadline")
        case t.Adopted():
            words = say("Proposition adopted")
        case t.Defeated():
            words = say("Proposition defeated")
        case t.Rejected():
            words = say("Invitation rejected")
        case t.RuleChanged():
            words = say("change to rule {rule}", rule=scope.number)
        case _:
            words = say("due date")
    if scope.round is None:
        return words
    shown = scope.game.number_shown(scope.round.number)
    return f"{words} ({(shown == scope.round.number and scope.round.label) or f'#{shown}'})"
