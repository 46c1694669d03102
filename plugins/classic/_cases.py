"""The questions before a Judge, as the rule on judgement remembers them."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Self

from rules_engine import Announcement, Event, Game, Remember, Rule, later

from ._terms import alphabetical, in_order, when

_NUMBER = re.compile(r"\s*(?:q ?|question )([0-9]{1,9})\b[\s:.,-]*", re.IGNORECASE)


@dataclass(frozen=True)
class Case:
    number: int
    player: str  # who asked
    mover: str  # whose turn it was
    text: str
    claim: str
    judges: list[str] = field(default_factory=list)  # the last one sits
    due: str = ""  # of the judgement; once it is given, of its overruling
    is_judged: bool = False
    is_upheld: bool = False
    overruling: list[str] = field(default_factory=list)
    consenting: list[str] = field(default_factory=list)

    @classmethod
    def all_open(cls, game: Game, rule: Rule) -> list[Self]:
        return [cls(**game.recall(rule, f"Q{number}")) for number in game.recall(rule, "open", [])]

    @property
    def judge(self) -> str:
        return self.judges[-1]

    @property
    def deadline(self) -> datetime:
        return datetime.fromisoformat(self.due)

    def remembered(self) -> Remember:
        return Remember(f"Q{self.number}", asdict(self))

    def closed(self, game: Game, rule: Rule) -> Iterator[Remember]:
        yield Remember("open", [number for number in game.recall(rule, "open", []) if number != self.number])
        yield Remember(f"Q{self.number}", None)

    def with_next_judge(self, game: Game, rule: Rule) -> Iterator[Event]:
        """Goes back through the order of turns from the mover, who is never the Judge."""
        players, place = in_order(game)[::-1], alphabetical(self.mover)
        backwards = sorted(players, key=lambda each: alphabetical(each) >= place)
        judge = next((each for each in backwards if each not in (self.mover, *self.judges)), None)
        if judge is None:
            yield from self.closed(game, rule)
            yield Announcement(f"Nobody is left to judge question Q{self.number}, which is dropped.")
            return
        due = later(game.now, hours=max(rule["hours"], 1))
        fresh = replace(
            self, judges=[*self.judges, judge], due=due.isoformat(), is_judged=False, overruling=[]
        )
        yield fresh.remembered()
        yield Announcement(f"{judge} is the Judge of question Q{self.number}, until {when(due, game)}.")
        answer = "yes or no, then your reasons" if self.claim else "your decision"
        yield Announcement(
            f"You are the Judge of question Q{self.number}, from {self.player}: “{self.text}” "
            f"By {when(due, game)}, send [Judgement] Q{self.number} with {answer}.",
            judge,
            title=f"you are the Judge of question Q{self.number}",
            links=(f"[Judgement] Q{self.number}",),
        )


def case_named(text: str, cases: list[Case], if_none: str) -> tuple[Case, str] | str:
    """The one that the text starts by naming, or the only one, with the rest of the text. Else why not."""
    named = _NUMBER.match(text)
    fitting = [each for each in cases if not named or each.number == int(named[1])]
    if len(fitting) == 1:
        return fitting[0], text[named.end() if named else 0 :].strip()
    if not cases:
        return if_none
    return f"Start with the question's number: {' or '.join(f'Q{each.number}' for each in cases)}."
