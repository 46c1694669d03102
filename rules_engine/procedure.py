"""The bookkeeping that holds whatever the rules say: numbers, and what cannot be recorded at all."""

from dataclasses import replace
from functools import lru_cache

from rules_engine import events
from rules_engine.events import Event, Proposition, RuleChange
from rules_engine.indexes import PropositionIndex
from rules_engine.language import Language
from rules_engine.model import Round
from rules_engine.state import State
from rules_engine.text import spelling

KINDS = ("add", "modify", "delete", "interpret")
MOST_OPEN_MOTIONS = 10  # of one player
_ABOUT_A_ROUND = (
    events.Proposition,
    events.ProposedLecture,
    events.Retraction,
    events.Vote,
    events.Withdrawal,
    events.Postponement,
    events.Rescheduling,
    events.Adoption,
    events.Rejection,
    events.Annulment,
)


def obstacle(event: Event, state: State, language: Language) -> str | None:
    """Why the state could not take this event in, even if no rule objects."""
    if isinstance(event, _ABOUT_A_ROUND):
        held = state.rounds.get(event.invitation or 0)
        if held is None:
            return language.say("This message is not about any Invitation.")
        if held.outcome != "open":
            return language.say("Invitation #{number} is closed.", number=held.number)
        return _obstacle_in_round(event, held, language)
    match event:
        case events.Invitation(kind=None) | events.Invitation(kind="modify" | "interpret", rule=None):
            return language.say("It is not clear what this Invitation is for.")
        case events.Enactment() if event.rule in state.rules or event.rule < 0:
            return language.say("Number {rule} is not free.", rule=event.rule)
        case events.Renumbering() if event.rule in state.rules and (event.to in state.rules or event.to < 0):
            return language.say("Number {rule} is not free.", rule=event.to)
        case events.RuleChange() if event.rule not in state.rules and not isinstance(event, events.Enactment):
            return language.say("Rule {rule} no longer exists.", rule=event.rule)
        case events.Motion():
            return _obstacle_to_motion(event, state, language)
        case events.Stance() if event.motion not in state.open_motions:
            if event.motion in state.motions:
                return language.say("Motion M{number} is closed.", number=event.motion)
            return language.say("This message names no motion.")
        case events.Renaming() if event.name in state.scores or (
            state.names.get(event.name, event.player) != event.player
        ):
            return language.say("The name {player} is taken.", player=event.name)
        case events.Renaming() if event.player not in state.scores:
            return language.say("No player is named {player}.", player=event.player)
        case events.Title() if strangers := set(event.holders) - state.scores.keys():
            return language.say("No player is named {player}.", player=min(strangers))
        case events.Award() | events.Count() | events.Ban() | events.Victory() if (
            event.player not in state.scores
        ):
            return language.say("No player is named {player}.", player=event.player)
    return None


def _obstacle_in_round(event: Event, held: Round, language: Language) -> str | None:
    match event:
        case events.Proposition() if (
            event.rule is None if held.kind == "delete" else not event.text and held.kind in KINDS
        ):
            return language.say("This Proposition is empty.")
        case events.Proposition(corrects=int(number)):
            return _obstacle_to_change(event, number, held, language)
        case events.Retraction():
            return _obstacle_to_change(event, event.proposition or 0, held, language)
        case events.Vote() if event.choice is None or (
            type(event.choice) is int and not held.proposition(event.choice)
        ):
            return language.say("This vote names no Proposition.")
        case events.ProposedLecture(proposition=None):
            return language.say("Name one Proposition, such as P2.")
        case events.Adoption() | events.Withdrawal() | events.ProposedLecture() if (
            held.proposition(event.proposition) is None
        ):
            return language.say("There is no Proposition P{proposition}.", proposition=event.proposition)
        case events.ProposedLecture():
            return _obstacle_to_lecture(event, held, language)
    return None


def _obstacle_to_change(move: events.Move, number: int, held: Round, language: Language) -> str | None:
    """An author may correct or retract a Proposition until Propositions close."""
    if (original := held.proposition(number)) is None:
        return language.say("There is no Proposition P{proposition}.", proposition=number)
    if original.player != move.player:
        return language.say("Only the author of a Proposition can correct or withdraw it.")
    if {"propositions_close", "vote_opens"}.intersection(held.passed):
        return language.say("Propositions are closed: it is too late to correct or withdraw this one.")
    for other in _Contents.of(held).like(move) if isinstance(move, Proposition) else ():
        if other != number:
            return language.say("This is already Proposition P{proposition}.", proposition=other)
    return None


def _obstacle_to_lecture(event: events.ProposedLecture, held: Round, language: Language) -> str | None:
    proposition = held.proposition(event.proposition)
    if proposition is None or proposition.player != event.player:
        return language.say("Only the author of a Proposition can give it a Lecture.")
    if held.kind == "delete":
        return language.say("A Proposition to delete a rule takes no Lecture.")
    if "vote_opens" in held.passed:
        return language.say("The vote is open: it is too late to give this Proposition a Lecture.")
    return None if event.lecture else language.say("The text is missing.")


def _obstacle_to_motion(motion: events.Motion, state: State, language: Language) -> str | None:
    if motion.rule is None:
        return language.say("The number of the rule is missing.")
    if (rule := state.rules.get(motion.rule)) is None:
        return language.say("No rule {rule} is in force.", rule=motion.rule)
    if motion.kind == "lecture" and rule.has_active_plugin:
        return language.say(
            "The referee already applies rule {rule}. To have it read otherwise, change or interpret it.",
            rule=rule.number,
        )
    if motion.kind == "finding" and rule.code == "active" and not rule.findings:
        return language.say(
            "The referee applies rule {rule} by itself, so it takes no Constat.", rule=rule.number
        )
    if (
        sum(state.motions[number].player == motion.player for number in state.open_motions)
        >= MOST_OPEN_MOTIONS
    ):
        return language.say("A player has at most {most} motions open at a time.", most=MOST_OPEN_MOTIONS)
    return None if motion.lecture else language.say("The text is missing.")


def numbered(event: Event, state: State) -> Event:
    """An accepted move takes the next number. A copy of a Proposition is that Proposition."""
    if isinstance(event, events.Invitation):
        return replace(event, number=len(state.rounds) + 1)
    if isinstance(event, Proposition) and event.corrects:
        return replace(event, number=event.corrects)
    if isinstance(event, Proposition) and event.invitation:
        held = state.rounds[event.invitation]
        return replace(event, number=next(iter(_Contents.of(held).like(event)), held.last_proposition + 1))
    if isinstance(event, events.Motion):
        # Two players who tap the same suggestion back one Lecture. Two Constats may be two offences.
        rivals = (state.motions[number] for number in state.open_motions if event.kind == "lecture")
        wanted = (event.kind, event.rule, event.lecture)
        first = next((each for each in rivals if (each.kind, each.rule, each.lecture) == wanted), None)
        return replace(event, number=first.number if first else len(state.motions) + 1)
    return event


def numbers_borne(rule: int, state: State) -> set[int]:
    """That rule's number, and those that it had before."""
    numbers = {rule}
    while earlier := {old for old, new in state.renumbered.items() if new in numbers} - numbers:
        numbers |= earlier
    return numbers


class _Contents(PropositionIndex):
    def __init__(self) -> None:
        self._numbers: dict[object, list[int]] = {}

    def add(self, proposition: Proposition) -> None:
        self._numbers.setdefault(_content(proposition), []).append(proposition.number)

    def like(self, proposition: Proposition) -> list[int]:
        """Those that say the same."""
        return self._numbers.get(_content(proposition), [])


def _content(proposition: Proposition) -> object:
    return _spelling(proposition.text) if proposition.rule is None else proposition.rule


# The index starts again at each correction.
_spelling = lru_cache(maxsize=4096)(spelling)


def changes_adopted(adoption: events.Adoption, state: State) -> list[Event]:
    held = state.rounds[adoption.invitation]
    changes = _usual_change(adoption, held, state) if adoption.changes is None else adoption.changes
    signed = (replace(each, source=adoption.source, because=adoption.because) for each in changes)
    return [
        replace(each, invitation=held.number) if isinstance(each, RuleChange) else each for each in signed
    ]


def _usual_change(adoption: events.Adoption, held: Round, state: State) -> tuple[Event, ...]:
    winner = held.proposition(adoption.proposition)
    assert winner is not None  # `obstacle` has seen to it, and to the rule numbers below
    target = (winner.rule if held.kind == "delete" else held.rule) or 0
    changes = {
        "add": events.Enactment(state.next_rule, winner.text),
        "modify": events.Amendment(target, winner.text),
        "interpret": events.Interpretation(target, winner.text),
        "delete": events.Repeal(target),
    }
    return (changes[held.kind],) if held.kind in changes else ()
