"""Recognise mail that a button wrote in a person's name: an emoji reaction, or Outlook's recall notice."""

import re
from itertools import islice

from gateway.mail.headers import Fields, first
from gateway.mail.lines import is_rule, squeeze, words
from gateway.mail.mime import Part
from gateway.mail.own_words import own_words
from gateway.mail.subjects import REPLY_MARK, split_prefixes
from gateway.mail.vocabulary import REACTED, REACTED_IN_GMAIL, RECALLS, SENTENCE_WORDS
from rules_engine.patterns import lazy_pattern

_GMAIL_REACTION = "text/vnd.google.email-reaction+json"
_EXAMINED = 1_500
_NAME = rf"(?!.{{0,80}}\b{SENTENCE_WORDS}\b)[^\n:!?«\"]{{1,80}}"
_OUTLOOK_REACTION = lazy_pattern(rf"(\[\w+\]|[^\w\s>]+)? ?{_NAME} {REACTED} ?:")
_GMAIL_FALLBACK = lazy_pattern(rf"[^\w\s]+ {_NAME} {REACTED_IN_GMAIL}")
_QUOTE_MARKS = "\"«»“”„'「"
_QUOTE_MARK = lazy_pattern(f"[{_QUOTE_MARKS}]")
_RECALL_SUBJECT = lazy_pattern(r"[^\[\]:：]{2,25}[:：] ?(.*)")
_RECALL = lazy_pattern(
    rf"(?!.{{0,80}}\b{SENTENCE_WORDS}\b.*{RECALLS})(?:\S+ ){{1,6}}{RECALLS},? ?[{_QUOTE_MARKS}]"
)


def is_reaction(root: Part, text: str) -> bool:
    """Gmail's reactions and those of RFC 9078 have a part of their own. Outlook's have only their wording."""
    leaves = list(root.leaves())
    if any(leaf.kind == _GMAIL_REACTION for leaf in leaves):
        return True
    has_part = any(
        first(leaf.fields, "content-disposition").lower().startswith("reaction") for leaf in leaves
    )
    # Such a part may come with words of the sender's own, which are then read as usual.
    if has_part and not words(own_words(text)):
        return True
    lines = list(islice(filter(None, map(squeeze, text[:_EXAMINED].split("\n"))), 2))
    if lines and lines[0].endswith(":") and (found := _OUTLOOK_REACTION.fullmatch(lines[0])):
        return bool(found[1]) or (len(lines) > 1 and is_rule(lines[1]))
    return _GMAIL_FALLBACK.match(" ".join(lines)) is not None


def is_recall(fields: Fields, name: str, subject: str, text: str) -> bool:
    """The subject is a label and an earlier subject, and the text starts with a sentence that quotes it."""
    sentence = squeeze(text[:_EXAMINED].strip().partition("\n\n")[0])
    if not _QUOTE_MARK.search(sentence):
        return False
    prefixes, title = split_prefixes(subject)
    labelled = _RECALL_SUBJECT.fullmatch(title)
    if not labelled or any(map(REPLY_MARK.match, prefixes)):
        return False
    if _RECALL.match(sentence):
        return True
    # In any other language: the sender is named in the third person, or Outlook left its own field.
    recalled = re.escape(squeeze(labelled[1]))
    is_quoted = re.search(rf"[{_QUOTE_MARKS}] ?{recalled} ?[{_QUOTE_MARKS}」]", sentence)
    is_named = bool(set(words(name)) & set(words(sentence)[:1]))
    return bool(is_quoted) and (is_named or "x-callingtelephonenumber" in fields)
