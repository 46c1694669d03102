"""What a Lecture would do, and which ones a rule could have, in words. Templates ask for what they show.

A fault here costs a mail its example or its suggestions, and nothing else.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from gateway.language import language_of, lecture_reader
from rules_engine import Debate, Round, Rule
from rules_engine.foresight import Forecast, foresee, is_frozen, takes_blanks, would_freeze
from rules_engine.lectures.examples import worked_examples
from rules_engine.lectures.parsing import LectureError
from rules_engine.lectures.suggesting import MOST_SUGGESTIONS, suggest
from rules_engine.lectures.tree import Lecture
from rules_engine.referee import Referee

log = logging.getLogger(__name__)

OnFault = Callable[[Exception], None]


@dataclass(frozen=True)
class Outlook:
    """What adopting a Proposition would do. It `lacks` a Lecture if nothing would apply its wording."""

    sentences: list[str]
    lacks: bool = False


@dataclass(frozen=True)
class Failure:
    """Why a text is no Lecture."""

    explanation: str
    nearest: Lecture | None


def _log_fault(error: Exception) -> None:
    log.error("A forecast failed: %r", error)


class Previews:
    def __init__(self, referee: Referee, now: datetime | None = None, on_fault: OnFault = _log_fault) -> None:
        self._referee = referee
        self._game = referee.game
        self._narration = language_of(referee.game).narration
        self._now = now
        self._on_fault = on_fault

    def outlook(self, held: Round, number: int) -> Outlook:
        """Its Lecture comes first, so that a host's template too shows what the vote ratifies."""
        proposition, forecast = self._game.proposition(held.number, number), Forecast(failed=True)
        with self._contained():
            forecast = foresee(self._referee, held.number, number, self._referee.state.now)
        if forecast.fault:
            self._on_fault(forecast.fault)
        lecture = forecast.lecture if forecast.code else proposition.lecture
        rule = None if held.kind == "add" else held.rule
        shown = self.shown(lecture, rule, proposition.text, held.timetable.decision) if lecture else []
        told = self._narration.tell_forecast(forecast, held, self._game)
        is_as_before = held.kind == "interpret" and not proposition.lecture
        return Outlook([*shown, *told], forecast.code in ("missing", "stale") or is_as_before)

    def forecasts(self, held: Round) -> dict[int, list[str]]:
        return {each.number: self.outlook(held, each.number).sentences for each in held.propositions}

    def takes_blanks(self, held: Round) -> bool:
        with self._contained():
            return takes_blanks(self._referee, held.number)
        return False

    def is_frozen(self) -> bool:
        with self._contained():
            return is_frozen(self._referee, max(self._now or self._game.now, self._game.now))
        return False

    def shown(
        self, lecture: Lecture, rule: int | None = None, text: str = "", starts: datetime | None = None
    ) -> list[str]:
        """Each sentence as the referee prints it, then its example."""
        examples, at = [None] * len(lecture.clauses), max(filter(None, (starts, self._now, self._game.now)))
        with self._contained():
            found = worked_examples(self._referee, lecture, at, rule=rule, text=text or self._game.currency)
            return self._narration.tell_lecture(lecture, found, self._game)
        return self._narration.tell_lecture(lecture, examples, self._game)

    def of_rule(self, rule: Rule) -> list[str]:
        return self.shown(rule.running_lecture, rule.number) if rule.running_lecture else []

    def of_motion(self, debate: Debate) -> list[str]:
        """With no example once it is decided, since today's scores are not those that it met."""
        if debate.outcome != "open" or debate.rule not in self._game.rules:
            return self._narration.tell_lecture(
                debate.lecture, [None] * len(debate.lecture.clauses), self._game
            )
        sentences = self.shown(debate.lecture, debate.rule, starts=debate.closes)
        if debate.kind == "lecture" and (present := self._game.rules[debate.rule].running_lecture):
            sentences.append(self._narration.tell_replacement(present, self._game))
        with self._contained():
            if debate.kind == "lecture" and would_freeze(
                self._referee, debate.rule, debate.lecture, debate.closes
            ):
                sentences.append(self._narration.FREEZE_WARNING)
        return sentences

    def suggestions(self, text: str, besides: Lecture | None = None) -> list[Lecture]:
        """The sentence itself comes first, if it is a Lecture."""
        reader, found = lecture_reader(self._game), list[Lecture | None]()
        with self._contained():
            found = [reader.understood(text), *suggest(text, reader)]
        return [each for each in dict.fromkeys(found) if each and each != besides][:MOST_SUGGESTIONS]

    def failure(self, text: str, is_finding: bool = False) -> Failure | None:
        with self._contained():
            try:
                lecture_reader(self._game, is_finding=is_finding).read(text)
            except LectureError as error:
                guesses = [] if error.nearest or is_finding else self.suggestions(text)
                return Failure(str(error), error.nearest or next(iter(guesses), None))
        return None

    @contextmanager
    def _contained(self) -> Iterator[None]:
        try:
            with self._referee.concealing(votes_only=True):
                yield
        except Exception as error:
            self._on_fault(error)
