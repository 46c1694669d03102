"""Opens a game's SQLite file, checks its format, and keeps its small values."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from importlib import resources
from pathlib import Path
from typing import Any

from gateway.errors import InputError
from gateway.storage.lock import is_served
from gateway.storage.migrations import FORMAT, migrate

DATABASE_FILE = "game.db"
OLDEST_SQLITE = (3, 32)  # for iif()
_APPLICATION_ID = int.from_bytes(b"NoEx")
_SCRATCH_KIB = 16_384  # with SQLite's 2,000, a long replay would read its indexes back from the file
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def to_micros(instant: datetime) -> int:
    return (instant - _EPOCH) // _MICROSECOND


def from_micros(micros: int) -> datetime:
    return _EPOCH + _MICROSECOND * micros


class Database(sqlite3.Connection):
    _flushes_commits = True

    def one(self, query: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(query, values).fetchone()
        return row and row[0]

    def note(self, name: str, default: Any = None) -> Any:
        value = self.one("SELECT value FROM notes WHERE name = ?", name)
        try:
            return default if value is None else json.loads(value)
        except (TypeError, ValueError):
            raise sqlite3.DatabaseError(f"the note {name!r} cannot be read") from None

    def set_note(self, name: str, value: Any) -> None:
        self.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def set_in_note(self, name: str, key: str | None, value: Any) -> None:
        """Adds to an object, or with no `key` to a list, without reading what may be a long note."""
        path, empty = ("$[#]", "[]") if key is None else (f'$."{key}"', "{}")
        self.execute("INSERT OR IGNORE INTO notes VALUES (?, ?)", (name, empty))
        self.execute(
            "UPDATE notes SET value = json_set(value, ?, json(?)) WHERE name = ?",
            (path, json.dumps(value), name),
        )

    def first_time(self, name: str) -> bool:
        """True once for each name. It is kept with the transaction that does the thing."""
        return self.execute("INSERT OR IGNORE INTO done VALUES (?)", (name,)).rowcount == 1

    def purge(self) -> bool:
        """Drops the free pages and the WAL, which keep deleted rows. False if a reader holds the WAL."""
        self.execute("PRAGMA temp_store = FILE")  # VACUUM copies the whole game
        try:
            self.execute("VACUUM")
        finally:
            self.execute("PRAGMA temp_store = MEMORY")
        return not self.one("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def writing(self, *, flushed: bool = True) -> Iterator[None]:
        """All or nothing. Inner blocks are savepoints; the outermost is on the disk when it ends.

        One that is not `flushed` survives a crash of ours, but a power cut may undo it until `Flushes` has
        been awaited. So it is for a lone statement after it.
        """
        nested = self.in_transaction
        if not nested and flushed != self._flushes_commits:
            self.execute(f"PRAGMA synchronous = {'FULL' if flushed else 'NORMAL'}")
            self._flushes_commits = flushed
        self.execute("SAVEPOINT inner" if nested else "BEGIN IMMEDIATE")
        try:
            yield
            self.execute("RELEASE inner" if nested else "COMMIT")
        except BaseException:
            if self.in_transaction:  # on a full disk, SQLite has already rolled back
                self.execute("ROLLBACK TO inner" if nested else "ROLLBACK")
                if nested:
                    self.execute("RELEASE inner")
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One consistent view, whatever `serve` writes meanwhile."""
        if self.in_transaction:
            yield
            return
        self.execute("BEGIN")
        try:
            yield
        finally:
            self.rollback()


def require_sqlite() -> None:
    """Raises InputError unless Python's SQLite can run our queries."""
    needed = f"nomic needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, with its JSON functions"
    found = ".".join(map(str, sqlite3.sqlite_version_info))
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise InputError(f"This Python has SQLite {found}, and {needed}.")
    try:
        with closing(sqlite3.connect(":memory:")) as probe:
            probe.execute("SELECT json_array_length('[]')")
    except sqlite3.OperationalError:
        raise InputError(f"This Python has SQLite {found} without JSON, and {needed}.") from None


def is_storage_failure(error: BaseException) -> bool:
    """Whether the disk or the file is at fault, and not the input that was being judged."""
    return isinstance(error, sqlite3.OperationalError) or type(error) is sqlite3.DatabaseError


def damage_in(folder: Path) -> str | None:
    """What SQLite finds wrong with the file, if anything. It reads all of it."""
    try:
        address = f"{(folder / DATABASE_FILE).absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True)) as database:
            (finding,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError:
        return None  # it is missing, locked or not ours to read
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if finding == "ok" else str(finding).splitlines()[-1]


class DamagedDatabaseError(InputError):
    def __init__(self, folder: Path, damage: object) -> None:
        super().__init__(
            f"{folder / DATABASE_FILE}: is damaged ({damage}). Keep a copy of the folder, check the disk, "
            "and `nomic restore` the latest backup."
        )


def create_database(folder: Path) -> Database:
    path = folder / DATABASE_FILE
    os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
    database = _connect(str(path))
    _create_tables(database)
    return database


def scratch_database() -> Database:
    """For a replay: kept in memory, spilling to a temporary file that vanishes."""
    database = sqlite3.connect("", isolation_level=None, factory=Database)
    database.executescript("PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY")
    database.execute(f"PRAGMA cache_size = -{_SCRATCH_KIB}")
    _create_tables(database)
    return database


def open_database(folder: Path, *, to_write: bool = False) -> Database:
    """An older format is migrated: in place if we are `to_write`, and otherwise in a temporary copy."""
    path = folder / DATABASE_FILE
    if not path.is_file():
        raise InputError(f"{path}: no such file. Is {folder} a game's folder? `nomic restore` rebuilds one.")
    try:
        database = _connect(str(path))
        application, found = database.one("PRAGMA application_id"), database.one("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        raise InputError(f"{path}: cannot be opened: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: cannot be opened, as it is damaged ({error}).") from None
    if application != _APPLICATION_ID:
        raise InputError(f"{path}: is not the database of a Nomic Exquis game.")
    if found > FORMAT:
        raise InputError(f"{path}: format {found} is newer than this nomic reads ({FORMAT}). Upgrade it.")
    if found == FORMAT:
        return database
    if not to_write:
        with closing(database) as original:
            database = sqlite3.connect("", isolation_level=None, factory=Database)
            original.backup(database)
    elif is_served(folder):
        database.close()
        raise InputError(f"{folder}: an earlier release is serving this game. Restart `nomic serve` first.")
    with database.writing():
        migrate(database)
    database.execute(f"PRAGMA query_only = {not to_write}")
    return database


def _connect(path: str) -> Database:
    database = sqlite3.connect(path, timeout=30, isolation_level=None, factory=Database)
    # FULL: a commit is flushed to the disk, so a mail that got its 250 survives a power cut.
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    database.execute("PRAGMA temp_store = MEMORY")  # or savepoints would make a temporary file at each commit
    database.execute("PRAGMA wal_autocheckpoint = 4000")  # pages: each checkpoint waits for three flushes
    return database


def _create_tables(database: Database) -> None:
    schema = resources.files("gateway.storage").joinpath("schema.sql").read_text("utf-8")
    stamps = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    database.executescript(f"BEGIN; {schema} {stamps} COMMIT;")
