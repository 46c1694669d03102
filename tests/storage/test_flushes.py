"""What a power cut would leave of a served game, whose commits share their flushes."""

import asyncio
import errno
import os
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from gateway.server.outbox_sender import OutboxSender
from gateway.server.pacing import Pacing
from gateway.storage import flushes
from gateway.transports.arrival import Arrival
from tests.support.games import OPENING, mail


class Disk:
    """Keeps the game as it was at the start of each flush, and can hold a flush up."""

    def __init__(self, game, folder):
        self.game, self.folder = game, folder
        self.flushes, self.started, self.may_end = 0, threading.Event(), threading.Event()
        self.may_end.set()
        game.hosted.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        folder.mkdir()
        shutil.copy(game.folder / "game.db", folder)
        self._log = b""

    def flush(self, descriptor):
        log = os.pread(descriptor, 2**26, 0)
        self.started.set()
        assert self.may_end.wait(30)
        self._log, self.flushes = log, self.flushes + 1

    def after_a_power_cut(self, query):
        copy = shutil.copytree(self.folder, self.folder.with_name("after"), dirs_exist_ok=True)
        (copy / "game.db-wal").write_bytes(self._log)
        with closing(sqlite3.connect(copy / "game.db")) as database:
            return database.execute(query).fetchone()[0]


@pytest.fixture(params=["slow", "quick"])
def disk(new_game, tmp_path, monkeypatch, request):
    monkeypatch.setattr(flushes, "_QUICK_FLUSH", {"slow": 0, "quick": 60}[request.param])
    disk = Disk(new_game(), tmp_path / "disk")
    asyncio.run(disk.game.hosted.flushes.of_all())  # the first is handed over, whatever the disk
    monkeypatch.setattr(os, "fdatasync", disk.flush)
    return disk


def take(game, subject="Bonjour"):
    return game.server.intake.take(Arrival(mail("Hugo", subject, "Un mot.").as_bytes(), "smtp"))


def test_a_mail_is_on_the_disk_once_it_is_taken(disk):
    assert disk.after_a_power_cut("SELECT count(*) FROM inbox") == 0
    asyncio.run(take(disk.game))
    assert disk.after_a_power_cut("SELECT count(*) FROM inbox") == 1


@pytest.mark.parametrize("disk", ["slow"], indirect=True)
def test_mails_that_come_during_a_flush_wait_for_the_next_and_share_it(disk):
    async def run():
        disk.may_end.clear()
        first = asyncio.create_task(take(disk.game))
        await asyncio.to_thread(disk.started.wait, 30)
        others = [asyncio.create_task(take(disk.game)) for _ in range(20)]
        while disk.game.store.inbox.queued() < 21:
            await asyncio.sleep(0)
        assert not any(each.done() for each in (first, *others))
        disk.may_end.set()
        await asyncio.gather(first, *others)

    asyncio.run(run())
    assert (disk.flushes, disk.after_a_power_cut("SELECT count(*) FROM inbox")) == (2, 21)


def test_no_mail_leaves_before_the_entry_that_it_tells_of_is_on_the_disk(disk):
    game, entries = disk.game, []

    class Witness:
        async def send(self, sender, recipients, raw):
            entries.append(disk.after_a_power_cut("SELECT max(seq) FROM journal"))
            return {}

    async def run():
        await take(game, f"[Invitation] Ajout : {OPENING}")
        game.server.work()
        sender = OutboxSender(game.hosted, "list", Witness(), Pacing(game.hosted))
        while await sender.send_next():
            pass

    asyncio.run(run())
    assert entries == [game.store.head.seq] * 3
    assert disk.flushes == 2


def test_a_mail_is_not_accepted_if_its_flush_fails_and_the_next_one_is(disk, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch, pytest.raises(sqlite3.OperationalError, match="Input/output"):
        patch.setattr(os, "fdatasync", fail)
        asyncio.run(take(disk.game))
    asyncio.run(take(disk.game))
    assert disk.after_a_power_cut("SELECT count(*) FROM inbox") == 2
