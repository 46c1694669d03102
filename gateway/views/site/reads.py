"""Notes what a page reads of the game, so that it is rendered again only when that has changed.

Templates and plugins may read anything, so nothing here knows what a page is about.
"""

import hashlib
from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from contextlib import contextmanager
from types import MethodType
from typing import Any, cast

from rules_engine import Game
from rules_engine.forms import Forms
from rules_engine.referee import Referee
from rules_engine.state import State

# What is asked ("value", "keys", "has", "get" or "forms"), of which field of the state, and for which key.
Question = tuple[str, str, Any]

# Asked by a page that runs a trial or looks at the clock. Its answer is never taken to be the same.
ANYTHING: Question = ("anything", "", None)
# Every page is taken to ask it: Jinja runs an imported template once for them all, and it may read the forms.
FORMS: Question = ("forms", "", None)


def digest(value: object) -> str:
    """Of a value whose repr says all of it."""
    return hashlib.sha256(repr(value).encode(errors="backslashreplace")).hexdigest()[:20]


class Reads:
    """What is read through `referee` and `game` is noted. The state must not change while this is in use."""

    def __init__(self, referee: Referee) -> None:
        self._real = referee
        self._noted: set[Question] = set()
        self._answers: dict[Question, str] = {}
        self.game = Game(cast(State, _WatchedState(referee.state, self)), referee.setup)
        self.referee = cast(Referee, _WatchedReferee(referee, self))

    def note(self, question: Question) -> None:
        self._noted.add(question)

    @contextmanager
    def noting(self) -> Iterator[set[Question]]:
        self._noted = set()
        try:
            yield self._noted
        finally:
            self._noted = set()

    def answer(self, question: Question) -> str:
        if question not in self._answers:
            self._answers[question] = digest(self._look_up(*question))
        return self._answers[question]

    def changed(self, answers: Mapping[Question, str]) -> set[Question]:
        return {ANYTHING, *(question for question, was in answers.items() if self.answer(question) != was)}

    def _look_up(self, asked: str, field: str, key: Any) -> object:
        if (asked, field, key) == FORMS:  # a hook that offers them is given its rule, and nothing else
            return [call.rule for call in self._real.in_force().calls("offer")]
        value = vars(self._real.state).get(field)
        if not isinstance(value, dict):
            return value
        # Sorted, since a trial that is undone may leave a table in another order.
        if asked == "keys":
            return sorted(map(repr, value))
        if asked == "value":
            return sorted((repr(each), self.answer(("get", field, each))) for each in value)
        return (key in value, value.get(key) if asked == "get" else None)


class _WatchedReferee:
    def __init__(self, referee: Referee, reads: Reads) -> None:
        self._referee, self._reads = referee, reads
        self.game, self.setup = reads.game, referee.setup

    @property
    def forms(self) -> Forms:
        return self._referee.forms

    def __getattr__(self, name: str) -> Any:
        self._reads.note(ANYTHING)
        return getattr(self._referee, name)


class _WatchedState:
    def __init__(self, state: State, reads: Reads) -> None:
        self._state, self._reads = state, reads

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._state, name)
        if isinstance(value, dict):
            return _WatchedTable(value, name, self._reads)
        if isinstance(value, MethodType):
            return MethodType(value.__func__, self)
        self._reads.note(("value", name, None))
        return value


class _WatchedTable(Mapping[Any, Any]):
    def __init__(self, table: dict[Any, Any], field: str, reads: Reads) -> None:
        self._table, self._field, self._reads = table, field, reads

    def __getitem__(self, key: Any) -> Any:
        return self._asked("get", key)[key]

    def __contains__(self, key: object) -> bool:
        return key in self._asked("has", key)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._asked("keys"))

    def __reversed__(self) -> Iterator[Any]:
        yield from reversed(self._asked("keys"))

    def __len__(self) -> int:
        return len(self._asked("keys"))

    def __str__(self) -> str:
        return str(self._asked("value"))

    def keys(self) -> KeysView[Any]:
        return self._asked("keys").keys()

    def values(self) -> ValuesView[Any]:
        return self._asked("value").values()

    def items(self) -> ItemsView[Any, Any]:
        return self._asked("value").items()

    def _asked(self, asked: str, key: object = None) -> dict[Any, Any]:
        self._reads.note((asked, self._field, key) if _is_plain(key) else ("value", self._field, None))
        return self._table


def _is_plain(key: object) -> bool:
    """Whether JSON can keep it."""
    if type(key) is tuple:
        return all(each is None or type(each) in (int, str) for each in key)
    return key is None or type(key) in (int, str)
