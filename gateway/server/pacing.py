"""Decides what may leave now: all the senders of a game share one budget, and one pause."""

import logging
import time
from datetime import timedelta

from gateway.secrecy import without_secrets
from gateway.server.hosted_game import HostedGame
from gateway.storage.outbox import DESTINATIONS, RETRY_NOTE, Delivery, Destination
from gateway.transports.outgoing import Obstacle

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS: dict[Obstacle, float] = {"down": 60, "login": 300, "sender": 300, "quota": 900}
_ADVICE: dict[Obstacle, str] = {
    "down": "The relay cannot be reached.",
    "login": "The relay cannot be logged in to.",
    "sender": "The relay refuses the game's mail: check game.address, relay.user, SPF and DKIM.",
    "quota": "The relay's sending limit is reached: set relay.per_hour and relay.per_day below it.",
}
_PAUSES_IN_A_ROUND = 4
_PARTS_OF_THE_BUDGET = 3  # one is kept for urgent mail


class Pacing:
    def __init__(self, hosted: HostedGame) -> None:
        self.under_way: dict[int, Delivery] = {}
        self._hosted = hosted
        relay = hosted.settings.relay
        limits = {timedelta(hours=1): relay.per_hour, timedelta(days=1): relay.per_day} if relay else {}
        self._limits = {period: limit for period, limit in limits.items() if limit}
        self._pause = 0.0
        self._pauses = 0  # since a mail last left
        self._paused_at = (0.0, hosted.now(), None)
        self._is_catching_up = any(each.name.startswith("relay ") for each in hosted.conditions.current())
        # The deliveries that were refused as our fault, each with the count of successes at that time.
        self._refused: dict[int, int] = {}
        self._successes = 0

    def next(self, destination: Destination) -> Delivery | None:
        """In the order of writing, unless sending is limited: urgent mail then goes first."""
        outbox, now, skip = self._hosted.outbox, self._hosted.now(), self.under_way
        if self._is_paused():
            return None
        if not (self._limits or self._is_catching_up):
            return outbox.next(destination, now, skip)
        # Now and then any mail is tried, in case the urgent one is refused for a reason of its own.
        takes_any = self._pauses % _PAUSES_IN_A_ROUND == _PAUSES_IN_A_ROUND - 1
        delivery = outbox.next(
            destination, now, skip, urgent=not takes_any and outbox.has_urgent_mail_due(now)
        )
        if delivery and not delivery.is_urgent and self._room(False) == 0:
            delivery = outbox.next(destination, now, skip, urgent=True)
        room = delivery and self._room(delivery.is_urgent)
        if delivery is None or room == 0:
            self._end_catching_up()
            return None
        return outbox.split(delivery, room) if room and room < len(delivery.recipients) else delivery

    def would_overtake(self, delivery: Delivery) -> bool:
        """Whether an earlier mail is still on its way to one of its recipients."""
        same = (each for each in self.under_way.values() if each.destination == delivery.destination)
        return any(not set(each.recipients).isdisjoint(delivery.recipients) for each in same)

    def note_success(self) -> None:
        self._pause, self._pauses = 0, 0
        self._successes += 1

    def note_refusal(self, delivery: Delivery) -> bool:
        """True if other mail has left since this one was first refused, which shows that the relay works."""
        return self._refused.setdefault(delivery.number, self._successes) < self._successes

    def forget(self, delivery: Delivery) -> None:
        self._refused.pop(delivery.number, None)

    def pause(self, obstacle: Obstacle, reason: str) -> None:
        """Each pause in a row is twice as long. The host hears of an outage only if it lasts."""
        if self._is_paused():
            return
        longest, now = _LONGEST_PAUSE_SECONDS[obstacle], self._hosted.now()
        self._pause = min(max(2 * self._pause, _FIRST_PAUSE_SECONDS), longest)
        self._paused_at = (time.monotonic(), now, self._hosted.database.note(RETRY_NOTE))
        self._pauses += 1
        log.warning("Cannot send; trying again in %g s: %s", self._pause, reason)
        if obstacle != "down" or self._pause == longest:
            self._is_catching_up = True
            text = f"Sending is paused, and no mail is lost. {_ADVICE[obstacle]} {without_secrets(reason)}"
            self._hosted.conditions.report(f"relay {obstacle}", text, now)

    def _is_paused(self) -> bool:
        """`nomic outbox retry` ends a pause. So does either clock: the monotonic one stops in a sleep."""
        seconds, instant, retry = self._paused_at
        if not self._pause or retry != self._hosted.database.note(RETRY_NOTE):
            return False
        return max(time.monotonic() - seconds, (self._hosted.now() - instant).total_seconds()) < self._pause

    def _end_catching_up(self) -> None:
        """Only once the backlog is gone: a limit that lets one mail by now and then is one condition."""
        if not self._is_catching_up or self.under_way:
            return
        outbox, now = self._hosted.outbox, self._hosted.now()
        is_due = any(outbox.next(each, now) for each in DESTINATIONS)
        if not is_due or (not self._pauses and self._room(False) == 0):
            self._is_catching_up = False
            for obstacle in _ADVICE:
                self._hosted.conditions.clear(f"relay {obstacle}")

    def _room(self, is_urgent: bool) -> int | None:
        """How many more recipients the budget allows, if there is one."""
        now, taken = self._hosted.now(), sum(len(each.recipients) for each in self.under_way.values())
        rooms = (
            limit
            - (0 if is_urgent else limit // _PARTS_OF_THE_BUDGET)
            - self._hosted.outcomes.recipients_within(period, now)
            for period, limit in self._limits.items()
        )
        return min((max(room - taken, 0) for room in rooms), default=None)
