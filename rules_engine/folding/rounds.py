"""What facts do to rounds: their Propositions, votes, deadlines and outcomes."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from rules_engine import events, records
from rules_engine.events import DEADLINES, Event, Objection
from rules_engine.lectures.tree import Lecture
from rules_engine.model import Outcome, Round
from rules_engine.times import shifted

if TYPE_CHECKING:
    from rules_engine.state import State

FACTS = (
    events.Vote,
    events.Invitation,
    events.Proposition,
    events.ProposedLecture,
    events.Withdrawal,
    events.Deadline,
    events.Rescheduling,
    events.Postponement,
    events.Adoption,
    events.Rejection,
    events.Annulment,
    records.StruckProposedLecture,
    records.RestoredProposition,
    records.StruckVote,
)


def apply(state: "State", fact: Event, at: datetime) -> None:
    match fact:
        case events.Vote(invitation=int(number), choice=choice) if choice is not None:
            update(state, number, votes={**state.rounds[number].votes, fact.player: choice})
            if fact.sealed_until:
                update(state, number, sealed_until=fact.sealed_until)
        case events.Invitation(kind=kind) if kind is not None:
            fields = (fact.number, fact.player, kind, fact.opening, fact.rule, at, fact.timetable)
            _keep_round(state, Round(*fields, state.now, fact.mail, label=fact.label, text=fact.text))
        case events.Proposition(invitation=int(number)):
            if fact.corrects and (original := state.rounds[number].proposition(fact.corrects)):
                _keep_proposition(state, replace(fact, corrects=None, mail=original.mail))
            elif fact.number > state.rounds[number].last_proposition:
                propositions = (*state.rounds[number].propositions, fact)
                update(state, number, propositions=propositions, last_proposition=fact.number)
            elif fact.lecture and not fact.is_own_lecture:
                _attach(state, number, fact.number, fact.player, fact.lecture)
        case events.ProposedLecture(invitation=int(number), proposition=int(proposition), lecture=lecture):
            _attach(state, number, proposition, fact.player, lecture)
        case events.Withdrawal():
            withdraw(state, state.rounds[fact.invitation], fact.proposition)
        case events.Deadline():
            passed = (*state.rounds[fact.invitation].passed, events.name_of(fact))
            counted = (
                fact.ballots if isinstance(fact, events.Decision) else state.rounds[fact.invitation].counted
            )
            _keep_round(state, replace(state.rounds[fact.invitation], passed=passed, counted=counted))
        case events.Rescheduling():
            _reschedule(state, fact, at)
        case events.Postponement():
            _postpone(state, fact, at)
        case events.Adoption():
            _close(state, fact, "adopted", at, (Objection(fact.source, fact.reason),), fact.proposition)
        case events.Rejection():
            _close(state, fact, "rejected", at, fact.objections)
        case events.Annulment():
            _close(state, fact, "void", at, (Objection(fact.source, fact.reason),))
        case records.StruckProposedLecture():
            if struck := state.rounds[fact.invitation].proposition(fact.proposition):
                _attach(
                    state, fact.invitation, struck.number, struck.player, fact.earlier, fact.is_own_lecture
                )
        case records.RestoredProposition():
            _keep_proposition(state, fact.earlier)
        case records.StruckVote():
            votes = {**state.rounds[fact.invitation].votes, fact.player: fact.earlier}
            update(state, fact.invitation, votes={p: v for p, v in votes.items() if v is not None})


def _attach(
    state: "State", invitation: int, number: int, author: str, lecture: Lecture | None, is_own: bool = False
) -> None:
    def with_it(each: events.Proposition) -> events.Proposition:
        is_it = (each.number, each.player) == (number, author)
        return replace(each, lecture=lecture, is_own_lecture=is_own, failed_lecture="") if is_it else each

    update(state, invitation, propositions=tuple(map(with_it, state.rounds[invitation].propositions)))


def _keep_proposition(state: "State", kept: events.Proposition) -> None:
    held = state.rounds[kept.invitation or 0]
    others = [each for each in held.propositions if each.number != kept.number]
    update(state, held.number, propositions=tuple(sorted([*others, kept], key=lambda each: each.number)))


def _reschedule(state: "State", fact: events.Rescheduling, at: datetime) -> None:
    held = state.rounds[fact.invitation]
    timetable = held.timetable.with_deadline(fact.name, max(fact.at, at), fact.label)
    passed = tuple(name for name in held.passed if name != fact.name)
    counted = None if fact.name == "decision" else held.counted
    _keep_round(state, replace(held, timetable=timetable, passed=passed, counted=counted))


def withdraw(state: "State", held: Round, proposition: int) -> None:
    update(
        state,
        held.number,
        propositions=tuple(each for each in held.propositions if each.number != proposition),
        votes={player: vote for player, vote in held.votes.items() if vote != proposition},
    )


def _postpone(state: "State", fact: events.Postponement, at: datetime) -> None:
    held, stages = state.rounds[fact.invitation], list(DEADLINES)
    moved = {
        stage: shifted(instant, fact.hours, now=at)
        for stage in stages[stages.index(fact.first) :]
        if (instant := getattr(held.timetable, stage))
    }
    # A deadline that a rule added moves with the standard ones that come before it.
    start = min((getattr(held.timetable, stage) for stage in moved), default=None)
    moved |= {
        e.name: shifted(e.at, fact.hours, now=at) for e in held.timetable.others if start and e.at >= start
    }
    passed = tuple(stage for stage in held.passed if moved.get(stage, at) <= at)
    timetable = held.timetable
    for stage, instant in moved.items():
        timetable = timetable.with_deadline(stage, instant)
    _keep_round(state, replace(held, timetable=timetable, passed=passed, counted=None))


def _close(
    state: "State",
    fact: events.Adoption | events.Rejection | events.Annulment,
    outcome: Outcome,
    at: datetime,
    reasons: tuple[Objection, ...],
    winner: int | None = None,
) -> None:
    update(
        state,
        fact.invitation,
        outcome=outcome,
        decided=at,
        winner=winner,
        because=fact.because,
        reasons=reasons,
    )
    state.drop(state.pending, fact.invitation)
    state.drop(state.open_rounds, fact.invitation)


def _keep_round(state: "State", held: Round) -> None:
    times = held.timetable
    if times.vote_closes and times.decision and times.decision < times.vote_closes:
        held = replace(held, timetable=replace(times, vote_closes=times.decision), is_cut_short=True)
    elif held.is_cut_short and times.vote_closes != times.decision:  # a rule has moved one of them
        held = replace(held, is_cut_short=False)
    state.put(state.rounds, held.number, held)
    if held.outcome == "open":
        state.put(state.open_rounds, held.number, None)
    coming = [
        (instant, held.number, stage)
        for stage, instant in held.timetable.deadlines().items()
        if stage not in held.passed and not (stage == "vote_closes" and held.is_cut_short)
    ]
    if coming:
        state.put(state.pending, held.number, min(coming, key=lambda deadline: deadline[0]))
    else:
        state.drop(state.pending, held.number)


def update(state: "State", invitation: int, **changes: Any) -> None:
    state.put(state.rounds, invitation, replace(state.rounds[invitation], **changes))
