"""What facts do to rules: their texts, numbers, code and memory."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from rules_engine import events, records
from rules_engine.events import Event
from rules_engine.model import Rule

if TYPE_CHECKING:
    from rules_engine.state import State

FACTS = (
    events.RuleChange,
    events.Remember,
    events.Alarm,
    records.Binding,
    records.LectureGiven,
    records.LectureSuspended,
    records.StruckLecture,
    records.Mark,
)


def apply(state: "State", fact: Event, at: datetime) -> None:
    match fact:
        case events.RuleChange():
            _change_rule(state, fact, at)
        case events.Remember(value=None):
            state.drop(state.memory, (state.number_today(fact.source), fact.key))
        case events.Remember():
            state.put(state.memory, (state.number_today(fact.source), fact.key), fact.value)
        case events.Alarm():
            state.put(state.last_alarm, fact.rule, fact.due)
        case records.Binding():
            rule = state.rules[fact.rule]
            if (
                rule.binding is None
                or rule.binding.figures != fact.figures
                or (rule.lecture and not fact.plugin)
            ):
                state.put(state.awake_since, fact.rule, at)
            _keep_rule(state, replace(rule, binding=fact if fact.plugin else None))
        case records.LectureGiven():
            state.put(state.awake_since, fact.rule, at)
            _keep_rule(
                state, replace(state.rules[fact.rule], lecture=fact.lecture, lecture_origin=fact.origin)
            )
        case records.LectureSuspended() | records.StruckLecture():
            _keep_rule(state, replace(state.rules[fact.rule], lecture=None, lecture_origin=None))
        case records.Mark():
            _keep_rule(state, replace(state.rules[fact.rule], mark=fact.mark))


def _change_rule(state: "State", fact: events.RuleChange, at: datetime) -> None:
    if isinstance(fact, events.Enactment):
        # A rule that is restored comes back whole, with its date, its interpretations and its code.
        old = state.repealed.get(fact.rule)
        _keep_rule(
            state, old if old and old.text == fact.text else Rule(fact.rule, fact.text, at, fact.heading)
        )
        state.drop(state.repealed, fact.rule)
        state.put(vars(state), "next_rule", max(state.next_rule, fact.rule + 1))
        return
    rule = state.rules[fact.rule]
    if isinstance(fact, events.Repeal):
        state.drop(state.rules, rule.number)
        state.drop(state.coded, rule.number)
        state.put(state.repealed, rule.number, rule)
    elif isinstance(fact, events.Amendment) and fact.text != rule.text:
        _keep_rule(
            state,
            replace(rule, text=fact.text, interpretations=(), mark=None, lecture=None, lecture_origin=None),
        )
    elif isinstance(fact, events.Renumbering):
        _renumber(state, rule, fact.to)
    elif isinstance(fact, events.Attribute):
        attributes = {**rule.attributes, fact.name: fact.value}
        _keep_rule(state, replace(rule, attributes={n: v for n, v in attributes.items() if v is not None}))
    elif isinstance(fact, events.Interpretation):
        mark = None if rule.mark == "reviewed" else rule.mark
        _keep_rule(state, replace(rule, interpretations=(*rule.interpretations, fact.text), mark=mark))


def _renumber(state: "State", rule: Rule, to: int) -> None:
    old = rule.number
    state.drop(state.rules, old)
    state.drop(state.coded, old)
    _keep_rule(state, replace(rule, number=to, binding=rule.binding and replace(rule.binding, rule=to)))
    state.put(state.renumbered, old, to)
    state.drop(state.renumbered, to)
    state.put(vars(state), "next_rule", max(state.next_rule, to + 1))
    for times in (state.awake_since, state.last_alarm):
        if old in times:
            state.put(times, to, times[old])
    for (owner, name), value in list(state.memory.items()):
        if owner == old:
            state.put(state.memory, (to, name), value)
            state.drop(state.memory, (old, name))


def _keep_rule(state: "State", rule: Rule) -> None:
    state.put(state.rules, rule.number, rule)
    if rule.binding or rule.lecture:
        state.put(state.coded, rule.number, rule)
    else:
        state.drop(state.coded, rule.number)
