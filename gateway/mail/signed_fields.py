"""Whether a DKIM signature covers every header field that decides how a mail is read."""

import re
from typing import NamedTuple

from gateway.mail.headers import Fields, parameters
from rules_engine.patterns import lazy_pattern

_ALWAYS_SIGNED = ("from", "subject", "message-id")  # the last tells a mail from its replay
_THREAD_FIELDS = ("in-reply-to", "references")
_MIME_FIELDS = ("content-type", "content-transfer-encoding", "content-disposition")
DECISIVE_FIELDS = (*_ALWAYS_SIGNED, *_THREAD_FIELDS, *_MIME_FIELDS, "to", "cc")

_ORDINARY_CHARSET = lazy_pattern(r"us-ascii|utf-8|iso-8859-15?|windows-1252", re.IGNORECASE)
_BASE64_BODY = lazy_pattern(rb"(?:(?:[A-Za-z0-9+/=]{4})*+\r?\n)++")


class Coverage(NamedTuple):
    """What a signature must cover, besides the sender, the subject and the body."""

    thread: bool  # needless if those fix the move and its Invitation
    recipients: bool  # needless if those name the game


WHOLE = Coverage(thread=True, recipients=True)


def covers_what_is_read(signed: set[str], fields: Fields, body: bytes, needed: Coverage = WHOLE) -> bool:
    """`signed` holds the lower-cased names in the signature's h= tag."""
    wanted = (*_ALWAYS_SIGNED, *(_THREAD_FIELDS if needed.thread else ()))
    if "message-id" not in fields or any(name in fields and name not in signed for name in wanted):
        return False
    # Many signers leave the MIME fields out. Those may then say only what the signed body shows anyway.
    content_type, encoding, disposition = (fields.get(name, [""])[0] for name in _MIME_FIELDS)
    return (
        ("content-type" in signed or _is_evident_type(content_type, body))
        and ("content-transfer-encoding" in signed or _is_evident_encoding(encoding.lower(), body))
        and ("content-disposition" in signed or disposition.lower() in ("", "inline"))
    )


def _is_evident_type(content_type: str, body: bytes) -> bool:
    kind, options = parameters(content_type)
    # The line that mail programs put before the first part.
    start = re.sub(rb"\AThis is a multi-?part message[ \w]*\.\s*", b"", body[:1000].lstrip())
    if kind in ("multipart/alternative", "multipart/mixed", "multipart/related"):
        delimiter = b"--" + options.get("boundary", "").encode()
        is_outermost = start.splitlines()[:1] == [delimiter] and body.rstrip().endswith(delimiter + b"--")
        return is_outermost and options.keys() <= {"boundary", "type"}
    return (
        kind in ("", "text/plain")
        and options.keys() <= {"charset", "format", "delsp"}
        and bool(_ORDINARY_CHARSET.fullmatch(options.get("charset", "utf-8")))
        and not re.match(rb"<|--\S", start)  # HTML or MIME parts, passed off as text
    )


def _is_evident_encoding(encoding: str, body: bytes) -> bool:
    if encoding == "base64":
        return bool(_BASE64_BODY.fullmatch(body))
    return encoding in ("", "7bit", "8bit", "quoted-printable")
