"""Sorts and groups what a language then puts into sentences."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from itertools import groupby
from typing import NamedTuple

from rules_engine import Event, Game, Objection, Rule, events, records
from rules_engine.model import Win


class Gain(NamedTuple):
    amount: int
    counter: str | None  # None for the score
    reason: str
    because: tuple[int, ...]


@dataclass
class Grouped:
    """Facts, in the order in which they are told."""

    first: list[Event] = field(default_factory=list)
    gains: dict[Gain, list[str]] = field(default_factory=dict)  # with the players who share each
    pot: dict[tuple[int, ...], int] = field(default_factory=dict)  # by the rules behind the change
    last: list[events.Title | events.Ban | events.Victory] = field(default_factory=list)


class Lesson(NamedTuple):
    title: str
    text: str
    examples: list[str]


def grouped(facts: Iterable[Event], game: Game, motions: bool) -> Grouped:
    """Without changes of 0. Without `motions`, the outcomes of motions are left out too."""
    found = Grouped()
    for fact in facts:
        match fact:
            case events.Award(amount=0) | events.Count(amount=0):
                pass
            case events.Award(player, amount, reason):
                gain = Gain(amount, None, reason, fact.because)
                found.gains.setdefault(gain, []).append(game.name_today(player))
            case events.Count(player, name, amount):
                gain = Gain(amount, name, "", fact.because)
                found.gains.setdefault(gain, []).append(game.name_today(player))
            case events.Pot(amount):
                found.pot[fact.because] = found.pot.get(fact.because, 0) + amount
            case records.MotionDecided() | records.LectureGiven(origin="motion") if not motions:
                pass
            case events.Rescheduling(number, _, at) if at == (game.invitations[number].decided or game.now):
                pass  # the deadline comes at once, and what follows from it is told
            case events.Title() | events.Ban() | events.Victory():
                found.last.append(fact)
            case _:
                found.first.append(fact)
    found.pot = {because: amount for because, amount in found.pot.items() if amount}
    return found


def lacking(facts: Iterable[Event], game: Game) -> list[Rule]:
    """The rules that these facts leave in want of a Lecture."""
    numbers: set[int] = set()
    for fact in facts:
        if isinstance(fact, events.Renumbering):
            numbers = {fact.to if number == fact.rule else number for number in numbers}
        elif isinstance(fact, events.RuleChange) and not isinstance(fact, events.Attribute):
            numbers.add(fact.rule)
    return [rule for number in sorted(numbers) if (rule := game.rules.get(number)) and rule.code != "active"]


def by_reason(objections: Iterable[Objection]) -> dict[str, list[int]]:
    """Each reason once, with the rules that give it."""
    found: dict[str, list[int]] = {}
    for each in objections:
        if each.reason:
            found.setdefault(each.reason, []).extend(() if each.rule is None else (each.rule,))
    return found


def sections(rules: Iterable[Rule], adopted: str) -> list[tuple[str, list[Rule]]]:
    """The rules in order, under their headings. Those that have none go under `adopted`, if others do."""
    ordered = sorted(rules, key=lambda rule: rule.number)
    default = adopted if any(rule.heading for rule in ordered) else ""
    return [(name, list(group)) for name, group in groupby(ordered, lambda rule: rule.heading or default)]


def latest_victories(game: Game, most: int = 3) -> list[tuple[Win, list[str]]]:
    """Those of one day and one rule go together, with their winners. The latest come first."""
    groups: dict[object, tuple[Win, list[str]]] = {}
    for win in reversed(game.victories):
        groups.setdefault((win.time.astimezone(game.zone).date(), win.rule), (win, []))[1].append(win.player)
    return [(win, list(dict.fromkeys(reversed(names)))) for win, names in list(groups.values())[:most]]


def counters(game: Game) -> dict[str, list[tuple[str, int]]]:
    """Each counter, with the players who have some."""
    found: dict[str, list[tuple[str, int]]] = {}
    for player in game.players:
        for name, count in game.counters(player).items():
            found.setdefault(name, []).append((player, count))
    return found


@cache
def lessons(code: str, currency: str) -> list[Lesson]:
    """How to write Lectures in that language. Empty if it has no grammar."""
    file = resources.files(f"rules_engine.{code}") / "lectures" / "lessons.toml"
    if not file.is_file():
        return []
    source = tomllib.loads(file.read_text("utf-8"))
    return [
        Lesson(
            each["title"], each["text"], [e.replace(source["currency"], currency) for e in each["examples"]]
        )
        for each in source["lessons"]
    ]
