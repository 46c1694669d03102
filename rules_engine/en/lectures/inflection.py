"""The English of the printer that depends on no Lecture: verbs, counted nouns and quotation."""

import re
from typing import Literal, NamedTuple

from rules_engine.patterns import lazy_pattern

Form = Literal["base", "singular", "plural", "past", "participle"]

_IRREGULAR: dict[Form, dict[str, str]] = {
    "singular": {"be": "is", "have": "has"},
    "plural": {"be": "are"},
    "past": {"make": "made", "write": "wrote", "send": "sent", "cast": "cast"},
    "participle": {"make": "made", "write": "written", "send": "sent", "cast": "cast"},
}
_VERBATIM = lazy_pattern(r"(“[^”]*”|«[^»]*»|\[[^\]]*\])")


class Noun(NamedTuple):
    singular: str
    plural: str

    def after(self, count: int) -> str:
        return self.singular if abs(count) == 1 else self.plural

    def counted(self, count: int) -> str:
        return f"{count} {self.after(count)}"


def regular(word: str, rest: str = "") -> Noun:
    return Noun(word + rest, f"{word}s{rest}")


def conjugated(phrase: str, form: Form) -> str:
    """`phrase` starts with a verb in its base form."""
    verb, space, rest = phrase.partition(" ")
    if verb in _IRREGULAR.get(form, {}):
        verb = _IRREGULAR[form][verb]
    elif form == "singular":
        verb += "es" if verb.endswith(("o", "ch", "sh", "s")) else "s"
    elif form in ("past", "participle"):
        verb = f"{verb.removesuffix('e')}ed"
    return verb + space + rest


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def quoted(text: str) -> str:
    return f"«{text}»" if "“" in text or "”" in text else f"“{text}”"


def finished(text: str) -> str:
    """With its capital and its full stop, and no comma before another mark."""
    parts = _VERBATIM.split(f"{text}.")
    parts[::2] = [re.sub(r",+(?=[,.)])", "", part) for part in parts[::2]]
    text = "".join(parts)
    return text[0].upper() + text[1:]
