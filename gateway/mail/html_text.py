"""Lay out an HTML mail as the plain text that its program would have sent, with quotes marked as "> "."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gateway.mail.html_tags import BLOCKS, simplify
from gateway.mail.limits import MAX_QUOTE_DEPTH, MAX_TEXT_LINES
from gateway.mail.reasons import TOO_MANY_LINES, UnreadableError
from rules_engine.patterns import lazy_pattern

_RULE = "_" * 32
_HIDDEN = lazy_pattern(r"display\s?:\s?none", re.IGNORECASE)
_PREFORMATTED = lazy_pattern(r"white-space\s?:\s?pre", re.IGNORECASE)
# What Gmail and Apple Mail write for the "indent" button: the player's own words.
_INDENTED = lazy_pattern(r"border\s?:\s?(?:none|medium|0)\s?(?:;|$)")
_QUOTE_CLASSES = {"yahoo_quoted", "protonmail_quote", "zmail_extra"}
_SIGNATURE_NAMES = {"gmail_signature", "moz-signature", "protonmail_signature_block", "Signature"}
_SPACES = lazy_pattern(r"[ \t\r\n\f]+")


def html_to_text(html: str) -> str:
    """The text that a reader sees, one line per block or break."""
    body = LexborHTMLParser(simplify(html)).body
    page = _Page()
    # An explicit stack, since nesting can be deeper than Python's. Each entry is a node with its quote
    # depth and whether its spaces count, or the end of a block with whether a blank line follows.
    stack: list[tuple[LexborNode | None, int, bool]] = [(body, 0, False)] if body else []
    while stack:
        node, depth, flag = stack.pop()
        if node is None:
            page.end_block(depth, spaced=flag)
        elif node.tag == "-text":
            page.write(node.text_content or "", depth, preformatted=flag)
        else:
            stack += reversed(_open(node, page, depth, flag))
    return page.text()


def _open(
    node: LexborNode, page: "_Page", depth: int, preformatted: bool
) -> list[tuple[LexborNode | None, int, bool]]:
    """Write the start of an element, and return what is left to do for it."""
    tag, attributes = node.tag, node.attributes
    style = attributes.get("style") or ""
    names = {*(attributes.get("class") or "").split(), attributes.get("id") or ""}
    if _HIDDEN.search(style):
        return []
    if tag == "br":
        page.break_line(depth)
    elif tag in BLOCKS:
        page.end_block(depth, spaced=False)
    elif tag in ("td", "th"):
        page.write(" ", depth, preformatted=False)
    if tag == "hr":
        page.write(_RULE, depth, preformatted=False)
    if not depth and not page.has_signature and names & _SIGNATURE_NAMES:
        page.has_signature = True
        page.signature_is_next = bool(node.text().strip())
    cited = attributes.get("type") == "cite" or "gmail_quote" in names or "border-left" in style
    is_quote = (tag == "blockquote" and (cited or not _INDENTED.search(style))) or names & _QUOTE_CLASSES
    inner = min(depth + bool(is_quote), MAX_QUOTE_DEPTH)
    preformatted = preformatted or tag == "pre" or bool(_PREFORMATTED.search(style))
    work: list[tuple[LexborNode | None, int, bool]]
    work = [(child, inner, preformatted) for child in node.iter(include_text=True)]
    if tag in BLOCKS:
        # Outlook makes each line a paragraph without margins.
        spaced = tag == "p" and "margin" not in style and not any("Mso" in name for name in names)
        work.append((None, inner, spaced))
    return work


class _Page:
    """The lines written so far."""

    def __init__(self) -> None:
        self.has_signature = False
        self.signature_is_next = False
        self._lines: list[str] = []
        self._pieces: list[str] = []
        self._depth = 0
        self._has_own_text = False

    def write(self, text: str, depth: int, preformatted: bool) -> None:
        lines = text.split("\n") if preformatted else [_SPACES.sub(" ", text)]
        for rank, line in enumerate(lines):
            if rank:
                self.break_line(depth)
            if not self._pieces or self._pieces[-1].endswith(" "):
                line = line if preformatted else line.lstrip(" ")
            if line:
                self._pieces.append(line)
                self._depth = depth

    def break_line(self, depth: int) -> None:
        if len(self._lines) >= MAX_TEXT_LINES:
            raise UnreadableError(TOO_MANY_LINES, MAX_TEXT_LINES)
        depth = self._depth if self._pieces else depth
        line = "".join(self._pieces)
        line = "-- " if line in ("-- ", "--\xa0") else line.rstrip()
        self._pieces = []
        if line and self.signature_is_next:
            self.signature_is_next = False
            # With nothing above it, the player has probably typed in the signature's box.
            if self._has_own_text and not depth and line != "-- ":
                self._lines.append("-- ")
        self._has_own_text |= bool(line) and not depth
        self._lines.append("> " * depth + line)

    def end_block(self, depth: int, spaced: bool) -> None:
        if self._pieces:
            self.break_line(depth)
            if spaced:
                self.break_line(depth)

    def text(self) -> str:
        self.end_block(0, spaced=False)
        text = "\n".join(self._lines).strip("\n")
        return text and text + "\n"
