"""Makes a Lecture into a plugin, so that it runs through the same hooks as any other rule."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from rules_engine import events
from rules_engine.events import Event
from rules_engine.game import Game
from rules_engine.lectures import approval, commands, reactions, standing
from rules_engine.lectures import tree as t
from rules_engine.lectures.scope import Scope
from rules_engine.model import Rule
from rules_engine.plugin import LECTURE, Hook, Plugin

Runner = Callable[[Any, Any, Scope], Any]

# The hooks of the clauses that always listen to the same events.
_HOOKS: dict[type[t.Clause], list[tuple[str, Runner, reactions.Events]]] = {
    t.Exempt: [
        ("waive", standing.waive, (events.Move, events.Adoption, events.RuleChange, events.Inspection)),
        ("forbid", standing.forbid_award, (events.Award,)),
    ],
    t.Block: [("forbid", standing.forbid_adoption, (events.Adoption,))],
    t.Adopt: [
        ("react", standing.put_forward, (events.Decision,)),
        ("forbid", standing.forbid_if_short, (events.Adoption,)),
    ],
    t.Criterion: [
        ("forbid", standing.forbid_text, (events.Inspection,)),
        ("react", standing.repeal_unfit, (events.Enactment, events.Amendment)),
    ],
    t.Protect: [
        ("forbid", standing.forbid_change, (events.Invitation, events.Proposition, events.RuleChange))
    ],
    t.Weigh: [("adjust", standing.weigh, (events.Decision,))],
    t.Approve: [("allow", approval.allow, (events.Vote,)), ("adjust", approval.count, (events.Decision,))],
    t.Exclude: [("adjust", standing.exclude, (events.Electorate,))],
    t.TieBreak: [("react", standing.break_tie, (events.Decision,))],
    t.Secrecy: [("adjust", standing.seal, (events.Vote,))],
    t.Schedule: [("adjust", standing.set_deadline, (events.Invitation,))],
    t.Scale: [("adjust", standing.scale, (events.Award,))],
    t.Cap: [("adjust", standing.cap, (events.Award,)), ("react", standing.trim, (events.Settled,))],
    t.Bestow: [("react", standing.bestow, (events.Settled,))],
}


@lru_cache(maxsize=4096)
def compiled(lecture: t.Lecture) -> Plugin:
    hooks = [hook for clause in lecture.clauses for hook in _hooks_of(clause)]
    triggers = [each.trigger for each in lecture.clauses if isinstance(each, t.When)]
    timed = [each for each in triggers if isinstance(each, t.Every | t.AfterAdoption | t.Silent)]
    has_titles = any(isinstance(each, t.Bestow) for each in lecture.clauses)

    def schedule(after: datetime, game: Game, rule: Rule) -> datetime | None:
        if has_titles and not game.has_rung(rule):
            return game.running_since(rule)  # so that a title is given as soon as the Lecture runs
        alarms = (reactions.next_alarm(trigger, after, Scope(game, rule)) for trigger in timed)
        return min(filter(None, alarms), default=None)

    if timed or has_titles:
        hooks.append(Hook("schedule", schedule, ("after", "game", "rule"), (Event,)))
    return Plugin(LECTURE, "", (), tuple(hooks))


def _judged(act: t.Act) -> reactions.Events:
    """An Invitation may be a proposal in itself."""
    return reactions.MOVES[act.kind] + (events.Invitation,) * (act.kind == "propose")


def _hooks_of(clause: t.Clause) -> Iterator[Hook]:
    def hook(name: str, run: Runner, heard: reactions.Events, tag: str | None = None) -> Hook:
        def function(event: Event, game: Game, rule: Rule) -> Any:
            return run(clause, event, Scope(game, rule))

        return Hook(
            name, function, ("event", "game", "rule"), heard, tag, is_fallback=isinstance(clause, t.When)
        )

    yield from (hook(*each) for each in _HOOKS.get(type(clause), ()))
    match clause:
        case t.When(_, trigger):
            if isinstance(trigger, t.Does) and trigger.act.kind == "tag":
                yield hook("read", commands.read_for_reaction, (events.Message,), trigger.act.tag)
            yield hook("react", reactions.react, reactions.listens_to(clause))
        case t.Approve():
            yield Hook("offer", approval.offer, (), (Event,))
        case t.Command(tag):
            yield replace(hook("react", commands.react, (events.Message,)), only_if_cited=True)
            yield hook("read", commands.read, (events.Message,), tag)
        case t.Forbid(act) | t.Only(act=act):
            yield hook("forbid", standing.forbid_move, _judged(act))
        case t.Permit(act):
            yield hook("waive", standing.waive_for_move, _judged(act))
            if act.manner == "blank":
                yield hook("allow", standing.permit, (events.Vote,))
        case t.Schedule(stage) if stage != "decision":
            move = events.Proposition if stage == "propositions_close" else events.Vote
            yield hook("forbid", standing.forbid_untimely, (move,))
