"""Secrets and addresses, and how they are kept out of what others read."""

import base64
import re
import secrets
from collections.abc import Collection, Iterator

from rules_engine.language import Language

# A secret has a shape of its own, so that it can be removed without being known, even once revoked.
# A reply key has the same shape, with a 1 for the 0.
SECRET = re.compile(r"nx0[a-z2-7]{24}", re.IGNORECASE)
# A mail program that quotes it may wrap it, join the lines again with a space, or cut it short.
_WRAP = r"(?:[ =]?\r?\n[>| \t]*+)?"
_GAP = r"[\s>|=\u00ad\u200b]*+"
_WHOLE = rf"(?:{_GAP}[a-z2-7]){{24}}"
_CUT = r"(?-i:[a-z2-7]{12,23})"  # any shorter, and the rest cannot be guessed
_START = rf"n{_WRAP}x{_WRAP}[01]"
_ANY_START = re.compile(_START, re.IGNORECASE)
_BARE = rf"{_START}(?:{_WHOLE}|{_CUT})"
# With the + of an address, or the parentheses of a subject, also as they are written in a link.
_QUOTED_SECRET = re.compile(rf"(?: ?\(|(?:%20)?%28){_BARE}(?:\)|%29)|(?:\+|%2B)?{_BARE}", re.IGNORECASE)
_LABEL = r"[\w\u0300-\u036f-]++"
_DOMAIN = re.compile(rf"(?:@|%40)(?:{_LABEL}(?:\.{_LABEL})++|\[[\w:.]{{3,50}}\])")
# RFC 5322 §3.4.1 and RFC 6532: quoted strings, and any sign that does not separate words. It is matched
# backwards from the @, so that the time stays in proportion to the text.
_QUOTED_BACKWARDS = r'(?:(?<=[@.])|(?<=04%))"(?:"\\|[^"\n]){0,64}+"'
_LOCAL_PART_BACKWARDS = re.compile(rf'(?:{_QUOTED_BACKWARDS}|[^\s"()<>\[\]:;,«»“”…])++')
_LEADING_SIGNS = "*'‘`{|~/="  # more likely the sentence's than the address's


def new_secret() -> str:
    """120 random bits, in lower case since mail programs fold the case of addresses."""
    return "nx0" + base64.b32encode(secrets.token_bytes(15)).decode().lower()


def without_secrets(text: str) -> str:
    return _QUOTED_SECRET.sub("", text) if _ANY_START.search(text) else text


def has_address(text: str) -> bool:
    return any(_spans_of_addresses(text))


def addresses_in(text: str) -> list[str]:
    return [text[start:end].lstrip(_LEADING_SIGNS) for start, end in _spans_of_addresses(text)][::-1]


def without_addresses(text: str, language: Language, but: Collection[str] = ()) -> str:
    """Each address becomes one word, so that a rule keeps its length. Those in `but` are in lower case."""
    pieces, rest = [], len(text)
    for start, end in _spans_of_addresses(text):
        if text[start:end].lstrip(_LEADING_SIGNS).lower() not in but:
            pieces += [text[end:rest], language.say("[address]")]
            rest = start
    return text[:rest] + "".join(reversed(pieces))


def _spans_of_addresses(text: str) -> Iterator[tuple[int, int]]:
    """The last first, since a local part may hold what looks like another address."""
    if "@" not in text and "%40" not in text:
        return
    backwards, start = text[::-1], len(text)
    for domain in reversed(list(_DOMAIN.finditer(text))):
        if domain.end() <= start and (
            local := _LOCAL_PART_BACKWARDS.match(backwards, len(text) - domain.start())
        ):
            start = len(text) - local.end()
            yield start, domain.end()
