"""What a move reader is given, and what it gives back, in any language."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from rules_engine import Invitation, Move, Proposition, Vote
from rules_engine.dispatch import PluginError

STANDARD_MOVES = (Invitation, Proposition, Vote)

# What a player can ask the referee in private. The Language gives the tags. A "private reply" has none: it
# answers a private mail, and is no move.
RequestName = Literal[
    "help",
    "rules",
    "scores",
    "status",
    "join",
    "leave",
    "preferences",
    "address",
    "host",
    "trial",
    "private reply",
    "name",
    "pause",
    "resume",
    "rule",  # the one whose number is the move's `text`
    "suggestions",  # of Lectures, for the rule or the Proposition that the move names
    "lecture trial",  # of the move's `text`, for no rule in particular
]


@dataclass(frozen=True)
class Thread:
    """Where a mail stands in its conversation."""

    is_reply: bool = False  # it has In-Reply-To or References
    invitation: int | None = None  # the Invitation whose thread it is in
    # The direct parent, when we hold it. A player's move, accepted or refused: "invitation", "proposition",
    # "vote", "message", "lecture", "motion" or "stance". Otherwise "discussion", "call" (the call for votes,
    # or a reminder) or "referee".
    parent: str | None = None
    parent_subject: str = ""
    parent_proposition: int | None = None  # its number, if the parent is an accepted Proposition
    under_ballot: bool = False  # anywhere under the call for votes, or under a vote's receipt
    motion: int | None = None  # the motion that it is under, or that the referee's mail above it is about


@dataclass(frozen=True)
class Tags:
    """The tags in force. A standard move that has none cannot be written. Iterating gives the others."""

    moves: tuple[tuple[type[Move], str], ...]
    others: tuple[str, ...] = ()  # of requests and plugins

    def of(self, move: type[Move]) -> str | None:
        return self._by_move.get(move)

    @cached_property
    def _by_move(self) -> dict[type[Move], str]:
        return dict(self.moves)

    @lru_cache(maxsize=64)  # noqa: B019 - each mail is read with the same few
    def plus(self, *more: str) -> "Tags":
        return replace(self, others=(*self.others, *more))

    def __iter__(self) -> Iterator[str]:
        return iter(self.others)

    @cached_property
    def all(self) -> tuple[str, ...]:
        return (*(tag for _, tag in self.moves), *self.others)


@dataclass(frozen=True)
class Found:
    """What a form's own reader is given: the words that go with the tag, or that answer a ballot."""

    subject: str  # what the player typed there, without the tag or the round's number
    body: str  # without the tag, greetings or signature
    invitation: int | None
    is_tagged: bool = True


@dataclass(frozen=True)
class Candidate:
    """A move that a mail may have meant, as the mail that would play it."""

    label: str
    subject: str
    body: str = ""
    blank_on: int | None = None  # the Invitation, if it is a blank vote


@dataclass(frozen=True)
class Advice:
    """What a player is told of how their mail was read."""

    hint: str | None = None  # for discussion that looks like a move
    candidates: tuple[Candidate, ...] = ()
    left_out: tuple[str, ...] = ()  # words of the mail that are not in its Proposition
    joined: tuple[str, ...] = ()  # words of the Proposition that the mail had apart
    fuller: tuple[str, ...] = ()  # what the Proposition would be with those words as typed


@dataclass(frozen=True)
class Reading:
    move: Move | None  # None: discussion
    trial: bool = False  # the player asks how it would be judged, without playing it
    advise: Callable[[], Advice] = Advice
    more: tuple[Vote, ...] = ()  # the same mail's votes on other Invitations
    request: RequestName | None = None  # one that has no tag of its own; the move only holds its details
    # One for each round that the mail bears on. None if it is neither a move nor a reply to a ballot, or if
    # no reader could be sure of it, as when it has two tags.
    find: Callable[[], Sequence[Found]] = tuple
    fault: PluginError | None = None  # a form failed, so the move only tells which round must wait

    @cached_property
    def advice(self) -> Advice:
        """It is costly, and a replay never asks."""
        return self.advise()

    @property
    def hint(self) -> str | None:
        return self.advice.hint
