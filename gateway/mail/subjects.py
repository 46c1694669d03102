"""What programs add to a subject, in any locale: reply and forward marks, and the labels of mail filters."""

import re

from gateway.mail.vocabulary import (
    FILTER_LABELS,
    FORWARD_MARKS,
    REPLY_MARKS,
    SHORT_FORWARD_MARKS,
    SHORT_REPLY_MARKS,
)
from rules_engine.patterns import lazy_pattern

_COLON = r"\.? ?(?:\[\d{1,3}\]|\(\d{1,3}\)|[\^*]\d{1,3})? ?[:：]"
_AMONG_PREFIXES = r"(?:^|(?<=[\]:：])|(?<=[\]:：] ))"
# "R:" or "VS:" could be a player's own words, unless it stands among other prefixes or before a tag.
_SHORT = rf"(?:{_AMONG_PREFIXES}|(?=\w+{_COLON} ?\[))"
REPLY_MARK = lazy_pattern(
    rf"(?<![\w'])(?:{REPLY_MARKS}|{_SHORT}{SHORT_REPLY_MARKS}"
    rf"|(?P<forward>{FORWARD_MARKS}|{_SHORT}{SHORT_FORWARD_MARKS})){_COLON}",
    re.IGNORECASE,
)
_LABEL = rf"(?:[\[({{<*!⚠\ufe0f]{{1,5}}+ ?){{1,2}}{FILTER_LABELS}[ ?!⚠\ufe0f]{{0,4}}[\])}}>*!]{{1,5}}+"
_BARE_LABEL = rf"(?:^|(?-i:(?=[A-Z]{{3}}))){FILTER_LABELS}(?: ?:| -)"
_FILTER_LABEL = lazy_pattern(
    rf"{_AMONG_PREFIXES} ?(?:(?:{_LABEL}(?: ?[:-])?|{_BARE_LABEL}) ?){{1,4}}| (?=[\[{{*]){_LABEL}$", re.I
)
_BRACKETS = lazy_pattern(r"[\s*_]*\[[^\[\]\n]{1,60}\][*_]*")


def without_labels(subject: str) -> str:
    """The subject without "[EXTERNAL]", "EXT:" or "***SPAM***", among its prefixes or at its end."""
    return _FILTER_LABEL.sub(" ", subject).strip()


def split_prefixes(subject: str) -> tuple[list[str], str]:
    """The leading reply marks and [brackets], and the rest. The labels of filters are in neither."""
    subject = without_labels(subject)
    prefixes, position = [], 0
    while found := _BRACKETS.match(subject, position) or REPLY_MARK.match(subject, position):
        prefixes.append(found[0].strip())
        position = found.end() + subject.startswith(" ", found.end())
    return prefixes, subject[position:].strip()


def is_reply(subject: str) -> bool:
    """Whether a reply or forward mark is among the subject's prefixes."""
    return any(map(REPLY_MARK.match, split_prefixes(subject)[0]))
