"""Find the opening words of an Invitation among its commands and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gateway.fr.moves.commands import is_command
from gateway.fr.moves.comments import is_comment
from gateway.fr.moves.numbers import NUMBER
from gateway.fr.moves.vocabulary import common, inviting
from gateway.prose.text import (
    ELLIPSIS,
    Phrases,
    blank_quotations,
    has_words,
    inside,
    plain,
    quotations,
    without_smileys,
)
from rules_engine.fr import words as french
from rules_engine.patterns import lazy_pattern

_BREAK = lazy_pattern(r"…[ »]*|(?<!\bm)[.!?](?: +|$)|\n+", re.MULTILINE)
_SEPARATOR = lazy_pattern(r" ?: ?| [-–=/]>? |, | \(|[)\]] ")
_BARE_HEADING = lazy_pattern(r"(?:ajout(?: de la regle)?|nouvelle regle) (?!d)")
_HEADING = Phrases(inviting.KINDS["add"], inviting.INTENTIONS, inviting.LINKS, inviting.OPENING_LABELS)
_BEFORE_A_LEAD = Phrases(_HEADING, "qui, dont, ses, elle, cela, doit, devra")
_LONGEST_SENTENCE = 300  # characters in which a lead is looked for, or wrapped lines are joined
_FEWEST_WORDS = 3  # fewer, between quotation marks, are a cited word or a title


@dataclass(frozen=True)
class Opening:
    """Words that may be the opening, and the marks that say so."""

    text: str
    start: int
    end: int
    quoted: bool = False
    trails_off: bool = False  # ends with an ellipsis
    announced: bool = False  # after « Ajout : » or « commence par »
    is_chatty: bool = False  # « Merci est un mot qui… » is the opening only if nothing else is

    @property
    def is_marked(self) -> bool:
        return (self.quoted or self.trails_off) and not self.is_chatty

    @property
    def is_long(self) -> bool:
        return len(french.words(self.text)) > _FEWEST_WORDS

    @property
    def weight(self) -> tuple[bool, int]:
        flat = plain(self.text)
        marks = 3 * self.quoted + 4 * self.trails_off + 2 * self.announced
        reads_as_rule = inviting.RULE_STARTS.begin(flat) + common.GAME_WORDS.occur_in(flat)
        return self.is_long, 0 if self.is_chatty else 1 + marks + reads_as_rule


def openings(text: str) -> Iterator[Opening]:
    """One candidate at most for each sentence. Commands and comments yield none."""
    flat = blank_quotations(plain(text))
    announced = False
    for start, end in _sentences(text, flat):
        opening = _opening_in(text[start:end], flat[start:end], announced)
        if opening and has_words(opening.text):
            yield replace(opening, start=start + opening.start, end=start + opening.end)
        announced = flat[start:end].rstrip().endswith(":") or inviting.OPENING_LEADS.end(flat[start:end])


def _sentences(text: str, flat: str) -> Iterator[tuple[int, int]]:
    start = 0
    for found in _BREAK.finditer(flat):
        above, below = flat[start : found.start()], text[found.end() : found.end() + 1]
        if found[0] == "\n" and above[-1:] not in ("", ":", "»") and not is_command(above):
            wrapped = below.islower() or below == ELLIPSIS or common.DANGLING_WORDS.end(above)
            if wrapped and len(above) < _LONGEST_SENTENCE:
                continue
        if has_words(above) or "«" in above:
            yield start, found.end()
        start = found.end()
    if start < len(flat):
        yield start, len(flat)


def _opening_in(sentence: str, flat: str, announced: bool) -> Opening | None:
    start, led = _after_lead(sentence, flat)
    announced = announced or led
    for first, last in quotations(sentence):
        quoted, after = inside(sentence[first:last]), flat[last : last + 80].lstrip()
        comes_first = not has_words(flat[start : min(first, start + 80)])
        trails_off = quoted.endswith(ELLIPSIS) or (comes_first and after.startswith(ELLIPSIS))
        framed = comes_first and not after[:1].isalpha()
        if trails_off or framed or (len(quoted.split()) > _FEWEST_WORDS and ELLIPSIS not in after):
            return Opening(_clean(quoted), first, last, True, trails_off, announced)
    words = sentence[start:]
    trails_off = ELLIPSIS in flat[start:]
    if is_command(flat[start:]) or (not trails_off and flat.rstrip().endswith(":")):
        return None
    is_chatty = is_comment(words) and not (led and trails_off)
    if is_chatty and (not trails_off or inviting.SPEAKERS.begin(flat[start:])):
        return None
    words = words if trails_off else re.sub(r" \([^()]*\)\W*$", "", words)
    return Opening(_clean(words), start, len(sentence), False, trails_off, announced, is_chatty)


def _after_lead(sentence: str, flat: str) -> tuple[int, bool]:
    """Skip « Ajout : » or « une règle qui commence par »."""
    start = 0
    lead = inviting.OPENING_LEADS.regex.search(flat)
    before = flat[: lead.start()] if lead else ""
    if lead and (is_comment(before) or _BEFORE_A_LEAD.cover(re.sub(rf"\b{NUMBER}", "", before))):
        start = lead.end()
        start += len(more[0]) if (more := re.match(r" (?:les mots|ces mots|ceci)\b", flat[start:])) else 0
    for separator in _SEPARATOR.finditer(flat, start, start + _LONGEST_SENTENCE):
        head = re.sub(rf"[0-9]+|\b{NUMBER}", "", flat[start : separator.start()])
        is_heading = _HEADING.cover(head) or (
            ":" in separator[0] and _announces(head, sentence[separator.end() :])
        )
        # Commas and brackets also occur inside an opening: « Pour une règle, il faut… »
        is_plain_separator = separator[0].strip() in (":", "-", "->", "=>")
        if is_heading and (is_plain_separator or inviting.KINDS["add"].occur_in(head)):
            start = separator.end()
    start = start or (bare.end() if (bare := _BARE_HEADING.match(flat)) else 0)
    return start, start > 0


def _announces(head: str, rest: str) -> bool:
    """Whether the words before a colon introduce the opening, as against being part of it."""
    starts_anew = rest[:1].isupper() and len(rest[:_LONGEST_SENTENCE].split()) > _FEWEST_WORDS
    is_a_rule = inviting.RULE_STARTS.begin(head) and not inviting.OPENING_LABELS.end(head)
    is_a_rule = is_a_rule and not inviting.RULE_STARTS.begin(plain(rest[:20]))
    return is_comment(head) or is_command(head) or (starts_anew and not is_a_rule)


def _clean(words: str) -> str:
    words = without_smileys(words).strip(" \n*_").rstrip("….\n ").lstrip(":…-•* \n")
    if not quotations(words):
        words = words.strip('«»"“” ').rstrip("… ")
    return re.sub(r"^(?:[Rr]ègle )?[0-9]+ ?[.:] |,? etc$", "", words)
