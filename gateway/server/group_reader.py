"""Reads the game's newsgroup.

The Message-IDs that were seen say what is new. The cursor only spares us from listing them all at each
poll: when its article is no longer at its number, the whole group is listed again.
An article that the server will not hand over is set aside, so that it stops no other and no deadline.
"""

import asyncio
import logging
import sqlite3
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from functools import partial

from gateway.config.tables import NewsSettings
from gateway.errors import InputError, describe_failure
from gateway.game.referee_ids import referee_mail
from gateway.game.threads import LOOP_HEADER, short_hash
from gateway.mail.articles import read_article, without_tag
from gateway.mail.dates import parse_date
from gateway.server.hosted_game import HostedGame
from gateway.server.intake import GameIntake
from gateway.storage.database import from_micros, to_micros
from gateway.transports.arrival import Arrival
from gateway.transports.nntp import NewsConnection, NewsError, NewsLoginError

log = logging.getLogger(__name__)

_FAILURES_REPORTED = 3
_TRIES_OF_AN_ARTICLE = 3
_POLLS_BETWEEN_RETRIES = 10  # of an article that is set aside
_OTHERS_TRIED = 3  # on each side, to tell a faulty article from a faulty server
_SET_ASIDE = "news set aside"
_LONGEST_BACK_OFF_SECONDS = 300
_LAST_LOOK = timedelta(seconds=3)  # before a deadline
_DEADLINE_CHECK_SECONDS = 0.5
_AT_ONCE = 5000  # articles listed by one command
_BEFORE_A_FIRST_START = timedelta(hours=1)
_OLDEST_DATE = timedelta(days=14)  # that a server takes on a new article


class GroupReader:
    def __init__(
        self, hosted: HostedGame, news: NewsSettings, intake: GameIntake, wake: Callable[[], None]
    ) -> None:
        self._hosted = hosted
        self._database = hosted.database
        self._news = news
        self._intake = intake
        self._wake = wake
        self._source = hosted.sources["news"]
        self._refusals: Counter[str] = Counter()
        self._polls = 0
        self._max_bytes = hosted.settings.limits.mail_bytes

    async def run(self) -> None:
        failures, poll = 0, self._news.poll_seconds
        while True:
            try:
                moment = self._hosted.now()
                await self.read()
                failures = 0
                await self._wait_for_next_look(moment)
            except Exception as error:
                pause = min(min(poll, 1) * 2.0 ** min(failures, 20), 10 * poll, _LONGEST_BACK_OFF_SECONDS)
                failures += 1
                self._report(error, failures)
                await asyncio.sleep(pause)

    async def read(self) -> None:
        """One pass. The horizon moves only if each article was taken or set aside."""
        moment, since = self._hosted.now(), self._since()
        with closing(NewsConnection(self._news)) as server:
            await asyncio.to_thread(server.open)
            numbers, oldest = await asyncio.to_thread(server.select), None
            group, last, last_id = self._source.cursor() or (None, 0, "")
            anchor = range(last, last + 1) if last in numbers else range(0)
            if group != self._news.group:
                oldest = since
            elif await asyncio.to_thread(server.headers, "Message-ID", anchor) == {last: last_id}:
                numbers = range(last + 1, numbers.stop)
            else:
                oldest = since - _OLDEST_DATE  # another server may remember more of the past
            for start in range(0, len(numbers), _AT_ONCE):
                listed = await self._read_some(server, numbers[start : start + _AT_ONCE], oldest)
                last, last_id = max(listed.items(), default=(last, last_id))
        with self._database.writing(flushed=False):
            self._source.move_cursor([self._news.group, last, last_id])
            self._source.move_horizon(moment)
            self._hosted.conditions.clear("news unread")
        self._wake()
        if self._polls % _POLLS_BETWEEN_RETRIES == 0:
            await self._retry_set_aside()
        self._polls += 1

    async def _read_some(
        self, server: NewsConnection, numbers: range, oldest: datetime | None
    ) -> dict[int, str]:
        listed = await asyncio.to_thread(server.headers, "Message-ID", numbers)
        marks = {number: _mark(listed[number]) for number in sorted(listed)}
        if oldest:
            dates = await asyncio.to_thread(server.headers, "Date", numbers)
            with self._database.writing():
                for number, mark in marks.items():
                    if (parse_date(dates.get(number, "")) or oldest) < oldest:
                        self._database.first_time(mark)
        for number, mark in marks.items():
            if self._is_seen(mark) or listed[number] in self._set_aside():
                continue
            try:
                raw = await asyncio.to_thread(server.article, number, self._max_bytes)
            except NewsError as error:
                self._refusals[mark] += 1
                if self._refusals[mark] < _TRIES_OF_AN_ARTICLE or not await self._gets_another(
                    server, number
                ):
                    raise
                self._put_aside(listed[number], error)
            else:
                await self._take(raw, mark)
        return listed

    async def _take(self, raw: bytes | None, mark: str) -> None:
        if raw and self._is_for_the_game(raw):
            await self._intake.take(Arrival(raw, "news"), partial(self._note_seen, mark))
        elif raw:
            with self._database.writing(flushed=False):
                self._note_seen(mark)

    async def _gets_another(self, server: NewsConnection, refused: int) -> bool:
        """Whether the server hands over any other recent article. If so, the connection is sound again."""
        numbers = await _reconnect(server)
        listed = await asyncio.to_thread(server.headers, "Message-ID", numbers[-_AT_ONCE:])
        aside = self._set_aside()
        others = [number for number in sorted(listed) if number != refused and listed[number] not in aside]
        # The nearest on each side: those after it may share its fault, and there may be none before it.
        place = bisect(others, refused)
        for number in others[max(place - _OTHERS_TRIED, 0) : place + _OTHERS_TRIED]:
            try:
                if await asyncio.to_thread(server.article, number, self._max_bytes):
                    return True
            except NewsError:
                await _reconnect(server)
        return False

    def _set_aside(self) -> list[str]:
        """Message-IDs, which outlast a renumbering."""
        return list(self._database.note(_SET_ASIDE, []))

    def _put_aside(self, message_id: str, error: NewsError) -> None:
        text = (
            f"The server will not hand over the article {message_id}. {error} It is set aside, and tried "
            "again until it comes, is cancelled or expires. If it is a move, have its author send it again."
        )
        with self._database.writing():
            self._database.set_note(_SET_ASIDE, [*self._set_aside(), message_id])
            self._hosted.conditions.report(f"{_SET_ASIDE} {short_hash(message_id)}", text, self._hosted.now())

    async def _retry_set_aside(self) -> None:
        for message_id in self._set_aside():
            with closing(NewsConnection(self._news)) as server, suppress(NewsError):
                await asyncio.to_thread(server.open)
                if not self._is_seen(_mark(message_id)):
                    raw = await asyncio.to_thread(server.article, message_id, self._max_bytes)
                    await self._take(raw, _mark(message_id))
                with self._database.writing():
                    left = [each for each in self._set_aside() if each != message_id]
                    self._database.set_note(_SET_ASIDE, left)
                    self._hosted.conditions.clear(f"{_SET_ASIDE} {short_hash(message_id)}")

    def _is_seen(self, mark: str) -> bool:
        return bool(self._database.one("SELECT 1 FROM done WHERE name = ?", mark))

    def _note_seen(self, mark: str) -> None:
        self._database.first_time(mark)

    def _is_for_the_game(self, raw: bytes) -> bool:
        """Not a cancel, a referee's article, what came by mail (RFC 5537 §3.10), or another game's."""
        letter, messages, tag = read_article(raw, max_bytes=0), self._hosted.store.messages, self._news.tag
        if letter.headers("control") or letter.headers(LOOP_HEADER) or messages.is_taken(letter.id):
            return False
        if referee_mail(letter.id) or self._hosted.settings.game.owns(letter.sender):
            return False
        if not tag or without_tag(letter.subject, tag) != letter.subject:
            return True
        ours = f"@{self._hosted.settings.game.domain}>"
        return any(
            messages.post(each) or (referee_mail(each) and each.endswith(ours)) for each in letter.parents
        )

    def _since(self) -> datetime:
        """What the group held before the game came to it is not played."""
        name = f"reading {self._news.group} since"
        if self._database.note(name) is None:
            since = max(self._hosted.store.started, self._hosted.now() - _BEFORE_A_FIRST_START)
            with self._database.writing():
                self._database.set_note(name, to_micros(since.replace(microsecond=0)))
        return from_micros(self._database.note(name))

    async def _wait_for_next_look(self, last_look: datetime) -> None:
        """An article counts from when it is fetched, so the group is also read on each side of a deadline."""
        left = self._news.poll_seconds
        while left > 0:
            await asyncio.sleep(min(left, _DEADLINE_CHECK_SECONDS))  # a mail may bring one forward meanwhile
            left -= _DEADLINE_CHECK_SECONDS
            timer, now = self._hosted.scheduler.next_timer(), self._hosted.now()
            if timer and any(last_look < each <= now for each in (timer.due - _LAST_LOOK, timer.due)):
                return

    def _report(self, error: Exception, failures: int) -> None:
        cause = str(error) if isinstance(error, InputError) else describe_failure(error)
        log.warning("The newsgroup cannot be read. %s", cause)
        if isinstance(error, NewsLoginError) or failures >= _FAILURES_REPORTED:
            text = f"No article is read, and deadlines wait. {cause}"
            with suppress(sqlite3.OperationalError):  # a full disk may be the very cause
                self._hosted.conditions.report("news unread", text, self._hosted.now())


def _mark(message_id: str) -> str:
    return f"article {short_hash(message_id)}"


async def _reconnect(server: NewsConnection) -> range:
    """A fault in the middle of an article leaves the connection out of step."""
    server.close()
    await asyncio.to_thread(server.open)
    return await asyncio.to_thread(server.select)
