"""Reduces a rule's sentence to the notions that its words stand for, and finds cues among them.

A language's cues.toml lists the notions; its models.toml says how a cue is written.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from rules_engine.language import Language
from rules_engine.patterns import lazy_pattern
from rules_engine.text import fold

MOST_WORDS = 60
_PIECE = lazy_pattern(r'«[^«»]+»|["“][^"“”]+["”]|\[[^\[\]]+\]|[0-9]+(?:[.,][0-9]+)?|[^\W\d_]+|[,;:.!%]')
_DOUBLED = lazy_pattern(r"([b-df-hj-np-tv-z])\1")  # a consonant, which players often misspell
_GAPS = {"~": ".{0,3}?", "..": ".*?", "^": "^"}
_LIGHT, _COMMON, _PLAIN, _VALUE = 0.1, 0.5, 1.0, 1.3  # what it is worth to account for a word
_IN_AN_ASIDE = 0.3


class Word(NamedTuple):
    notion: str
    forms: tuple[str, ...]  # what a model may copy from it
    weight: float
    is_shared: bool  # by several fragments of one suggestion


class Lexicon:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self._entries: list[tuple[str, tuple[str, ...], re.Pattern[str]]] = []
        self._weights = {"name": _VALUE, "money": _COMMON, "proper": _LIGHT}
        for notion, values in data["values"].items():
            self._weights[notion] = _VALUE
            self._entries += [
                (notion, tuple(filter(None, forms.split("/"))), _phrases(phrases))
                for forms, phrases in values.items()
            ]
        for table, weight in (("plain", _PLAIN), ("common", _COMMON), ("light", _LIGHT)):
            self._weights |= dict.fromkeys(data[table], weight)
            self._entries += [(notion, (), _phrases(phrases)) for notion, phrases in data[table].items()]
        self._articles = data["articles"].split()
        # One character for each notion, so that a cue is a regular expression and an index is a word.
        self._letters = {notion: chr(0x100 + index) for index, notion in enumerate(self._weights)}
        self._light = "".join(self._letters[n] for n, weight in self._weights.items() if weight == _LIGHT)
        self.pattern = cache(self._pattern)

    def words(self, text: str, language: Language, currency: str, players: Collection[str]) -> list[Word]:
        """Those that stand for a notion. The longest phrase wins, then the first listed."""
        pieces = list(self._pieces(text, language, currency))[:MOST_WORDS]
        line = "".join(f"{plain} " for plain, _ in pieces)
        starts = list(accumulate((len(plain) + 1 for plain, _ in pieces), initial=0))
        spellings = {name: " ".join(p for p, _ in self._pieces(name, language, currency)) for name in players}
        names = [
            ("name", (name,), re.compile(re.escape(f"{plain} ")))
            for name, plain in spellings.items()
            if plain and f"{plain} " in line
        ]
        words: list[Word] = []
        at, share, proper_end = 0, 1.0, -1
        while at < len(pieces):
            notion, forms, length = "", tuple[str, ...](), 0
            for entry in (*names, *self._entries):
                if (found := entry[2].match(line, starts[at])) and found[0].count(" ") > length:
                    notion, forms, length = entry[0], entry[1], found[0].count(" ")
            written = pieces[at][1]
            if written.istitle() and (proper_end == at or (at and not notion)):
                written = f"{words.pop().forms[0]} {written}" if proper_end == at else written
                notion, forms, length, proper_end = "proper", (), 1, at + 1
            share = _IN_AN_ASIDE if notion == "aside" and words else share
            if notion:
                weight = self._weights[notion]
                words.append(Word(notion, forms or (written,), weight * share, weight < _PLAIN))
            at += length or 1
        return words

    def line(self, words: list[Word]) -> str:
        """What a cue's pattern is matched against."""
        return "".join(self._letters[word.notion] for word in words)

    def _pieces(self, text: str, language: Language, currency: str) -> Iterator[tuple[str, str]]:
        """Each as the lexicon spells it, and as a Lecture would."""
        pieces = _PIECE.findall(text)
        lowered, money = [piece.casefold() for piece in pieces], language.singular(fold(currency))
        at = 0
        while at < len(pieces):
            piece = pieces[at]
            figure, end = next(language.numbers_at(lowered, at), (None, at + 1))
            if piece[0] in '«"“[':
                yield "@" if piece[0] == "[" else '"', piece[1:-1].strip()
            elif figure is not None and not (end == at + 1 and lowered[at] in self._articles):
                yield str(figure), str(figure)
            elif language.singular(fold(piece)) == money:
                yield "¤", piece
            else:
                yield _DOUBLED.sub(r"\1", fold(piece)), piece
            at = end

    def _pattern(self, cue: str) -> re.Pattern[str]:
        """It has a group for each word that the cue accounts for."""
        parts: list[str] = []
        skip = ""
        for element in cue.split():
            if element in _GAPS:
                parts.append(_GAPS[element])
                continue
            letters = "".join(self._letters[notion] for notion in element.strip("!?()").split("|"))
            if element[0] == "!":
                parts.append(f"(?![{self._light}]*[{letters}])" if skip else f"(?<![{letters}])")
                continue
            word = f"[{letters}]" if element[0] == "(" else f"([{letters}])"
            parts.append(f"(?:{skip}{word})" + "?" * element.endswith("?"))
            skip = f"[{self._light}]*?"
        return re.compile(f"(?={''.join(parts)})")


def _phrases(phrases: str) -> re.Pattern[str]:
    listed = sorted(re.split(r",\s+", phrases.strip()), key=lambda phrase: -phrase.count(" "))
    source = _DOUBLED.sub(r"\1", "|".join(listed)).replace("*", "[a-z]*")
    return re.compile(f"(?:{source}) ")
