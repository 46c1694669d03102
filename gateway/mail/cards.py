"""Recognise a signature that no dashes announce: a name, then a job, an address or a telephone number."""

import re

from gateway.mail.lines import is_rule, is_unfinished, looks_like_move
from gateway.mail.vocabulary import CARD_WORDS, CONTACT_LABELS, GAME_WORDS, SECOND_THOUGHTS, SENTENCE_WORDS
from rules_engine.patterns import lazy_pattern

_MOST_LINES = 30  # Blank ones included.
_LONGEST_LINE = 120
_MOST_PLAIN_WORDS = 8

_REACH = r"(?:[+0(][\d .()-]{9,20}|[\w.+-]++@[\w.-]+|(?:https?://|www\.)\S+)"
CONTACT = lazy_pattern(rf"(?:{CONTACT_LABELS}\.? ?: ?)?{_REACH}", re.I)
_DETAIL = lazy_pattern(
    rf"(?i:\b{CARD_WORDS}(?!\w)|(?:^|\b{CONTACT_LABELS}\.? ?:? ?|[|·•] ){_REACH})"
    r"|\b\d{4,5} [A-ZÀ-Ý]|[,–-] [A-ZÀ-Ý][^\W\d]{2,} \d\d?[a-z]{0,3}$"  # A postal code, or a town's district.
)
_NAME = lazy_pattern(r"(?:[A-ZÀ-Ý](?:[^\W\d]|['.-])*+(?: (?:[a-z]{2,3} ){0,2}(?:d')?|$)){1,4}")
_SEPARATOR = lazy_pattern(" [|·•] ")
_GAME_WORD = lazy_pattern(rf"\b{GAME_WORDS}\b")
_SENTENCE = lazy_pattern(rf"\b(?:{SENTENCE_WORDS}|(?i:{SECOND_THOUGHTS}))\b|[!?…«]")


def card_start(lines: list[str]) -> int:
    """The first line of the card that ends these squeezed lines, or their count.

    Every line of it must be a detail or a mere title, so nothing that could change a move is cut.
    """
    filled = [rank for rank, line in enumerate(lines) if line and not is_rule(line)]
    start, has_detail = len(lines), False
    while filled and len(lines) - filled[-1] <= _MOST_LINES:
        rank = filled.pop()
        line, above = lines[rank], lines[filled[-1]] if filled else ""
        if len(line) > _LONGEST_LINE or _SENTENCE.search(line) or looks_like_move(line):
            break
        is_detail = (_DETAIL.match if line[0].islower() else _DETAIL.search)(line) is not None
        if not (is_detail or _is_title(line)):
            break
        name, *details = _SEPARATOR.split(line)
        opens_a_card = is_detail if details else has_detail and not is_detail
        if opens_a_card and _is_name(name) and not is_unfinished(above):
            # A single word may be a first name or a vote, so it is left for the move reader.
            start = rank if " " in name else rank + 1
            if filled[-1:] != [rank - 1]:
                break
        has_detail |= is_detail
    return start


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and _is_title(text) and not _DETAIL.search(text)


def _is_title(line: str) -> bool:
    return (
        line[0].isupper()
        and len(line.split()) <= _MOST_PLAIN_WORDS
        and not line.endswith((".", ",", ":"))
        and not any(map(str.isdigit, line))
        and not _GAME_WORD.search(line)
    )
