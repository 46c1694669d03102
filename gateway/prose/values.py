"""Choices, attributes and figures, as short phrases."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine import BLANK, Ballot, Choice, Round, Rule


@dataclass(frozen=True)
class ValueWords:
    """Words any JSON value."""

    yes: str
    no: str
    negation: str  # before an attribute
    blank: str
    nothing: str
    space: str  # before a colon or a semicolon

    def label(self, choice: Choice) -> str:
        """As in "P2", "blank", "P2, P1" or "P1: yes"."""
        if isinstance(choice, list | tuple):
            return ", ".join(map(self.label, choice)) or self.nothing
        if isinstance(choice, dict):
            labelled = {f"P{key}" if str(key).isdigit() else key: value for key, value in choice.items()}
            return self._pairs(labelled) or self.nothing
        return self.blank if choice == BLANK else f"P{choice}" if type(choice) is int else self._value(choice)

    def attribute(self, name: str, value: object) -> str:
        """As in "mutable", "not mutable" or "rank: 3"."""
        if value is None or isinstance(value, bool):
            return name if value else f"{self.negation} {name}"
        return self._pairs({name: value})

    def attributes(self, rule: Rule) -> str:
        return ", ".join(self.attribute(name, value) for name, value in rule.attributes.items())

    def _pairs(self, values: dict[str, object]) -> str:
        pairs = (f"{name}{self.space}: {self._value(value)}" for name, value in values.items())
        return f"{self.space}; ".join(pairs)

    def _value(self, value: object) -> str:
        if isinstance(value, list | tuple):
            return ", ".join(map(self._value, value))
        if isinstance(value, dict):
            return f"({self._pairs(value)})"
        return (self.yes if value else self.no) if value is None or isinstance(value, bool) else str(value)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def aside(words: str) -> str:
    return f" ({words})" if words else ""


def number(amount: int) -> str:
    return str(amount).replace("-", "−")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "="


def ballots_for(held: Round, choice: Choice) -> list[Ballot]:
    """Of a Proposition, all that count for it."""
    if type(choice) is int:
        return [ballot for ballot in held.ballots if choice in ballot.supports]
    return [ballot for ballot in held.ballots if ballot.choice == choice]


def weighed(ballots: Iterable[Ballot]) -> list[str]:
    """The voters' names, as in "Hugo ×2"."""
    return [ballot.player + f" ×{ballot.weight}" * (ballot.weight != 1) for ballot in ballots]
