"""The source's messages use the names of the engine's classes. English players see plain words."""

import re
from functools import lru_cache

from rules_engine.language import Catalogue
from rules_engine.patterns import lazy_pattern

_TERMS = {"Invitation": "round", "Proposition": "proposal", "Lecture": "reading", "Constat": "finding"}
_TERM = lazy_pattern(rf"(?<!\[)\b(?:([Aa])n (?=Inv))?({'|'.join(_TERMS)})(?=s?\b)")


@lru_cache(maxsize=1024)
def in_plain_terms(message: str) -> str:
    """It is given a message before its fields are filled, so a player's own words never change."""

    def plain(found: re.Match[str]) -> str:
        term = _TERMS[found[2]]
        if found[1]:
            return f"{found[1]} {term}"
        starts = message[: found.start()].endswith(". ") or (found.start() == 0 and " " in message)
        return term.capitalize() if starts else term

    return _TERM.sub(plain, message)


class PlainTerms:
    """A catalogue whose messages are in those words."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def gettext(self, message: str, /) -> str:
        return in_plain_terms(self._catalogue.gettext(message))

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return in_plain_terms(self._catalogue.ngettext(singular, plural, count))
