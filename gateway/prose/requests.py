"""What reading a player's requests takes in any language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from gateway.prose.courtesies import Courtesies
from gateway.reading import Reading, RequestName, Tags
from rules_engine import Message, key
from rules_engine.patterns import lazy_pattern
from rules_engine.text import fold

MAIL_AS_USUAL = {"reminders": True, "digest_only": False, "essentials_only": False, "every_vote": False}

_LONGEST_YES = 80  # characters
_MOST_BANNER_CHARACTERS = 1500
_LETTERS = "a-zøßłđ"
_NAME = lazy_pattern(rf"[{_LETTERS}][{_LETTERS}0-9'.-]*(?: [{_LETTERS}0-9'.-]+){{0,3}}")


def is_a_name(text: str) -> bool:
    """In Latin letters, since another alphabet can imitate a player's name."""
    return _NAME.fullmatch(fold(text)) is not None


@dataclass(frozen=True)
class YesReader:
    """The patterns are for a line's `key`, with a space after each word."""

    courtesies: frozenset[str]
    yes: re.Pattern[str]
    no_trouble: re.Pattern[str]  # "no problem" is no reservation
    reservation: re.Pattern[str]
    # A banner speaks to the reader. A line that speaks for the writer, or is the referee's, is none.
    no_banner: re.Pattern[str]

    def says_yes(self, words: str) -> bool:
        """The writer's first line, under any courtesy or banner, starts with a yes and has no reservation."""
        for line in words[:_MOST_BANNER_CHARACTERS].split("\n"):
            said = "".join(f"{word} " for word in key(line) if word not in self.courtesies)
            if self.yes.match(said):
                is_plain = len(said) <= _LONGEST_YES and "?" not in line and not line.startswith(">")
                return is_plain and not self.reservation.search(self.no_trouble.sub("", said))
            if self.no_banner.search(said):
                return False
        return False


@dataclass(frozen=True)
class OwnRequests:
    """Requests whose tags are not reserved: a rule that owns such a tag keeps it."""

    courtesies: Courtesies
    tags: Mapping[str, RequestName]
    rule_tag: str
    rule: re.Pattern[str]  # a whole line such as "[Rule 24]"; with other words, it is a discussion's title

    def read(
        self, read: Callable[[Tags], Reading], player: str, subject: str, words: str, tags: Tags
    ) -> Reading:
        """`read` reads the mail as if those tags existed."""
        reading = read(tags)
        if reading.move or reading.request or ("[" not in subject and "[" not in words):
            return reading
        start = self.courtesies.without_greeting(words[:500]).partition("\n")[0]
        if rule := self.rule.fullmatch(fold(subject).strip()) or self.rule.fullmatch(fold(start).strip()):
            return Reading(Message(player, self.rule_tag, rule[1]), request="rule")
        typed = re.compile(rf"\[ ?(?:{'|'.join(self.tags)})s? ?\]", re.IGNORECASE)
        if typed.search(subject) or typed.match(start):
            again = read(tags.plus(*self.tags))
            if isinstance(again.move, Message) and again.move.tag in self.tags and not again.trial:
                return replace(again, request=self.tags[again.move.tag])
        return reading
