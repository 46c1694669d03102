"""A cache of the state, so that a long game starts quickly. Without it, the journal is folded again."""

import gc
import hashlib
import io
import logging
import pickle
import sqlite3
from collections.abc import Iterator
from dataclasses import fields
from itertools import islice
from typing import Any

from gateway.storage.database import Database
from gateway.storage.journal import Head
from rules_engine import Ballot, Moment, Objection, Proposition, Round, Rule, Timetable
from rules_engine.lectures.tree import NODES
from rules_engine.model import Bar, Debate, Holding, Played, Win
from rules_engine.records import Binding
from rules_engine.state import State

log = logging.getLogger(__name__)

# Pickle keeps all that it has seen until it ends. In one piece, a long game would take thrice its memory.
_SLICES_OF_A_TABLE = 50
_CLASSES = (State, Rule, Binding, Round, Timetable, Proposition, Ballot, Objection, Debate, Moment)
_TUPLES = (Played, Holding, Win, Bar)
# A cache written by a release whose classes differ is not used.
_LAYOUT = [[field.name for field in fields(kind)] for kind in (*_CLASSES, *NODES.values())] + [
    list(kind._fields) for kind in _TUPLES
]
_ALLOWED = {(kind.__module__, kind.__name__) for kind in (*_CLASSES, *_TUPLES, *NODES.values())} | {
    ("datetime", name) for name in ("datetime", "timedelta", "timezone")
}


class _StateOnly(pickle.Unpickler):
    """Builds the state's own classes and nothing else, so that a game's file can run no code."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"{module}.{name}")
        return super().find_class(module, name)


def save_snapshot(database: Database, head: Head, state: State) -> None:
    content = b"".join(map(pickle.dumps, _slices(state)))
    database.set_note("snapshot of", [*head, _LAYOUT, hashlib.sha256(content).hexdigest()])
    database.execute("REPLACE INTO notes VALUES ('snapshot', ?)", (content,))


def drop_snapshot(database: Database) -> None:
    database.execute("DELETE FROM notes WHERE name IN ('snapshot', 'snapshot of')")


def has_snapshot(database: Database) -> bool:
    return bool(database.one("SELECT 1 FROM notes WHERE name = 'snapshot of'"))


def load_snapshot(database: Database) -> tuple[Head, State]:
    """An empty state, unless there is a snapshot that fits this release, the journal and its checksum."""
    gc.disable()  # it would walk the growing state again and again
    try:
        seq, digest, layout, *checksum = database.note("snapshot of", [0, "", None])
        is_ours = layout == _LAYOUT and checksum
        if is_ours and digest == database.one("SELECT hash FROM journal WHERE seq = ?", seq):
            content = database.one("SELECT value FROM notes WHERE name = 'snapshot'")
            if [hashlib.sha256(content).hexdigest()] != checksum:
                raise ValueError("it does not match its checksum")
            return Head(seq, digest), _state_of(content)
    except (sqlite3.DatabaseError, pickle.UnpicklingError, AttributeError, TypeError, ValueError) as error:
        log.warning("The cached state is damaged (%s), and is rebuilt from the journal", error)
    finally:
        gc.enable()
    return Head(), State()


def _slices(state: State) -> Iterator[tuple[str, Any]]:
    """Each field by its name. A table comes in several parts, or in none if it is empty."""
    for name, value in vars(state).items():
        if isinstance(value, dict):
            items, size = iter(value.items()), 1 + len(value) // _SLICES_OF_A_TABLE
            while part := dict(islice(items, size)):
                yield name, part
        else:
            yield name, value


def _state_of(content: bytes) -> State:
    state, file = State(), io.BytesIO(content)
    while file.tell() < len(content):
        name, value = _StateOnly(file).load()
        if isinstance(value, dict):
            getattr(state, name).update(value)
        else:
            setattr(state, name, value)
    return state
