"""What the last update of the site wrote, and from what. Without it, every page is rendered."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import gateway
import rules_engine
from gateway.config.settings import SETTINGS_FILE, Settings
from gateway.game.plugin_loader import PLUGINS_FOLDER
from gateway.game.store import GameStore
from gateway.views.direction import right_to_left
from gateway.views.rendering import TEMPLATES_FOLDER
from gateway.views.site.files import publish, status_of
from gateway.views.site.past import Index
from gateway.views.site.reads import Question, Reads, digest

# In the game's folder, since it is not for the public.
MANIFEST_FILE = "site.cache"


class Written(NamedTuple):
    """A file: the digest of what it was given, its size and time on the disk, and what it read."""

    given: str
    status: list[int]
    questions: Iterable[Question]


class Place(NamedTuple):
    """In the archive: after so many bytes, which hold so many entries, up to this one of the journal."""

    offset: int = 0
    entries: int = 0
    seq: int = 0


@dataclass
class Manifest:
    index: Index = field(default_factory=Index)
    files: dict[str, Written] = field(default_factory=dict)
    answers: dict[Question, str] = field(default_factory=dict)
    # Where the archive ends, and where it first asked each question.
    end: Place = field(default_factory=Place)
    places: dict[Question, Place] = field(default_factory=dict)


def basis_of(store: GameStore, settings: Settings, out: Path) -> str:
    """What every page depends on. When it changes, they are all rendered again."""
    code = [*map(Path, (*gateway.__path__, *rules_engine.__path__)), store.package.folder]
    plugins = [(each.name, each.version) for each in store.referee.library]
    names = dict(store.game.former_names), right_to_left(store.game.scores)
    return digest(
        [out.resolve(), settings, list(_statuses(code)), hosts_files(settings.folder), plugins, names]
    )


def hosts_files(folder: Path) -> list[object]:
    """Changes when the settings, a template or a drop-in of that game do."""
    return [
        status_of(folder / SETTINGS_FILE),
        *_statuses([folder / TEMPLATES_FOLDER, folder / PLUGINS_FOLDER]),
    ]


def load_manifest(path: Path, basis: str) -> Manifest:
    """An empty one, unless the file is whole and has this basis."""
    try:
        checksum, _, text = path.read_text("ascii").partition("\n")
    except (OSError, UnicodeError):
        return Manifest()
    if checksum != digest([basis, text]):
        return Manifest()
    held = json.loads(text)
    questions = [_question(*each) for each in held["questions"]]
    return Manifest(
        Index(**held["index"]),
        {
            name: Written(given, status, [questions[number] for number in asked])
            for name, (given, status, asked) in held["files"].items()
        },
        dict(zip(questions, held["answers"], strict=True)),
        Place(*held["end"]),
        {questions[number]: Place(*place) for number, place in held["places"]},
    )


def save_manifest(path: Path, basis: str, manifest: Manifest, reads: Reads) -> None:
    numbers: dict[Question, int] = {}

    def number(question: Question) -> int:
        return numbers.setdefault(question, len(numbers))

    held = {
        "index": vars(manifest.index),
        "files": {
            name: [*each[:2], list(map(number, each.questions))] for name, each in manifest.files.items()
        },
        "end": manifest.end,
        "places": [[number(question), place] for question, place in manifest.places.items()],
        "questions": list(numbers),
        "answers": list(map(reads.answer, numbers)),
    }
    text = json.dumps(held, separators=(",", ":"))
    publish(path, [f"{digest([basis, text])}\n{text}".encode()], mode=0o600)


def _question(asked: str, field: str, key: Any) -> Question:
    return asked, field, tuple(key) if isinstance(key, list) else key


def _statuses(folders: Iterable[Path]) -> Iterator[tuple[str, int, int]]:
    for top in folders:
        for folder, below, names in os.walk(top, followlinks=True):
            below[:] = sorted(name for name in below if name != "__pycache__" and name[0] != ".")
            for path in (f"{folder}/{name}" for name in sorted(names)):
                with suppress(OSError):
                    status = os.stat(path)  # noqa: PTH116 (a Path would triple the cost)
                    yield path, status.st_size, status.st_ctime_ns
