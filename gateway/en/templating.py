"""The names that English templates use. Hosts' templates use them too: add to them, never rename them."""

from collections.abc import Callable, Mapping
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import Any

from gateway.en import motions, narration, phrases, rounds
from gateway.language import printed
from gateway.prose import facts, values
from rules_engine import Game
from rules_engine.en import words

FOLDER = Path(__file__).with_name("templates")
PAGES: Mapping[str, str] = {}

_FILTERS = {
    words: "agree enumeration plural",
    values: "aside number sentence signed",
    phrases: "amount attributes citation enforcement headline label name of rule_numbers staleness unbroken",
    rounds: "is_single names outcome own_text voters",
    motions: "motion_grounds motion_outcome motion_terms motion_title stances",
    narration: "grounds",
}
_TIME_FILTERS = (phrases.day, phrases.when, rounds.deadlines, rounds.next_step)


def filters(zone: tzinfo) -> dict[str, Callable[..., Any]]:
    return {
        **{name: getattr(module, name) for module, names in _FILTERS.items() for name in names.split()},
        **{each.__name__: partial(each, zone=zone) for each in _TIME_FILTERS},
        "printed": printed,
        "sections": partial(facts.sections, adopted="Adopted rules"),
        "some_rule": _some_rule,
    }


def functions() -> dict[str, Callable[..., Any]]:
    named = (narration.narrate, narration.code_warnings, facts.lacking, motions.holdings, motions.victories)
    return {**{each.__name__: each for each in named}, "lessons": partial(facts.lessons, "en")}


def _some_rule(game: Game) -> str:
    """For an example, a rule that exists: the latest that lacks a reading, if any does."""
    lacking = [number for number, rule in game.rules.items() if rule.code != "active"]
    return f"Rule {max(lacking or game.rules, default=1)}"
