"""The hooks in force are worked out from those before. They must be what the rules give, in rule order."""

import random
from dataclasses import replace

import pytest

from rules_engine import Award, Decision, Event, Invitation, Proposition, Vote
from rules_engine.dispatch import InForce
from tests.support.engine import Engine

QUESTIONS = [
    (hook, event)
    for hook in ("forbid", "adjust", "react", "waive", "schedule")
    for event in (Event, Invitation, Proposition, Vote, Decision, Award)
]


def expected(coded, library, name, event):
    return [
        (rule, hook)
        for _, rule in sorted(coded.items())
        for hook in library.get(rule.binding.plugin).hooks
        if hook.name == name and issubclass(event, hook.events)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_each_snapshot_gives_the_calls_of_its_own_rules_whatever_came_after(seed):
    chance, referee = random.Random(seed), Engine().referee
    library, models = referee.library, list(referee.state.coded.values())
    coded, snapshots, latest = dict(referee.state.coded), [], None
    for _ in range(40):
        for number in chance.sample(range(30), chance.randrange(4)):
            if chance.random() < 0.3:
                coded.pop(number, None)
            else:
                coded[number] = replace(chance.choice(models), number=number)
        latest = InForce(coded, library, latest)
        snapshots.append((dict(coded), latest))
        for question in chance.sample(QUESTIONS, 2):  # the answers are handed on to the next
            latest.calls(*question)
    for rules, snapshot in snapshots:
        for question in QUESTIONS:
            found = [(call.rule, call.hook) for call in snapshot.calls(*question)]
            assert found == expected(rules, library, *question)
    assert (
        len(expected(coded, library, "react", Decision)) + len(expected(coded, library, "forbid", Vote)) > 0
    )
