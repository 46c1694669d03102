"""Stores each incoming mail, with its time and what proves its sender, before it is answered."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache

from gateway.game.identity import BELIEVED, BY_KEY, BY_OPENPGP, BY_SERVER, BY_SIGNATURE, BY_SIGNED_PARTS
from gateway.game.proof_limits import proved_scopes
from gateway.game.roster import Member
from gateway.mail import proofs
from gateway.mail.articles import read_article
from gateway.mail.dates import parse_date
from gateway.mail.letter import Letter, read_letter
from gateway.mail.probes import probe_code
from gateway.mail.signed_fields import WHOLE, Coverage
from gateway.secrecy import addresses_in
from gateway.server.clock import TOLERANCE
from gateway.server.hosted_game import HostedGame
from gateway.storage.database import from_micros
from gateway.transports.arrival import Arrival, TryLater

log = logging.getLogger(__name__)

Resolver = Callable[[str], bytes | None]

_HOUR = timedelta(hours=1)
# A mailbox hands over one mail at a time, so a slow DNS is asked again later, in the background.
_PROOF_SECONDS = 3
_SILENT_DOMAIN = timedelta(minutes=1)


class GameIntake:
    def __init__(
        self, hosted: HostedGame, wake: Callable[[], None], trust_from: bool, resolve: Resolver
    ) -> None:
        self._hosted = hosted
        self._database = hosted.database
        self._settings = hosted.settings
        self._wake = wake
        self._trust_from = trust_from
        self._resolve = resolve
        self._latest = from_micros(self._database.one("SELECT time FROM inbox ORDER BY id DESC LIMIT 1") or 0)
        self._recent: defaultdict[tuple[str | None, str], deque[datetime]] = defaultdict(deque)
        # When the mails that are still being proved arrived: no deadline may overtake them.
        self.being_proved: list[datetime] = []
        self._silent_since: dict[str, datetime] = {}  # players' domains whose DNS has not answered

    def is_ours(self, address: str) -> bool:
        return self._settings.game.owns(address)

    async def take(self, arrival: Arrival, on_stored: Callable[[], None] = lambda: None) -> None:
        """`on_stored` runs in the transaction that stores the mail."""
        is_article = arrival.transport == "news"
        read = read_article if is_article else read_letter
        letter = read(arrival.raw, max_bytes=0)  # its header is enough
        if letter.robot and probe_code(arrival.raw):
            with self._database.writing():
                on_stored()
            return  # a test mail, or its bounce, is no part of the game
        posters = self._hosted.posters
        member = (posters.author if is_article else self._hosted.roster.by_address)(letter.sender)
        time = self._time_of(arrival, letter if member and not is_article else None)
        proof, awaits_dns, signature = None, False, None
        self.being_proved.append(time)
        try:
            if member and not letter.robot:
                proof = await self.prove(arrival, letter, member, time, is_first_try=True)
        except proofs.KeyUnreachableError:
            awaits_dns = True
        finally:
            self.being_proved.remove(time)
        if member and posters.has_key(member):
            text = read(arrival.raw, self._settings.limits.mail_bytes).text
            signature = posters.unused_signature(arrival.raw, text, member, time)
        if signature and proof is None:
            proof, awaits_dns = BY_OPENPGP, False
        owner, kind = self._allowance(letter, member, proof, time)
        recent = self._recent[owner, f"{kind} articles" if is_article else kind]  # a flood defers no mail
        while recent and recent[0] <= time - _HOUR:
            recent.popleft()
        if len(recent) >= self._settings.limits.mails_per_hour:
            log.warning("Over limits.mails_per_hour: mail from %s", member.name if member else "strangers")
            if arrival.transport not in ("imap", "news"):
                raise TryLater(
                    f"More than {self._settings.limits.mails_per_hour} mails in an hour; try later"
                )
            proof = None  # a mailbox cannot refuse it: it is held, and can be confirmed
        with self._database.writing(flushed=False):
            inbox, counts_from = self._hosted.store.inbox, max(time, self._hosted.store.state.now)
            # While the clock is behind the game, an early time does not mean that the mail was delayed.
            arrived = counts_from if counts_from > self._hosted.now() else time
            number = inbox.add(
                arrival.raw, counts_from, arrival.transport, proof, arrival.envelope_sender, arrived=arrived
            )
            if awaits_dns and len(recent) < self._settings.limits.mails_per_hour:
                log.warning("Mail %d: the DNS does not answer for its signature, and is asked again", number)
                inbox.wait_for_proof(number)
            if signature:  # even if something else proved it: it must not serve again
                self._database.first_time(signature)
            on_stored()
        recent.append(time)
        self._wake()
        await self._hosted.flushes.of_all()

    def _time_of(self, arrival: Arrival, players_letter: Letter | None) -> datetime:
        """A mailbox on another machine, or a player's Date, may also bear out a clock that has jumped."""
        clock, imap = self._hosted.clock, self._settings.imap
        if arrival.time and arrival.transport == "imap" and imap and not imap.endpoint.is_loopback:
            clock.witness(arrival.time, is_certain=True)
        elif clock.drift and players_letter and (written := parse_date(players_letter.date)):
            clock.witness(written)
        now = clock.now()
        # A clock that steps back a little must not put a mail before an earlier one.
        now = self._latest = self._latest if now < self._latest <= now + TOLERANCE else now
        return min(arrival.time or now, now)

    def _allowance(
        self, letter: Letter, member: Member | None, proof: str | None, time: datetime
    ) -> tuple[str | None, str]:
        """Whose hourly allowance a mail uses. A forgery, or a request's secret, never uses a player's."""
        if not proof and (asked := self._hosted.confirmations.answered_by(letter, time)):
            return asked.address, "answers"
        return member.name if member else None, "proved" if proof else "unproved"

    async def prove(
        self, arrival: Arrival, letter: Letter, member: Member, at: datetime, *, is_first_try: bool = False
    ) -> str | None:
        """Raises KeyUnreachableError if the only proof is a signature that the DNS leaves in doubt."""
        if self._trust_from:
            return "trust-from"
        if arrival.transport == "news":  # it is public, so no key or secret in it proves anything
            return BELIEVED if self._settings.news and self._settings.news.believe_from else None
        recipients = {address.lower() for address in (*arrival.recipients, *letter.recipients)}
        if member.is_addressed_by(recipients, self._settings.game):
            return "personal address"
        if arrival.transport == "imap" and not any(map(self.is_ours, recipients)):
            return None  # a mailbox may have other addresses, and their mail is not for the list
        domain = letter.sender.rpartition("@")[2]
        since = self._silent_since.get(domain) if is_first_try else None
        resolve = (
            _no_answer if since and self._hosted.now() < since + _SILENT_DOMAIN else cache(self._resolve)
        )
        try:
            async with asyncio.timeout(_PROOF_SECONDS if is_first_try else None):
                if proof := await self._prove_domain(arrival, letter, resolve, at):
                    return proof
            is_silent = False
        except (proofs.KeyUnreachableError, TimeoutError):
            is_silent = True
            if resolve is not _no_answer:
                self._silent_since[domain] = self._hosted.now()
        # A key holds for some moves only, which the pipeline checks.
        if proved_scopes(read_letter(arrival.raw, self._settings.limits.mail_bytes), member):
            return BY_KEY
        if is_silent:
            raise proofs.KeyUnreachableError
        return None

    async def _prove_domain(
        self, arrival: Arrival, letter: Letter, resolve: Resolver, at: datetime
    ) -> str | None:
        if proof := await self._prove_parts(arrival, letter, resolve, at, WHOLE):
            return proof
        # A signature of less holds for some moves only.
        letter = read_letter(arrival.raw, self._settings.limits.mail_bytes)
        names_the_game = any(map(self.is_ours, addresses_in(f"{letter.subject}\n{letter.text}")))
        needed = Coverage(False, not names_the_game)
        return BY_SIGNED_PARTS if await self._prove_parts(arrival, letter, resolve, at, needed) else None

    async def _prove_parts(
        self, arrival: Arrival, letter: Letter, resolve: Resolver, at: datetime, needed: Coverage
    ) -> str | None:
        # On bare SMTP, the sender writes the topmost header.
        server = None if arrival.transport == "smtp" else self._settings.proof.trusted_server
        if server and proofs.vouched_by_server(arrival.raw, letter.sender, server, self.is_ours, needed):
            return BY_SERVER
        if self._settings.proof.dkim and letter.headers("dkim-signature"):
            arguments = (arrival.raw, letter.sender, self.is_ours, resolve, needed, at)
            if await asyncio.to_thread(proofs.signed_by_sender, *arguments):
                return BY_SIGNATURE
        return None


def _no_answer(name: str) -> bytes | None:
    raise proofs.KeyUnreachableError
