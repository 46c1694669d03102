"""Cut the quoted mail out of a reply, whether the player wrote above, below or inside it."""

import re

from gateway.mail.attributions import attribution_at
from gateway.mail.copied_headers import banner_end, header_end
from gateway.mail.lines import (
    is_quoted,
    is_rule,
    is_unfinished,
    looks_like_move,
    next_filled,
    says_something,
)
from gateway.mail.parent import Parent
from gateway.mail.vocabulary import MESSAGE_OF, MORE_THAN, SEE_BELOW, SNIPS
from rules_engine.patterns import lazy_pattern

# Programs wrap between 72 and 78 columns.
_NARROWEST_WRAP = 68
# Gnus and slrn can mark a quote with a bar, a colon or initials.
_OTHER_MARK = lazy_pattern(r"(?:[|:]|[^\W\d_]{1,12}>)(?: |$)")
_COMPARISON = lazy_pattern(rf"> ?(?:{MORE_THAN} )?\d")
_SNIP = lazy_pattern(rf"[\[(<] ?(?:\.\.\.|…|{SNIPS}) ?[\])>]", re.IGNORECASE)  # Where a quote was cut.
_SEE_BELOW = lazy_pattern(SEE_BELOW, re.IGNORECASE)
_ORANGE_OPENER = lazy_pattern(rf"> ?{MESSAGE_OF} \d")


class QuoteScanner:
    """One pass over the squeezed lines of a mail."""

    def __init__(self, lines: list[str], parent: Parent) -> None:
        self._lines = lines
        self._parent = parent
        self._passages: list[list[int]] = [[]]
        self._has_own_words = False
        self._has_compared = False
        self._other_mark = ""
        self.shortened: dict[int, str] = {}  # The player's part of lines that end in an attribution.

    def passages(self) -> list[list[int]]:
        """The numbers of the lines that quote nothing, in runs from one quote to the next."""
        lines = self._lines
        position = 0
        while position < len(lines):
            if not lines[position]:
                self._passages[-1].append(position)
                position += 1
            elif self._is_quote(position):
                self._cut()
                position = self._skip_quote(position)
            elif (after := self._skip_introduction(position)) is not None:
                position = after
            else:
                self._keep(position)
                position += 1
        if len(self._passages) == 1 and (copy := self._parent.whole_copy(lines)):
            around = [list(range(copy.start)), list(range(copy.stop, len(lines)))]
            if any(says_something(lines[number]) for passage in around for number in passage):
                return around
        return self._passages

    def _keep(self, position: int) -> None:
        self._passages[-1].append(position)
        self._has_own_words = self._has_own_words or says_something(self._lines[position])

    def _cut(self) -> None:
        self._passages.append([])

    def _is_marked(self, position: int) -> bool:
        line = self._lines[position] if position < len(self._lines) else ""
        return is_quoted(line) or (bool(line) and line.partition(" ")[0] == self._other_mark)

    def _is_quote(self, position: int) -> bool:
        line = self._lines[position]
        if _SNIP.fullmatch(line):
            return self._is_marked(position + 1) or (position > 0 and self._is_marked(position - 1))
        if not self._is_marked(position):
            mark = _OTHER_MARK.match(line) if self._parent else None
            if not (mark and line[mark.end() :] and self._parent.holds(line[mark.end() :])):
                return False
            self._other_mark = mark[0].strip()
        # "… whose score is", then "> 10 loses a point": a sentence wrapped before its sign.
        return not (
            _COMPARISON.match(line)
            and self._passages[-1]
            and is_unfinished(self._lines[position - 1])
            and self._lines[position - 1][-1].isalpha()
            and not self._is_marked(position + 1)
            and not self._parent.holds(line)
        )

    def _skip_quote(self, position: int) -> int:
        lines = self._lines
        if self._parent and _ORANGE_OPENER.match(lines[position]):
            return self._skip_orange_quote(position)
        # Outlook Express wraps what it quotes, and leaves the end of each long line without its mark.
        rest = lines[position + 1] if position + 1 < len(lines) else ""
        overflows = len(lines[position]) + len(rest.partition(" ")[0]) >= _NARROWEST_WRAP
        if rest and overflows and not is_quoted(rest) and self._parent.continues(lines[position], rest):
            return position + 2
        return position + 1

    def _skip_orange_quote(self, start: int) -> int:
        """Orange marks the header that it copies, then only some lines of the text."""
        unmarked = [line.lstrip("> ") for line in self._lines[start:]]
        end = header_end(unmarked, 0, announced=True) or 1
        return self._keep_added(start + end, self._parent.align(unmarked[end:]).added)

    def _skip_introduction(self, start: int) -> int | None:
        """Where to go on, if the lines here introduce a quote."""
        lines = self._lines
        end, certain = start, False
        while end < len(lines) and (after := banner_end(lines, end)) is not None:
            end, certain = next_filled(lines, after), True
        announced = certain and not is_rule(lines[start])
        if (after := header_end(lines, end, announced, ruled=certain)) is not None:
            end, certain = next_filled(lines, after), True
            # The copied mail may itself start with a quote.
            if self._is_marked(end) and not self._parent.starts_with_quote:
                self._cut()
                return end
            return self._skip_unmarked(end, may_be_gone=False)
        attribution = attribution_at(lines, end) if end < len(lines) else None
        if attribution and not (certain and attribution.own_start):
            end = next_filled(lines, attribution.end)
            certain = certain or attribution.certain
            if attribution.own_start:
                self.shortened[start] = attribution.own_start
                self._keep(start)
            if end < len(lines) and (mark := _OTHER_MARK.match(lines[end])):
                self._other_mark = mark[0].strip()
        elif not certain:
            return None
        if self._is_marked(end):
            self._cut()
            return end
        if certain or (self._has_own_words and self._is_all_parent(end)):
            return self._skip_unmarked(end, may_be_gone=attribution is not None)
        return None

    def _is_all_parent(self, start: int) -> bool:
        """Whether the parent follows, whole and alone. Asked once, to stay linear."""
        if self._has_compared or not self._parent:
            return False
        self._has_compared = True
        rest = self._lines[start:]
        added, _, whole = self._parent.align(rest)
        extra = any(is_added and line for is_added, line in zip(added, rest, strict=True))
        return whole and not extra

    def _skip_unmarked(self, start: int, may_be_gone: bool) -> int:
        """The rest is a quote without marks, but for what the parent shows that the player added.

        Under an attribution, the player may have deleted the quote and typed in its place.
        """
        self._cut()
        if not self._parent:
            return len(self._lines)
        lines = self._lines[start:]
        added, quote, whole = self._parent.align(lines)
        if not quote:
            added = [may_be_gone and not self._has_own_words] * len(lines)
        elif any(map(says_something, lines[: quote.start])):
            added = []  # Another mail, which itself quotes this parent.
        elif self._has_own_words and not any(map(_SEE_BELOW.search, self._lines[:start])):
            # The player wrote above: what differs below is more likely damage, or a company's notice.
            below = next_filled(lines, quote.stop)
            if not whole:
                added = []
            elif below < len(lines) and not looks_like_move(lines[below]):
                added = added[: quote.stop]
        return self._keep_added(start, added)

    def _keep_added(self, start: int, added: list[bool]) -> int:
        for position, is_added in enumerate(added, start):
            if is_added and not is_quoted(self._lines[position]):
                self._keep(position)
            else:
                self._cut()
        return len(self._lines)
