"""Posts the outbox's articles. The relay's budget and pauses do not bear on them."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress
from datetime import timedelta

from gateway.config.tables import NewsSettings
from gateway.errors import InputError, describe_failure
from gateway.mail.letter import read_letter
from gateway.server.hosted_game import HostedGame
from gateway.server.wakeup import Wakeup
from gateway.storage.outbox import LONGEST_RETRY, Delivery
from gateway.transports.nntp import ArticleRefusedError, NewsConnection

log = logging.getLogger(__name__)

_IDLE_SECONDS = 1
_FAILURES_REPORTED = 3
_LONGEST_BACK_OFF_SECONDS = 300
_FIRST_RETRY = timedelta(seconds=5)
_MOST_ATTEMPTS = 10  # a server gives one code to all refusals, passing or not


class GroupPoster:
    def __init__(self, hosted: HostedGame, news: NewsSettings) -> None:
        self.wakeup = Wakeup()
        self._hosted = hosted
        self._news = news

    async def run(self) -> None:
        failures, poll = 0, self._news.poll_seconds
        while True:
            try:
                await self.post_all()
            except Exception as error:
                failures += 1
                self._report(error, failures)
                await asyncio.sleep(min(2.0 ** min(failures, 20) / 2, 10 * poll, _LONGEST_BACK_OFF_SECONDS))
            else:
                failures = 0
                await self.wakeup.wait(_IDLE_SECONDS)

    async def post_all(self) -> None:
        hosted = self._hosted
        if hosted.outbox.next("news", hosted.now()):
            with closing(NewsConnection(self._news)) as server:
                await asyncio.to_thread(server.open)
                while delivery := hosted.outbox.next("news", hosted.now()):
                    await self._post(server, delivery)
        hosted.conditions.clear("news unposted")

    async def _post(self, server: NewsConnection, delivery: Delivery) -> None:
        await self._hosted.flushes.of_mail(delivery)
        try:
            await asyncio.to_thread(server.post, delivery.raw, read_letter(delivery.raw, max_bytes=0).id)
        except ArticleRefusedError as refusal:
            self._note_refusal(delivery, str(refusal))
        else:
            with self._hosted.database.writing(flushed=False):
                self._hosted.outbox.finish(delivery)

    def _note_refusal(self, delivery: Delivery, reason: str) -> None:
        hosted, now = self._hosted, self._hosted.now()
        log.warning("The news server refuses mail %d: %s", delivery.mail, reason)
        with hosted.database.writing():
            if delivery.attempts + 1 < _MOST_ATTEMPTS:
                due = now + min(_FIRST_RETRY * 2**delivery.attempts, LONGEST_RETRY)
                hosted.outbox.defer(delivery, delivery.recipients, due, reason)
            else:
                hosted.outcomes.record_failed(delivery, delivery.recipients[0], "other", reason, now)
                hosted.outbox.finish(delivery)

    def _report(self, error: Exception, failures: int) -> None:
        cause = str(error) if isinstance(error, InputError) else describe_failure(error)
        log.warning("Cannot post to the newsgroup. %s", cause)
        if failures >= _FAILURES_REPORTED:
            text = f"Articles wait in the outbox, and none is lost. {cause}"
            with suppress(sqlite3.OperationalError):
                self._hosted.conditions.report("news unposted", text, self._hosted.now())
