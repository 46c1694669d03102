"""Runs a game. One thread does it all, and no transaction spans an `await`, so nothing needs a lock.

A transport gives each mail to the intake, which stores it. The scheduler judges it and fills the outbox, and
an OutboxSender sends what is there.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import datetime
from typing import Any, Literal

from gateway.config.settings import Endpoint
from gateway.mail.proofs import dns_txt
from gateway.server.address_change import tell_of_new_address
from gateway.server.alerts import Alerts
from gateway.server.calendar_jobs import (
    end_pauses,
    expire_unproved_mail,
    remind_voters,
    send_bulletins,
    send_digest,
)
from gateway.server.folder_intake import FolderIntake
from gateway.server.hosted_game import HostedGame
from gateway.server.intake import GameIntake, Resolver
from gateway.server.missed_ballots import MissedBallots
from gateway.server.outbox_sender import BACKLOG, OutboxSender
from gateway.server.pacing import Pacing
from gateway.server.proof_retries import ProofRetries
from gateway.server.queue_wait import QueueWait
from gateway.server.wakeup import Wakeup
from gateway.storage.journal import Head
from gateway.storage.outbox import DESTINATIONS
from gateway.transports.maildir import MaildirTransport
from gateway.transports.outgoing import Transport
from gateway.transports.relay import Relay
from gateway.transports.smtp import listen, server_tls

log = logging.getLogger(__name__)

MAILDIR = "Maildir"
_LOOK_SECONDS = 0.5
# Mails that come in a stream are judged in batches, which share a commit and cost less for each.
_GATHER_SECONDS, _STREAM_GATHER_SECONDS = 0.005, 0.1
_RETRY_FAULTS_SECONDS = 600
_STOP_SECONDS = 5
# For each spare connection, how many deliveries must wait before it helps. A connection mostly waits for the
# relay's next reply, but some providers allow only three.
_SPARES, _SPARES_TO_OWN_RELAY = (BACKLOG,), (2, 4, 8, *[BACKLOG] * 6)


class Server:
    def __init__(self, hosted: HostedGame, *, trust_from: bool = False, resolve: Resolver = dns_txt) -> None:
        self.hosted = hosted
        self.ports: dict[str, int] = {}
        self._wakeup = Wakeup()
        self.intake = GameIntake(hosted, self._wakeup.set, trust_from, resolve)
        self.proof_retries = ProofRetries(hosted, self.intake, self._wakeup.set)
        self._queue_wait = QueueWait(hosted) if "lmtp" in hosted.sources else None
        self._ballots = hosted.scheduler.timer_watch = MissedBallots(hosted)
        pacing = Pacing(hosted)
        self._senders = [OutboxSender(hosted, to, self._transport(), pacing) for to in DESTINATIONS]
        if relay := hosted.settings.relay:
            spares = _SPARES_TO_OWN_RELAY if relay.endpoint.is_loopback and not relay.user else _SPARES
            self._senders += [
                OutboxSender(hosted, "list", self._transport(), pacing, spare_from=each) for each in spares
            ]
        self._wakeups = [sender.wakeup for sender in self._senders]
        # The last entry that this process knows of. Any other was written by a command.
        self._head: Head | None = None
        self._retried = 0.0
        self._jobs_run: datetime | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Serves for the length of the block. If a task dies, the block is cancelled."""
        settings = self.hosted.settings
        async with AsyncExitStack() as stack:
            stack.callback(self._save_snapshot)
            listeners = [
                await self._listen("smtp", settings.smtp.listen),
                await self._listen("lmtp", settings.lmtp.listen),
            ]
            with suppress(sqlite3.OperationalError), self.hosted.store.writing():
                self._ballots.look(self.hosted.now())
                self.hosted.outbox.retry_now()
            group = await stack.enter_async_context(asyncio.TaskGroup())
            sending = [group.create_task(sender.run()) for sender in self._senders]
            stack.push_async_callback(self._stop_senders, sending)
            stack.callback(self._judge_last_mail)
            for job in self._jobs():
                stack.callback(group.create_task(job).cancel)
            for listener in filter(None, listeners):
                stack.callback(listener.close)
            yield

    async def settle(self) -> None:
        """Returns when all that is due has been judged and sent. For games on a clock that is set by hand."""
        while self.work():
            await asyncio.sleep(0)
        while any(self.hosted.outbox.next(to, self.hosted.now()) for to in DESTINATIONS):
            await asyncio.sleep(0.005)

    def work(self) -> bool:
        """One batch of whatever is due; True if there is more."""
        hosted, seconds = self.hosted, time.monotonic()
        known, self._head = self._head, None
        with hosted.store.writing(flushed=False):
            hosted.clock.keep()
            is_due_a_retry = (
                hosted.scheduler.waiting.faults and seconds > self._retried + _RETRY_FAULTS_SECONDS
            )
            if hosted.store.head != known or hosted.loader.has_changed() or is_due_a_retry:
                self._retried = seconds
                hosted.scheduler.retry()
                hosted.load_plugins()
                tell_of_new_address(hosted.settings.game, hosted.database, hosted.roster, hosted.notices)
            now = hosted.now()
            self._ballots.look(now)
            if self._queue_wait:
                self._queue_wait.advance(now)
            horizon = min(filter(None, [hosted.horizon(), *self.intake.being_proved]), default=None)
            if not (has_more := hosted.scheduler.work(now, horizon)):
                self._run_calendar_jobs(min(now, horizon or now))
                self._ballots.look(now)
        self._head = hosted.store.head
        for wakeup in self._wakeups:
            wakeup.set()
        if not has_more:
            hosted.store.keep_snapshot()
        return has_more

    def _run_calendar_jobs(self, now: datetime) -> None:
        jobs = [send_bulletins]
        if not self._jobs_run or abs(now - self._jobs_run).total_seconds() >= 1:
            self._jobs_run = now
            jobs = [remind_voters, send_bulletins, send_digest, end_pauses, expire_unproved_mail]
        for job in jobs:
            try:
                with self.hosted.store.writing(), self.hosted.scheduler.guarded():
                    job(self.hosted, now)
            except sqlite3.OperationalError:
                raise
            except Exception as error:  # the game matters more than a reminder
                self.hosted.notices.report(f"The job {job.__name__} failed: {error!r}", "")

    async def _keep_judging(self) -> None:
        while True:
            try:
                before = self.hosted.store.head.seq
                if self.work():
                    await asyncio.sleep(0)
                    continue
                is_stream = self.hosted.store.head.seq - before > 1
                await asyncio.sleep(_STREAM_GATHER_SECONDS if is_stream else _GATHER_SECONDS)
                if not await self._wakeup.wait(_LOOK_SECONDS):
                    await self.hosted.flushes.of_all()  # for entries that no mail tells of
            except sqlite3.OperationalError as error:
                log.error("Cannot write the journal; nothing is lost, and it will be tried again: %s", error)
                await asyncio.sleep(4 * _LOOK_SECONDS)

    def _jobs(self) -> list[Coroutine[Any, Any, None]]:
        settings = self.hosted.settings
        jobs = [self._keep_judging(), Alerts(self.hosted).run(), self.proof_retries.run()]
        if settings.imap:
            from gateway.transports.imap import watch_mailbox

            imap, limit = settings.imap, settings.limits.mail_bytes
            folder = FolderIntake(self.hosted, self.intake, imap, "imap", self._wakeup.set)
            junk = (
                FolderIntake(self.hosted, self.intake, imap, "junk", self._wakeup.set) if imap.junk else None
            )
            jobs.append(watch_mailbox(imap, folder, junk, max_bytes=limit, now=self.hosted.now))
        if settings.news:
            from gateway.server.group_poster import GroupPoster
            from gateway.server.group_reader import GroupReader

            poster = GroupPoster(self.hosted, settings.news)
            self._wakeups.append(poster.wakeup)
            jobs += [
                GroupReader(self.hosted, settings.news, self.intake, self._wakeup.set).run(),
                poster.run(),
            ]
        if settings.site.folder:
            from gateway.server.site_updates import keep_site_fresh

            jobs.append(keep_site_fresh(self.hosted, settings.site.folder))
        return jobs

    async def _listen(
        self, protocol: Literal["smtp", "lmtp"], endpoint: Endpoint | None
    ) -> asyncio.Server | None:
        if endpoint is None:
            return None
        settings = self.hosted.settings
        tls = server_tls(settings.smtp) if protocol == "smtp" else None
        limit = settings.limits.mail_bytes
        server = await listen(
            protocol, endpoint, self.intake, hostname=settings.game.domain, max_bytes=limit, tls=tls
        )
        self.ports[protocol] = server.sockets[0].getsockname()[1]
        log.info("Listening for %s on %s:%d", protocol.upper(), endpoint.host, self.ports[protocol])
        return server

    def _transport(self) -> Transport:
        settings = self.hosted.settings
        if settings.relay:
            return Relay(settings.relay, settings.game.domain)
        return MaildirTransport(settings.folder / MAILDIR)

    async def _stop_senders(self, sending: list[asyncio.Task[None]]) -> None:
        for sender in self._senders:
            sender.stop()
        for stuck in (await asyncio.wait(sending, timeout=_STOP_SECONDS))[1]:
            stuck.cancel()

    def _judge_last_mail(self) -> None:
        """So that `status` shows what was accepted just before a stop. A longer queue waits for the start."""
        with suppress(sqlite3.OperationalError):
            if self.hosted.store.inbox.next():
                self.work()

    def _save_snapshot(self) -> None:
        with suppress(sqlite3.OperationalError):
            self.hosted.store.keep_snapshot(force=True)
