"""The history of the rules, read from the journal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Literal

from gateway.game.store import GameStore
from gateway.language import Language, language_of, translatable
from gateway.storage.entries import Entry
from rules_engine import (
    Adoption,
    Amendment,
    Attribute,
    Game,
    Interpretation,
    Renumbering,
    Repeal,
    Rule,
    RuleChange,
)
from rules_engine.state import State

ChangeKind = Literal[
    "initial", "added", "restored", "reworded", "interpreted", "deleted", "renumbered", "marked"
]

_PARTICIPLES: dict[ChangeKind, str] = {
    "initial": translatable("in force from the start of the game"),
    "added": translatable("added"),
    "restored": translatable("restored"),
    "reworded": translatable("reworded"),
    "interpreted": translatable("interpreted"),
    "deleted": translatable("deleted"),
}


@dataclass(frozen=True)
class Change:
    """`rule` is as the change left it or, if it was deleted, as it last stood."""

    entry: Entry
    fact: RuleChange
    kind: ChangeKind
    rule: Rule
    earlier_text: str
    language: Language
    label: str = ""  # of the round that adopted it, if it has one
    new_number: int | None = None  # see `with_renumberings_folded`

    @property
    def time(self) -> datetime:
        return self.entry.time

    @property
    def participle(self) -> str:
        """Goes after "Rule 18"."""
        if self.new_number is not None:
            change = replace(self, new_number=None).participle
            return self.language.say(
                "{change}, and is now rule {number}", change=change, number=self.new_number
            )
        if isinstance(self.fact, Renumbering):
            return self.language.say("renumbered, from {number}", number=self.fact.rule)
        if isinstance(self.fact, Attribute):
            attribute = self.language.phrases.attribute(self.fact.name, self.fact.value)
            return self.language.say("marked as {attribute}", attribute=attribute)
        return self.language.say(_PARTICIPLES[self.kind])

    @property
    def cause(self) -> str:
        if self.fact.invitation:
            return self.label or self.language.say("Invitation #{number}", number=self.fact.invitation)
        if self.fact.because:
            return self.language.phrases.rule_numbers(self.fact.because)
        return self.language.say("by a ruling") if self.entry.ruling else ""

    @property
    def occasion(self) -> int | None:
        """For a change that a rule made, the Invitation whose adoption led to it."""
        earlier = reversed(list(takewhile(lambda fact: fact is not self.fact, self.entry.facts)))
        adopted = (fact.invitation for fact in earlier if isinstance(fact, Adoption))
        return None if self.fact.invitation else next(adopted, None)

    @property
    def words(self) -> Iterator[tuple[Literal["kept", "removed", "added"], str]]:
        """The rewording, as runs of words."""
        old, new = self.earlier_text.split(), self.rule.text.split()
        for operation, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if start < end:
                yield "kept" if operation == "equal" else "removed", " ".join(old[start:end])
            if new_start < new_end and operation != "equal":
                yield "added", " ".join(new[new_start:new_end])


def rule_changes(store: GameStore) -> Iterator[Change]:
    return changes_in(store.journal.entries_with(RuleChange), store.game)


def changes_in(entries: Iterable[Entry], game: Game, state: State | None = None) -> Iterator[Change]:
    """`entries` hold all the changes since the start, or since the last call with this `state`."""
    state = state or State()
    for entry in entries:
        changes = []
        for fact in entry.facts_of(RuleChange):
            before = state.rules.get(fact.rule)
            kind = _kind(fact, entry, state)
            state.fold([fact], entry.time)
            number = fact.to if isinstance(fact, Renumbering) else fact.rule
            rule = state.rules.get(number) or state.repealed[number]
            if kind == "deleted" or rule != before:
                earlier = before.text if before else ""
                label = held.label if (held := game.invitation(fact.invitation)) else ""
                changes.append(Change(entry, fact, kind, rule, earlier, language_of(game), label))
        if entry.kind == "start":  # a starting rule has its attributes from the first
            kept = (each for each in changes if each.kind != "marked")
            changes = [replace(each, rule=state.rules.get(each.rule.number, each.rule)) for each in kept]
        yield from changes


def with_renumberings_folded(changes: Iterable[Change]) -> list[Change]:
    """A rule that one step changes and then renumbers is told once."""
    told: list[Change] = []
    for change in changes:
        last, fact = told[-1] if told else None, change.fact
        if (
            isinstance(fact, Renumbering)
            and last
            and last.entry is change.entry
            and last.rule.number == fact.rule
        ):
            told[-1] = replace(last, new_number=fact.to)
        else:
            told.append(change)
    return told


def _kind(fact: RuleChange, entry: Entry, state: State) -> ChangeKind:
    match fact:
        case Interpretation():
            return "interpreted"
        case Amendment():
            return "reworded"
        case Renumbering():
            return "renumbered"
        case Attribute():
            return "marked"
        case Repeal():
            return "deleted"
    return "initial" if entry.kind == "start" else "restored" if fact.rule in state.repealed else "added"
