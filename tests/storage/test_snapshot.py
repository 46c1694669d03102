"""A snapshot gives back the state that was saved, or none."""

import hashlib
import os
import pickle

import pytest

from gateway.storage.journal import Head
from gateway.storage.snapshot import load_snapshot, save_snapshot
from rules_engine.state import State


@pytest.mark.parametrize("size", [0, 1, 49, 50, 51, 1234])
def test_tables_of_any_size_come_back_whole_and_in_order(game, size):
    game.adopt()
    database, head, state = game.store.database, game.store.head, game.store.state
    state.memory = {(None, f"key {number}"): {"value": [number]} for number in reversed(range(size))}
    save_snapshot(database, head, state)
    loaded_head, loaded = load_snapshot(database)
    assert (loaded_head, loaded) == (head, state)
    assert list(loaded.memory) == list(state.memory)


class _MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


@pytest.mark.parametrize("kind", ["code", "unknown table", "no slice"])
def test_other_content_is_not_used_even_with_the_right_checksum(game, tmp_path, caplog, kind):
    database, trace = game.store.database, tmp_path / "trace"
    save_snapshot(database, game.store.head, game.store.state)
    held = {"code": ("pot", _MakesAFolder(trace)), "unknown table": ("dice", {1: 6}), "no slice": State()}
    content = pickle.dumps(held[kind])
    database.set_note(
        "snapshot of", [*database.note("snapshot of")[:-1], hashlib.sha256(content).hexdigest()]
    )
    database.execute("UPDATE notes SET value = ? WHERE name = 'snapshot'", (content,))
    assert load_snapshot(database) == (Head(), State())
    assert "rebuilt from the journal" in caplog.text
    assert not trace.exists()
