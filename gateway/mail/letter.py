"""The first stage of reading: from the bytes of a mail, whatever they are, to a Letter."""

import hashlib
import logging
from dataclasses import dataclass, field
from functools import lru_cache

from gateway.mail import limits, reasons
from gateway.mail.dates import time_of
from gateway.mail.gestures import is_reaction, is_recall
from gateway.mail.headers import (
    Fields,
    addresses,
    by_name,
    decode_words,
    find_head,
    first,
    message_ids,
    parse_head,
)
from gateway.mail.insertions import without_top_notices
from gateway.mail.mime import PartReader
from gateway.mail.mime_text import TextReader
from gateway.mail.reasons import Reason, UnreadableError
from gateway.mail.robots import why_robot

__all__ = ["Letter", "read_letter", "time_of"]

_RECIPIENT_FIELDS = ("to", "cc", "delivered-to", "x-original-to", "envelope-to")


@dataclass(frozen=True, slots=True)
class Letter:
    """A mail, decoded. With a `problem`, its header is read but it has no text."""

    id: str = ""
    sender: str = ""  # Lower-cased; empty if From is missing or ambiguous.
    name: str = ""
    subject: str = ""
    parents: tuple[str, ...] = ()  # Nearest first.
    text: str = ""  # The whole body, quotes included.
    attachments: tuple[str, ...] = ()
    robot: Reason | None = None  # Why this is a robot's mail.
    problem: Reason | None = None
    hidden_text: Reason | None = None  # Why it seems to have no text. Its subject may be enough.
    digest: str = ""  # Equal for two copies of a mail, whichever way they came.
    date: str = ""
    fields: Fields = field(default_factory=dict, repr=False, compare=False)

    @property
    def recipients(self) -> tuple[str, ...]:
        values = (", ".join(self.fields[name]) for name in _RECIPIENT_FIELDS if name in self.fields)
        return tuple(dict.fromkeys(address for value in values for _, address in addresses(value)))

    def headers(self, name: str) -> list[str]:
        """The unfolded, undecoded values of a header field, top first."""
        return list(self.fields.get(name.lower(), ()))


def read_letter(raw: bytes, max_bytes: int = limits.MAX_MAIL_BYTES, *, is_article: bool = False) -> Letter:
    """Read a mail. Never raises: what cannot be read has a `problem`."""
    try:
        return _read(raw, max_bytes, is_article)
    except Exception:
        # Mail is stored before it is read, so a fault here would come back at each restart.
        logging.getLogger(__name__).exception("A mail could not be read")
        return Letter(problem=Reason(reasons.UNEXPECTED), digest=hashlib.sha256(raw).hexdigest())


def _read(raw: bytes, max_bytes: int, is_article: bool) -> Letter:
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")  # Saved by a classic Mac.
    head, body_start = find_head(raw)
    fields = by_name(parse_head(head))
    name, sender = _author(fields)
    subject = decode_words(first(fields, "subject"))[: limits.MAX_SUBJECT_CHARACTERS].rstrip()
    own_ids = message_ids(first(fields, "message-id"))
    own_id = own_ids[0] if own_ids else ""
    reader = TextReader()
    robot = why_robot(fields, sender, subject, is_article)
    try:
        if len(raw) > max_bytes:
            raise UnreadableError(reasons.TOO_LARGE, max_bytes)
        if len(head) > limits.MAX_HEADER_BYTES:
            raise UnreadableError(reasons.HEADER_TOO_LARGE, limits.MAX_HEADER_BYTES)
        root = PartReader().read(fields, raw[body_start:])
        whole, problem = reader.read(root), None
        content, text = whole.strip().encode(), without_top_notices(whole, fields)
        if robot is None and is_reaction(root, text):
            robot = reasons.REACTION
        elif is_recall(fields, name, subject, text):
            raise UnreadableError(reasons.RECALL)
    except UnreadableError as error:
        text, problem = "", error.problem
        content = raw[body_start:].replace(b"\r", b"").strip()
    return Letter(
        id=own_id,
        sender=sender,
        name=name,
        subject=subject,
        parents=_parents(fields),
        text=text,
        attachments=tuple(reader.attachments),
        robot=Reason(robot) if robot else None,
        problem=problem,
        hidden_text=Reason(reasons.ONLY_IN_TNEF) if reader.has_tnef and not text.strip() else None,
        digest=hashlib.sha256(subject.encode() + b"\n" + content).hexdigest(),
        date=first(fields, "date"),
        fields=fields,
    )


def _author(fields: Fields) -> tuple[str, str]:
    """Nobody, if two authors are named: a filter on the way may have checked the other (RFC 7489 §6.6.1)."""
    values = fields.get("from", [])
    is_readable = len(values) == 1 and len(values[0]) <= limits.MAX_FIELD_CHARACTERS
    return _only_mailbox(values[0]) if is_readable else ("", "")


@lru_cache(maxsize=256)  # A player's mails all have the same From.
def _only_mailbox(value: str) -> tuple[str, str]:
    found = addresses(value)
    return found[0] if len(found) == 1 else ("", "")


def _parents(fields: Fields) -> tuple[str, ...]:
    def ids_in(value: str) -> list[str]:
        """Some programs write a long Message-ID, such as one with a reply key, as encoded words."""
        return message_ids(decode_words(value) if "=?" in value else value)

    parents = [parent for value in fields.get("in-reply-to", ()) for parent in ids_in(value)]
    for value in fields.get("references", ()):
        parents += reversed(ids_in(value))
    distinct = tuple(dict.fromkeys(parents))
    if len(distinct) <= limits.MAX_PARENTS:
        return distinct
    return (*distinct[: limits.MAX_PARENTS - 1], distinct[-1])  # The root says which thread this is.
