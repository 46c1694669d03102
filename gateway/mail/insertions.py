"""Remove what an employer's mail system puts among a player's words: warnings, labels and image marks."""

import re

from gateway.mail.headers import Fields, decode_words, first
from gateway.mail.lines import (
    goes_on,
    is_quoted,
    is_rule,
    is_unfinished,
    looks_like_move,
    says_something,
    squeeze,
    squeezed,
)
from gateway.mail.vocabulary import (
    FILTER_LABELS,
    GAME_WORDS,
    IMAGE_DESCRIPTIONS,
    PLAYER_TALK,
    SENSITIVITY_FILLERS,
    SENSITIVITY_LEVELS,
    WARNING_ADVICE,
    WARNING_OPENERS,
    WARNINGS,
)
from rules_engine.patterns import lazy_pattern

_MOST_WARNING_LINES = 8
_MOST_LINES_ON_TOP = 30
_LONGEST_WARNING = 800
_WRAPPED_LENGTHS = range(40, 100)
_LONGEST_LABEL = 70

_DRAWING = r"[^\w«\"“>…]{0,12}+"
_OPENERS = rf"{_DRAWING}(?:(?:{WARNING_OPENERS}|{FILTER_LABELS})\b{_DRAWING}){{0,3}}"
_WARNING = lazy_pattern(rf"{_OPENERS}{WARNINGS}", re.I)
_HEADING = lazy_pattern(rf"{_OPENERS}{FILTER_LABELS}{_DRAWING}", re.I)
_ADVICE = lazy_pattern(rf"{_OPENERS}{WARNING_ADVICE}", re.I)
_PLAYER_TALK = lazy_pattern(rf"(?<![^\s(\[]){PLAYER_TALK}\b(?!\S*@)", re.I)
_LINK = lazy_pattern(r"[<\[]?https?://\S+ ?\]?")
_ENDED = lazy_pattern(r"[.!\]>*][\]*]*$")

_LEVEL = lazy_pattern(rf"\b(?=\w){SENSITIVITY_LEVELS}\b", re.I)
_FILLER = lazy_pattern(rf"\b(?:{SENSITIVITY_FILLERS}|[cs]-?[0-4])\b|[-–—:/|()\[\]{{}}*_=]", re.I)
_GAME_WORD = lazy_pattern(rf"\b{GAME_WORDS}\b")
_DECLARED_LABEL = lazy_pattern(r"_Name=([^;]{2,70})")

_PICTURE = r"[^<>\[\]\n]{1,200}\.(?:png|jpe?g|gif|bmp|heic|tiff?|webp|svg)"
_IMAGE = (
    rf"(?:\[(?:(?:cid|image ?):|{IMAGE_DESCRIPTIONS})[^\[\]]{{0,400}}\]"
    rf"|\[{_PICTURE}\]|<(?!https?:){_PICTURE}>|\[signature_\d+\]|\ufffc)(?: ?<https?://[^<>\s]*>)?"
)
# A rule may quote such a mark.
_IMAGE_MARKS = lazy_pattern(
    rf"(?=[\[<\ufffc])(?<![«\"“])(?<!«\s){_IMAGE}(?:\s{{0,4}}{_IMAGE})*+[ \xa0]*+", re.I
)
_STRUCK = lazy_pattern("(?:.[\u0335\u0336])++ ?")


def without_marks(text: str) -> str:
    """The text without the marks left where pictures were, and without letters that are struck out."""
    if "\u0336" in text or "\u0335" in text:
        text = _STRUCK.sub("", text)
    if "[" not in text and "<" not in text and "\ufffc" not in text:
        return text
    before, *rest = _IMAGE_MARKS.split(text)
    done: list[str] = []
    for after in rest:
        if before[-1:] in ("", "\n") and after[:1] in ("", "\n"):  # The marks had lines to themselves.
            is_cut = goes_on(before, after)
            before, after = (before.rstrip() + "\n", after.lstrip()) if is_cut else (before, after[1:])
        elif before[-1:].isalnum() and after[:1].isalnum():
            before += " "
        done.append(before)
        before = after
    return "".join([*done, before])


def without_top_notices(text: str, fields: Fields) -> str:
    """The text without the warnings above it, or the label that Microsoft 365 names in the header."""
    if labels := first(fields, "msip_labels"):
        declared = set(_DECLARED_LABEL.findall(decode_words(labels)))
        text = "\n".join(line for line in text.split("\n") if squeeze(line) not in declared)
    typed = text.split("\n", _MOST_LINES_ON_TOP)
    lines = squeezed("\n".join([line[: _LONGEST_WARNING + 1] for line in typed[:_MOST_LINES_ON_TOP]]))
    start = position = 0
    while position < len(lines):
        if not lines[position] or is_rule(lines[position]) or _is_label(lines[position]):
            position += 1
        elif (end := _warning_end(lines, position)) > position:
            start = position = end
        else:
            break
    return "\n".join(typed[start:]).lstrip("\r\n") if start else text


def own_lines(lines: list[str]) -> list[int]:
    """The ranks of the squeezed lines of a passage that are neither a warning nor a sensitivity label."""
    kept: list[int] = []
    lone_words: list[int] = []
    above, position = "", 0
    while position < len(lines):
        line = lines[position]
        end = max(_warning_end(lines, position), position + _is_label(line)) if line else position
        if end == position or is_unfinished(above):
            kept.append(position)
            above, end = line or above, position + 1
        elif line.isalpha() and _is_label(line):
            lone_words.append(position)
        position = end
    # "Public", with nothing else, may be all that the player had to say.
    is_all = lone_words and not any(says_something(lines[rank]) for rank in kept)
    return sorted(kept + lone_words) if is_all else kept


def _warning_end(lines: list[str], start: int) -> int:
    """The line after the warning that begins here, or `start`.

    A warning takes in a further line only to finish a sentence or to give its usual advice, since the
    player's words may follow with no blank line.
    """
    if len(lines[start]) > _LONGEST_WARNING or is_quoted(lines[start]):
        return start
    end = start + 1
    if not _HEADING.fullmatch(lines[start]) and not _WARNING.match(" ".join(lines[start : start + 3])):
        return start
    if _PLAYER_TALK.search(lines[start]):
        return start
    while end < min(len(lines), start + _MOST_WARNING_LINES):
        above, line = lines[end - 1], lines[end]
        if looks_like_move(line) or _PLAYER_TALK.search(line):
            break
        is_wrapped = len(above) in _WRAPPED_LENGTHS and not _ENDED.search(above)
        ahead = " ".join(filter(None, lines[end : end + 3]))
        if line and not (is_wrapped or is_rule(line) or _LINK.fullmatch(line) or _ADVICE.match(ahead)):
            break
        if not line and not _ADVICE.match(ahead):
            break
        end += 1
    return end


def _is_label(line: str) -> bool:
    """A level of sensitivity, such as "C2 - Internal use only", perhaps with a company's name."""
    is_a_sentence = line[0].islower() or line[-1] in ".,!?"
    if len(line) > _LONGEST_LABEL or is_a_sentence or not (level := _LEVEL.search(line)):
        return False
    others = _FILLER.sub(" ", _LEVEL.sub(" ", line)).split()
    is_brand = len(others) <= 2 and all(word.isalpha() and word[0].isupper() for word in others)
    return not others or (is_brand and level[0][0].isupper() and not _GAME_WORD.search(line.title()))
