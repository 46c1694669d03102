"""A sentence with slots for figures, and whether a rule's text is that sentence."""

from dataclasses import dataclass

from rules_engine.language import Language
from rules_engine.patterns import lazy_pattern
from rules_engine.text import spelling

_SLOT = lazy_pattern(r"\{([A-Za-z_]\w*)\}")
_WORDS_THAT_AGREE = 2  # with a figure that stands before them


@dataclass(frozen=True, slots=True)
class Slot:
    name: str


@dataclass(frozen=True, slots=True)
class Figure:
    """A number of the sentence that is no slot: it may be spelt either way, but not changed."""

    value: int


Part = str | Slot | Figure


class Wording:
    def __init__(self, text: str, language: Language) -> None:
        self._language = language
        self.text = " ".join(text.split())
        pieces = _SLOT.split(self.text)
        if any(brace in piece for piece in pieces[::2] for brace in "{}"):
            raise ValueError("a slot is a name between braces, like {hours}")
        self.slots = frozenset(pieces[1::2])
        self._parts: list[Part] = []
        for index, piece in enumerate(pieces):
            self._parts += [Slot(piece)] if index % 2 else _fixed_parts(piece, language)
        if not any(isinstance(part, str) for part in self._parts):
            raise ValueError("it has no word")

    def figures_in(self, tokens: tuple[str, ...]) -> dict[str, int] | None:
        """The figure of each slot if `tokens`, a text's `spelling`, are this sentence."""
        return self._match(tokens, 0, 0, {})

    def overlaps(self, other: "Wording") -> bool:
        """Whether one rule could have both wordings."""
        return len(self._parts) == len(other._parts) and all(
            mine == theirs or (Slot in (kinds := {type(mine), type(theirs)}) and str not in kinds)
            for mine, theirs in zip(self._parts, other._parts, strict=True)
        )

    def _match(
        self, tokens: tuple[str, ...], index: int, at: int, figures: dict[str, int]
    ) -> dict[str, int] | None:
        while index < len(self._parts) and isinstance(word := self._parts[index], str):
            if at == len(tokens) or not (word == tokens[at] or self._agrees(index, word, tokens[at])):
                return None
            index, at = index + 1, at + 1
        if index == len(self._parts):
            return figures if at == len(tokens) else None
        part = self._parts[index]
        for value, end in self._language.numbers_at(tokens, at):
            if isinstance(part, Slot) and figures.get(part.name, value) == value:
                found = self._match(tokens, index + 1, end, {**figures, part.name: value})
            else:
                found = self._match(tokens, index + 1, end, figures) if part == Figure(value) else None
            if found is not None:
                return found
        return None

    def _agrees(self, index: int, word: str, token: str) -> bool:
        before = self._parts[max(index - _WORDS_THAT_AGREE, 0) : index]
        is_plural = len(word) > 2 and self._language.singular(word) == self._language.singular(token)
        if is_plural and any(isinstance(part, Slot) for part in before):
            return True
        return any(isinstance(part, Slot) for part in self._parts[index + 1 : index + 2]) and (
            self._language.before_a_figure(word) == self._language.before_a_figure(token)
        )


def _fixed_parts(text: str, language: Language) -> list[Part]:
    tokens, at = spelling(text), 0
    parts: list[Part] = []
    while at < len(tokens):
        value, end = next(language.numbers_at(tokens, at), (None, at + 1))
        parts.append(tokens[at] if value is None else Figure(value))
        at = end
    return parts
