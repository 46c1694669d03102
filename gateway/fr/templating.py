"""The names that French templates use. Hosts' templates use them too: add to them, never rename them."""

from collections.abc import Callable, Mapping
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import Any

from gateway.fr import lectures, narration, phrases
from rules_engine import enumeration

FOLDER = Path(__file__).with_name("templates")
PAGES: Mapping[str, str] = {
    "feed": "flux",
    "history": "historique",
    "moves": "coups",
    "play": "jouer",
    "player": "joueur",
    "players": "joueurs",
    "readings": "langage",
    "round": "invitation",
    "rounds": "invitations",
    "rule": "regle",
    "rules": "regles",
    "rulings": "lectures",
    "wordings": "textes",
}

_FILTERS = (
    *(
        "agree",
        "aside",
        "attributes",
        "enforcement",
        "headline",
        "label",
        "number",
        "of",
        "outcome",
        "plural",
    ),
    *("rule_numbers", "sections", "sentence", "signed", "staleness", "names", "unbroken", "voters"),
)
_LECTURE_FILTERS = ("motion_grounds", "motion_outcome", "motion_terms", "motion_title", "printed", "stances")
_TIME_FILTERS = ("day", "deadlines", "next_step", "when")


def filters(zone: tzinfo) -> dict[str, Callable[..., Any]]:
    return {
        **{name: getattr(phrases, name) for name in _FILTERS},
        **{name: partial(getattr(phrases, name), zone=zone) for name in _TIME_FILTERS},
        **{name: getattr(lectures, name) for name in _LECTURE_FILTERS},
        "enumeration": enumeration,
        "grounds": narration.grounds,
    }


def functions() -> dict[str, Callable[..., Any]]:
    return {
        "code_warnings": narration.code_warnings,
        "narrate": narration.narrate,
        "lacking": narration.lacking,
        "holdings": lectures.holdings,
        "victories": lectures.victories,
        "lessons": lectures.lessons,
    }
