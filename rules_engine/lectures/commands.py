"""Runs the tags that Lectures create, with their quota and their price."""

from collections.abc import Iterator

from rules_engine import events
from rules_engine.events import Event, Message
from rules_engine.lectures import evaluation as e
from rules_engine.lectures import scope as scopes
from rules_engine.lectures import tree as t
from rules_engine.lectures.effects import carried_out
from rules_engine.lectures.scope import Scope
from rules_engine.lectures.standing import has_quota, objection
from rules_engine.text import key

_PAYMENTS = ("lose", "give", "deposit", "split")


def read(clause: t.Command, message: Message, start: Scope) -> bool | str:
    scope = scopes.of_move(start.game, start.rule, message, is_recorded=False)
    if not (_may_use(clause, scope) and has_quota(t.Act("tag", tag=clause.tag), clause, scope)):
        return objection(clause, scope)
    if lack := lacking(clause, scope):
        return lack
    game, cost = start.game, clause.price.amount if clause.price else 0
    for effect in clause.effects:
        for change in effect.changes if isinstance(effect, t.Affect) and effect.who.role == "this" else ():
            if isinstance(change, t.Points) and change.verb in _PAYMENTS and not _is_by_chance(change):
                payees = (
                    [p for p in e.chosen(change.other, scope) if p != scope.actor] if change.other else []
                )
                cost += e.amount(change.amount, scope) * (len(payees) if change.verb == "give" else 1)
    if cost > max(game.score(message.player), 0):
        figures = {"cost": cost, "currency": game.currency, "score": game.score(message.player)}
        return game.language.say("This would cost you {cost} {currency}, and you have {score}.", **figures)
    return True


def read_for_reaction(clause: t.When, message: Message, start: Scope) -> bool | str:
    """A tag that a Lecture only reacts to is open to everyone."""
    return lacking(clause, scopes.of_move(start.game, start.rule, message, is_recorded=False)) or True


def react(clause: t.Command, message: Message, start: Scope) -> Iterator[Event]:
    if key(message.tag) != key(clause.tag):
        return
    scope = scopes.of_move(start.game, start.rule, message, is_recorded=True)
    if _may_use(clause, scope):
        if clause.price and clause.price.amount:
            yield events.Award(message.player, -clause.price.amount, f"[{clause.tag}]")
        reason = start.game.language.say("[{tag}] by {player}", tag=clause.tag, player=message.player)
        yield from carried_out(clause.effects, scope, reason)


def lacking(clause: t.Clause, scope: Scope) -> str | None:
    """What the clause needs a message to name, and this one does not."""
    say, parts = scope.game.language.say, list(t.walk(clause))
    roles = {part.role for part in parts if isinstance(part, t.Players)}
    cancels = {part.what for part in parts if isinstance(part, t.Cancel)}
    if "designated" in roles and scope.designated is None:
        return say("Name one player, and only one.")
    if t.Measure("stated") in parts and scope.stated is None:
        return say("Give one sum, and only one, greater than 0.")
    needs_proposition = "author" in roles or cancels - {"invitation"}
    needs_round = cancels or "inviter" in roles or any(isinstance(part, t.Postpone) for part in parts)
    if (needs_round or needs_proposition) and scope.round is None:
        return say("Name an Invitation that is under way, such as #3.")
    if needs_proposition and scope.proposition is None:
        return say("Name one Proposition, such as P2.")
    if "own_proposition" in cancels and scope.proposition and scope.proposition.player != scope.actor:
        return say("This Proposition is not yours.")
    return None


def _may_use(clause: t.Command, scope: Scope) -> bool:
    """Once the move is recorded its conditions are not asked again, since it may have changed them."""
    return e.includes(clause.who, scope.actor, scope) and (scope.is_recorded or e.applies(clause, scope))


def _is_by_chance(change: t.Points) -> bool:
    return any(isinstance(part, t.Die) or getattr(part, "role", "") == "drawn" for part in t.walk(change))
