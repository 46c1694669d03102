"""Indexes of Propositions and of players, so that a mail need not be held against each of them."""

from abc import ABC, abstractmethod
from bisect import insort
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from rules_engine.events import Proposition
from rules_engine.model import Round
from rules_engine.text import key

Item = TypeVar("Item")

_MOST_KEPT = 32  # of each kind


class _Index(ABC, Generic[Item]):
    """A cache: it grows with its items, and starts again if an earlier one has changed."""

    _kept: ClassVar[dict[int, Any]]
    _added: tuple[Item, ...] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._kept = {}

    @abstractmethod
    def add(self, item: Item, /) -> None: ...

    @classmethod
    def _of(cls, items: tuple[Item, ...], place: int = 0) -> Self:
        index: Self | None = cls._kept.pop(place, None)  # so that none is kept half built
        if index is None or items[: len(index._added)] != index._added:
            index = cls()
        for item in items[len(index._added) :]:
            index.add(item)
        index._added, cls._kept[place] = items, index
        if len(cls._kept) > _MOST_KEPT:
            del cls._kept[next(iter(cls._kept))]
        return index


class PropositionIndex(_Index[Proposition]):
    @classmethod
    def of(cls, held: Round) -> Self:
        return cls._of(held.propositions, held.number)


class Names(_Index[str]):
    """Players' names, in order and by their `key`."""

    def __init__(self) -> None:
        self.by_key: dict[tuple[str, ...], str] = {}
        self.in_order: list[str] = []
        self.words: set[str] = set()
        self._by_first_word: dict[tuple[str, ...], list[str]] = {}

    def add(self, name: str) -> None:
        words = key(name)
        self.by_key[words] = name
        insort(self.in_order, name)
        self.words.update(words)
        self._by_first_word.setdefault(words[:1], []).append(name)

    def starting_with(self, words: Iterable[str]) -> list[str]:
        """Those whose first word is one of these."""
        return [name for word in set(words) for name in self._by_first_word.get((word,), ())]

    @classmethod
    def of(cls, names: Iterable[str]) -> Self:
        return cls._of(listed) if (listed := tuple(names)) else cls()

    @classmethod
    def of_present(cls, names: Iterable[str]) -> Self:
        """Kept apart, since they differ from all the names once a player has left."""
        return cls._of(tuple(names), place=1)
