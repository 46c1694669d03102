"""How worked examples group and shorten what they tell, in any language."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rules_engine import BLANK, Round
from rules_engine.lectures.examples.results import Effects, Shift

Item = TypeVar("Item")

MOST_NAMED = 4


def shortened(items: Sequence[Item]) -> tuple[Sequence[Item], int]:
    """Those to name, and how many others there are: never a single one."""
    kept = items if len(items) <= MOST_NAMED else items[: MOST_NAMED - 1]
    return kept, len(items) - len(kept)


def shifts_shown(effects: Effects) -> tuple[list[Shift], int]:
    """Those of a few players and that of the pot, and how many are left out."""
    kept, others = shortened([each for each in effects.shifts if each.player])
    return [*kept, *(each for each in effects.shifts if each.player is None)], others


def voters_by_choice(
    held: Round, in_favour: str, against: str, blank: str, *, is_about_one: bool
) -> Iterator[tuple[str, list[str]]]:
    """Each choice that was made in a sample round, in words, with its voters."""
    labels = (in_favour, against, blank) if is_about_one else ("P1", "P2", blank)
    for choice, label in zip((1, 2, BLANK), labels, strict=True):
        if voters := [player for player, vote in held.votes.items() if vote == choice]:
            yield label, voters


def players_by_weight(weights: Sequence[tuple[str, int]]) -> list[tuple[int, list[str]]]:
    groups: dict[int, list[str]] = {}
    for player, weight in weights:
        groups.setdefault(weight, []).append(player)
    return list(groups.items())[:MOST_NAMED]
