"""Gather the text of a tree of parts, and the names of its attachments, within the limits."""

import re
from contextlib import suppress

from gateway.mail import limits, reasons
from gateway.mail.charsets import clean, decode
from gateway.mail.flowed import unfold
from gateway.mail.headers import decode_words, first, parameters
from gateway.mail.lines import goes_on
from gateway.mail.mime import Part
from gateway.mail.reasons import UnreadableError
from gateway.mail.signed import unwrap_pgp
from gateway.mail.vocabulary import SPLIT_TEXT_NAMES, USUAL_SENDER_LABELS
from rules_engine.patterns import lazy_pattern

_SIGNATURE_TYPES = {
    "application/pgp-signature",
    "application/pkcs7-signature",
    "application/x-pkcs7-signature",
}
_TEXT_TYPES = {"text/plain", "text/html", "text/enriched", "text/markdown", "application/pgp"}
_TNEF_TYPES = {"application/ms-tnef", "application/vnd.ms-tnef"}
# Exchange turns the text that follows a picture into a file.
_SPLIT_TEXT = lazy_pattern(rf"{SPLIT_TEXT_NAMES}[ _]?\d{{1,7}}\.(?:txt|html?|c)", re.IGNORECASE)
_STRUCK = lazy_pattern(rb"<(?:s|strike|del)[\s>]|line-through", re.IGNORECASE)
_UNNAMED = "(unnamed)"
# Three bytes of UTF-8 take nine in quoted-printable, plus soft breaks.
_BYTES_PER_CHARACTER = 10
# Plain versions made by deleting the tags: entities are left in, or all line breaks are lost (Samsung Mail).
_GARBLED = lazy_pattern(
    rf"&(?:nbsp|[gl]t|[aeu](?:acute|grave)|#[0-9]{{2,4}});|--------{USUAL_SENDER_LABELS}\s?:"
)
_META_CHARSET = lazy_pattern(rb"""charset\s?=\s?["']?([\w-]{1,40})""", re.IGNORECASE)
_EMBEDDED_IMAGE = lazy_pattern(rb";base64,[A-Za-z0-9+/=\r\n]{100,}")


class TextReader:
    """Reads the text of one tree, counting what it spends."""

    def __init__(self) -> None:
        self.attachments: list[str] = []
        self.has_tnef = False
        self._encoded_bytes = 0
        self._characters = 0
        self._html_characters = 0
        self._html_tags = 0

    def read(self, root: Part) -> str:
        text = self._text(root, is_body=True)
        _check_lines(text)
        return text

    def _text(self, part: Part, is_body: bool) -> str:
        if part.kind == "multipart/encrypted":
            raise UnreadableError(reasons.ENCRYPTED)
        if part.kind == "multipart/alternative":
            return self._alternative(part.children)
        if part.children:
            texts = [self._text(child, is_body and not rank) for rank, child in enumerate(part.children)]
            return _joined([text for text in texts if text.strip()])
        disposition, options = parameters(first(part.fields, "content-disposition"))
        name = decode_words(options.get("filename") or part.options.get("name") or "")
        if disposition == "reaction":  # RFC 9078
            return ""
        # mutt and some phones give the body itself a file name.
        is_inline = disposition != "attachment" and (is_body or not name)
        if part.kind in _TEXT_TYPES and (is_inline or _SPLIT_TEXT.fullmatch(name)):
            return self._decode(part)
        self.has_tnef |= part.kind in _TNEF_TYPES or name.lower() == "winmail.dat"
        if part.kind not in _SIGNATURE_TYPES:
            self.attachments.append(name[: limits.MAX_NAME_CHARACTERS] or _UNNAMED)
        return ""

    def _alternative(self, versions: list[Part]) -> str:
        """The plain version, unless it is empty, garbled or hides that words are struck out.

        The files of every version are listed.
        """
        text = ""
        for version in sorted(versions, key=lambda version: version.kind != "text/plain"):
            pages = [leaf for leaf in version.leaves() if leaf.kind == "text/html"]
            if not text.strip() or any(_STRUCK.search(page.content()) for page in pages):
                text = self._text(version, is_body=True)
                continue
            for leaf in version.leaves():
                if not leaf.kind.startswith("text/"):
                    self._text(leaf, is_body=False)
                elif leaf is version and pages and _GARBLED.search(text):
                    with suppress(UnreadableError):
                        text = self._decode(leaf) or text
        return text

    def _decode(self, part: Part) -> str:
        if part.kind == "text/html":
            text = self._html(part)
        else:
            self._encoded_bytes += len(part.body)
            if self._encoded_bytes > limits.MAX_TEXT_CHARACTERS * _BYTES_PER_CHARACTER:
                raise _text_too_long()
            text = decode(part.content(), part.options.get("charset", "")).replace("\r\n", "\n")
        self._characters += len(text)
        if self._characters > limits.MAX_TEXT_CHARACTERS:
            raise _text_too_long()
        text = clean(text)
        _check_lines(text)
        if part.options.get("format", "").lower() == "flowed":
            # Cleaned again, since a line may have been cut between a letter and its accent.
            text = clean(unfold(text, part.options.get("delsp", "").lower() == "yes"))
        return unwrap_pgp(text)

    def _html(self, part: Part) -> str:
        from gateway.mail.html_text import html_to_text  # selectolax is slow to import.

        data = _EMBEDDED_IMAGE.sub(b"", part.content())
        self._html_characters += len(data)
        self._html_tags += data.count(b"<") - data.count(b"</")
        if self._html_characters > limits.MAX_HTML_CHARACTERS:
            raise UnreadableError(reasons.HTML_TOO_LONG, limits.MAX_HTML_CHARACTERS)
        if self._html_tags > limits.MAX_HTML_TAGS or data.count(b"</") > limits.MAX_HTML_TAGS:
            raise UnreadableError(reasons.TOO_MANY_TAGS, limits.MAX_HTML_TAGS)
        meta = _META_CHARSET.search(data, 0, 2048)
        return html_to_text(decode(data, part.options.get("charset") or (meta[1].decode() if meta else "")))


def _joined(texts: list[str]) -> str:
    """A blank line parts two texts, unless a picture merely cut a sentence."""
    pieces = texts[:1]
    for text in texts[1:]:
        before = pieces.pop()
        if goes_on(before, text):
            pieces += before.rstrip() + "\n", text.lstrip()
        else:
            pieces += before.removesuffix("\n") + "\n\n", text
    return "".join(pieces).removesuffix("\n") + "\n" if pieces else ""


def _text_too_long() -> UnreadableError:
    return UnreadableError(reasons.TEXT_TOO_LONG, limits.MAX_TEXT_CHARACTERS)


def _check_lines(text: str) -> None:
    if text.count("\n") > limits.MAX_TEXT_LINES:
        raise UnreadableError(reasons.TOO_MANY_LINES, limits.MAX_TEXT_LINES)
