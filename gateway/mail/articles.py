"""What differs between a Usenet article and a mail (RFC 5536)."""

import re

from gateway.mail import limits
from gateway.mail.headers import find_head, first
from gateway.mail.letter import Letter, read_letter
from rules_engine.patterns import lazy_pattern

_ATOMS = r"[\w!#$%&'*+/=?^`{|}~-]++(?:\.[\w!#$%&'*+/=?^`{|}~-]++)*+"
_ARTICLE_ID = lazy_pattern(rf"<{_ATOMS}@(?:{_ATOMS}|\[[\w.:]++\])>", re.ASCII)  # RFC 5536 §3.1.3
_LATIN_9 = lazy_pattern(rb'charset="?(?:iso.?8859.?15|latin.?9)', re.IGNORECASE)
_WINDOWS_ONLY = lazy_pattern(rb"[\x80-\x9f]")


def read_article(raw: bytes, max_bytes: int = limits.MAX_MAIL_BYTES) -> Letter:
    is_too_large = len(raw) > max_bytes > 0
    return read_letter(raw if is_too_large else _without_raw_latin_9(raw), max_bytes, is_article=True)


def is_article(raw: bytes) -> bool:
    """For an archive, which may hold both kinds."""
    return raw.startswith(b"Newsgroups:") or b"\nNewsgroups:" in find_head(raw)[0]


def is_article_id(message_id: str) -> bool:
    """A news server refuses many a Message-ID that mail servers let by."""
    return len(message_id) <= limits.MAX_ID_CHARACTERS and bool(_ARTICLE_ID.fullmatch(message_id))


def wants_no_followup(letter: Letter) -> bool:
    return first(letter.fields, "followup-to").lower() == "poster"  # RFC 5536 §3.2.6


def without_tag(subject: str, tag: str | None) -> str:
    return re.sub(rf"\[ ?{re.escape(tag)} ?\] ?", "", subject, flags=re.IGNORECASE) if tag else subject


def with_tag(subject: str, tag: str | None) -> str:
    """After "Re: ", which newsreaders look for at the very start."""
    if not tag:
        return subject
    reply = "Re: " if subject[:4].lower() == "re: " else ""
    return f"{reply}[{tag}] {without_tag(subject[len(reply) :], tag)}"


def _without_raw_latin_9(raw: bytes) -> bytes:
    """Bytes with no label are Latin-9 on Usenet, whereas in mail they are Windows-1252."""
    head, start = find_head(raw)
    if b"charset" not in head.lower() and b"multipart/" not in head.lower():
        return _as_utf8(raw[:start]) + _as_utf8(raw[start:])
    return _as_utf8(raw[:start]) + raw[start:] if _LATIN_9.search(head) else raw


def _as_utf8(data: bytes) -> bytes:
    try:
        data.decode()
    except UnicodeDecodeError:
        return data if _WINDOWS_ONLY.search(data) else data.decode("iso-8859-15").encode()
    return data
