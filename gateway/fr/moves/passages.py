"""Find, among greetings and comments, the passages of a message that could be the text of a rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from gateway.fr.moves.blocks import blocks
from gateway.fr.moves.comments import has_stray_sentence, is_comment, without_trailing_comment
from gateway.fr.moves.courtesies import is_own_name
from gateway.fr.moves.joining import imitates
from gateway.fr.moves.lead_ins import NUMBERING, after_unknown_lead, start_of_text
from gateway.fr.moves.vocabulary import common, proposing
from gateway.prose.text import (
    ELLIPSIS,
    blank_quotations,
    has_words,
    inside,
    plain,
    quotations,
    without_smileys,
    words_of,
)
from rules_engine.patterns import lazy_pattern

_BULLET = lazy_pattern(r"(?:[-–—*•→]|[-=]>)\s+")
_WORD_COUNT = lazy_pattern(r" ?[(\[](?:soit |total : )?[\w-]{1,15} mots\b[^()\[\]]{0,40}[)\]](?=\.?$)")
_LAST_WORD = lazy_pattern(r", (?:et )?(?:voilà|na|toc)(?= ?[.!]*$)")
_EPIGRAPH = lazy_pattern(r"""[»"”]\s?[-–—(]{1,2} ?[A-ZÉ][\w .-]{2,30}\)?$""")  # a quotation and its author
_ALTERNATIVE = lazy_pattern(r"»\W{1,3}(?i:ou|et|sinon)(?: bien| alors| encore)?\W{0,4}«")


class Evidence(IntEnum):
    """How surely a passage is the proposed text."""

    COMMENT = 0
    PLAIN = 1
    LIKELY = 2  # it reads as an ending
    QUOTED = 3
    MARKED = 4  # by an ellipsis, a lead-in, a rule number or the opening words


@dataclass(frozen=True)
class Passage:
    text: str
    evidence: Evidence
    has_unclear_end: bool = False  # its last sentence may be a comment
    has_alternative: bool = False  # « ceci » ou « cela »
    unled: str = ""  # what is left without its first words, if they may only introduce it


def passages(text: str, player: str, opening: str, old_text: str) -> Iterator[Passage]:
    """At most one passage for each block. `old_text` is the rule to modify, if there is one."""
    announced = False
    for block in blocks(text, opening, old_text):
        passage = _passage(block, player, opening, old_text, announced)
        is_text = has_words(passage.text) and not passage.text.endswith(":")
        announced = not is_text and proposing.ANNOUNCEMENTS.occur_in(plain(block))
        if is_text:
            yield passage


def _passage(block: str, player: str, opening: str, old_text: str, announced: bool) -> Passage:
    start = start_of_text(block, opening)
    text = block[start.position :].strip()
    text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
    unnumbered = _without_numbering(text)
    marked = announced or start.announced or unnumbered != text
    if (quoted := _quoted_whole(unnumbered, opening)) is not None:
        evidence = Evidence.PLAIN if _EPIGRAPH.search(text[-60:]) else Evidence.QUOTED
        if marked or quoted.startswith(ELLIPSIS) or imitates(quoted, opening):
            evidence = Evidence.MARKED
        alternative = _ALTERNATIVE.search(blank_quotations(text)) is not None
        first, *others = quotations(text) or [(0, 0)]
        alternative = alternative or bool(
            others and opening and words_of(text[: first[1]]) == words_of(opening)
        )
        return Passage(_without_numbering(quoted), evidence, has_alternative=alternative)
    text = _without_ornaments(without_trailing_comment(unnumbered, player), player)
    if marked or text.startswith(ELLIPSIS) or imitates(text, opening):
        evidence = Evidence.MARKED
    elif opening:
        evidence = _evidence_of_ending(text, block[: start.position].rstrip().endswith(":"))
    else:
        evidence = Evidence.COMMENT if is_comment(text) else Evidence.PLAIN
    recalls_old_text = bool(old_text) and has_stray_sentence(old_text)
    unled = (
        ""
        if imitates(text, opening) or words_of(text)[:3] == words_of(old_text)[:3]
        else after_unknown_lead(text)
    )
    return Passage(text, evidence, has_stray_sentence(text) and not recalls_old_text, unled=unled)


def _evidence_of_ending(text: str, after_colon: bool) -> Evidence:
    flat = plain(text)
    runs_on = text[:1].islower() or proposing.RULE_VERBS.begin(flat)
    if not is_comment(text):
        return Evidence.LIKELY if runs_on and not after_colon else Evidence.PLAIN
    # « alors il perd tous ses zeugma » starts like a comment, and ends a rule.
    speaks = common.PERSONAL_WORDS.begin(flat) or len(text.split()) <= 4
    return Evidence.PLAIN if runs_on and not speaks else Evidence.COMMENT


def _without_numbering(text: str) -> str:
    numbering = NUMBERING.match(plain(text[:60]))
    return text[numbering.end() :] if numbering else text


def _quoted_whole(text: str, opening: str) -> str | None:
    """The inside of quotation marks that frame the text, as against quoting its first words."""
    lead = ELLIPSIS if text.startswith(ELLIPSIS) else ""
    text = text.lstrip("… ")
    spans = quotations(text)
    if not spans or spans[0][0] > 0:
        is_unclosed = text.startswith(("«", '"', "“")) and not spans and "\n" not in text
        return lead + text.strip('«»"“” ') if is_unclosed else None
    quoted, rest = inside(text[: spans[0][1]]), text[spans[0][1] :]
    if opening and words_of(quoted) == words_of(opening):
        return quoted if is_comment(rest) else f"{quoted} {without_trailing_comment(rest.strip(), '')}"
    goes_on = rest.lstrip()[:1].islower() or (rest.startswith(",") and not is_comment(rest[1:]))
    goes_on = goes_on and not _ALTERNATIVE.match("»" + blank_quotations(rest))
    if goes_on and len(quoted.split()) < 4 and not quoted.endswith((".", "!")):
        return None
    if goes_on and not lead and not opening and not is_comment(rest) and len(rest.split()) > 3:
        return None  # an interpretation: « plus d'une Invitation par jour » s'entend…
    full_stop = "." if rest.startswith(".") and quoted[-1:].isalnum() else ""
    return f"{lead}{quoted}{full_stop}"


def _without_ornaments(text: str, player: str) -> str:
    """Drop smileys, and a closing word count, aside or name."""
    text = _LAST_WORD.sub("", _WORD_COUNT.sub("", without_smileys(text).strip()))
    aside = text.rfind("(")
    if aside > 0 and text.rstrip(".").endswith(")") and is_comment(text[aside + 1 :].rstrip(".)")):
        text = text[:aside].rstrip() + text[len(text.rstrip(".")) :]
    *before, last = re.split(r" [-–—]{1,2} (?=[^-–—]{1,40}$)", text)
    return before[0] if before and is_own_name(last, player) else text
