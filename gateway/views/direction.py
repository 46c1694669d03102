"""Keeps a name that is written from right to left from reordering the line around it."""

import re
from collections.abc import Iterable

from markupsafe import escape

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_ANY_LETTER = re.compile(_LETTER)
# Unlike <bdi> and the isolates, it works in every mail program, and in a title or an attribute.
_LEFT_TO_RIGHT_MARK = "\u200e"


def right_to_left(names: Iterable[str]) -> list[str]:
    return [name for name in names if _ANY_LETTER.search(name)]


def with_names_in_place(html: str, names: Iterable[str]) -> str:
    """A name inside a sentence of its own direction is left alone."""
    if not (found := right_to_left(names)):
        return html
    either = "|".join(re.escape(escape(name)) for name in sorted(found, key=len, reverse=True))
    alone = rf"(?<!{_LETTER})(?<!{_LETTER} )(?:{either})(?! ?{_LETTER})"
    return re.sub(alone, lambda name: name[0] + _LEFT_TO_RIGHT_MARK, html)
