"""Recognise the banner and the copy of a header that Outlook and webmails put above a quoted mail."""

import re

from gateway.mail.lines import is_quoted, is_rule
from gateway.mail.vocabulary import (
    BANNERS,
    DATE_LABELS,
    FORWARD_OPENERS,
    MESSAGE_OF,
    OTHER_LABELS,
    SENDER_LABELS,
    USUAL_DATE_LABELS,
    USUAL_RECIPIENT_LABELS,
    USUAL_SENDER_LABELS,
    USUAL_SUBJECT_LABELS,
)
from rules_engine.patterns import lazy_pattern

_MOST_LINES = 16
_MOST_LINES_BETWEEN_FIELDS = 2
_SHORTEST_WRAPPED_FIELD = 30
_LONGEST_RUN_ON_LINE = 2_000

_DASHES = r"[-_=–—‐─*]"
_BANNER = lazy_pattern(rf"{_DASHES}{{2,}}+ ?{BANNERS} ?:? ?{_DASHES}{{2,}}+|{FORWARD_OPENERS} ?:", re.I)
_BARE_BANNER = lazy_pattern(rf"{BANNERS} ?:?", re.I)
# Samsung Mail runs the player's words, its tagline, the banner and the fields together.
_INLINE_BANNER = lazy_pattern(rf"(?<!-)-{{4,}}+ ?{BANNERS} ?-{{4,}}+", re.I)
_FIELD = lazy_pattern(
    rf"\*?(?:(?:(?P<sender>{SENDER_LABELS})|(?P<date>{DATE_LABELS})|{OTHER_LABELS}) ?\*? ?:"
    rf"|(?P<orange>{MESSAGE_OF}) (?=\d))",
    re.I,
)
_FIELD_WITHOUT_COLON = lazy_pattern(
    rf"(?:{USUAL_SENDER_LABELS}|{USUAL_DATE_LABELS}|{USUAL_RECIPIENT_LABELS}|{USUAL_SUBJECT_LABELS}) "
)
# Webmails that turn HTML into text by deleting its tags leave the whole header on one line.
_INLINE_HEADER = lazy_pattern(
    rf"{USUAL_SENDER_LABELS}[ \xa0]?: [^@:]{{0,100}}@(?=.{{0,400}}?{USUAL_DATE_LABELS}[ \xa0]?:)"
    rf"(?=.{{0,400}}?{USUAL_SUBJECT_LABELS}[ \xa0]?:)"
)
_DATE_FIGURES = lazy_pattern(r"\d ?[:h] ?\d\d|\b20\d\d\b|\d/\d\d/\d\d")


def isolate_banners(text: str) -> str:
    """The text with each banner on a line of its own, and each copied header at the start of one."""
    if "----" not in text and "@" not in text:
        return text
    return "\n".join(_isolate(line) if "----" in line or "@" in line else line for line in text.split("\n"))


def _isolate(line: str) -> str:
    if is_quoted(line.lstrip()):
        return line
    banner = _INLINE_BANNER.search(line.replace("’", "'")) if "----" in line else None
    if not banner:
        header = _INLINE_HEADER.search(line, 0, _LONGEST_RUN_ON_LINE)
        return f"{line[: header.start()]}\n{line[header.start() :]}" if header and header.start() else line
    before, after = line[: banner.start()], line[banner.end() :]
    if after.strip() and not _FIELD.match(after.lstrip()):
        return line  # A sentence about such banners.
    return "\n".join(piece for piece in (before, banner[0], after) if piece.strip())


def banner_end(lines: list[str], start: int) -> int | None:
    """The line after the banner that begins here, if one does."""
    line = lines[start]
    if _BANNER.fullmatch(line):
        return start + 1
    if (is_rule(line) or _BARE_BANNER.fullmatch(line)) and any(
        header_end(lines, below, ruled=True)
        for below in (start + 1, start + 2)
        if not any(lines[start + 1 : below])
    ):
        return start + 1
    return None


def header_end(lines: list[str], start: int, announced: bool = False, ruled: bool = False) -> int | None:
    """The line after the copied header that begins here, if one does.

    Unless a banner has `announced` it or a line has `ruled` it off, it needs a sender, and a date or their
    address: a player may well write "From: Hugo" and "Subject: my vote".
    """
    if start >= len(lines):
        return None
    if not (opening := _FIELD.match(lines[start])):
        return _bare_header_end(lines, start) if announced else None
    if _INLINE_HEADER.match(lines[start]):
        return start + 1
    if not (announced or _can_open(opening, lines[start])):
        return None
    end, count = start, 0
    has_sender = has_date = has_address = False
    for position, line in enumerate(lines[start : start + _MOST_LINES], start):
        if is_quoted(line) or is_rule(line) or position - end > _MOST_LINES_BETWEEN_FIELDS:
            break
        if not (field := _FIELD.match(line)):
            if line and len(lines[position - 1]) < _SHORTEST_WRAPPED_FIELD:
                break
            continue
        if field["sender"] and has_sender:
            break
        end, count = position + 1, count + 1
        has_sender |= bool(field["sender"])
        has_date |= bool((field["date"] or field["orange"]) and _DATE_FIGURES.search(line))
        has_address |= bool(field["sender"]) and "@" in line
    complete = has_sender and count > 1 and (has_date or has_address or (ruled and count > 2))
    return end if announced or complete else None


def _bare_header_end(lines: list[str], start: int) -> int | None:
    """eM Client writes its fields without colons."""
    end = start
    while end < len(lines) and _FIELD_WITHOUT_COLON.match(lines[end]):
        end += 1
    return end if end - start > 2 else None


def _can_open(field: re.Match[str], line: str) -> bool:
    if field["date"] or field["orange"]:
        return _DATE_FIGURES.search(line) is not None
    # Hotmail copies the fields in the order they came, and leaves their names in English.
    return bool(field["sender"]) or "@" in line or line.startswith("Subject:")
