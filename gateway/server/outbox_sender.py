"""Sends the outbox's mail for one destination. A mail stops waiting only after the relay has taken it."""

import asyncio
import logging
import sqlite3
from datetime import timedelta
from typing import Literal

from gateway.errors import InputError, describe_failure
from gateway.mail.signing import sign
from gateway.secrecy import without_secrets
from gateway.server.hosted_game import HostedGame
from gateway.server.pacing import Pacing
from gateway.server.wakeup import Wakeup
from gateway.storage.outbox import DESTINATIONS, LONGEST_RETRY, Delivery, Destination
from gateway.transports.outgoing import Failure, RelayDown, Transport

log = logging.getLogger(__name__)

_FIRST_RETRY = timedelta(seconds=5)
_LEAST_ATTEMPTS = 10
_IDLE_SECONDS, _HELD_BACK_SECONDS = 1, 0.02
BACKLOG = 20  # deliveries
_OUR_FAULTS: tuple[Literal["quota", "sender"], ...] = ("quota", "sender")


class OutboxSender:
    """A spare sender works only while over `spare_from` deliveries wait, and on private mail first."""

    def __init__(
        self,
        hosted: HostedGame,
        destination: Destination,
        transport: Transport,
        pacing: Pacing,
        *,
        spare_from: int | None = None,
    ) -> None:
        self.wakeup = Wakeup()
        self._hosted = hosted
        self._outbox = hosted.outbox
        self._destination = destination
        self._transport = transport
        self._is_stopping = False
        self._spare_from = spare_from
        self._is_held_back = False
        self._pacing = pacing

    def stop(self) -> None:
        """Lets the current delivery end, so that a clean stop sends nothing twice."""
        self._is_stopping = True
        self.wakeup.set()

    async def run(self) -> None:
        try:
            while not self._is_stopping:
                try:
                    if not await self.send_next():
                        await self.wakeup.wait(_HELD_BACK_SECONDS if self._is_held_back else _IDLE_SECONDS)
                except sqlite3.OperationalError as error:
                    log.error("Cannot use the outbox: %s", error)
                    await asyncio.sleep(_IDLE_SECONDS)
        finally:
            await self._transport.close()

    async def send_next(self) -> bool:
        """False if nothing may leave now."""
        if (delivery := self._next()) is None:
            return False
        self._pacing.under_way[delivery.number] = delivery
        try:
            await self._hosted.flushes.of_mail(delivery)
            failures = await self._send(delivery)
            while not self._try_to_record(delivery, failures) and not self._is_stopping:
                await asyncio.sleep(_IDLE_SECONDS)
        except RelayDown as down:
            self._pacing.pause(down.obstacle, str(down))
        finally:
            del self._pacing.under_way[delivery.number]
        return True

    def _next(self) -> Delivery | None:
        """Each player gets their mail in order, but for a backlog of the list's."""
        least, has_more_than = self._spare_from, self._outbox.has_more_than
        self._is_held_back = False
        for to in (self._destination,) if least is None else DESTINATIONS:
            if (least is None or has_more_than(least, to)) and (delivery := self._pacing.next(to)):
                if not self._pacing.would_overtake(delivery) or (to == "list" and has_more_than(BACKLOG, to)):
                    return delivery
                self._is_held_back = True
        return None

    async def _send(self, delivery: Delivery) -> dict[str, Failure]:
        settings = self._hosted.settings
        try:
            raw = (
                await asyncio.to_thread(sign, delivery.raw, settings.dkim) if settings.dkim else delivery.raw
            )
            return await self._transport.send(settings.game.address, delivery.recipients, raw)
        except RelayDown:
            raise
        except InputError as error:
            raise RelayDown(str(error), "sender") from None
        except Exception as error:  # a mail that makes us fail must not stop the server at every start
            return dict.fromkeys(delivery.recipients, Failure("other", describe_failure(error)))

    def _try_to_record(self, delivery: Delivery, failures: dict[str, Failure]) -> bool:
        """False if the disk would not take it: the caller tries again, and does not resend the mail."""
        try:
            # At worst a power cut has a mail sent again, under the same Message-ID.
            with self._hosted.database.writing(flushed=False):
                self._record(delivery, failures)
        except sqlite3.OperationalError as error:
            log.error("Cannot record a delivery: %s", error)
            return False
        return True

    def _record(self, delivery: Delivery, failures: dict[str, Failure]) -> None:
        hosted, now = self._hosted, self._hosted.now()
        if served := [address for address in delivery.recipients if address not in failures]:
            hosted.outcomes.record_sent(delivery, served, now)
            self._pacing.note_success()
        pauses = self._pause_if_ours(delivery, failures, is_partly_sent=bool(served))
        is_too_old = now - delivery.written > timedelta(days=hosted.settings.limits.retry_days)
        # One that waited for the relay itself has not had its attempts yet.
        gives_up = is_too_old and delivery.attempts >= _LEAST_ATTEMPTS and not pauses
        left = []
        for address, failure in failures.items():
            if failure.cause == "address" or gives_up:
                self._give_up(delivery, address, failure)
            else:
                left.append(address)
        if not left:
            self._outbox.finish(delivery)
            self._pacing.forget(delivery)
            return
        refusal = without_secrets(f"{left[0]}: {failures[left[0]].reason}")
        if pauses:
            self._outbox.defer(delivery, left, now, refusal, counts=False)
        else:
            delay = min(_FIRST_RETRY * 2 ** min(delivery.attempts, 20), LONGEST_RETRY)
            self._outbox.defer(delivery, left, now + delay, refusal)
            log.info("A mail to %d recipient(s) is put off by %s. %s", len(left), delay, refusal)

    def _pause_if_ours(self, delivery: Delivery, failures: dict[str, Failure], is_partly_sent: bool) -> bool:
        by_cause = {failure.cause: failure.reason for failure in failures.values()}
        for cause in _OUR_FAULTS:
            if cause in by_cause:
                is_alone = self._pacing.note_refusal(delivery) or is_partly_sent
                if cause == "quota" or not is_alone:
                    self._pacing.pause(cause, by_cause[cause])
                    return True
        return False

    def _give_up(self, delivery: Delivery, address: str, failure: Failure) -> None:
        hosted, reason = self._hosted, without_secrets(failure.reason)
        log.warning("Gave up on mail %d to %s: %s", delivery.mail, address, reason)
        hosted.outcomes.record_failed(delivery, address, failure.cause, reason, hosted.now())
        if failure.cause == "address":
            hosted.bounces.count(address, f"{delivery.mail} {delivery.written}")
