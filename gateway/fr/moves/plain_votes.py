"""The short path of a vote: one that is nothing but a label, in the usual words, needs no further reading."""

import re

from gateway.fr.moves.grammar import spaced
from gateway.fr.moves.vocabulary import common
from gateway.fr.moves.vocabulary.voting import VOTING
from gateway.prose.text import plain
from rules_engine import BLANK, Choice
from rules_engine.patterns import lazy_pattern

_BARE = lazy_pattern(r"(?:je vote (?:pour )?)?(?:p([0-9]{1,4})|blanc)(?:\.| ?!)?", re.IGNORECASE | re.ASCII)
_DECLARED = lazy_pattern(
    r"(?:je vote(?: pour)?|je choisis|mon vote ?:|(?:ma voix|mon vote) va a) "
    r"(?:la )?(?:p|proposition (?:n° ?)?)([0-9]{1,4})(?:\.| ?!)?"
)


def bare_choice(words: str) -> Choice | None:
    ballot = _BARE.fullmatch(words)
    return ballot and (int(ballot[1]) if ballot[1] else BLANK)


def declared_choice(words: str) -> int | None:
    """Of one such sentence, with at most a line of closing words below it."""
    sentence, _, closing = plain(words).partition("\n")
    ballot = _DECLARED.fullmatch(sentence)
    return int(ballot[1]) if ballot and (not closing or _only_closes(closing.lstrip("\n"))) else None


def _only_closes(line: str) -> bool:
    line = line.rstrip(" ,.!")
    return bool(common.CLOSINGS.regex.fullmatch(line) and VOTING["Courtesy"].fullmatch(spaced(line)))
