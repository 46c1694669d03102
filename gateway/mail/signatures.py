"""Find where the player's words stop, and a signature block or a footer starts."""

import re

from gateway.mail.cards import CONTACT
from gateway.mail.lines import is_rule, is_unfinished, looks_like_move, next_filled, says_something
from gateway.mail.vocabulary import FOOTER_OPENINGS, FOOTER_PHRASES
from rules_engine.patterns import lazy_pattern

_FOOTER_LINES_EXAMINED = 4
_LONGEST_FOOTER_LINE = 400
_LONGEST_SIGNATURE = 12

_FOOTER_PHRASE = lazy_pattern(FOOTER_PHRASES, re.I)
_FOOTER_OPENING = lazy_pattern(rf"(?:<https?://\S+> ?|[*\"« ])*+{FOOTER_OPENINGS}", re.I)
_DASHED_NAME = lazy_pattern(r"-- ?[A-ZÀ-Ý][^\W\d]+(?:[ -][A-ZÀ-Ý][^\W\d]*\.?)?")
_LAST_LINK = lazy_pattern(r" (?:https?://|www\.)\S+$")  # Ends a free mailbox's advertisement.
_LONE_LINK = lazy_pattern(r"<https?://\S+>")


def signature_start(lines: list[str], marks: set[int], has_own_words: bool) -> int:
    """The first line of the signature or the footer of a passage, or its length.

    The lines are squeezed; `marks` are those that read exactly "-- " (RFC 3676 §4.3).
    """
    for position, line in enumerate(lines):
        if not line:
            continue
        if position in marks or (
            line in ("--", "—", "__") and _is_loose_mark(lines, position, has_own_words)
        ):
            return position
        if has_own_words and _starts_card(lines, position):
            return position
        if _starts_footer(lines, position):
            # Avast puts the link of its logo above its sentence.
            while position and _LONE_LINK.fullmatch(lines[position - 1]):
                position -= 1
            return position
        has_own_words = has_own_words or says_something(line)
    return len(lines)


def _is_loose_mark(lines: list[str], position: int, has_own_words: bool) -> bool:
    """Many programs drop the space of "-- ", but a player may also type dashes between two thoughts."""
    start = next_filled(lines, position + 1)
    if start == len(lines):
        return True
    if looks_like_move(lines[start]):
        return False
    above = lines[position - 1] if position else ""
    if is_unfinished(above) or (
        above[-1:].isalpha() and lines[start][0].islower() and lines[start][-1] == "."
    ):
        return False
    if lines[position] == "--":
        return has_own_words or len(lines[start].split()) < _LONGEST_SIGNATURE
    return has_own_words and len(lines) - start <= _LONGEST_SIGNATURE and lines[start].istitle()


def _starts_card(lines: list[str], position: int) -> bool:
    """Whether the passage ends with "-- Hugo", or with a ruled line, a name and how to reach it."""
    if len(lines) - position > _LONGEST_SIGNATURE or lines[position][0].isalnum():
        return False
    if is_unfinished(next(filter(None, reversed(lines[:position])), "")):
        return False
    card = [line for line in lines[position + 1 :] if line and not is_rule(line)]
    if not card:
        return _DASHED_NAME.fullmatch(lines[position]) is not None
    return (
        is_rule(lines[position])
        and (any(map(CONTACT.fullmatch, card)) or (len(card) <= 2 and bool(_LAST_LINK.search(card[-1]))))
        and not any(looks_like_move(line) or line.endswith((".", "!", "?", ":", "»")) for line in card)
    )


def _starts_footer(lines: list[str], position: int) -> bool:
    if not is_rule(lines[position]):
        return not (position and is_unfinished(lines[position - 1])) and _opens_footer(lines, position)
    start = next_filled(lines, position + 1)
    return _opens_footer(lines, start) or any(map(_FOOTER_PHRASE.search, _paragraph(lines, start)))


def _opens_footer(lines: list[str], start: int) -> bool:
    return _FOOTER_OPENING.match(" ".join(_paragraph(lines, start))) is not None


def _paragraph(lines: list[str], start: int) -> list[str]:
    paragraph = []
    for line in lines[start : start + _FOOTER_LINES_EXAMINED]:
        if not line or is_rule(line):
            break
        paragraph.append(line[:_LONGEST_FOOTER_LINE])
    return paragraph
