"""The tree of a Lecture. It knows no language, and has no loop, so running it always ends.

The journal stores these values: class names, field names and literals are part of the storage format.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypeVar, dataclass_transform

from rules_engine.values import Value, frozen

AnyNode = TypeVar("AnyNode", bound="Node")
NODES: dict[str, type["Node"]] = {}


@dataclass(frozen=True, eq=False, repr=False)
class Node(Value):
    pass


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def node(kind: type[AnyNode]) -> type[AnyNode]:
    NODES[kind.__name__] = kind
    return frozen(kind, slots=False)  # as stored snapshots have them


class Quantity(Node):
    """A number."""


class Condition(Node):
    """True or false. In a `where` or an `About`, it is asked of that player or thing."""


class Trigger(Node):
    """When a `When` acts."""


class Change(Node):
    """What happens to the players of an `Affect`."""


class Effect(Node):
    """What a `When` or a `Command` does."""


# Times


@node
class Duration(Node):
    count: int
    unit: Literal["minute", "hour", "day", "week", "month"]


@node
class Time(Node):
    hour: int = 0
    minute: int = 0


@node
class Weekday(Node):
    number: int  # Monday is 0


@node
class Month(Node):
    number: int


@node
class Date(Node):
    day: int  # -1 is the last of the month
    month: Month | None = None
    year: int | None = None


@node
class Period(Node):
    """Over what moves are counted. "row" is since another player's; "open" is those still under way."""

    kind: Literal[
        "invitation",
        "day",
        "week",
        "month",
        "year",
        "last_week",
        "last_month",
        "game",
        "recent",
        "row",
        "open",
    ]
    duration: Duration | None = None


# Players and things

Role = Literal[
    "this", "each", "others", "author", "inviter", "authors", "richest", "poorest", "drawn", "designated",
    "named", "holder", "last_voter", "he", "its_author", "doer",
]  # fmt: skip


@node
class Propositions(Node):
    which: Literal["each", "others"]
    where: Condition | None = None


@node
class Except(Node):
    players: "Players"


@node
class Players(Node):
    """The check replaces the last three roles by whom they mean. "this" is the player who acted."""

    role: Role = "this"
    name: str = ""  # of the player, or of the title
    ties: Literal["all", "alone"] = "all"
    of: Propositions | None = None
    where: Condition | None = None
    but: Except | None = None


@node
class Thing(Node):
    kind: Literal["proposition", "invitation", "rule", "message", "it"]


@node
class Bound(Node):
    test: Literal["more", "less", "at_least", "at_most", "exactly", "between", "multiple", "even", "odd"]
    value: Quantity | None = None
    upper: Quantity | None = None


@node
class Rules(Node):
    """With neither numbers nor a bound, the Lecture's own rule."""

    numbers: tuple[int, ...] = ()
    bound: Bound | None = None


ChangeKind = Literal["add", "modify", "delete", "interpret", "transmute"]
ActKind = Literal["invite", "propose", "vote", "tag", "lecture", "finding", "back", "object", "play", "write"]


@node
class Act(Node):
    """A kind of move. `where` is asked of the Invitation, the message, or the Proposition made or chosen."""

    kind: ActKind
    manner: Literal["blank", "own", "against", "changed", "first", "earliest"] | None = None
    tag: str = ""
    where: Condition | None = None


# Quantities

MeasureName = Literal[
    "points", "counter", "own_open", "words", "letters", "characters", "occurrences", "initials", "votes",
    "lead", "cast", "expressed", "voters", "blanks", "absent", "propositions", "electors", "players", "rules",
    "open", "number", "pot", "total", "average", "stated", "letter", "digit", "comma", "exclamation",
    "question", "against",
]  # fmt: skip


@node
class Number(Quantity):
    value: int


@node
class Measure(Quantity):
    what: MeasureName
    name: str = ""  # the counter, word or letter that is counted
    of: Players | None = None  # whose points, if not those of the player at hand


@node
class Heads(Quantity):
    players: Players


@node
class Times(Quantity):
    """`factor` for each whole `per` of the quantity."""

    factor: int
    of: Quantity
    per: int = 1


@node
class Fraction(Quantity):
    """Exact in a comparison, and rounded when it is paid."""

    numerator: int
    denominator: int
    of: Quantity | None = None
    rounding: Literal["down", "up"] = "down"


@node
class Die(Quantity):
    sides: int = 6


# Conditions


@node
class Not(Condition):
    condition: Condition


@node
class All(Condition):
    conditions: tuple[Condition, ...]


@node
class Either(Condition):
    conditions: tuple[Condition, ...]


@node
class About(Condition):
    subject: Players | Thing
    test: Condition
    quantifier: Literal["some", "every", "none"] = "some"


@node
class Compare(Condition):
    """With `count` "before", the move that set the Lecture off is left out."""

    quantity: Quantity
    bound: Bound
    count: Literal["now", "before"] = "now"


@node
class Did(Condition):
    act: Act
    bound: Bound = Bound("at_least", Number(1))
    period: Period | None = None
    count: Literal["now", "before"] = "now"


@node
class Voted(Condition):
    """By the player's counted vote. "against" is any vote, but a blank, that does not support it."""

    choice: Literal["any", "for", "against", "blank", "own"]


@node
class Among(Condition):
    players: Players


@node
class Contains(Condition):
    what: Literal[
        "text", "letter", "digit", "comma", "exclamation", "question", "name", "repeat", "long_word"
    ]
    text: str = ""
    letters: int | None = None


@node
class Edge(Condition):
    side: Literal["start", "end"]
    what: Literal["word", "letters", "vowel", "initial"]
    text: str = ""


@node
class OfKind(Condition):
    kind: ChangeKind


@node
class Targets(Condition):
    rules: Rules


@node
class Stands(Condition):
    how: Literal["copy", "adopted", "leading", "unanimous", "tautogram", "shortest", "longest", "newest"]


@node
class Nth(Condition):
    """The Proposition has this number in its Invitation."""

    rank: int


@node
class OnDays(Condition):
    days: tuple[Weekday, ...]


@node
class InMonths(Condition):
    months: tuple[Month, ...]


@node
class OnDates(Condition):
    first: Date
    last: Date | None = None


@node
class AtHours(Condition):
    start: Time
    end: Time


@node
class Elapsed(Condition):
    """Since the Invitation or the vote's opening, or until a close."""

    test: Literal["less", "more"]
    duration: Duration
    origin: Literal["invitation", "vote_opens", "propositions_close", "vote_closes"] = "invitation"


@node
class Unless(Node):
    condition: Condition


# Triggers

Stage = Literal["propositions_close", "vote_opens", "vote_closes", "decision"]
EVERYONE = Players("each")


@node
class Does(Trigger):
    act: Act
    who: Players = EVERYONE


@node
class Refused(Trigger):
    act: Act
    cause: Literal["late", "early"] | None = None
    by: Rules | None = None


@node
class Happens(Trigger):
    """Something that a player does without a move."""

    what: Literal["joins", "leaves", "abstains"]
    who: Players = EVERYONE


@node
class Reaches(Trigger):
    """The comparison comes to hold for a player."""

    test: Compare
    who: Players = EVERYONE


@node
class Silent(Trigger):
    duration: Duration
    who: Players = EVERYONE


@node
class AtStage(Trigger):
    stage: Stage | Literal["tie"]


@node
class Adopted(Trigger):
    where: Condition | None = None


@node
class Defeated(Trigger):
    """A Proposition is not adopted when its Invitation is decided."""

    where: Condition | None = None


@node
class Rejected(Trigger):
    cause: Literal["blanks", "tie", "empty"] | None = None
    by: Rules | None = None
    where: Condition | None = None


@node
class RuleChanged(Trigger):
    kind: ChangeKind | None = None
    where: Condition | None = None


@node
class Every(Trigger):
    """With neither days nor a date, every day."""

    days: tuple[Weekday, ...] = ()
    date: Date | None = None
    time: Time = Time()


@node
class AfterAdoption(Trigger):
    """With "always", again after each such length of time."""

    duration: Duration
    times: Literal["once", "always"] = "once"


@node
class OnFinding(Trigger):
    pass


# Effects


@node
class Points(Change):
    """ "share" divides the amount among those who gain it, and "split" among those to whom it is given."""

    verb: Literal["gain", "lose", "give", "take", "become", "share", "split", "deposit", "draw"]
    amount: Quantity
    other: Players | None = None


@node
class Counts(Change):
    verb: Literal["gain", "lose", "reset"]
    name: str
    amount: int | None = None


@node
class Entitle(Change):
    """ "take" leaves the title to its new holders alone; "join" adds them."""

    verb: Literal["take", "join", "lose"]
    name: str


@node
class Barred(Change):
    act: Act
    duration: Duration


@node
class Win(Change):
    times: Literal["once", "always"] = "once"


@node
class Affect(Effect):
    """For the "authors" of Propositions, an amount is reckoned on each one's own Proposition."""

    changes: tuple[Change, ...]
    who: Players = Players()


@node
class Announce(Effect):
    text: str


@node
class FillPot(Effect):
    amount: Quantity


@node
class Postpone(Effect):
    """At most once for each Invitation."""

    stage: Stage
    duration: Duration
    direction: Literal["later", "earlier"] = "later"


@node
class Cancel(Effect):
    what: Literal["invitation", "proposition", "own_proposition", "move"]


@node
class Strike(Effect):
    rules: Rules


# Clauses: one for each sentence


@dataclass(frozen=True, eq=False, repr=False)
class Clause(Node):
    condition: Condition | None = field(default=None, kw_only=True)
    unless: Unless | None = field(default=None, kw_only=True)


@node
class When(Clause):
    """With no trigger, it is the effect of a Constat."""

    effects: tuple[Effect, ...]
    trigger: Trigger | None = None


@node
class Forbid(Clause):
    """With a `limit`, only the moves past it are refused."""

    act: Act
    who: Players = EVERYONE
    limit: int | None = None
    period: Period | None = None


@node
class Only(Clause):
    who: Players
    act: Act


@node
class Permit(Clause):
    """Allows the move, and lifts the refusals of the rules in `despite`."""

    act: Act
    who: Players = EVERYONE
    despite: Rules | None = None
    limit: int | None = None
    period: Period | None = None


@node
class Exempt(Clause):
    """These rules neither refuse nor pay nor charge."""

    rules: Rules
    who: Players | None = None


@node
class Block(Clause):
    """No adoption."""

    where: Condition | None = None


@node
class Adopt(Clause):
    """Its condition is enough to adopt a Proposition that stands alone or leads, unless a rule forbids it."""

    where: Condition | None = None


@node
class Criterion(Clause):
    """A later rule for which `where` holds is unfit."""

    where: Condition


@node
class Protect(Clause):
    rules: Rules
    against: Literal["modify", "delete", "both"]


@node
class Weigh(Clause):
    who: Players
    how: Literal["times", "plus", "set"]
    weight: Quantity


@node
class Exclude(Clause):
    """From the electorate."""

    who: Players


@node
class Approve(Clause):
    """They may vote for several Propositions."""

    who: Players


@node
class TieBreak(Clause):
    by: Literal["oldest", "newest", "shortest", "longest", "richest", "poorest", "lot", "vote"]
    who: Players | None = None


@node
class Secrecy(Clause):
    """Votes are sealed until the count."""


@node
class Schedule(Clause):
    """The vote's close counts from its opening, and the other stages from the Invitation."""

    stage: Stage
    duration: Duration


@node
class Scale(Clause):
    what: Literal["gains", "losses"]
    how: Literal["times", "divided", "plus", "set"]
    figure: int
    rules: Rules | None = None
    who: Players | None = None


@node
class Cap(Clause):
    side: Literal["most", "least"]
    limit: int
    who: Players = EVERYONE


@node
class Bestow(Clause):
    """A title that follows whoever fits."""

    name: str
    who: Players


@node
class Price(Node):
    amount: int


@node
class Command(Clause):
    """A new tag."""

    tag: str
    who: Players = EVERYONE
    effects: tuple[Effect, ...] = ()
    price: Price | None = None
    limit: int | None = None
    period: Period | None = None


@node
class Lecture(Node):
    clauses: tuple[Clause, ...]


def walk(root: Any) -> Iterator[Node]:
    """Every node, parents first."""
    if isinstance(root, tuple):
        for item in root:
            yield from walk(item)
    elif isinstance(root, Node):
        yield root
        for each in fields(root):
            yield from walk(getattr(root, each.name))


def rewritten(root: AnyNode, change: Callable[[Any], Any]) -> AnyNode:
    """The tree with each node put through `change`, children first."""

    def visit(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(visit, value))
        if not isinstance(value, Node):
            return value
        return change(replace(value, **{f.name: visit(getattr(value, f.name)) for f in fields(value)}))

    result: AnyNode = visit(root)
    return result
