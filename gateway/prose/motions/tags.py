"""The tags of motions, and tags that do not exist."""

import re
from functools import cache, lru_cache

from gateway.mail.subjects import is_reply, split_prefixes, without_labels
from gateway.prose.motions.words import MotionWords
from gateway.prose.text import plain, tidy
from gateway.reading import Tags, Thread
from rules_engine.patterns import lazy_pattern
from rules_engine.state import name_key

_TAG_LIKE = lazy_pattern(r"[\s*_]*\[ ?([^\W\d_]{2,25}(?:[ '’][^\W\d_]{1,25}){0,2}) ?\](?![(\[])")


@lru_cache(maxsize=16)
def free_tags(said: MotionWords, taken: tuple[str, ...]) -> tuple[str, ...]:
    """A plugin that owns one of them keeps it."""
    owned = set(map(name_key, taken))
    return tuple(tag for tag in said.tags.values() if name_key(tag) not in owned)


def unfolded(said: MotionWords, text: str) -> str:
    """`[Support M1]` is `[Support] M1`."""
    return _with_its_number(said).sub(lambda tag: f"[{tag[1]}] {tag[2]}", text) if "[" in text else text


@cache
def _with_its_number(said: MotionWords) -> re.Pattern[str]:
    return re.compile(rf"(?i)\[ ?({'|'.join(said.tags.values())})[ :-]+([^\[\]\n]{{0,20}}[0-9]) ?\]")


def unknown_tag(said: MotionWords, subject: str, words: str, thread: Thread, tags: Tags) -> str | None:
    """What stands in brackets at the start of the subject or the text, if its writer took it for a tag."""
    typed = "" if is_reply(subject) else "".join(split_prefixes(tidy(subject))[0][-1:])
    known = set(map(name_key, (*tags.all, said.finder.trial)))
    for start in (typed, without_labels(said.courtesies.without_greeting(tidy(words[:200])))):
        found = _TAG_LIKE.match(start)
        if not found or name_key(found[1]) in known or said.labels.occur_in(plain(found[1])):
            continue
        if start is not typed or plain(found[0].strip()) not in plain(thread.parent_subject):
            return found[1]
    return None
