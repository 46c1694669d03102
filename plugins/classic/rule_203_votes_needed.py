"""Unanimity at first, and then a majority of all the eligible voters, whether or not they vote."""

from collections.abc import Iterator

from rules_engine import Adoption, Announcement, Decision, Event, Game, Remember, Rule, hookimpl

from ._terms import YES, CircuitEnds, all_votes, is_judged_by, put_forward, votes

WORDING = """A rule change is adopted if and only if every eligible voter votes for it. Once {circuits} full
circuits of turns are complete, a simple majority of the eligible voters is enough."""
READING = """A majority is more than half of those who may vote, so not voting works against a proposal. A
circuit is complete when the turn comes back to the start of the alphabet. Lost turns count."""


@hookimpl
def react(event: Decision, game: Game) -> Adoption:
    return put_forward(event.invitation, game)


@hookimpl
def forbid(event: Adoption, game: Game, rule: Rule) -> str | None:
    in_favour, total = votes(YES, event.invitation, game), all_votes(event.invitation, game)
    is_by_majority = game.recall(rule, "circuits", 0) >= rule["circuits"]
    needed = total // 2 + 1 if is_by_majority else max(total, 1)
    if in_favour >= needed or not is_judged_by(event, rule, game):
        return None
    return f"It needed {'a majority' if is_by_majority else 'every vote'}, and got {in_favour} of {total}."


@hookimpl
def react_to_circuits(event: CircuitEnds, rule: Rule) -> Iterator[Event]:
    yield Remember("circuits", event.number)
    if event.number == rule["circuits"]:
        yield Announcement(f"Circuit {event.number} is complete: from now on, a simple majority is enough.")
