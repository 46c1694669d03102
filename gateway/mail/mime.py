"""Split a mail into its tree of MIME parts, within the limits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gateway.mail import limits, reasons
from gateway.mail.headers import Fields, by_name, find_head, first, parameters, parse_head
from gateway.mail.reasons import UnreadableError
from gateway.mail.signed import unwrap_smime
from gateway.mail.transfer import decode_base64, decode_transfer
from rules_engine.patterns import lazy_pattern

_SMIME_TYPES = {"application/pkcs7-mime", "application/x-pkcs7-mime"}
_FIRST_DELIMITER = lazy_pattern(rb"^--(\S{1,200})[ \t\r]*\ncontent-", re.MULTILINE | re.IGNORECASE)
_DELIMITER_END = lazy_pattern(rb"(--)?[ \t\r]{0,998}+(?:\n|\Z)")


@dataclass(slots=True)
class Part:
    """A leaf of the MIME tree, still encoded, or a multipart with its children."""

    kind: str
    options: dict[str, str]
    fields: Fields
    body: bytes
    children: list["Part"]

    def leaves(self) -> Iterator["Part"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()

    def content(self) -> bytes:
        return decode_transfer(self.body, first(self.fields, "content-transfer-encoding"))


class PartReader:
    """Builds the tree of one mail, counting what it spends."""

    def __init__(self) -> None:
        self._parts = 0
        self._candidates = 0
        self._header_bytes = 0

    def read(self, fields: Fields, body: bytes, depth: int = 0, default: str = "text/plain") -> Part:
        if depth > limits.MAX_MIME_DEPTH:
            raise UnreadableError(reasons.TOO_DEEP, limits.MAX_MIME_DEPTH)
        kind, options = parameters(first(fields, "content-type"))
        if "/" not in kind:
            kind = default  # RFC 2045 §5.2
        children = []
        if kind.startswith("multipart/"):
            inner = "message/rfc822" if kind == "multipart/digest" else "text/plain"  # RFC 2046 §5.1.5
            boundary = _boundary(options, body)
            children = [self._child(raw, depth, inner) for raw in self._split(body, boundary)]
            kind = kind if children else "text/plain"
        elif kind in _SMIME_TYPES and depth == 0:
            encoded = "base64" in first(fields, "content-transfer-encoding").lower()
            entity = unwrap_smime(decode_base64(body) if encoded else body)
            children = [self._child(entity, depth, "text/plain")]
        return Part(kind, options, fields, b"" if children else body, children)

    def _child(self, raw: bytes, depth: int, default: str) -> Part:
        head, body_start = find_head(raw)
        self._header_bytes += len(head)
        if self._header_bytes > limits.MAX_HEADER_BYTES:
            raise UnreadableError(reasons.HEADER_TOO_LARGE, limits.MAX_HEADER_BYTES)
        return self.read(by_name(parse_head(head)), raw[body_start:], depth + 1, default)

    def _split(self, body: bytes, boundary: bytes) -> Iterator[bytes]:
        """The parts between delimiter lines (RFC 2046 §5.1.1). The closing one may be missing."""
        if not boundary:
            return
        start = None
        for line_start, line_end, closing in self._delimiters(body, b"--" + boundary):
            if start is not None:
                yield body[start:line_start].removesuffix(b"\n").removesuffix(b"\r")
            if closing:
                return
            self._parts += 1
            if self._parts > limits.MAX_MIME_PARTS:
                raise _too_many_parts()
            start = line_end
        if start is not None:
            yield body[start:]

    def _delimiters(self, body: bytes, delimiter: bytes) -> Iterator[tuple[int, int, bool]]:
        position = body.find(delimiter)
        while position >= 0:
            # One boundary may start like another, but not in more lines than there can be parts.
            self._candidates += 1
            if self._candidates > limits.MAX_MIME_PARTS * limits.MAX_MIME_DEPTH:
                raise _too_many_parts()
            end = position + len(delimiter)
            if (not position or body[position - 1] in b"\r\n") and (rest := _DELIMITER_END.match(body, end)):
                yield position, rest.end(), bool(rest[1])
            position = body.find(delimiter, end)


def _too_many_parts() -> UnreadableError:
    return UnreadableError(reasons.TOO_MANY_PARTS, limits.MAX_MIME_PARTS)


def _boundary(options: dict[str, str], body: bytes) -> bytes:
    declared = options.get("boundary", "").strip()[:200].encode("utf-8", "replace")
    if declared and b"--" + declared in body:
        return declared
    guessed = _FIRST_DELIMITER.search(body[: limits.MAX_FIELD_CHARACTERS])
    return guessed[1] if guessed else b""
