"""French words: splitting, counting and agreeing them."""

import re
from collections.abc import Iterable
from datetime import timedelta

from rules_engine.patterns import lazy_pattern
from rules_engine.text import fold, tidy

_ELIDED = lazy_pattern(r"\W*(?:[ldjmnstcç]|(?:jus|lors|puis|quoi)?qu)'", re.IGNORECASE)
# A y before a vowel is a consonant. Only usage says which h is mute, and « de » is safe before any other.
_VOWEL_SOUND = lazy_pattern(
    r"[aeiou]|y[^aeiouy]|h(?:el[eo]|enri|ector|erv|erm|erc|ort|onor|orac|ipp|ilai|adri|ub|ugue|omer|yac|ecat)"
)
_ALPHANUMERIC = lazy_pattern(r"[^\W_]")


def words(text: str) -> list[str]:
    """Split at spaces and after an elided word: « l'Invitation » is two, « aujourd'hui » one."""
    found = []
    for chunk in tidy(text).split():
        start = 0
        while elided := _ELIDED.match(chunk, start):
            found.append(elided.group())
            start = elided.end()
        if _ALPHANUMERIC.search(chunk, start):
            found.append(chunk[start:])
    return found


def plural(count: int, singular: str, several: str | None = None) -> str:
    """« 0 vote », « 1 vote », « 2 votes »; give `several` when an s is not enough."""
    return f"{count} {singular if abs(count) < 2 else several or singular + 's'}"


def elides(word: str) -> bool:
    """Whether « de » or « que » loses its e before it."""
    return bool(_VOWEL_SOUND.match(fold(word)))


def of(name: str) -> str:
    """« de Jogo », « d'Alice », « d'Yves », « de Yann », « d'Hélène », « de Hugo »."""
    return f"d'{name}" if elides(name) else f"de {name}"


def enumeration(items: Iterable[object]) -> str:
    """« 2, 8 et 16 »."""
    names = [str(item) for item in items]
    return f"{', '.join(names[:-1])} et {names[-1]}" if len(names) > 1 else "".join(names)


def duration(span: timedelta) -> str:
    """« 48 h », « 49 h 05 » or « 20 minutes », rounded down to the minute."""
    hours, minutes = divmod(max(span // timedelta(minutes=1), 0), 60)
    if not hours:
        return plural(minutes, "minute") if minutes else "moins d'une minute"
    return f"{hours} h {minutes:02}" if minutes else f"{hours} h"
