"""What the engine needs from a game's language. `fr/` implements it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from rules_engine.lectures.grammar import Grammar
from rules_engine.lectures.tree import Clause


class Catalogue(Protocol):
    """Translations, as the standard `gettext` gives them."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class Language(ABC):
    code: str

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def say(self, message: str, /, **values: object) -> str:
        """Translates an English message, then fills in its {fields}."""
        return self._catalogue.gettext(message).format(**values)

    def say_n(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        """The same, for a message that agrees with {count}."""
        return self._catalogue.ngettext(singular, plural, abs(count)).format(count=count, **values)

    def terms(self, text: str) -> str:
        """An English text for the host, with the engine's terms as this language's players know them."""
        return text

    def number_in_label(self, label: str) -> int | None:
        """What "#" stands for in a round with that label, if this language's readers can follow."""
        return None

    @abstractmethod
    def words(self, text: str) -> list[str]:
        """The words of a text, as a rule on length counts them."""

    @abstractmethod
    def numbers_at(self, tokens: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
        """Each way to read a number from `tokens[start]` on, as (value, end), the longest first."""

    @abstractmethod
    def enumeration(self, items: Iterable[object]) -> str:
        """The items as a sentence lists them."""

    @abstractmethod
    def singular(self, word: str) -> str:
        """Equal for the forms that a noun or an adjective takes after different figures."""

    @abstractmethod
    def before_a_figure(self, word: str) -> str:
        """Equal for the forms that a word takes in front of different figures."""

    @abstractmethod
    def numbers_in(self, text: str) -> list[int]:
        """A text's whole numbers, without an article that could be taken for one."""

    @abstractmethod
    def labels_in(self, text: str) -> list[int]:
        """The numbers of the Propositions that a text names."""

    @property
    @abstractmethod
    def grammar(self) -> Grammar:
        """Of Lectures."""

    @abstractmethod
    def spell(self, clause: Clause, currency: str) -> str:
        """A Lecture's sentence, with what its writer may have left unsaid. It parses to the same clause."""
