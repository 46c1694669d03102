"""What the pages tell of the journal. An index spares them from reading all of it."""

from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from gateway.game.store import GameStore
from gateway.storage.entries import Entry
from gateway.views.rule_history import Change, changes_in
from rules_engine import Adoption, Annulment, Award, Invitation, Rejection, Round, RuleChange
from rules_engine.records import MotionDecided

_RESULTS = (Adoption, Rejection, Annulment)


@dataclass
class Index:
    """Entries by their place in the journal, up to `seq`. JSON can keep it."""

    seq: int = 0
    hash: str = ""
    changes: list[int] = field(default_factory=list)
    rulings: list[int] = field(default_factory=list)
    results: dict[str, int] = field(default_factory=dict)  # by Invitation
    awards: dict[str, list[int]] = field(default_factory=dict)  # by the player's name today

    def still_holds(self, store: GameStore) -> bool:
        """Not after an erasure, nor for a journal that was restored and went another way."""
        if not self.seq:
            return True
        last = next(store.journal.rows(self.seq - 1), None)
        rulings = store.journal.numbered_entries_with(after=self.seq)
        return last is not None and last[2] == self.hash and not any(entry.erasure for _, entry in rulings)


class Line(NamedTuple):
    """A gain or a loss, with what it came from. A ruling is counted from 1."""

    time: datetime
    player: str
    award: Award
    invitation: Invitation | None
    motion: int | None
    ruling: int | None
    is_start: bool
    named: list[str]  # those of the same entry whom its reason names, such as who paid
    total: int = 0  # the score after it, in a player's own list


class Past:
    """Brings `index` up to date."""

    def __init__(self, store: GameStore, index: Index) -> None:
        self._store = store
        self.index = index
        self._entries: dict[int, Entry] = {}
        self._lines: dict[int, dict[str, list[Line]]] = {}
        for seq, entry in store.journal.numbered_entries_with(Award, RuleChange, *_RESULTS, after=index.seq):
            self._take(seq, entry)
        index.seq, index.hash = store.head

    def entry(self, seq: int) -> Entry:
        if seq not in self._entries:
            self._entries[seq] = self._store.journal.entry(seq)
        return self._entries[seq]

    @cached_property
    def changes(self) -> list[Change]:
        return list(changes_in(map(self.entry, self.index.changes), self._store.game))

    @cached_property
    def changes_by_rule(self) -> dict[int, list[Change]]:
        by_rule: dict[int, list[Change]] = {}
        for change in self.changes:
            if change.kind == "renumbered":  # both numbers have the history up to here
                by_rule[change.rule.number] = list(by_rule[change.fact.rule])
                by_rule[change.fact.rule].append(change)
            by_rule.setdefault(change.rule.number, []).append(change)
        return by_rule

    def wording_before(self, rule: int, seq: int) -> str:
        """The last that the rule had before that entry."""
        changes = self.changes_by_rule.get(rule, [])
        count = bisect_left(changes, seq, key=lambda change: self._seqs[id(change.entry)])
        return changes[count - 1].rule.text if count else ""

    def lines_of(self, player: str) -> list[Line]:
        lines = [line for seq in self.index.awards.get(player, ()) for line in self._lines_in(seq)[player]]
        totals = accumulate(line.award.amount for line in lines)
        return [line._replace(total=total) for line, total in zip(lines, totals, strict=True)]

    def latest_lines(self, most: int) -> list[Line]:
        """Of all players, the latest first."""
        seqs = sorted({seq for of_one in self.index.awards.values() for seq in of_one[-most:]})[-most:]
        lines = [line for seq in seqs for of_one in self._lines_in(seq).values() for line in of_one]
        return lines[: -most - 1 : -1]

    @cached_property
    def _seqs(self) -> dict[int, int]:
        return {id(self.entry(seq)): seq for seq in self.index.changes}

    def _take(self, seq: int, entry: Entry) -> None:
        self._entries[seq], index = entry, self.index
        index.changes += [seq] * bool(entry.facts_of(RuleChange))
        index.rulings += [seq] * bool(entry.ruling)
        index.results |= {str(fact.invitation): seq for fact in entry.facts if isinstance(fact, _RESULTS)}
        for player in self._lines_in(seq):
            index.awards.setdefault(player, []).append(seq)

    def _lines_in(self, seq: int) -> dict[str, list[Line]]:
        if seq in self._lines:
            return self._lines[seq]
        entry, game, lines = self.entry(seq), self._store.game, dict[str, list[Line]]()
        ruling = bisect_left(self.index.rulings, seq) + 1 if entry.ruling else None
        heard = entry.heard if entry.heard and entry.heard.is_public else None
        invitation, motion = (heard.invitation, heard.motion) if heard else (None, None)
        awards = entry.facts_of(Award)
        named = {
            why: [each.player for each in awards if each.player in why] for why in {a.reason for a in awards}
        }
        for fact in entry.facts:
            if isinstance(fact, Award) and fact.amount:
                player, held = game.name_today(fact.player), game.invitation(invitation)
                line = Line(
                    entry.time,
                    player,
                    fact,
                    opening_of(held) if held else None,
                    motion,
                    ruling,
                    entry.kind == "start",
                    named[fact.reason],
                )
                lines.setdefault(player, []).append(line)
            elif isinstance(fact, Invitation):
                invitation = fact.number
            elif isinstance(fact, MotionDecided):
                motion = fact.motion
            else:
                invitation = getattr(fact, "invitation", None) or invitation
        self._lines[seq] = lines
        return lines


def opening_of(held: Round) -> Invitation:
    """What never changes of a round."""
    about = (held.player, held.kind, held.opening, held.rule)
    return Invitation(*about, number=held.number, label=held.label, text=held.text)
