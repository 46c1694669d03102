"""Find the text of a Lecture among a player's words. Whatever could be part of it stays in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gateway.prose.text import (
    Phrases,
    blank_quotations,
    has_words,
    inside,
    may_be_wrapped,
    one_line,
    paragraphs,
    plain,
    quotations,
    without_smileys,
    words_of,
)
from rules_engine.lectures.parsing import MOST_CHARACTERS, LectureError, LectureReader
from rules_engine.lectures.tree import Lecture
from rules_engine.patterns import lazy_pattern

_BULLET = lazy_pattern(r"^(?:[-*•–]|[0-9]{1,2}[.)]) ", re.MULTILINE)
_MOST_PARAGRAPHS = 16


class Found(NamedTuple):
    """With no `lecture`, `problem` says why."""

    text: str
    lecture: Lecture | None = None
    problem: str | None = None
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class LectureFinder:
    marker: re.Pattern[str]  # "Reading:" at the start of a line, in `plain` text
    marker_in_a_line: re.Pattern[str]  # the same after a sentence, as typed
    lead_in: re.Pattern[str]  # "I propose that"
    qualifiers: Phrases  # a paragraph that starts with one goes on with the last
    terms: Phrases  # of what a Lecture can do
    article: re.Pattern[str]  # that could be taken for a number
    dangling_words: Phrases

    def split_off_lecture(self, words: str, reader: LectureReader) -> tuple[str, str] | None:
        """The words before the `marker`, and those after it."""
        masked = blank_quotations(words)
        markers = (each for each in self.marker.finditer(plain(masked)) if not self._goes_on(words, each))
        found = next(markers, None) or self.marker_in_a_line.search(masked)
        if found is None:
            return None
        rest = words[found.end() :].strip()
        if "(" in found[0]:
            rest = re.sub(r"\)\.?(?=\n|\Z)", "", rest, count=1)
        # In the middle of a line, the word may belong to the rule.
        if found.re is self.marker_in_a_line and not any(map(reader.understood, paragraphs(rest)[:1])):
            return None
        return words[: found.start()].strip(), rest

    def _goes_on(self, words: str, marker: re.Match[str]) -> bool:
        """Whether a mail program has wrapped a sentence just before the word."""
        above = words[: marker.start()].removesuffix("\n").rpartition("\n")[2]
        if not above[-1:].isalpha():
            return False
        is_lower = words[marker.start()].islower()
        return self.dangling_words.end(plain(above)) or (is_lower and may_be_wrapped(above))

    def find_lecture(self, title: str, body: str, reader: LectureReader) -> Found:
        """`title` is what the subject holds of it. The first way to take the words that parses is the one."""
        if words_of(body)[: len(words_of(title))] == words_of(title):
            title = ""
        parts = [_bare(part) for part in (title, *paragraphs(body)) if has_words(part)]
        whole = one_line(" ".join(parts))
        if len(whole) <= 2 * MOST_CHARACTERS and len(parts) <= _MOST_PARAGRAPHS:
            for text, left_out in self._ways(parts, f"{title}\n\n{body}", reader):
                if lecture := reader.understood(text):
                    return Found(text, lecture, None, left_out)
            parts = [part for part in parts if not self._is_comment(part, reader)] or parts
            whole = _joined([self._without_lead_in(part) for part in parts])
        try:
            return Found(whole, reader.read(whole))
        except LectureError as error:
            return Found(whole, None, str(error))

    def _ways(
        self, parts: list[str], typed: str, reader: LectureReader
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        yield one_line(" ".join(parts)), ()
        parts = [bare for part in parts if (bare := self._without_lead_in(part))]
        yield _joined(parts), ()
        yield _joined([line for part in parts for line in part.split("\n")]), ()
        comments = tuple(part for part in parts if self._is_comment(part, reader))
        if comments:
            yield _joined([part for part in parts if part not in comments]), comments
        # Quotation marks around whole lines set the text apart from any comment.
        quoted = [span for span in quotations(typed) if _stands_apart(typed, *span)]
        if len(quoted) == 1:
            start, end = quoted[0]
            around = tuple(one_line(each) for each in (typed[:start], typed[end:]) if has_words(each))
            if not any(self.qualifiers.begin(plain(each.lstrip(". "))) for each in around):
                yield one_line(inside(typed[start:end])), around

    def _without_lead_in(self, part: str) -> str:
        found = self.lead_in.match(plain(part))
        return _bare(part[found.end() :]) if found else part

    def _is_comment(self, part: str, reader: LectureReader) -> bool:
        """A paragraph that neither qualifies another, nor speaks of what a Lecture can do."""
        flat = plain(part)
        figures = reader.language.numbers_in(self.article.sub("", flat))
        if self.qualifiers.begin(flat) or figures or plain(reader.currency) in flat:
            return False
        return not self.terms.occur_in(flat) and not reader.understood(part)


def _stands_apart(text: str, start: int, end: int) -> bool:
    before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
    return (not before.strip() or before.rstrip().endswith(":")) and not has_words(after)


def _bare(part: str) -> str:
    """Without bullets, smileys, and quotation marks around all of it, or around each of its sentences."""
    part = _BULLET.sub("", part).strip(" *_")
    last = blank_quotations(part).rfind("»") + 1
    part = (part[:last] + without_smileys(part[last:])).strip()
    spans = quotations(part)
    if spans and not has_words(re.sub("«_*»", "", blank_quotations(part))):
        return _joined([inside(part[start:end]) for start, end in spans])
    return part


def _joined(parts: list[str]) -> str:
    """Each is a sentence or more, whether or not it has its full stop."""
    kept = [one_line(part) for part in parts if has_words(part)]
    return " ".join([*(part if part[-1] in ".;!:," else f"{part}." for part in kept[:-1]), *kept[-1:]])
