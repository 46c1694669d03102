"""Brings a server's commits to the disk, many with one flush, while it goes on working.

SQLite would flush at each commit, and stop the only thread meanwhile. So the server commits without that,
and waits here before it answers a mail or sends one.
"""

import asyncio
import os
import sqlite3
import time
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor

from gateway.storage.database import Database
from gateway.storage.outbox import Delivery, Outbox

_LONGEST_WAIT_TO_SHARE = 0.01  # seconds


class Flushes:
    def __init__(self, database: Database, outbox: Outbox) -> None:
        self._database = database
        self._outbox = outbox
        self._on_disk = -1  # of its changes; a crash may have left some that are not
        self._under_way: asyncio.Task[None] | None = None
        self._seconds = 0.0  # that the last one took
        # The loop's own threads may all be waiting for the DNS.
        self._thread = ThreadPoolExecutor(1, "flush")
        self._log = f"{database.execute('PRAGMA database_list').fetchone()[2]}-wal"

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
            if self._under_way is None or self._under_way.done():
                # Handed over at once: the task would start only after the mail was judged.
                syncing = asyncio.get_running_loop().run_in_executor(self._thread, _sync, self._log)
                self._under_way = asyncio.create_task(self._finish(syncing, self._database.total_changes))
            await asyncio.shield(self._under_way)

    async def _finish(self, syncing: Awaitable[float], covered: int) -> None:
        try:
            self._seconds = await syncing
        except OSError as error:
            raise sqlite3.OperationalError(f"disk I/O error: {error.strerror}") from None
        self._on_disk = covered
        self._outbox.unflushed = {mail: at for mail, at in self._outbox.unflushed.items() if at > covered}


def _sync(log: str) -> float:
    """A commit is safe once the write-ahead log is. SQLite has no lock on it, for closing it to drop."""
    start, descriptor = time.monotonic(), os.open(log, os.O_RDWR)
    try:
        getattr(os, "fdatasync", os.fsync)(descriptor)
    finally:
        os.close(descriptor)
    return time.monotonic() - start
