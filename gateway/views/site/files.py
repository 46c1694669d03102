"""Puts the site's files on the disk, and leaves alone those that would not change."""

import fcntl
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

_BLOCK = 2**20
_NUMBERED_PAGE = re.compile(r"[0-9][0-9-]*\.html")
_DRAFT = re.compile(r"\.[\w-]+\.(?:html|xml|css|mbox)\.[0-9]+")


@contextmanager
def one_writer(folder: Path) -> Iterator[None]:
    """Take it before reading the game, so that a slow writer cannot put back what was erased meanwhile."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def status_of(path: Path) -> list[int]:
    try:
        status = path.stat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns]


def publish(path: Path, content: Iterable[bytes], *, after: int = 0, mode: int = 0o644) -> None:
    """The file keeps its first bytes up to `after`. It grows in place, and is otherwise replaced at once."""
    pieces = iter(content)
    if not path.is_file():
        _replace(path, pieces, mode)
        return
    with path.open("rb") as file:
        same = file.seek(after)
        for piece in pieces:
            if (found := file.read(len(piece))) == piece:
                same += len(piece)
            elif found or not same:
                _replace(path, chain(_first_bytes(file, same), [piece], pieces), mode)
                return
            else:
                with path.open("ab", buffering=_BLOCK) as end:
                    end.writelines(chain([piece], pieces))
                return
        if file.read(1):
            _replace(path, _first_bytes(file, same), mode)


def remove_leftovers(out: Path, folders: Iterable[str], kept: Collection[str]) -> None:
    """The drafts of a writer that was killed, and the pages of a game that has since been restored.

    A host's own files have other names.
    """
    for folder in (each for each in ("", *folders) if (out / each).is_dir()):
        for name in os.listdir(out / folder):  # noqa: PTH208
            is_a_page = folder and _NUMBERED_PAGE.fullmatch(name)
            if _DRAFT.fullmatch(name) or (is_a_page and f"{folder}/{name}" not in kept):
                (out / folder / name).unlink(missing_ok=True)


def _first_bytes(file: BinaryIO, count: int) -> Iterator[bytes]:
    file.seek(0)
    for start in range(0, count, _BLOCK):
        yield file.read(min(_BLOCK, count - start))


def _replace(path: Path, content: Iterable[bytes], mode: int) -> None:
    """A web server can read the folders that it makes, even if the game's own is private."""
    for folder in reversed([path.parent, *path.parent.parents]) if not path.parent.is_dir() else ():
        if not folder.exists():
            folder.mkdir()
            folder.chmod(0o755)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            draft.chmod(mode)
            file.writelines(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
