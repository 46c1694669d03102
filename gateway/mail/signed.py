"""Take the text out of mail that is signed in place. Signatures are not checked."""

import re

from gateway.mail.limits import MAX_MIME_DEPTH, MAX_TEXT_LINES
from gateway.mail.reasons import BAD_SMIME, ENCRYPTED, UnreadableError
from rules_engine.patterns import lazy_pattern

_PGP_START = lazy_pattern(
    r"^-----BEGIN PGP SIGNED MESSAGE-----[ \t]*\n(?:\w+: .*\n)*+[ \t]*\n?", re.MULTILINE
)
_PGP_SIGNATURE = "\n-----BEGIN PGP SIGNATURE-----"
_PGP_END = "\n-----END PGP SIGNATURE-----"
_DASH_ESCAPE = lazy_pattern(r"^- ", re.MULTILINE)

_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")  # RFC 5652 §5.1
_DATA = bytes.fromhex("06092a864886f70d010701")  # RFC 5652 §4
_OCTETS, _OCTETS_IN_PIECES, _CONTENT = 0x04, 0x24, 0xA0


def unwrap_pgp(text: str) -> str:
    """The text without the armour of a cleartext signature (RFC 4880 §7)."""
    if "-----BEGIN PGP " not in text:
        return text
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        raise UnreadableError(ENCRYPTED)
    start = _PGP_START.search(text)
    # Lower down, the armour belongs to a quoted mail.
    if not start or text[: start.start()].strip():
        return text
    signed, _, signature = text[start.end() :].partition(_PGP_SIGNATURE)
    return _DASH_ESCAPE.sub("", signed) + signature.partition(_PGP_END)[2]  # §7.1


def unwrap_smime(data: bytes) -> bytes:
    """The MIME entity inside an opaque S/MIME signature (RFC 8551 §3.5.2), read as BER."""
    if _SIGNED_DATA not in data[:32]:
        raise UnreadableError(ENCRYPTED)
    position = data.find(_DATA) + len(_DATA)
    if _DATA not in data or data[position : position + 1] != bytes([_CONTENT]):
        raise UnreadableError(BAD_SMIME)
    pieces: list[bytes] = []
    for _ in range(MAX_MIME_DEPTH + MAX_TEXT_LINES * 2):
        if position + 2 > len(data) or data[position] not in (_OCTETS, _OCTETS_IN_PIECES, _CONTENT):
            return b"".join(pieces)
        tag, length = data[position : position + 2]
        position += 2
        if length & 0x80:  # The length is in the next bytes, or left open (X.690 §8.1.3).
            size = length & 0x7F
            length = int.from_bytes(data[position : position + size])
            position += size
        if tag == _OCTETS:
            pieces.append(data[position : position + length])
            position += length
        elif pieces:  # The certificates follow, under the same tag as the content.
            return b"".join(pieces)
    raise UnreadableError(BAD_SMIME)
