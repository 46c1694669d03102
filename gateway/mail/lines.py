"""Small tests on one line of a mail, shared by the scanners for quotes and signatures."""

import re

from gateway.mail.vocabulary import GREETINGS, MOVE_STARTS, UNFINISHED_ENDINGS
from rules_engine.patterns import lazy_pattern

# ">=" and smileys start with the same sign.
_QUOTED = lazy_pattern(r">(?!=|_<|\.<|[:;]-?[()D](?: |$))")
_RULE = lazy_pattern(r"[-_=*~+–—─━#.]{8,}|(?:[-_=*~] ){5,}[-_=*~]|-{3,}|_{3,}|={3,}")
_GREETING = lazy_pattern(rf"{GREETINGS}\b[^\d:\[«\"…]{{0,25}}", re.IGNORECASE)
_UNFINISHED = lazy_pattern(rf"(?:[:«“]|\b{UNFINISHED_ENDINGS})$")
_MOVE = lazy_pattern(MOVE_STARTS, re.IGNORECASE)
_INVISIBLE = lazy_pattern("[\u200b\u200e\u200f\u2060-\u2063\ufeff]")
_WORD = lazy_pattern(r"[^\W_]+")
# Programs add the target of a link or an image when they turn HTML into text.
_DECORATION = lazy_pattern(r"<(?:https?://|mailto:)[^<>\s]*>|\[(?:cid|image):[^\[\]]*\]")


def squeeze(line: str) -> str:
    """The line as the vocabulary expects it: single plain spaces and straight apostrophes."""
    return " ".join((line if line.isascii() else _legible(line)).split())


def squeezed(text: str) -> list[str]:
    """Each line of the text, squeezed."""
    return [" ".join(line.split()) for line in _legible(text).split("\n")]


def _legible(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("’", "'")


def is_quoted(line: str) -> bool:
    return line.startswith(">") and _QUOTED.match(line) is not None


def is_rule(line: str) -> bool:
    """Whether the line is drawn across the page, as "________" is."""
    return _RULE.fullmatch(line) is not None


def is_unfinished(line: str) -> bool:
    """Whether the sentence must go on at the next line."""
    return _UNFINISHED.search(line[-20:]) is not None


def goes_on(before: str, after: str) -> bool:
    """Whether one sentence runs from a text into the next, as around a picture."""
    last, following = before.rstrip()[-1:], after.lstrip()[:1]
    return (last.isalnum() or last in (",", "'", "’")) and (
        following.islower() or is_unfinished(before.rstrip())
    )


def says_something(line: str) -> bool:
    """Whether the line is more than blank, ruled or a greeting."""
    return bool(line) and not is_rule(line) and not _GREETING.fullmatch(line)


def looks_like_move(line: str) -> bool:
    """A hint only, to keep a line that stands where boilerplate usually does."""
    return _MOVE.match(line) is not None


def words(text: str) -> list[str]:
    """What stays the same when a program quotes a text."""
    return _WORD.findall(_DECORATION.sub(" ", text).lower())


def next_filled(lines: list[str], position: int) -> int:
    """The first line from `position` that is not blank, or the end."""
    while position < len(lines) and not lines[position]:
        position += 1
    return position
