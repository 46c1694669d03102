"""A small notation for phrase grammars, compiled to regular expressions over words.

A rule is `Name = a | b c | [optional] (x | y) Other`, and goes on over indented lines. `modif*` takes any
ending, `*ant` any beginning, and `_` is any word. `^` and `$` are the two ends, and `!word` forbids the next
word. `@`, `%` and `&` stand for the marks of `names.py`. Case, accents and apostrophes do not matter.
"""

import re

from gateway.prose.text import plain
from rules_engine.patterns import lazy_pattern

CHOICE, NUMERAL, PERSON = "[\U000f0000-\U000f3fff]", "[\U000f4000-\U000f7fff]", "[\U000f8000-\U000fbfff]"
MARK = "[\U000f0000-\U000fbfff]"

_SIGNS = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "^": "^", "$": "$", "_": r"\S+ "}
_SIGNS |= {"@": f"{CHOICE} ", "%": f"{NUMERAL} ", "&": f"{PERSON} "}
_WORD = lazy_pattern(rf"[^\W_]+|{MARK}")


def spaced(text: str) -> str:
    """The words of a `plain` text as a grammar reads them: each is followed by one space."""
    return "".join(f"{word} " for word in _WORD.findall(text.replace("œ", "oe")))


class Grammar(dict[str, re.Pattern[str]]):
    """Gives each rule's pattern by its name. It is compiled at first use, since start-up must be quick."""

    def __init__(self, source: str) -> None:
        source = re.sub("#.*", "", source)
        self._rules = dict(re.findall(r"^(\w+) =(.*(?:\n +.*)*)", source, re.MULTILINE))

    def __missing__(self, rule: str) -> re.Pattern[str]:
        self[rule] = re.compile(r"(?<!\S)" + self._expand(rule))
        return self[rule]

    def _expand(self, rule: str) -> str:
        symbols = re.findall(r"!?[\w*&@%]+|[^\s'-]", self._rules[rule])
        return f"(?:{''.join(map(self._symbol, symbols))})"

    def _symbol(self, symbol: str) -> str:
        if symbol.startswith("!"):
            return f"(?!{self._symbol(symbol[1:])})"
        if symbol[0].isupper():
            return self._expand(symbol)
        return _SIGNS.get(symbol) or plain(symbol).replace("*", "[a-z]{0,12}") + " "
