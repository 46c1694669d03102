"""Whole numbers, written in digits or in French words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from rules_engine.patterns import lazy_pattern
from rules_engine.text import spelling

_BELOW_SEVENTEEN = (
    "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
)
_TENS = (
    (10, "dix", range(7, 10)),
    (20, "vingt", range(10)),
    (30, "trente", range(10)),
    (40, "quarante", range(10)),
    (50, "cinquante", range(10)),
    (60, "soixante", range(20)),
    (70, "septante", range(10)),
    (80, "quatre vingt", range(20)),
    (80, "huitante", range(10)),
    (80, "octante", range(10)),
    (90, "nonante", range(10)),
)
_SCALES = (("milliard", 10**9), ("million", 10**6), ("mille", 1000), ("cent", 100))
_VARIANTS = {
    "une": "un",
    "zero": "zéro",
    "vingts": "vingt",
    "cents": "cent",
    "milles": "mille",
    "millions": "million",
    "milliards": "milliard",
}
_DIGITS = lazy_pattern(r"-?[0-9]{1,18}|-?[0-9]{1,3}(?:[ .][0-9]{3}){1,5}")
_LABEL = lazy_pattern(r"\bp(?:roposition\s(?:n°)?)?\s?([0-9]{1,9})\b", re.IGNORECASE)
_LONGEST = 20  # tokens in one number


@cache
def _below_hundred() -> dict[tuple[str, ...], int]:
    table: dict[tuple[str, ...], int] = {(name,): n for n, name in enumerate(_BELOW_SEVENTEEN.split())}
    for base, name, units in _TENS:
        for rest, unit in list(table.items()):
            if unit in units:
                table[*name.split(), *(rest if unit else ())] = base + unit
                if unit in (1, 11):
                    table[*name.split(), "et", *rest] = base + unit
    return table


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for name in _below_hundred() for word in name) | {name for name, _ in _SCALES}


def _spelled(tokens: tuple[str, ...]) -> int | None:
    for name, scale in _SCALES:
        if name in tokens:
            at = tokens.index(name)
            times = _spelled(tokens[:at]) if at else 1
            rest = _spelled(tokens[at + 1 :]) if tokens[at + 1 :] else 0
            if not times or rest is None or rest >= scale or times >= min(scale, 1000):
                return None
            return times * scale + rest
    return _below_hundred().get(tokens)


def numbers_at(tokens: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
    """Each way to read a number from `tokens[start]` on, as (value, end), the longest first."""
    run: list[str] = []
    for token in tokens[start : start + _LONGEST]:
        token = _VARIANTS.get(token, token).replace("−", "-")
        if token not in _vocabulary() and not token[-1].isdigit():
            break
        run.append(token)
    for length in range(len(run), 0, -1):
        written = " ".join(run[:length])
        if _DIGITS.fullmatch(written):
            yield int(written.replace(" ", "").replace(".", "")), start + length
        elif (value := _spelled(tuple(run[:length]))) is not None:
            yield value, start + length


def numbers_in(text: str, before: str = "") -> list[int]:
    """A text's whole numbers, or only those just `before` a noun. « un » and « une » count as 1."""
    tokens, found, at = spelling(text), [], 0
    while at < len(tokens):
        value, at = next(numbers_at(tokens, at), (None, at + 1))
        if value is not None and "".join(tokens[at : at + 1]).startswith(before.casefold()):
            found.append(value)
    return found


def labels_in(text: str) -> list[int]:
    """The Propositions that a text names as « P2 » or « proposition 2 »."""
    return [int(number) for number in _LABEL.findall(text)]
