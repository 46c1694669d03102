"""Recognise the line that a phone adds to each mail: "Sent from my iPhone".

Every word of the line must be in the vocabulary or be a brand, so "Sent from my bed, I vote P2" stays.
"""

import re

from gateway.mail.vocabulary import (
    APOLOGIES,
    GET_THE_APP,
    MY,
    PRODUCTS,
    SENT,
    SENT_FROM,
    SLOGANS,
    TAGLINE_FILLERS,
    VOTES,
)
from rules_engine.patterns import lazy_pattern

_LONGEST = 220
_LINK = lazy_pattern(r"[<(\[]?https?://\S+")
_BRAND = r"(?-i:[A-Z][A-Za-z]\w*)"
_TAGLINE = lazy_pattern(
    rf"[-*_(\[— ]*+(?:{SENT}|{GET_THE_APP})(?=.*\b(?:{PRODUCTS}\b|{MY} {_BRAND}))"
    rf"(?:[ '!,.:&®™()\[\]*_+-]++|(?!{VOTES}\b)(?:{APOLOGIES}|{PRODUCTS}|{TAGLINE_FILLERS}|{_BRAND})(?!\w))++"
    rf"|{SLOGANS} ?",
    re.I,
)
_GLUED = lazy_pattern(
    rf"(?<=[^\s«\"“'(\[*_-]){SENT_FROM} "
    # Samsung Mail always loses the break, and the player's last word may be followed by a space.
    rf"|(?<=[^«:] ){SENT_FROM} {MY} (?:\w+ )?(?:Samsung|Galaxy)"
)


def is_tagline(line: str) -> bool:
    return (
        len(line) <= _LONGEST
        and _TAGLINE.fullmatch(_LINK.sub("", line) if "://" in line else line) is not None
    )


def glued_tagline(line: str) -> int | None:
    """Where a tagline starts, if a lost line break left it against the player's last word."""
    found = _GLUED.search(line, max(0, len(line) - _LONGEST))
    return found.start() if found and is_tagline(line[found.start() :]) else None
