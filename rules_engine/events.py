"""What can happen in a game, as plugins see it.

An event is a frozen value. It passes the hooks; if no rule refuses it, it is recorded as a fact.
Class and field names are part of the storage format: add to them, never rename them.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Final, Literal, TypeAlias

from rules_engine.lectures.tree import Lecture
from rules_engine.values import Value, frozen

# The engine knows what adopting "add", "modify", "delete" and "interpret" does. A game may have other kinds.
Kind: TypeAlias = str
# Any JSON value but null. A whole number is that of a Proposition.
Choice: TypeAlias = Any
BLANK: Final = "blank"


@dataclass(frozen=True, slots=True)
class Objection:
    """Why something is refused. `rule` is None when the referee itself cannot go on."""

    rule: int | None
    reason: str


@dataclass(frozen=True, slots=True)
class Ballot:
    """One player's counted vote."""

    player: str
    choice: Choice
    weight: int = 1
    # The Propositions that it counts for, if its choice is not simply one of them.
    counts_for: tuple[int, ...] | None = None

    @property
    def supports(self) -> tuple[int, ...]:
        if self.counts_for is not None:
            return self.counts_for
        return (self.choice,) if type(self.choice) is int else ()


@dataclass(frozen=True, slots=True)
class Moment:
    """A deadline that a rule adds to a timetable. `label` is for players."""

    name: str
    at: datetime
    label: str = ""


@dataclass(frozen=True, slots=True)
class Timetable:
    """An Invitation's deadlines. One that no rule sets never comes."""

    propositions_close: datetime | None = None
    vote_opens: datetime | None = None
    vote_closes: datetime | None = None
    decision: datetime | None = None
    others: tuple[Moment, ...] = ()

    def deadlines(self) -> dict[str, datetime]:
        """Each by its name, the standard ones first."""
        standard = {name: instant for name in DEADLINES if (instant := getattr(self, name))}
        return standard | {each.name: each.at for each in self.others}

    def with_deadline(self, name: str, at: datetime, label: str = "") -> "Timetable":
        if name in DEADLINES:
            return replace(self, **{name: at})  # type: ignore[arg-type]
        label = label or next((each.label for each in self.others if each.name == name), "")
        return replace(self, others=(*(e for e in self.others if e.name != name), Moment(name, at, label)))


@frozen
class Event(Value):
    """The engine fills in `source`, the rule that caused it, and `because`, all the rules behind it."""

    source: int | None = field(default=None, kw_only=True)
    because: tuple[int, ...] = field(default=(), kw_only=True)


@frozen
class Move(Event):
    """What a player's mail means. With a `doubt`, the reader would not guess, and it is refused."""

    player: str
    doubt: str | None = field(default=None, kw_only=True)
    mail: str = field(default="", kw_only=True)
    # The name of a deadline of its Invitation, until which only its author is told of it.
    sealed_until: str | None = field(default=None, kw_only=True)


@frozen
class Invitation(Move):
    kind: Kind | None
    opening: str = ""
    rule: int | None = None
    is_reply: bool = False
    timetable: Timetable = Timetable()
    number: int = 0
    # For a game's own kinds of round: what players call it, if not by its number, and what it puts forward.
    label: str = field(default="", kw_only=True)
    text: str = field(default="", kw_only=True)
    # What a Proposition of that `text` would have, for the rule that makes one of it.
    lecture: Lecture | None = field(default=None, kw_only=True)
    is_own_lecture: bool = field(default=False, kw_only=True)
    failed_lecture: str = field(default="", kw_only=True)
    # The open round that it is meant to take the place of, for the rule that allows this.
    supersedes: int | None = field(default=None, kw_only=True)

    def as_proposition(self) -> "Proposition":
        """Of an accepted Invitation that says all that it proposes."""
        return Proposition(
            self.player,
            self.number,
            self.text,
            self.rule if self.kind == "delete" else None,
            lecture=self.lecture,
            is_own_lecture=self.is_own_lecture,
            failed_lecture=self.failed_lecture,
        )


@frozen
class Proposition(Move):
    """`text` is the whole rule or interpretation; `rule` is the rule to delete."""

    invitation: int | None
    text: str = ""
    rule: int | None = None
    number: int = 0
    lecture: Lecture | None = field(default=None, kw_only=True)
    # Whether the Lecture is the text itself, and not one that its author added.
    is_own_lecture: bool = field(default=False, kw_only=True)
    # A Lecture that its author added, and that does not parse.
    failed_lecture: str = field(default="", kw_only=True)
    # For a correction, the number of the author's Proposition that it replaces; 0 if that is not known.
    corrects: int | None = field(default=None, kw_only=True)


@frozen
class Retraction(Move):
    """An author takes a Proposition back. A Withdrawal follows."""

    invitation: int | None
    proposition: int | None


@frozen
class Vote(Move):
    invitation: int | None
    choice: Choice | None
    replaces: bool = False


@frozen
class Message(Move):
    """A mail with a tag that a plugin declares."""

    tag: str
    text: str = ""
    invitation: int | None = None


@frozen
class ProposedLecture(Move):
    """The author of a Proposition gives it a Lecture, before the vote opens. `text` is as typed."""

    invitation: int | None
    proposition: int | None
    lecture: Lecture | None = None
    text: str = ""


@frozen
class Motion(Move):
    """A Lecture for a rule, or a Constat ("finding") whose `lecture` is its effect. `text` is as typed."""

    kind: Literal["lecture", "finding"]
    rule: int | None
    lecture: Lecture | None = None
    text: str = ""
    number: int = 0
    closes: datetime | None = None


@frozen
class Stance(Move):
    """A player backs a motion, or objects to it."""

    motion: int | None
    backs: bool


@frozen
class MotionCloses(Event):
    motion: int
    rule: int


@frozen
class Dismissal(Event):
    """A player's move has been refused. Rules can only react to it."""

    move: Move
    objections: tuple[Objection, ...]


@frozen
class Discussion(Event):
    """A player's mail to the list that is no move. Rules can only react to it."""

    player: str
    invitation: int | None = None


@frozen
class Withdrawal(Event):
    """A Proposition leaves the ballot. The votes for it go too, and its number is not given again."""

    invitation: int
    proposition: int


@frozen
class Deadline(Event):
    """An instant of an Invitation's timetable has come. It cannot be forbidden, only postponed."""

    invitation: int


@frozen
class PropositionsClose(Deadline):
    pass


@frozen
class VoteOpens(Deadline):
    pass


@frozen
class VoteCloses(Deadline):
    pass


@frozen
class Decision(Deadline):
    """Time to count. Adjust `ballots` to weigh, add or drop votes."""

    ballots: tuple[Ballot, ...] = ()


@frozen
class NamedDeadline(Deadline):
    """A `Moment` of the timetable has come."""

    name: str


@frozen
class Rescheduling(Event):
    """Sets one deadline, by its name, to this instant at the earliest. That is how a round ends early."""

    invitation: int
    name: str
    at: datetime
    label: str = ""


@frozen
class Postponement(Event):
    """Moves the deadline `first`, a field of the timetable, and those after it.

    Negative `hours` bring them forward, to this instant at the earliest.
    """

    invitation: int
    hours: int
    first: Literal["propositions_close", "vote_opens", "vote_closes", "decision"] = "vote_closes"


@frozen
class Adoption(Event):
    invitation: int
    proposition: int
    reason: str = ""
    # What it does, all or nothing. By default, the one change that the Invitation's kind calls for.
    changes: tuple[Event, ...] | None = field(default=None, kw_only=True)


@frozen
class Rejection(Event):
    invitation: int
    objections: tuple[Objection, ...] = ()


@frozen
class Annulment(Event):
    """The Invitation is void: the rule to change has gone, or the host struck it."""

    invitation: int
    reason: str = ""


@frozen
class RuleChange(Event):
    """`invitation` is set when the players adopted the change."""

    rule: int
    invitation: int | None = field(default=None, kw_only=True)


@frozen
class Enactment(RuleChange):
    text: str
    heading: str = ""


@frozen
class Amendment(RuleChange):
    text: str


@frozen
class Repeal(RuleChange):
    objections: tuple[Objection, ...] = ()


@frozen
class Interpretation(RuleChange):
    text: str


@frozen
class Renumbering(RuleChange):
    """The rule keeps its text, its code and its memory under the number `to`."""

    to: int


@frozen
class Attribute(RuleChange):
    """Gives the rule a JSON value under that name, such as "mutable". None takes it away."""

    name: str
    value: Any = None


@frozen
class Inspection(Event):
    """A rule's text, held against the criteria of the others. Only `forbid` sees it; it is never recorded."""

    rule: int
    text: str


@frozen
class Waiver(Event):
    """`rule` would set aside an objection of `waived`. Only `forbid` sees it; it is never recorded."""

    rule: int
    waived: int
    # Whether `waived` claims the same over `rule`, for the same event.
    is_mutual: bool = False


@frozen
class Award(Event):
    """Points gained, or lost if `amount` is negative."""

    player: str
    amount: int
    reason: str = ""


@frozen
class Pot(Event):
    """The game's pot grows, or shrinks if `amount` is negative."""

    amount: int


@frozen
class Count(Event):
    """A player's counter of that name goes up, or down."""

    player: str
    name: str
    amount: int


@frozen
class Title(Event):
    """These players alone hold the title from now on, as long as the rule that gave it is in force."""

    name: str
    holders: tuple[str, ...] = ()


@frozen
class Ban(Event):
    """A player may not make a kind of move for a while. `move` is a `Played.kind`, or "play" for any."""

    player: str
    move: str
    until: datetime
    tag: str = ""


@frozen
class Victory(Event):
    """A player wins. The game goes on, unless the rules say otherwise."""

    player: str


@frozen
class Electorate(Event):
    """Who is expected to vote. Only `adjust` sees it; it is never recorded."""

    invitation: int | None
    players: tuple[str, ...]


@frozen
class Publication(Event):
    """The rules go to the list, in this player's name."""

    player: str


@frozen
class Announcement(Event):
    """A text for the list, or for one player."""

    text: str
    player: str | None = None
    # Of the mail to that player: its subject, and the subjects of the moves that it has links for.
    title: str = field(default="", kw_only=True)
    links: tuple[str, ...] = field(default=(), kw_only=True)


@frozen
class Remember(Event):
    """Keeps a JSON value for the rule that yields it; `game.recall` gives it back. None forgets it."""

    key: str
    value: Any


@frozen
class Alarm(Event):
    """The instant that a rule's `schedule` asked for. Only that rule reacts to it."""

    rule: int
    due: datetime


@frozen
class Settled(Event):
    """All that follows from a mail, a deadline or a ruling is done. Only `react` sees it, and once."""


@frozen
class Joining(Event):
    """A player enters the game, or comes back with the score that they left."""

    player: str


@frozen
class Leaving(Event):
    player: str


@frozen
class Renaming(Event):
    """A player is called `name` from now on, and keeps all that they had."""

    player: str
    name: str


DEADLINES: Final[dict[str, type[Deadline]]] = {
    "propositions_close": PropositionsClose,
    "vote_opens": VoteOpens,
    "vote_closes": VoteCloses,
    "decision": Decision,
}


def deadline_named(name: str, invitation: int) -> Deadline:
    return DEADLINES[name](invitation) if name in DEADLINES else NamedDeadline(invitation, name)


def name_of(deadline: Deadline) -> str:
    if isinstance(deadline, NamedDeadline):
        return deadline.name
    return next(name for name, kind in DEADLINES.items() if type(deadline) is kind)
