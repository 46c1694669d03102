"""How players write each move. The rules in force offer these forms, and the gateway follows them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Protocol

from rules_engine.events import Choice, Invitation, Message, Move, Proposition, Vote
from rules_engine.game import Game
from rules_engine.model import Round
from rules_engine.state import name_key


class Written(Protocol):
    """A player's mail that bears a form's tag, with the readers of the game's language."""

    @property
    def player(self) -> str: ...

    @property
    def subject(self) -> str:
        """What the player typed in the subject, after the tag."""

    @property
    def body(self) -> str:
        """The player's own words, without the tag, greetings, quotes or signature."""

    @property
    def text(self) -> str:
        """Both, one under the other."""

    @property
    def invitation(self) -> int | None:
        """The round that the subject names as #3, or whose thread the mail is in."""

    @property
    def is_reply(self) -> bool: ...

    @property
    def is_tagged(self) -> bool:
        """If not, it answers a ballot, and is a vote only if it is nothing but a choice."""

    def as_invitation(self) -> Invitation: ...

    def as_proposition(self) -> Proposition: ...

    def as_vote(self) -> Vote:
        """For one Proposition or a blank, or else with a `doubt`."""

    def propositions_listed(self) -> list[int] | None:
        """Those that the text lists, in its order, by label or by author. None unless that is all it says."""


@dataclass(frozen=True, slots=True)
class Option:
    """One link of a ballot. `words` are what the form's reader reads as `choice`.

    It stands under `proposition`, if it has one. A forecast votes with the first option that `supports` it.
    """

    label: str
    words: str
    choice: Choice
    proposition: int | None = None
    supports: bool = True


@dataclass(frozen=True, slots=True)
class Form:
    """What a rule says of one kind of move. What it leaves out comes from the lower-numbered rules.

    `examples` and `options` add to theirs, unless this form brings its own `read`.
    """

    move: type[Move]
    tag: str | None = None
    read: Callable[[Written, Game], Move] | None = None
    help: str | None = None  # `{when}` in it becomes the time that players have for the move
    examples: Sequence[str] = ()  # what follows the tag
    options: Callable[[Round, Game], Iterable[Option]] | None = None
    describe: Callable[[Any, Game], str | None] | None = None  # a move, in a few words


class Forms:
    """The forms in force. There is one for each standard move, and one for each tag of a `Message`."""

    def __init__(self, offered: Iterable[Form]) -> None:
        self._forms: dict[tuple[type[Move], str], Form] = {}
        for form in offered:
            place = (form.move, name_key(form.tag or "") if form.move is Message else "")
            self._forms[place] = _merged(self._forms[place], form) if place in self._forms else form

    def __iter__(self) -> Iterator[Form]:
        """Those that players can write, in the order of play."""
        order = (Invitation, Proposition, Vote, Message)
        return iter(sorted((f for f in self._forms.values() if f.tag), key=lambda f: order.index(f.move)))

    def of(self, move: type[Move], tag: str = "") -> Form:
        return self._forms.get((move, tag and name_key(tag))) or Form(move)

    def options(self, held: Round, game: Game) -> list[Option]:
        offer = self.of(Vote).options
        return list(offer(held, game)) if offer else []

    def describe(self, move: Move, game: Game) -> str | None:
        """None if no rule has words for it."""
        describe = self.of(type(move), move.tag if isinstance(move, Message) else "").describe
        return describe(move, game) if describe else None


def _merged(lower: Form, higher: Form) -> Form:
    given = {f.name: value for f in fields(Form) if (value := getattr(higher, f.name)) not in (None, ())}
    if (older := lower.describe) and (newer := higher.describe):
        given["describe"] = lambda move, game: newer(move, game) or older(move, game)
    if higher.read is not None:
        return replace(lower, **{"examples": (), "options": None, **given})
    given["examples"] = (*lower.examples, *higher.examples)
    if (first := lower.options) and (second := higher.options):
        given["options"] = lambda held, game: [*first(held, game), *second(held, game)]
    return replace(lower, **given)
