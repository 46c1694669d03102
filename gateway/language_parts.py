"""The parts of a `Language` that put the game into words. Each is a module of the language's folder."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any, Protocol

from gateway.reading import RequestName
from rules_engine import Choice, Event, Game, Invitation, Objection, Proposition, Round
from rules_engine.foresight import Forecast
from rules_engine.lectures.examples.results import Example
from rules_engine.lectures.tree import Lecture


class Phrases(Protocol):
    """Pieces to put in the {fields} of a message."""

    def day(self, instant: datetime, zone: tzinfo, *, year: bool = False) -> str: ...

    def when(self, instant: datetime, zone: tzinfo, *, year: bool = False) -> str: ...

    def duration(self, span: timedelta) -> str: ...

    def zone_name(self, zone: tzinfo) -> str:
        """As in "Paris time"."""

    def by_hours(self, hours: int) -> str:
        """As in "extended by 2 hours"."""

    def of(self, name: str) -> str:
        """As in "the vote of Alice"."""

    def rule_numbers(self, numbers: Iterable[int]) -> str:
        """As in "rules 16 and 22"."""

    def sentence(self, words: str) -> str:
        """With a capital."""

    def headline(self, text: str) -> str:
        """As it goes after the colon of a subject."""

    # The next five are for moves that no rule describes. They take any JSON choice, and any kind of round.
    def label(self, choice: Choice) -> str: ...

    def purpose(self, invitation: Invitation | Round) -> str: ...

    def topic(self, invitation: Round) -> str: ...

    def content(self, proposition: Proposition) -> str: ...

    def start_of_proposition(self, invitation: Round, game: Game) -> str:
        """What a player would have to type first."""

    def attribute(self, name: str, value: object) -> str:
        """A rule's attribute, as in "mutable" or "rank: 3"."""

    def unbroken(self, text: str) -> str:
        """The text, with no-break spaces where a line must not end."""


class Narration(Protocol):
    """Whole sentences."""

    FREEZE_WARNING: str

    def narrate(self, facts: Iterable[Event], game: Game) -> list[str]:
        """The public consequences among these facts."""

    def grounds(self, objections: Iterable[Objection]) -> list[str]:
        """Each reason once, with the rules that give it."""

    def tell_forecast(self, forecast: Forecast, invitation: Round, game: Game) -> Iterator[str]: ...

    def tell_replacement(self, present: Lecture, game: Game) -> str:
        """Warns that a motion would end this Lecture."""

    def tell_lecture(self, lecture: Lecture, examples: Sequence[Example | None], game: Game) -> list[str]:
        """Each sentence as the referee prints it, then its example if it has one."""


class Requests(Protocol):
    """What players write to the referee in private."""

    # The tag of each request that has one, but "trial", which the move reader finds.
    TAGS: Mapping[RequestName, str]
    # No plugin may take one of these.
    RESERVED_TAGS: tuple[str, ...]
    # Greetings and thanks, as `key` spells them.
    COURTESIES: frozenset[str]

    def says_yes(self, words: str) -> bool: ...

    def private_title(self, subject: str) -> tuple[str, str | None]:
        """The subject of a private mail of the referee's, if this one holds it, and that mail's role."""

    def preferences_in(self, text: str) -> dict[str, bool]:
        """The fields of a Member that the text sets."""

    def asks_for_lessons(self, text: str) -> bool:
        """Whether a request for help is about Lectures."""

    def asks_to_renew(self, text: str) -> bool:
        """Whether the player wants a new personal address."""

    def asks_to_forget(self, text: str) -> bool:
        """Whether the player gives up the address that goes with this text."""

    def name_in(self, text: str) -> str:
        """The name that a player asks for. Empty if it could be taken for something else."""

    def rule_in(self, text: str) -> int | None:
        """The number, if the text is nothing else."""

    def day_in(self, text: str, today: date) -> date | None:
        """The day on which a pause ends. None if unsure."""

    def ends_a_pause(self, text: str) -> bool: ...


class Templating(Protocol):
    """The Jinja templates, and the names that they and a host's own templates use."""

    FOLDER: Path
    # The name of each page and folder of the site, and so of its template, where it is not the English one.
    PAGES: Mapping[str, str]

    def filters(self, zone: tzinfo) -> dict[str, Callable[..., Any]]: ...

    def functions(self) -> dict[str, Callable[..., Any]]: ...


@dataclass(frozen=True)
class SampleMail:
    hour: float
    player: str
    subject: str
    text: str
    # The hour of the mail that it replies to.
    answers: float | None = None


class Samples(Protocol):
    """Invented play, for the demo and for a new plugin's scenario."""

    # Each player's address, by name.
    PLAYERS: dict[str, str]
    SCRIPT: tuple[SampleMail, ...]
    LAST_HOUR: int
    # A template with the fields {number} and {text}, of the rule to test.
    SCENARIO: str
    # Number words that a rule more often uses as articles.
    ARTICLES: tuple[str, ...]
    # How the subject of a refusal starts, and how the footer of a relayed mail does.
    REFUSAL: str
    FOOTER: str
