"""Indexes of a round's Propositions, so that a mail need not be held against each of them."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from rules_engine.events import Proposition
from rules_engine.model import Round

_MOST_ROUNDS = 32


class PropositionIndex(ABC):
    """It is a cache: it grows with its round, and starts again if an earlier Proposition has changed."""

    _by_round: ClassVar[dict[int, Self]]
    _added: tuple[Proposition, ...] = ()

    def __init_subclass__(cls) -> None:
        cls._by_round = {}

    @abstractmethod
    def add(self, proposition: Proposition) -> None: ...

    @classmethod
    def of(cls, held: Round) -> Self:
        index = cls._by_round.pop(held.number, None)  # so that none is kept half built
        if index is None or held.propositions[: len(index._added)] != index._added:
            index = cls()
        for proposition in held.propositions[len(index._added) :]:
            index.add(proposition)
        index._added = held.propositions
        cls._by_round[held.number] = index
        if len(cls._by_round) > _MOST_ROUNDS:
            del cls._by_round[next(iter(cls._by_round))]
        return index
