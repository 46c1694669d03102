"""What a language's tokeniser gives the parser, and the part of its work that depends on no language."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rules_engine.indexes import Names
from rules_engine.text import fold

END = "END"
# Tokens of these kinds carry a value. Any other kind is the stem of a word, or a mark.
VALUES = ("NUMBER", "NAME", "QUOTE", "TAG", "CURRENCY")

# The kind and the value of each token that some pieces make, and the piece after them. With no value, a token
# has the first piece as it is written.
Reading = tuple[Sequence[tuple[str, str | int | None]], int]


class Token(NamedTuple):
    kind: str
    value: str | int
    start: int
    end: int


class Tokeniser(Protocol):
    def __call__(
        self, text: str, vocabulary: Collection[str] | None, currency: str, names: Collection[str]
    ) -> list[Token]: ...


@dataclass(frozen=True)
class Scanner:
    """`piece` finds each word or mark, with a group named `tag`, and groups whose names start with `quote`.

    `special` reads the language's figures and set phrases. It is given the pieces in lower case, a place, and
    whether a player typed them.
    """

    piece: re.Pattern[str]
    stems: Callable[[str], list[str]]
    special: Callable[[Sequence[str], int, bool], Reading | None]

    def scan(
        self, text: str, vocabulary: Collection[str] | None, currency: str, names: Collection[str]
    ) -> Iterator[Token]:
        """`text` is tidy. Without a `vocabulary`, it is a phrase of the grammar itself, and holds no name."""
        pieces = list(self.piece.finditer(text))
        words = [piece[0].casefold() for piece in pieces]
        plain = [fold(piece[0]).rstrip("'") for piece in pieces]
        players = Names.of(names)
        money = self.stems(currency) if currency else None

        def is_known(at: int) -> bool:
            parts = self.stems(words[at])
            return vocabulary is None or parts == money or all(part in vocabulary for part in parts)

        def read(at: int) -> Reading:
            piece, word = pieces[at], words[at]
            if piece.lastgroup:
                return [
                    ("TAG" if piece.lastgroup == "tag" else "QUOTE", piece[piece.lastgroup].strip())
                ], at + 1
            if special := self.special(words, at, vocabulary is not None):
                return special
            if word in ".;!,:":
                return [] if word in ",:" else [(END, None)], at + 1
            if length := _name_at(pieces, at, plain[at : at + 8], players, is_known):
                return [("NAME", text[piece.start() : pieces[at + length - 1].end()])], at + length
            stems = self.stems(word)
            return [(kind, None) for kind in (["CURRENCY"] if stems == money else stems)], at + 1

        at = 0
        while at < len(pieces):
            found, end = read(at)
            for kind, value in found:
                written = pieces[at][0] if value is None else value
                yield Token(kind, written, pieces[at].start(), pieces[end - 1].end())
            at = end


def _name_at(
    pieces: list[re.Match[str]],
    at: int,
    ahead: list[str],
    players: Names,
    is_known: Callable[[int], bool],
) -> int:
    """How many pieces make a name here: a player's, or capitalised words that the language lacks."""
    for length in range(len(ahead), 0, -1) if ahead[0] in players.words else ():
        if tuple(ahead[:length]) in players.by_key and not all(map(is_known, range(at, at + length))):
            return length
    length = 0
    while at + length < len(pieces) and pieces[at + length][0][0].isupper() and not is_known(at + length):
        length += 1
    return length
