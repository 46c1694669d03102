"""Recognise the sentence that a mail program writes above a quote: "On 2 Nov, Jogo wrote:".

It may be wrapped over several lines. Each form is anchored at both ends, so that it cannot take in a
line of the player's own above it.
"""

import re
from typing import NamedTuple

from gateway.mail.lines import is_quoted
from gateway.mail.vocabulary import (
    AFTER_WROTE,
    BEFORE_A_DAY,
    BEFORE_A_TIME,
    DATE_OPENERS,
    DAY_ENDINGS,
    GAME_WORDS,
    IN_A_GROUP,
    IN_THE_MESSAGE,
    MONTH_STARTS,
    PREAMBLES,
    QUOTING,
    SAID,
    SENTENCE_WORDS,
    WEEKDAYS,
    WROTE,
    WROTE_CUT_SHORT,
)
from rules_engine.patterns import lazy_pattern

_MOST_LINES = 4
_LONGEST = 350
_MOST_NAME_WORDS = 5

_MONTH = rf"{MONTH_STARTS}[^\W\d]{{0,7}}"
_DAY = (
    r"(?:\d{1,4}[./-] ?\d\d?[./-] ?\d{2,4}|\d\d?/\d\d"
    rf"|\d\d?{DAY_ENDINGS}?[ -]{_MONTH}|{_MONTH}\.? \d)"
)
_DATED = lazy_pattern(
    rf"[-* ]*+(?:{DATE_OPENERS},? )?(?:\d\d?:\d\d,? )?(?:{WEEKDAYS}\.?,? (?:{BEFORE_A_DAY} )?)?{_DAY}", re.I
)
_TIME = lazy_pattern(r"(?<!\d)\d\d? ?[:h] ?\d\d(?!\d)")
_YEAR = lazy_pattern(r"\b(?:19|20)\d\d\b|\d[./-]\d\d[./-]\d\d")
_ADDRESS = lazy_pattern(r"[\w.]@[\w.]")
_NAMED = lazy_pattern(r'<[^<>]*>|"[^"]*"|\([^()]*\)|\[mailto:[^\[\]]*\]|(?<!\S)[^\s@]++@\S*')
_MAY_NAME = lazy_pattern(r'[<"(\[@]')
_SENTENCE = lazy_pattern(rf"\b{SENTENCE_WORDS}\b")
_GAME_TALK = lazy_pattern(rf"\b{GAME_WORDS}\b|[«…?!]|\[(?!mailto|\d)")
_WROTE = lazy_pattern(rf"\b{WROTE}\b", re.I)
_ENDS_WITH_WROTE = lazy_pattern(
    rf"\b(?=\w){WROTE}(?: {AFTER_WROTE}| {IN_A_GROUP} \w+(?:\.[\w-]+)+)? ?(?::|\.\.\.|-{{2,}}|$)[ -]*$", re.I
)
_ENDS_WITH_SAID = lazy_pattern(rf" {SAID} ?:$", re.I)
_NEWS_TAIL = lazy_pattern(rf" {IN_THE_MESSAGE}(?: ?:)? (?:news ?: ?)?[^\s@]*+@\S+(?: ?:)?$", re.I)
_IN_THE_MESSAGE = lazy_pattern(rf"{IN_THE_MESSAGE} (?:news ?: ?)?[^\s@]*+@\S+", re.I)
_QUOTING = lazy_pattern(rf"(?:{QUOTING}|\*) (.+):$", re.I)
_WROTE_ON = lazy_pattern(rf"(.+?),? {WROTE},? (?:{BEFORE_A_DAY} )?(.+):$", re.I)
_NAME_THEN_DATE = lazy_pattern(r"([^,]+), (.+)")
_NEWS_OPENER = lazy_pattern(rf"\b{WROTE} {IN_A_GROUP}\b|> {WROTE}$", re.I)
_AFTER_A_NAME = lazy_pattern(rf"<|[^\s@]++@|{WROTE}\b|{BEFORE_A_TIME} \d\d?:", re.I)
_ENDINGS = (":", "...", "--")
_ENDS_WITH_VERB = lazy_pattern(rf"{WROTE}$")
_MAY_WRAP = lazy_pattern(rf'(?:[<>"]|> {WROTE_CUT_SHORT})$')
_PREAMBLE = lazy_pattern(rf"^{PREAMBLES} ", re.I)
_NAME_AND_DATE = lazy_pattern(rf"(?-i:[A-Z])[\w .'-]{{1,40}} \({_DAY}[\d :]*\) ?:", re.I)
# Some phones leave out the line break before the quote.
_RUN_ON = lazy_pattern(rf"> {WROTE} ?:(?! ?[«\"“]|$)")
# Others leave out the one after the player's last word.
_GLUED = lazy_pattern(rf"(?=[A-Z][a-z])(?i:{BEFORE_A_DAY} (?:{WEEKDAYS}\.?,? )?{_DAY})")


class Attribution(NamedTuple):
    end: int  # The line after it.
    certain: bool  # No player would type it; otherwise it counts only above a quote.
    own_start: str = ""  # The player's words, on the same line.


def attribution_at(lines: list[str], start: int) -> Attribution | None:
    """The attribution that begins at this line, if any. The lines are squeezed."""
    if found := _glued(lines, start):
        return found
    text = ""
    for end, line in enumerate(lines[start : start + _MOST_LINES], start + 1):
        # Gmail may wrap just before the ">" that closes an address.
        quoted = is_quoted(line) and not (text.count("<") > text.count(">") and _ADDRESS.search(text[-60:]))
        text = f"{text} {line}" if text else line
        if not line or quoted or len(text) > _LONGEST:
            break
        if end > start + 1 and not _wraps(lines[start], line, end - start):
            break
        if line.endswith(_ENDINGS) or "@" in line or _ENDS_WITH_VERB.search(line[-12:]):
            certain = _judge(text)
            if certain is not None:
                found = Attribution(end, certain)
                if text.endswith(":") and not text.endswith(("news:", "news :")):
                    break
    return found or _run_on(lines[start], start)


def _run_on(line: str, start: int) -> Attribution | None:
    verb = _RUN_ON.search(line, 0, _LONGEST)
    complete = (
        verb and _DATED.match(line) and _TIME.search(line, 0, verb.end()) and _judge(line[: verb.end()])
    )
    return Attribution(start + 1, True) if complete else None


def _glued(lines: list[str], start: int) -> Attribution | None:
    line = lines[start]
    if "20" not in line or not (opener := _GLUED.search(line, max(1, len(line) - _LONGEST))):
        return None
    if not line[: opener.start()].strip("-* "):
        return None
    text = ""
    for end, piece in enumerate([line[opener.start() :], *lines[start + 1 : start + _MOST_LINES]], start + 1):
        text = f"{text} {piece}".strip()[:_LONGEST]
        if text.endswith(":"):
            complete = _TIME.search(text) and _ADDRESS.search(text) and _judge(text)
            return Attribution(end, True, line[: opener.start()].rstrip()) if complete else None
    return None


def _wraps(first_line: str, line: str, count: int) -> bool:
    """Whether `line` can go on from the first one, which otherwise is the player's own."""
    if _WROTE.search(line) and (_DATED.match(line) or _WROTE.search(first_line)):
        return False
    if _DATED.match(first_line):
        if _TIME.search(first_line):
            return not _DATED.match(line)
        return count == 2 and bool(_AFTER_A_NAME.match(line))
    if _NEWS_OPENER.search(first_line) or _IN_THE_MESSAGE.match(first_line):
        return True
    # A name, which any short line resembles.
    return count > 2 or (bool(_AFTER_A_NAME.match(line)) and bool(_MAY_WRAP.search(first_line)))


def _judge(text: str) -> bool | None:
    """None if this is no attribution, else whether it is certainly one."""
    if _NAME_AND_DATE.fullmatch(text) and not _GAME_TALK.search(text):
        return False
    text = _PREAMBLE.sub("", text)
    tail = _NEWS_TAIL.search(text) if "@" in text else None
    if tail:
        text = text[: tail.start()] + " :"
    prose = _NAMED.sub(" ", text) if _MAY_NAME.search(text) else text
    wrote = _ENDS_WITH_WROTE.search(prose)
    if not (wrote or text.endswith(":")) or _SENTENCE.search(prose):
        return None
    timed, addressed = bool(_TIME.search(text)), "@" in text and bool(_ADDRESS.search(text))
    stamped = timed and bool(_YEAR.search(text))
    dated = _DATED.match(text)
    if dated and stamped and wrote:  # As most programs write it.
        return True
    said = _ENDS_WITH_SAID.search(prose)
    if not (dated and stamped) and _GAME_TALK.search(prose[: said.start()] if said else prose):
        return None
    if dated:
        if wrote or (_WROTE.search(prose) and text.endswith(":")):
            return stamped or addressed
        return False if text.endswith(":") and (addressed or stamped or said) else None
    if _IN_THE_MESSAGE.match(text):
        return True if wrote else None
    if wrote:
        name = prose[: wrote.start()]
        if _is_name(name):
            return bool(tail) or (addressed and "<" in text) or text.endswith("---")
    if not text.endswith(":"):
        return None
    if (parts := _WROTE_ON.match(prose)) and _is_name(parts[1]) and _DATED.match(parts[2]):
        return stamped
    if (parts := _NAME_THEN_DATE.match(prose)) and wrote and _is_name(parts[1]) and _DATED.match(parts[2]):
        return stamped
    if (quoting := _QUOTING.match(prose)) and (addressed or _is_name(quoting[1], capitalised=True)):
        return False
    if addressed and (timed or "<" in text) and len(prose.split()) <= _MOST_NAME_WORDS * 3:
        return False  # In any language.
    return False if said and _is_name(prose[: said.start()], capitalised=True) else None


def _is_name(text: str, capitalised: bool = False) -> bool:
    names = text.strip("-*, ").split()
    if len(names) > _MOST_NAME_WORDS or (names and names[0][0].isdigit()):
        return False
    return not capitalised or (bool(names) and names[0][0].isupper() and names[-1][0].isupper())
