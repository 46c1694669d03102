"""Rewrite the tags of a mail so that the HTML parser has no expensive work to do.

The standard algorithm compares each attribute of a tag with all the others, and reopens unclosed
formatting tags in every later block: a small mail could hold it for a minute. Only the tags and the
attributes that shape the text are passed on. Words that are struck out are dropped.
"""

import re

from rules_engine.patterns import lazy_pattern

BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "dd", "div", "dl", "dt", "fieldset"),
    *("figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main"),
    *("nav", "ol", "p", "pre", "section", "table", "tr", "ul"),
}
_KEPT_TAGS = BLOCKS | {"br", "span", "td", "th"}
_LONGEST_ATTRIBUTES = 2_000

_MARKUP = lazy_pattern(
    r"""<(?: !--.*?(?:-->|\Z)
           | [!?][^>]*+>?
           | (?P<unseen>script|style|title|xml|template|strike|del|s)(?=[\s>]).*?(?:</(?P=unseen)\s*+>|\Z)
           | (?P<slash>/?)(?P<name>[a-z][^\s/>]*+)(?P<rest>(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+)>?
         )?""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = lazy_pattern(
    r"""(?<![\w-])(class|id|style|type)\s*+=\s*+("[^"]*+"|'[^']*+'|\S*+)""", re.IGNORECASE
)
_SYNTAX = str.maketrans("", "", "<>\"'")
_STRUCK = lazy_pattern(r"text-decoration[\w-]{0,10}\s?:[^;}]{0,40}line-through", re.IGNORECASE)
_CLASS_RULE = lazy_pattern(r"\.([\w-]{1,60}+)\s*+\{([^{}]{0,500}+)\}")
_INLINE_TAGS = {"a", "b", "big", "code", "em", "font", "i", "mark", "small", "strong", "sub", "sup", "u"}
_HIDDEN = "display:none"


def simplify(html: str) -> str:
    """The same text and layout, in few kinds of tag with few attributes."""
    return _MARKUP.sub(_Rewriter(html).rewrite, html)


class _Rewriter:
    def __init__(self, html: str) -> None:
        self._may_strike = "line-through" in html.lower()
        rules = _CLASS_RULE.findall(html) if self._may_strike else []
        self._struck_classes = {name for name, style in rules if _STRUCK.search(style)}
        self._open: dict[str, list[bool]] = {}  # For each inline tag, whether those still open are struck.

    def rewrite(self, markup: re.Match[str]) -> str:
        if markup[0] == "<":
            return "&lt;"
        name = (markup["name"] or "").lower()
        if name not in _KEPT_TAGS and not (self._may_strike and name in _INLINE_TAGS):
            # "<hugo@example.org>" is text that a program forgot to escape.
            return "&lt;" + markup[0][1:].replace("<", "&lt;") if "@" in name else ""
        found = _ATTRIBUTE.findall(markup["rest"], 0, _LONGEST_ATTRIBUTES)
        attributes = {key.lower(): value.translate(_SYNTAX) for key, value in found}
        if is_struck := self._may_strike and self._is_struck(attributes):
            attributes = {"style": _HIDDEN}
        if name in _INLINE_TAGS:
            return self._inline(name, bool(markup["slash"]), is_struck)
        written = "".join(f' {key}="{value}"' for key, value in attributes.items())
        return f"<{markup['slash']}{name}{written}>"

    def _is_struck(self, attributes: dict[str, str]) -> bool:
        classes = attributes.get("class", "").split()
        return bool(_STRUCK.search(attributes.get("style", "")) or self._struck_classes.intersection(classes))

    def _inline(self, name: str, is_closing: bool, is_struck: bool) -> str:
        """A formatting tag leaves nothing, or a hidden span if it strikes its words out."""
        still_open = self._open.setdefault(name, [])
        if is_closing:
            return "</span>" if still_open and still_open.pop() else ""
        still_open.append(is_struck)
        return f'<span style="{_HIDDEN}">' if is_struck else ""
