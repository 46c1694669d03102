"""What the printers of all languages do alike, given their words and their smaller phrases."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Protocol

from rules_engine.lectures import shapes
from rules_engine.lectures import tree as t


class Countable(Protocol):
    def counted(self, count: int, /) -> str: ...


@dataclass(frozen=True)
class Wording:
    """The words with which a language puts a sentence together."""

    when: str
    if_: str
    and_: str
    or_: str
    under: str  # "refused under rule 19"
    a_message: str
    one_by_one: str  # the note on a sum that is reckoned for each author
    moves: Mapping[str, str]
    reaching: Mapping[str, str]
    causes: Mapping[str | None, str]


class Printing(ABC):
    wording: ClassVar[Wording]

    def reaction(self, clause: t.When) -> str:
        start = self.trigger(clause.trigger) if clause.trigger else ""
        if isinstance(clause.condition, shapes.CALENDAR) and start.startswith(self.wording.when):
            start += f" {self.calendar(clause.condition)}"
        elif clause.condition:
            start += f", {self.condition(clause.condition)}"
        effects = f", {self.wording.and_} ".join(map(self.effect, clause.effects))
        return f"{start}, {effects}".removeprefix(", ")

    def condition(self, condition: t.Condition) -> str:
        """With its "if", which the grammars want before an opening bracket too."""
        words = self.wording
        if not isinstance(condition, t.All | t.Either):
            return f"{words.if_} {self.statement(condition)}"
        parts = (
            f"({self.condition(part)})" if isinstance(part, t.All | t.Either) else self.condition(part)
            for part in condition.conditions
        )
        text = f" {words.and_ if isinstance(condition, t.All) else words.or_} ".join(parts)
        return f"{words.if_} {text}" if text.startswith("(") else text

    def move(self, act: t.Act) -> str:
        """As a noun: "a proposal to repeal a rule"."""
        if act.kind == "tag":
            return f"{self.wording.a_message} [{act.tag}]"
        return self.wording.moves.get(act.manner or act.kind) or self.act(act).partition(" ")[2]

    def reaches(self, test: t.Compare) -> str:
        match test.bound:
            case t.Bound(relation, t.Number(value)) if relation in self.wording.reaching:
                return f"{self.wording.reaching[relation]} {self.noun(test.quantity).counted(value)}"
        return self.test(test)

    def cause(self, cause: str | None, by: t.Rules | None) -> str:
        return f" {self.wording.under} {self.rules(by)}" if by else self.wording.causes[cause]

    def paid(self, amount: t.Quantity, who: t.Players) -> str:
        return self.amount(amount) + self.wording.one_by_one * shapes.is_per_proposition(amount, who)

    def of_the_round(self, where: t.Condition | None) -> str:
        """What follows "a round", whose own test comes last in the tree."""
        parts = shapes.conjuncts(where)
        if parts and isinstance(parts[-1], t.About):
            return self.qualities(shapes.conjunction(parts[:-1])) + self.relative(parts[-1].test)
        return self.qualities(where)

    @abstractmethod
    def trigger(self, trigger: t.Trigger, /) -> str: ...

    @abstractmethod
    def calendar(self, test: t.Condition, /) -> str: ...

    @abstractmethod
    def statement(self, condition: t.Condition, /) -> str: ...

    @abstractmethod
    def effect(self, effect: t.Effect, /) -> str: ...

    @abstractmethod
    def amount(self, amount: t.Quantity, /) -> str: ...

    @abstractmethod
    def act(self, act: t.Act, /) -> str: ...

    @abstractmethod
    def test(self, test: t.Condition, /) -> str: ...

    @abstractmethod
    def rules(self, rules: t.Rules, /) -> str: ...

    @abstractmethod
    def noun(self, counted: t.Quantity, /) -> Countable: ...

    @abstractmethod
    def qualities(self, where: t.Condition | None, /) -> str: ...

    @abstractmethod
    def relative(self, test: t.Condition | None, /) -> str: ...
