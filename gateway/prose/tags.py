"""Find the tag that a player typed, as against one that a reply or a forward merely inherits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from gateway.mail.subjects import REPLY_MARK, split_prefixes, without_labels
from gateway.prose.text import Phrases, has_words, plain, tidy
from gateway.reading import STANDARD_MOVES, Tags, Thread
from rules_engine import Invitation
from rules_engine.patterns import lazy_pattern

INVITATION, PROPOSITION, VOTE = "Invitation", "Proposition", "Vote"
# Here a standard move goes by its usual tag, whichever one the rules in force give it.
MOVES = (INVITATION, PROPOSITION, VOTE)
USUAL = Tags(tuple(zip(STANDARD_MOVES, MOVES, strict=True)))

_BRACKETS = lazy_pattern(r"\[([^\[\]\n]{1,60})\]")
_LEADING_BRACKETS = lazy_pattern(r"[\s*_]*\[([^\[\]\n]{1,60})\][*_]*")
_WITHIN_A_SENTENCE = lazy_pattern(r"(?<=[a-zà-ÿ] )\[\w+\](?:[,.]| [a-zà-ÿ])")
_SEPARATORS = " :-–—/|,"


@dataclass(frozen=True)
class Tagged:
    """A subject or a body, parted into the tag that its author typed and the words that go with it."""

    tag: str | None = None
    text: str = ""
    trial: bool = False
    invitation: int | None = None  # named as #3


@dataclass(frozen=True, eq=False)
class TagFinder:
    """The patterns are for `plain` text."""

    trial: str  # the tag that tries a move without playing it
    short_forms: Mapping[str, str]
    former_subject: re.Pattern[str]  # "(was:"
    round_number: re.Pattern[str]  # "#3" in group 2, and in group 1 a word that makes it another number
    call: re.Pattern[str]  # the subject of a call for votes, or of its reminder
    talk_of_a_tag: Phrases  # before a tag that is only mentioned

    @lru_cache(maxsize=16)  # noqa: B019 - a language has one finder, which lasts
    def _spellings(self, tags: Tags) -> dict[str, str]:
        # A plugin may take a usual tag that a standard move has left. A space tells the two apart.
        exact = {plain(tag): tag + " " * (tag in MOVES) for tag in (*tags, self.trial)} | standard_tags(tags)
        other_number = {name[:-1] if name.endswith("s") else name + "s": tag for name, tag in exact.items()}
        short = {name: tag for name, tag in self.short_forms.items() if exact.get(plain(tag)) == tag}
        return short | other_number | exact

    def _tag_in(self, brackets: str, tags: Tags) -> tuple[str | None, str]:
        """The tag between a pair of brackets, and what else they hold, as in `[Vote P2]`."""
        brackets = brackets.strip()
        if tag := self._spellings(tags).get(plain(brackets)):
            return tag, ""
        if found := re.match(rf"{any_standard_tag(tags)}\b[ :-]*", plain(brackets)):
            tag, more = standard_tags(tags)[found[1]], brackets[found.end() :]
            if tag == PROPOSITION and not re.match(r" ?(?:#|n°|\d)", plain(brackets)[found.end(1) :]):
                return None, ""
            # The 2 of [Proposition 2] is a label, and must not become a rule to delete.
            return tag, more if tag != PROPOSITION or "#" in more else ""
        return None, ""

    def mistyped_tag(self, text: str, tags: Tags) -> str | None:
        """The tag that brackets at the start of the text nearly spell."""
        spellings, found = self._spellings(tags), _LEADING_BRACKETS.match(text)
        if found is None or plain(found[1]) in spellings:
            return None
        return next(
            (spellings[name] for name in get_close_matches(plain(found[1]), spellings, 1, 0.75)), None
        )

    def answers_call(self, subject: str, thread: Thread) -> bool:
        """When the parent is unknown, as after a relay that replaces Message-IDs, the subject tells."""
        if thread.parent is not None:
            return thread.parent == "call"
        prefixes, title = split_prefixes(plain(tidy(subject)))
        marks = [mark for prefix in prefixes if (mark := REPLY_MARK.match(prefix))]
        return bool(marks and self.call.match(title)) and not any(mark["forward"] for mark in marks)

    def read_body(self, words: str, tags: Tags) -> Tagged:
        """The tag at the very start of a player's words."""
        tag, more, trial, position = None, "", False, 0
        while found := _LEADING_BRACKETS.match(words, position):
            name, its_words = self._tag_in(found[1], tags)
            if name == self.trial:
                trial = True
            elif name and tag in (None, name):
                tag, more = name, its_words
            else:
                break
            position = found.end()
        if not position:
            return Tagged(text=words)
        text = f"{more} {_sign(tag, words[position:])}{words[position:].lstrip(' :-–—')}".strip()
        if tag and (number := self.round_number.match(text)) and not number[1]:
            return Tagged(tag, text[number.end() :].lstrip(_SEPARATORS).strip(), trial, int(number[2]))
        return Tagged(tag, text, trial)

    @lru_cache(maxsize=256)  # noqa: B019
    def read_subject(self, subject: str, thread: Thread, tags: Tags) -> Tagged:
        """The subject's own tag and words. Cached: the voters of one Invitation all send the same subject."""
        subject = without_labels(tidy(subject).replace("\n", " "))
        flat = plain(subject)
        own = self._own_tags(flat, thread, tags)
        trial = any(tag == self.trial for tag, _ in own)
        moves = [(tag, found) for tag, found in own if tag != self.trial]
        if thread.is_reply:  # in "[Invitation] Add [Vote]", someone has deleted the Re:
            moves.sort(key=lambda move: move[0] == INVITATION)
        if not moves:
            text = "" if thread.is_reply or REPLY_MARK.search(flat) else _without_prefixes(subject)
            return Tagged(None, self._take_number(text)[0], trial, self._take_number(subject)[1])
        tag, found = moves[0]
        before = "" if thread.is_reply and "[" in flat[: found.start()] else subject[: found.start()]
        more = self._tag_in(subject[found.start() + 1 : found.end() - 1], tags)[1]
        rest = re.sub(rf"(?i)\[ ?{self.trial} ?\]", "", subject[found.end() :])
        after = f"{more} {rest}"
        if tag == INVITATION:
            return Tagged(tag, f"{_without_prefixes(before)} {after}".strip(" :-–—"), trial)
        before, number_before = self._take_number(
            self._typed_part(_without_prefixes(before), tag, thread, tags)
        )
        after, number_after = self._take_number(self._typed_part(after, tag, thread, tags))
        numbers = (number_after, number_before, self._take_number(subject)[1])
        number = next((number for number in numbers if number is not None), None)
        after = _sign(tag, rest) + after if after[:1].isdigit() else after
        return Tagged(tag, " ".join(filter(None, (before, after))), trial, number)

    def _own_tags(self, flat: str, thread: Thread, tags: Tags) -> list[tuple[str, re.Match[str]]]:
        reply, former = REPLY_MARK.search(flat), self.former_subject.search(flat)
        forward = next((marker for marker in REPLY_MARK.finditer(flat) if marker["forward"]), None)
        end = min((marker.start() for marker in (former, forward) if marker), default=len(flat))
        parent = plain(tidy(thread.parent_subject))
        inherited = {self._tag_in(brackets, tags)[0] for brackets in _BRACKETS.findall(parent)}
        if thread.invitation is not None:
            inherited.add(INVITATION)
        if thread.parent and not parent:
            inherited.add(thread.parent.capitalize())
        own = []
        for found in _BRACKETS.finditer(flat, 0, end):
            tag = self._tag_in(found[1], tags)[0]
            if tag is None or self._is_talked_about(flat[: found.start()].rstrip()):
                continue
            if reply and reply.start() < found.start():
                # Without the parent, only its place tells a typed tag from an inherited one.
                typed = (
                    tag not in inherited if thread.parent else _follows_invitation(flat, found, reply, tags)
                )
            else:
                # A few mail programs add no Re:.
                typed = not (
                    tag == INVITATION
                    and thread.parent == "invitation"
                    and _without_prefixes(flat) == _title(thread, True)
                )
            if typed:
                own.append((tag, found))
        return own

    def _is_talked_about(self, before: str) -> bool:
        """As in "A question on the tag [Vote]"."""
        return before[-1:].isalpha() and self.talk_of_a_tag.end(before)

    def _typed_part(self, text: str, tag: str, thread: Thread, tags: Tags) -> str:
        """`text` without the subject that it inherits, whose rule numbers and choices are someone else's."""
        flat = plain(text)
        foreign = MOVES if tag != PROPOSITION else (INVITATION, PROPOSITION)
        starts = [
            found.start() for found in _BRACKETS.finditer(flat) if self._tag_in(found[1], tags)[0] in foreign
        ]
        if tag == PROPOSITION:  # a rule may speak of tags
            starts = [start for start in starts if not _WITHIN_A_SENTENCE.match(text, start)]
        starts += [
            found.start() for found in (REPLY_MARK.search(flat), self.former_subject.search(flat)) if found
        ]
        title = _title(thread, marked=bool(starts))
        at = flat.find(title) if title else -1
        is_whole = at >= 0 and not flat[at + len(title) : at + len(title) + 1].isalnum()
        if not is_whole or (has_words(flat[:at]) and at < min(starts, default=len(flat))):
            return text[: min(starts, default=len(text))]
        appended = self.round_number.sub("", text[at + len(title) :])
        if "[" in appended or REPLY_MARK.search(plain(appended)):
            appended = ""
        return f"{text[: min([at, *starts])].strip(_SEPARATORS)} {appended.strip(_SEPARATORS)}"

    def _take_number(self, text: str) -> tuple[str, int | None]:
        """Take `#3` out of the text. In "proposal #2" the number is not an Invitation's."""
        for found in self.round_number.finditer(plain(text)):
            if not found[1]:
                return f"{text[: found.start()]} {text[found.end() :]}".strip(_SEPARATORS), int(found[2])
        return text.strip(_SEPARATORS), None


@lru_cache(maxsize=16)
def standard_tags(tags: Tags) -> dict[str, str]:
    """For the tag of each standard move, in plain form, its usual one."""
    return {plain(tag): usual for move, usual in USUAL.moves if (tag := tags.of(move))}


@lru_cache(maxsize=16)
def any_standard_tag(tags: Tags) -> str:
    """A regular expression with one group."""
    return f"({'|'.join(map(re.escape, sorted(standard_tags(tags), key=len, reverse=True))) or '(?!)'})"


def _sign(tag: str | None, rest: str) -> str:
    """In `[Gift] -5`, the dash is a minus. A standard move has no use for one."""
    return "-" if tag and tag not in MOVES and re.match(r"[ :]+-[0-9]", rest) else ""


def _follows_invitation(flat: str, tag: re.Match[str], reply: re.Match[str], tags: Tags) -> bool:
    """`Re: [Invitation] Add [Vote]`. A second Re: shows that an earlier mail of the thread added it."""
    before = flat[reply.end() : tag.start()]
    name = plain(tags.of(Invitation) or INVITATION)
    return f"[{name}]" in before and not REPLY_MARK.search(before) and tag[1].strip() != name


def _without_prefixes(text: str) -> str:
    """Drop a leading run of `Re:` and `[list]`."""
    return split_prefixes(text)[1]


def _title(thread: Thread, marked: bool) -> str:
    """The parent's subject without its prefixes. Under `[Vote] P1`, a fresh `[Vote] P1` is typed."""
    parent = tidy(thread.parent_subject)
    if not marked and thread.parent in ("vote", "message") and not REPLY_MARK.search(plain(parent)):
        return ""
    return re.sub(r" ?\(#\d+\)$", "", plain(_without_prefixes(parent)))
