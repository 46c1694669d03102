"""A Draft as the bytes of a mail.

Written directly, since the standard `email` encodes long References, which breaks threads, and decodes
encoded words that a player typed in a subject.
"""

import base64
import binascii
import re
import zlib
from collections.abc import Iterable
from email.header import Header
from functools import lru_cache
from urllib.parse import quote

from gateway.mail.draft import Attachment, Draft
from rules_engine.patterns import lazy_pattern

Headers = Iterable[tuple[str, str]]

_PLAIN = lazy_pattern(r"(?!.*=\?)[ -~]{0,200}")
_MEDIA_TYPE = lazy_pattern(r"[a-z0-9.+-]{1,60}/[a-z0-9.+-]{1,100}")


def compose(headers: Headers, draft: Draft) -> bytes:
    """`headers` are ready to send: any text of a player's in them went through `encoded` or `mailbox`."""
    entity = _text("plain", draft.text)
    if draft.html is not None:
        html = _text("html", draft.html)
        if draft.images:
            images = [_file(image, inline=True) for image in draft.images]
            html = _multipart('related; type="text/html"', [html, *images])  # RFC 2387 §3.1
        entity = _multipart("alternative", [entity, html])
    if draft.attachments:
        entity = _multipart("mixed", [entity, *map(_file, draft.attachments)])
    head = "".join(f"{name}: {value}\n" for name, value in [*headers, ("Subject", encoded(draft.subject))])
    return f"{head}MIME-Version: 1.0\n".encode() + entity


@lru_cache(maxsize=256)
def encoded(text: str) -> str:
    """Any text as one header value (RFC 2047). What looks like an encoded word is encoded in its turn."""
    text = " ".join(text.split())
    return text if _PLAIN.fullmatch(text) else Header(text, "utf-8", header_name="Subject").encode()


def mailbox(name: str, address: str) -> str:
    name = " ".join(name.split())
    if _PLAIN.fullmatch(name):
        return '"{}" <{}>'.format(re.sub(r'(["\\])', r"\\\1", name), address)
    return f"{encoded(name)} <{address}>"


def _text(subtype: str, text: str) -> bytes:
    body = binascii.b2a_qp(text.replace("\r", "").encode("utf-8", "replace"))
    # So that no line can pass for the start of another mail in an mbox (RFC 2049 §3.8).
    body = (b"\n" + body).replace(b"\nFrom ", b"\n=46=\nrom ")
    head = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n"
    return head.encode() + body


def _file(file: Attachment, *, inline: bool = False) -> bytes:
    kind = file.kind if _MEDIA_TYPE.fullmatch(file.kind) else "application/octet-stream"
    name = quote(file.name[-80:], safe="")
    head = f"Content-Type: {kind}\nContent-Transfer-Encoding: base64\n"
    head += f"Content-Disposition: {'inline' if inline else 'attachment'};\n filename*=utf-8''{name}\n"
    head += f"Content-ID: <{file.name}>\n" if inline else ""
    return f"{head}\n".encode() + base64.encodebytes(file.content)


def _multipart(subtype: str, parts: list[bytes]) -> bytes:
    # "=_" occurs in neither quoted-printable nor base64 (RFC 2045 §6.7).
    # It follows from the parts, so that the archive has the same bytes each time that it is written.
    boundary = b"=_%08x%x" % (zlib.crc32(b"".join(parts)), sum(map(len, parts)))
    head = b'Content-Type: multipart/%s;\n boundary="%s"\n' % (subtype.encode(), boundary)
    return head + b"".join(b"\n--%s\n%s" % (boundary, part) for part in parts) + b"\n--%s--\n" % boundary
