"""Undo a Content-Transfer-Encoding, keeping all that can be read of a damaged one."""

import binascii
import string

from rules_engine.patterns import lazy_pattern

_MOST_REPAIRS = 1_000  # Of one part: each costs far more than a plain byte.
_NOT_BASE64 = bytes(set(range(256)) - set((string.ascii_letters + string.digits + "+/=").encode()))
_BASE64_LINES = lazy_pattern(rb"(?:[ \t\r\n]*+[A-Za-z0-9+/=]++[ \t\r]*+(?:\n|\Z))*+")
_PADDED_SOFT_BREAK = lazy_pattern(rb"=[ \t]++(?=\r?\n)")


def decode_transfer(body: bytes, encoding: str) -> bytes:
    """The bytes of a text part (RFC 2045 §6)."""
    encoding = encoding.lower()
    if "quoted" in encoding:
        return binascii.a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", body, _MOST_REPAIRS))  # §6.7, rule 3
    if "base64" in encoding:
        # A list server may append its footer in clear, or the label may be false.
        encoded = _BASE64_LINES.match(body)
        end = encoded.end() if encoded else 0
        return decode_base64(body[:end]) + body[end:]
    return body


def decode_base64(data: bytes) -> bytes:
    """Decode in spite of stray characters, and of padding that is missing or in the middle (§6.8)."""
    runs = data.translate(None, _NOT_BASE64).split(b"=", _MOST_REPAIRS)
    runs[-1] = runs[-1].replace(b"=", b"")
    return b"".join(
        binascii.a2b_base64((run[:-1] if len(run) % 4 == 1 else run) + b"==") for run in runs if run
    )
