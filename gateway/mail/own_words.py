"""The second stage of reading: from the text of a mail to the words that its sender wrote.

Each line is examined a bounded number of times. A line goes only on evidence from its whole shape or
from its neighbours, never because of how it starts.
"""

from gateway.mail.cards import card_start
from gateway.mail.copied_headers import isolate_banners
from gateway.mail.insertions import own_lines, without_marks
from gateway.mail.lines import (
    is_quoted,
    is_rule,
    is_unfinished,
    looks_like_move,
    says_something,
    squeeze,
    squeezed,
)
from gateway.mail.parent import Parent
from gateway.mail.quotes import QuoteScanner
from gateway.mail.signatures import signature_start
from gateway.mail.taglines import glued_tagline, is_tagline

_SIGNATURE_MARKS = ("-- ", "--\xa0")
_LONGEST_MOTTO = 2
_SHORTEST_WRAPPED_TAGLINE = 50


def own_words(text: str, parent_text: str = "") -> str:
    """The text without quoted mail, attribution lines, signature block, taglines, footers or labels.

    Greetings stay, and a blank line stands where a quote was. `parent_text` is the whole text of the
    mail replied to: it helps with quotes that no ">" marks.
    """
    text = isolate_banners(without_marks(text))
    typed, lines = text.split("\n"), squeezed(text)
    scanner = QuoteScanner(lines, Parent(parent_text))
    passages = scanner.passages()
    for number, own_start in scanner.shortened.items():
        typed[number] = lines[number] = own_start
    kept: list[str] = []
    has_own_words = False
    last_signed = None  # The last line of the previous passage, if that ended in a signature.
    for whole in passages:
        if not (passage := [whole[rank] for rank in own_lines([lines[number] for number in whole])]):
            continue
        if last_signed is not None and _is_one_block(lines, last_signed, passage[0]):
            last_signed = passage[-1]
            continue
        marks = {rank for rank, number in enumerate(passage) if typed[number] in _SIGNATURE_MARKS}
        end = signature_start([lines[number] for number in passage], marks, has_own_words)
        last_signed = passage[-1] if end < len(passage) else None
        del passage[end:]
        if not any(typed[number] for number in passage):
            continue
        has_own_words = has_own_words or any(says_something(lines[number]) for number in passage)
        own = _without_taglines([typed[number] for number in passage])
        kept.append(_join(own[: card_start([squeeze(line) for line in own])]))
    return "\n\n".join(filter(None, kept))


def _is_one_block(lines: list[str], above: int, below: int) -> bool:
    """Whether only a short quote, with no blank line, parts two lines: a motto in a signature."""
    return (
        below - above <= _LONGEST_MOTTO + 1
        and bool(lines[above] and lines[below])
        and all(map(is_quoted, lines[above + 1 : below]))
        and not looks_like_move(lines[below])
    )


def _without_taglines(typed: list[str]) -> list[str]:
    lines = ["", *map(squeeze, typed), ""]
    kept: list[str] = []
    position = 0
    while position < len(typed):
        above, line, below = lines[position : position + 3]
        alone = bool(line) and _stands_alone(above, line)
        if alone and below and len(line) >= _SHORTEST_WRAPPED_TAGLINE and is_tagline(f"{line} {below}"):
            position += 1
        elif not (alone and not below[:1].islower() and is_tagline(line)):
            kept.append(typed[position][: glued_tagline(typed[position]) if line and not below else None])
        position += 1
    return kept


def _stands_alone(above: str, line: str) -> bool:
    """False for the end of a sentence such as "… must sign", then "sent from my iPhone"."""
    return not above or not (line[0].islower() or is_unfinished(above))


def _join(typed: list[str]) -> str:
    """The lines, without the blank and ruled ones that led to what was cut."""
    lines = [line.rstrip() for line in typed]
    while lines and (not lines[-1] or is_rule(lines[-1].lstrip())):
        lines.pop()
    return "\n".join(lines).strip()
