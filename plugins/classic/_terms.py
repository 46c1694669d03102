"""The words that the rules share: proposals, mutable rules, votes for and against, turns."""

from dataclasses import dataclass
from datetime import datetime

from rules_engine import Adoption, Event, Game, Invitation, Round, Rule, key

YES, NO = "yes", "no"
MOVER, JUDGE = "Current Player", "Judge"  # titles


@dataclass(frozen=True)
class TurnEnds(Event):
    """A rule may forbid it, which holds the next turn back. A turn that `lapsed` had no proposal."""

    player: str
    lapsed: bool


@dataclass(frozen=True)
class CircuitEnds(Event):
    number: int


@dataclass(frozen=True)
class Question(Event):
    """Put to the Judge. One with a `claim` is answered yes or no."""

    player: str
    text: str
    claim: str = ""


@dataclass(frozen=True)
class Upheld(Event):
    """The Judge has said yes to a claim, and can no longer be overruled."""

    player: str
    claim: str


@dataclass(frozen=True)
class QuestionsEnd(Event):
    """Some are closed or dropped, and so hold back the next turn no longer."""


def is_mutable(rule: Rule) -> bool:
    return not rule.attributes.get("immutable")


def number_of(proposal: Round) -> int:
    """The number in its label, such as 301; or its rank, if no rule numbered it."""
    return next((int(word) for word in proposal.label.split() if word.isdecimal()), proposal.number)


def change_in(event: Invitation | Adoption, game: Game) -> tuple[str | None, Rule | None]:
    """The kind of change that is proposed or adopted, and the rule in force that it bears on."""
    proposal = event if isinstance(event, Invitation) else game.invitations[event.invitation]
    return proposal.kind, None if proposal.rule is None else game.rules.get(proposal.rule)


def mutable_after(event: Invitation | Adoption, game: Game) -> tuple[int, int]:
    """How many mutable rules there are, and how many there would be after that change."""
    kind, target = change_in(event, game)
    count = sum(map(is_mutable, game.rules.values()))
    if target and kind in ("delete", "transmute"):
        return count, count - 1 if is_mutable(target) else count + (kind == "transmute")
    return count, count + (kind == "add")


def votes(choice: str, invitation: int, game: Game) -> int:
    """The weight of the ballots with that choice."""
    return sum(ballot.weight for ballot in game.ballots(invitation) if ballot.choice == choice)


def all_votes(invitation: int, game: Game) -> int:
    """The weight of all the ballots, and one for each eligible voter who cast none."""
    weights = {ballot.player: ballot.weight for ballot in game.ballots(invitation)}
    return sum((dict.fromkeys(game.electorate(invitation), 1) | weights).values())


def put_forward(invitation: int, game: Game) -> Adoption:
    """Whatever the votes, so that every rule that objects is heard."""
    in_favour, against = (votes(choice, invitation, game) for choice in (YES, NO))
    return Adoption(invitation, 1, f"The votes were {in_favour} for and {against} against.")


def is_judged_by(adoption: Adoption, rule: Rule, game: Game) -> bool:
    """Whether a rule's majority applies. One that adopts on its own terms is an exception, if it may be."""
    source = game.rule_today(adoption.source) if adoption.source is not None else None
    return adoption.source == rule.number or bool(source and is_mutable(source) and not is_mutable(rule))


def alphabetical(name: str) -> str:
    return f"{' '.join(key(name))} ({name})"


def in_order(game: Game) -> list[str]:
    """Those who are in play, in the order of their turns."""
    return sorted(game.electorate(), key=alphabetical)


def mover(game: Game) -> str | None:
    """Whose turn it is. Until a rule has said so, the first in order."""
    return next(iter(game.holders(MOVER) or in_order(game)), None)


def when(instant: datetime, game: Game) -> str:
    local = instant.astimezone(game.zone)
    return f"{local:%A} {local.day} {local:%B} at {local:%H:%M} {local:%Z}"
