"""A reply that quotes one Proposition, and nothing else, answers it."""

from dataclasses import replace

from gateway.game.threads import Place
from rules_engine import Game, Proposition, key
from rules_engine.indexes import PropositionIndex

_FEWEST_WORDS = 4
_LONGEST_LABEL = 5  # words that a ballot puts before the text, such as its number and its author
_LONGEST_BODY = 3_000  # characters; a longer mail quotes more than that


class _Endings(PropositionIndex):
    def __init__(self) -> None:
        self.by_last_words: dict[tuple[str, ...], list[tuple[int, tuple[str, ...]]]] = {}

    def add(self, proposition: Proposition) -> None:
        words = key(proposition.text)
        self.by_last_words.setdefault(words[-_FEWEST_WORDS:], []).append((proposition.number, words))


def with_quoted_proposition(place: Place, body: str, game: Game) -> Place:
    """A private quote is never published, so it must not decide what a move means."""
    held = game.invitation(place.thread.invitation)
    if held is None or place.private or place.thread.parent_proposition:
        return place
    if not held.propositions or len(body) > _LONGEST_BODY or ">" not in body:
        return place
    quoted = key(" ".join([line for line in body.splitlines() if line.startswith(">")]))
    if len(quoted) < _FEWEST_WORDS:
        return place
    ending = quoted[min(_LONGEST_LABEL, len(quoted) - _FEWEST_WORDS) :]
    alike = _Endings.of(held).by_last_words.get(quoted[-_FEWEST_WORDS:], ())
    numbers = [number for number, words in alike if words[-len(ending) :] == ending]
    if len(numbers) != 1:
        return place
    return replace(place, thread=replace(place.thread, parent_proposition=numbers[0]))
