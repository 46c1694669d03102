"""Whole numbers, written in digits or in English words."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rules_engine.patterns import lazy_pattern

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {name: value for value, name in enumerate(_SMALL.split())}
_ROUND = {name: 10 * value for value, name in enumerate(_TENS.split(), start=2)}
_SCALES = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100, "dozen": 12}
_WORDS = frozenset({*_UNITS, *_ROUND, *_SCALES, "a", "and", "minus"})
_DIGITS = lazy_pattern(r"-?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")
_LABEL = lazy_pattern(r"\bp ?([0-9]{1,9})\b", re.IGNORECASE)
_LONGEST = 24  # words in one number


def numbers_at(tokens: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
    """Each way to read a number from `tokens[start]` on, as (value, end), the longest first."""
    ahead = tokens[start : start + _LONGEST]
    if ahead and _DIGITS.fullmatch(digits := ahead[0].replace("−", "-")):
        yield int(digits.replace(",", "")), start + 1
    run = list(takewhile(_WORDS.__contains__, ahead))
    signs = int(run[:1] == ["minus"])
    for length in range(len(run), signs, -1):
        if (value := _value(run[signs:length])) is not None:
            yield -value if signs else value, start + length


def _value(words: list[str]) -> int | None:
    name = next((name for name in _SCALES if name in words), None)
    if name is None:
        match words:
            case [word]:
                return _UNITS.get(word, _ROUND.get(word))
            case [tens, unit] if tens in _ROUND and 0 < _UNITS.get(unit, 0) < 10:
                return _ROUND[tens] + _UNITS[unit]
        return None
    scale, before, after = _SCALES[name], words[: words.index(name)], words[words.index(name) + 1 :]
    times = 1 if before in ([], ["a"]) else _value(before)
    if not times or times >= min(scale, 1000):
        return None
    if not after:
        return times * scale
    rest = _value(after[1:] if after[0] == "and" else after)
    return times * scale + rest if rest and rest < scale and name != "dozen" else None


def labels_in(text: str) -> list[int]:
    """The Propositions that a text names as "P2"."""
    return [int(number) for number in _LABEL.findall(text)]
