"""Facts that the referee keeps for itself. They pass no hook, and no plugin may yield one."""

from dataclasses import field
from datetime import datetime
from typing import Any, Literal

from rules_engine.events import Choice, Event, Proposition
from rules_engine.lectures.tree import Lecture
from rules_engine.values import frozen

MarkName = Literal["by-hand", "no-code", "reviewed"]
LectureOrigin = Literal["sentence", "vote", "motion"]
# A motion lapses when its rule changes or gets a plugin, and is void when the host strikes it.
MotionOutcome = Literal["passed", "unbacked", "opposed", "lapsed", "void"]


@frozen
class Record(Event):
    pass


@frozen
class Binding(Record):
    """The code that runs a rule from now on. `exact` is false when it was written for an older wording."""

    rule: int
    plugin: str | None = None
    version: str = ""
    figures: dict[str, int] = field(default_factory=dict)
    exact: bool = True


@frozen
class LectureGiven(Record):
    rule: int
    lecture: Lecture
    origin: LectureOrigin


@frozen
class LectureSuspended(Record):
    """The rule's Lecture ran away or failed, and no longer runs."""

    rule: int


@frozen
class MotionDecided(Record):
    motion: int
    outcome: MotionOutcome


@frozen
class StruckStance(Record):
    """The host voided it; the player's `earlier` word, if any, stands again."""

    motion: int
    player: str
    earlier: bool | None = None


@frozen
class MotionReopened(Record):
    """The host voided the backing that had made it pass at once."""

    motion: int


@frozen
class StruckLecture(Record):
    """The host voided the motion that gave the rule its Lecture, and it had none before."""

    rule: int


@frozen
class StruckProposedLecture(Record):
    """The host voided it; the Proposition's `earlier` Lecture, if any, stands again."""

    invitation: int
    proposition: int
    earlier: Lecture | None = None
    is_own_lecture: bool = False


@frozen
class StruckVictory(Record):
    """The host voided its cause: the player's first victory by that rule from `since` on."""

    player: str
    rule: int | None
    since: datetime


@frozen
class StruckMove(Record):
    """The host voided the player's first move of that `Played.kind` from `since` on: no quota counts it."""

    player: str
    kind: str
    since: datetime
    invitation: int | None = None
    tag: str = ""


@frozen
class Mark(Record):
    """A maintainer's word on a rule. It lapses when the rule is reworded or interpreted."""

    rule: int
    mark: MarkName | None = None


@frozen
class Roll(Record):
    sides: int
    result: int


@frozen
class StruckVote(Record):
    """The host voided it; the player's `earlier` vote, if any, stands again."""

    invitation: int
    player: str
    earlier: Choice | None = None


@frozen
class RestoredProposition(Record):
    """The host voided a correction or a retraction: the Proposition stands as it was before."""

    earlier: Proposition


@frozen
class Custom(Record):
    """How an event of a plugin's own class is stored, so that the journal outlives the plugin."""

    name: str
    values: dict[str, Any] = field(default_factory=dict)
