"""Rules, rounds and motions, as they stand. They are values: a fact replaces them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from rules_engine.events import Ballot, Choice, Invitation, Kind, Objection, Proposition, Timetable
from rules_engine.lectures.tree import Adopt, Clause, Lecture, OnFinding, When
from rules_engine.records import Binding, LectureOrigin, MarkName, MotionOutcome

Code = Literal["active", "stale", "missing"]
Outcome = Literal["open", "adopted", "rejected", "void"]


@dataclass(frozen=True, slots=True)
class Rule:
    """`rule["name"]` is the figure that stands for `{name}` in the wording in force."""

    number: int
    text: str
    since: datetime
    heading: str = ""
    interpretations: tuple[str, ...] = ()
    binding: Binding | None = None
    mark: MarkName | None = None
    attributes: Mapping[str, Any] = field(default_factory=dict)
    # It runs unless the rule has a `binding`.
    lecture: Lecture | None = None
    lecture_origin: LectureOrigin | None = None

    def __getitem__(self, figure: str) -> int:
        if self.binding is None or figure not in self.binding.figures:
            raise KeyError(f"the wording of rule {self.number} has no {{{figure}}}")
        return self.binding.figures[figure]

    @property
    def code(self) -> Code:
        if self.binding is None:
            return "active" if self.lecture or self.mark == "no-code" else "missing"
        in_step = self.binding.exact and not self.interpretations
        return "active" if in_step or self.mark == "reviewed" else "stale"

    @property
    def has_active_plugin(self) -> bool:
        return self.binding is not None and self.code == "active"

    @property
    def lecture_comes_first(self) -> bool:
        """Before any plugin: it was voted, or a motion gave it once an interpretation made the code stale."""
        return self.lecture_origin == "vote" or (
            self.lecture_origin == "motion" and bool(self.interpretations)
        )

    @property
    def running_lecture(self) -> Lecture | None:
        return None if self.binding else self.lecture

    @property
    def lecture_adopts(self) -> bool:
        """Whether the Lecture that runs it says what is enough to adopt a Proposition."""
        lecture = self.running_lecture
        return lecture is not None and any(isinstance(each, Adopt) for each in lecture.clauses)

    @property
    def findings(self) -> tuple[Clause, ...]:
        """The clauses that fix the effect of a Constat."""
        clauses = lecture.clauses if (lecture := self.running_lecture) else ()
        return tuple(each for each in clauses if isinstance(each, When) and each.trigger == OnFinding())


@dataclass(frozen=True, slots=True)
class Round:
    """An accepted Invitation and all that followed it."""

    number: int
    player: str
    kind: Kind
    opening: str
    rule: int | None
    published: datetime
    timetable: Timetable
    # Later than `published` only if the Invitation had to wait for a plugin to be mended.
    numbered: datetime
    mail: str = ""
    passed: tuple[str, ...] = ()
    propositions: tuple[Proposition, ...] = ()
    last_proposition: int = 0
    votes: Mapping[str, Choice] = field(default_factory=dict)
    counted: tuple[Ballot, ...] | None = None
    outcome: Outcome = "open"
    decided: datetime | None = None
    winner: int | None = None
    because: tuple[int, ...] = ()
    reasons: tuple[Objection, ...] = ()
    label: str = ""
    text: str = ""
    # The deadline until which its votes are secret.
    sealed_until: str | None = None
    # Whether the decision comes before the close that the rules gave the vote, and so closes it.
    is_cut_short: bool = False
    # Only in the game that mail and pages are written from: those whose votes are left out of `votes`.
    sealed_voters: tuple[str, ...] = ()

    @classmethod
    def opened_by(cls, move: Invitation, at: datetime) -> "Round":
        """The one that a move would open, before it has a number."""
        about = (move.kind or "", move.opening, move.rule, at, move.timetable, at)
        return cls(0, move.player, *about, label=move.label, text=move.text)

    @property
    def move(self) -> Invitation:
        """The move that opened it, with today's timetable."""
        about = (self.kind, self.opening, self.rule, False, self.timetable, self.number)
        return Invitation(self.player, *about, label=self.label, text=self.text, mail=self.mail)

    @property
    def is_sealed(self) -> bool:
        """Whether players may not know its votes yet."""
        return self.awaits(self.sealed_until)

    def awaits(self, deadline: str | None) -> bool:
        """Whether it is open, and that deadline has not passed."""
        return self.outcome == "open" and deadline is not None and deadline not in self.passed

    @property
    def voters(self) -> tuple[str, ...]:
        """Those who have voted, in secret or not."""
        return (*self.votes, *self.sealed_voters)

    def proposition(self, number: Choice | None) -> Proposition | None:
        """Without a search if none before it was withdrawn."""
        for likely in self.propositions[number - 1 : number] if type(number) is int else ():
            if likely.number == number:
                return likely
        return next(
            (each for each in self.propositions if each.number == number and number is not True), None
        )

    @property
    def is_one_proposal(self) -> bool:
        """Whether it takes no Proposition after its opening, which therefore says all that is proposed."""
        closes = self.timetable.propositions_close
        return closes is not None and closes <= self.published

    @property
    def is_voting(self) -> bool:
        end = "decision" if self.is_cut_short else "vote_closes"
        return self.outcome == "open" and "vote_opens" in self.passed and end not in self.passed

    @property
    def ballots(self) -> tuple[Ballot, ...]:
        """The votes so far; once the Invitation is decided, the ballots as the rules counted them."""
        if self.counted is not None:
            return self.counted
        return tuple(Ballot(player, choice) for player, choice in self.votes.items())

    @property
    def tally(self) -> dict[int, int]:
        """The weight of the votes for each Proposition. Blanks are not in it."""
        totals = {each.number: 0 for each in self.propositions}
        for ballot in self.ballots:
            for number in totals.keys() & ballot.supports:
                totals[number] += ballot.weight
        return totals


@dataclass(frozen=True, slots=True)
class Debate:
    """An accepted motion and all that followed it. `wording` is its rule's text when it was made."""

    number: int
    player: str
    kind: Literal["lecture", "finding"]
    rule: int
    wording: str
    lecture: Lecture
    published: datetime
    closes: datetime
    mail: str = ""
    # Each player's last word: True to back it. Its author backs it from the start.
    stances: Mapping[str, bool] = field(default_factory=dict)
    outcome: MotionOutcome | Literal["open"] = "open"
    decided: datetime | None = None

    @property
    def backers(self) -> list[str]:
        return [player for player, backs in self.stances.items() if backs]

    @property
    def objectors(self) -> list[str]:
        return [player for player, backs in self.stances.items() if not backs]


class Played(NamedTuple):
    """A player's public mail, in brief.

    `kind` is "invite", "propose", "vote", "tag", "lecture", "finding", "back" or "object" for an accepted
    move, "join" for an arrival, and "write" for any other mail. `detail` is the Proposition, choice or tag.
    """

    time: datetime
    kind: str
    invitation: int | None = None
    detail: Any = None
    previous: Choice | None = None  # the choice that a vote replaces
    is_earliest: bool = False  # the Invitation's first Proposition or vote


class Holding(NamedTuple):
    """A title, with the rule that gave it."""

    name: str
    holders: tuple[str, ...]
    rule: int | None


class Bar(NamedTuple):
    """A ban, with the rule that gave it, and its tag as that rule spells it."""

    until: datetime
    rule: int | None
    tag: str


class Win(NamedTuple):
    time: datetime
    player: str
    rule: int | None
