"""English, as the engine uses it."""

from collections.abc import Iterable, Iterator, Sequence

from rules_engine.en import numerals, words
from rules_engine.en.lectures.printer import Printer
from rules_engine.en.lectures.tokens import GRAMMAR
from rules_engine.en.lectures.vocabulary import KINDS
from rules_engine.en.terms import PlainTerms, in_plain_terms
from rules_engine.language import Catalogue, Language
from rules_engine.lectures.grammar import Grammar
from rules_engine.lectures.tree import Clause
from rules_engine.text import spelling


class English(Language):
    code = "en"

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(PlainTerms(catalogue))

    def terms(self, text: str) -> str:
        return KINDS.get(text) or in_plain_terms(text)

    def number_in_label(self, label: str) -> int | None:
        last = label.rpartition(" ")[2]
        return int(last) if last.isdecimal() and len(last) < 10 else None

    def words(self, text: str) -> list[str]:
        return words.words(text)

    def numbers_at(self, tokens: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
        return numerals.numbers_at(tokens, start)

    def enumeration(self, items: Iterable[object]) -> str:
        return words.enumeration(items)

    def singular(self, word: str) -> str:
        return words.singular(word)

    def before_a_figure(self, word: str) -> str:
        return "a" if word == "an" else word

    def numbers_in(self, text: str) -> list[int]:
        tokens, found, at = spelling(text), [], 0
        while at < len(tokens):
            value, at = next(numerals.numbers_at(tokens, at), (None, at + 1))
            found += [] if value is None else [value]
        return found

    def labels_in(self, text: str) -> list[int]:
        return numerals.labels_in(text)

    @property
    def grammar(self) -> Grammar:
        return GRAMMAR

    def spell(self, clause: Clause, currency: str) -> str:
        return Printer(currency).sentence(clause)
