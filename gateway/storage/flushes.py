"""Brings a server's commits to the disk, many with one flush, and on a slow disk while it works on.

SQLite would flush at each commit, and stop the only thread meanwhile. So the server commits without that,
and waits here before it answers a mail or sends one.
"""

import asyncio
import os
import sqlite3
import time
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gateway.storage.database import Database
from gateway.storage.outbox import Delivery, Outbox

_LONGEST_WAIT_TO_SHARE = 0.01  # seconds
_QUICK_FLUSH = 0.001  # it then costs less to wait for the next than to hand it to the thread


class Flushes:
    def __init__(self, database: Database, outbox: Outbox) -> None:
        self._database = database
        self._outbox = outbox
        self._on_disk = -1  # of its changes; a crash may have left some that are not
        self._under_way: asyncio.Task[None] | None = None
        self._seconds = _QUICK_FLUSH  # that the last one took
        # The loop's own threads may all be waiting for the DNS.
        self._thread = ThreadPoolExecutor(1, "flush")
        self._log = Path(f"{database.execute('PRAGMA database_list').fetchone()[2]}-wal")

    async def of_all(self) -> None:
        """Returns once all that is committed would survive a power cut."""
        await self._reach(self._database.total_changes)

    async def of_mail(self, delivery: Delivery) -> None:
        """A mail must not tell of an entry that a power cut could undo."""
        change = self._outbox.unflushed.get(delivery.mail, 0)
        if change > self._on_disk and self._under_way and not self._under_way.done():
            await asyncio.wait([self._under_way])
        if change > self._on_disk:
            # The next mail of a stream is about to need a flush, and would wait behind ours.
            await asyncio.sleep(min(self._seconds / 2, _LONGEST_WAIT_TO_SHARE))
            await self._reach(change)

    async def _reach(self, change: int) -> None:
        while self._on_disk < change:
            covered = self._database.total_changes
            if self._under_way and not self._under_way.done():
                await asyncio.shield(self._under_way)
            elif self._seconds < _QUICK_FLUSH:
                self._note(covered, _sync(self._log))
            else:
                # Handed over at once: the task would start only after the mail was judged.
                syncing = asyncio.get_running_loop().run_in_executor(self._thread, _sync, self._log)
                self._under_way = asyncio.create_task(self._finish(covered, syncing))

    async def _finish(self, covered: int, syncing: Awaitable[float]) -> None:
        self._note(covered, await syncing)

    def _note(self, covered: int, seconds: float) -> None:
        self._on_disk, self._seconds = covered, seconds
        self._outbox.unflushed = {mail: at for mail, at in self._outbox.unflushed.items() if at > covered}


def _sync(log: Path) -> float:
    """A commit is safe once the write-ahead log is. SQLite has no lock on it, for closing it to drop."""
    start = time.monotonic()
    try:
        with log.open("r+b", buffering=0) as file:
            getattr(os, "fdatasync", os.fsync)(file.fileno())
    except OSError as error:
        raise sqlite3.OperationalError(f"disk I/O error: {error.strerror}") from None
    return time.monotonic() - start
