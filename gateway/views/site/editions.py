"""The rules from day to day."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo

from gateway.views.rule_history import Change
from rules_engine import Rule


@dataclass(frozen=True)
class Edition:
    """A day on which the rules changed. They are counted from 0."""

    number: int
    day: date
    noon: datetime
    changes: list[Change]
    _all: "list[Edition]"

    @property
    def rules(self) -> list[Rule]:
        """At the end of that day. Printing them for each day would make a long game's site quadratic."""
        return [each.rule for each in wordings(self._all[: self.number + 1]) if each.end is None]


@dataclass
class Wording:
    """A rule as it stood from one edition, until another or until today."""

    rule: Rule
    start: Edition
    end: Edition | None = None


def editions(changes: Iterable[Change], zone: tzinfo) -> list[Edition]:
    found: list[Edition] = []
    for change in changes:
        day = change.time.astimezone(zone).date()
        # A result that had to wait for a plugin has its original time, but changed the rules later.
        if not found or day > found[-1].day:
            found.append(Edition(len(found), day, datetime.combine(day, time(12), zone), [], found))
        found[-1].changes.append(change)
    return found


def wordings(days: Iterable[Edition]) -> list[Wording]:
    """By rule, then by date. One that did not last until the end of its day is left out."""
    found, in_force = list[Wording](), dict[int, Wording]()
    for edition in days:
        for change in edition.changes:
            if earlier := in_force.pop(change.fact.rule, None):
                earlier.end = edition
            if change.kind != "deleted":
                found.append(Wording(change.rule, edition))
                in_force[change.rule.number] = found[-1]
    return sorted((each for each in found if each.start is not each.end), key=lambda each: each.rule.number)
