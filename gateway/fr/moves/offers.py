"""The Propositions of a round, by all that a vote may call them: words, author, or rule to delete."""

from collections.abc import Sequence
from itertools import pairwise

from gateway.prose.text import words_of
from rules_engine import Proposition
from rules_engine.indexes import PropositionIndex

_NO_NAMES = ("le", "la", "de", "du", "blanc")


class Offers(PropositionIndex):
    """Each table gives the numbers of Propositions. Words and names are in `plain` form."""

    def __init__(self) -> None:
        self.texts: dict[int, str] = {}  # with a space on each side of each word
        self.by_player: dict[str, list[int]] = {}
        self.by_deleted_rule: dict[int, list[int]] = {}
        self._by_word: dict[str, list[int]] = {}
        self._by_full_name: dict[str, set[int]] = {}
        self._by_part_of_name: dict[str, set[int]] = {}
        self._names_by_shape: dict[tuple[str, int], set[str]] = {}
        self._name_lengths: dict[str, set[int]] = {}  # in words, by their first word

    def add(self, proposition: Proposition) -> None:
        number, words = proposition.number, words_of(proposition.text)
        self.texts[number] = f" {' '.join(words)} "
        for word in set(words):
            self._by_word.setdefault(word, []).append(number)
        self.by_player.setdefault(proposition.player, []).append(number)
        if proposition.rule is not None and not proposition.text:
            self.by_deleted_rule.setdefault(proposition.rule, []).append(number)
        name = words_of(proposition.player)
        if " ".join(name) not in ("", "blanc"):
            self._add_name(self._by_full_name, " ".join(name), number)
        for part in (*name, *map(" ".join, pairwise(name))):
            if len(part) > 1 and part not in _NO_NAMES and not part.isdigit():
                self._add_name(self._by_part_of_name, part, number)

    def _add_name(self, table: dict[str, set[int]], name: str, number: int) -> None:
        table.setdefault(name, set()).add(number)
        self._names_by_shape.setdefault((name[0], len(name)), set()).add(name)
        self._name_lengths.setdefault(name.partition(" ")[0], set()).add(name.count(" ") + 1)

    @property
    def has_authors(self) -> bool:
        return bool(self._name_lengths)

    def by_author(self, name: str) -> set[int]:
        """Those that may be meant by a full name or, failing that, by a part of one."""
        return self._by_full_name.get(name) or self._by_part_of_name.get(name, set())

    def names_among(self, words: Sequence[str]) -> set[str]:
        """The runs of these words that name an author."""
        runs = (
            words[at : at + length]
            for at, word in enumerate(words)
            for length in self._name_lengths.get(word, ())
        )
        return set(filter(self.by_author, map(" ".join, runs)))

    def names_like(self, word: str) -> list[str]:
        """Those with the same initial, and a letter more or less at most."""
        shapes = ((word[0], len(word) + more) for more in (-1, 0, 1))
        return [name for shape in shapes for name in self._names_by_shape.get(shape, ())]

    def holding(self, words: Sequence[str]) -> list[int]:
        """Those that have these words in a row. If some end with them, those that go on are left out."""
        excerpt = f" {' '.join(words)} "
        rarest: list[int] = min((self._by_word.get(word, []) for word in words), key=len, default=[])
        holders = [number for number in rarest if excerpt in self.texts[number]]
        return [number for number in holders if self.texts[number].endswith(excerpt)] or holders
