"""English words: splitting, counting and agreeing them."""

import re
from collections.abc import Iterable
from datetime import timedelta

from rules_engine.patterns import lazy_pattern
from rules_engine.text import tidy

_BETWEEN_WORDS = lazy_pattern(r" |—|--")
_AS_SINGULAR = {"are": "is", "were": "was", "have": "has", "people": "person"}


def words(text: str) -> list[str]:
    """Split at spaces and dashes: "player's" and "rule-change" are one word each."""
    return [chunk for chunk in _BETWEEN_WORDS.split(tidy(text)) if any(map(str.isalnum, chunk))]


def singular(word: str) -> str:
    """Equal for "penalty" and "penalties", and for "is" and "are". It need not be a word."""
    return re.sub(r"(?:ie?|y|e)?s*$", "", _AS_SINGULAR.get(word, word), count=1)


def one_of(noun: str) -> str:
    """A package names its currency in the plural: "10 points", but "1 point"."""
    return re.sub(r"ies$", "y", noun) if noun.endswith("ies") else re.sub(r"(?<!s)s$", "", noun)


def agree(count: int, one: str, several: str | None = None) -> str:
    """The form that goes with this count. Give `several` when an s is not enough."""
    return one if abs(count) == 1 else several or f"{one}s"


def plural(count: int, one: str, several: str | None = None) -> str:
    """As in "0 votes", "1 vote" and "2 votes"."""
    return f"{count} {agree(count, one, several)}"


def enumeration(items: Iterable[object], conjunction: str = "and") -> str:
    """As in "2, 8 and 16"."""
    *others, last = list(map(str, items)) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def duration(span: timedelta) -> str:
    """As in "48 hours", "1 hour 5 minutes" or "7 days", rounded down to the minute."""
    hours, minutes = divmod(max(span // timedelta(minutes=1), 0), 60)
    if hours > 72 and not (hours % 24 or minutes):
        return plural(hours // 24, "day")
    parts = [plural(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count]
    return " ".join(parts) or "less than a minute"
