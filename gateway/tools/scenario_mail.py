"""A scenario's game with the notices of a served one, whose mail is kept instead of being sent."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple

from gateway.config.tables import GameSettings, Settings
from gateway.game.confirmations import Confirmations
from gateway.game.enrolment import Enrolment
from gateway.game.identity import Authenticator
from gateway.game.roster import Roster
from gateway.game.scheduler import Scheduler
from gateway.game.stages import OpenedMail, Sender
from gateway.game.store import GameStore, entry_for
from gateway.server.bounce_counter import BounceCounter
from gateway.server.mailing_list import MailingList
from gateway.server.requests import RequestHandler
from gateway.storage.outbox import DESTINATIONS, Outbox
from gateway.storage.outcomes import Outcomes
from gateway.tools.replay import SendersByAddress
from gateway.views.export import export_mbox
from gateway.views.kept_history import KeptHistory
from gateway.views.mailer import Mailer
from gateway.views.notices import Notices
from rules_engine import Joining, key

PUBLIC = "the public archive"


class Sent(NamedTuple):
    reader: str
    raw: bytes


class _StrictNotices(Notices):
    """A served game falls back on a simpler mail. A scenario should fail instead."""

    faults: list[str]

    def _report_notice(self, what: str, error: Exception) -> None:
        if what != "forecast":  # it only says that it does not know, which a scenario can expect
            self.faults.append(f"writing {what} failed: {type(error).__name__}: {error}")


class _Cast(SendersByAddress):
    """A player joins with their first mail."""

    def __init__(self, store: GameStore, roster: Roster) -> None:
        super().__init__(store)
        self._roster = roster

    def identify(self, mail: OpenedMail) -> Sender:
        store, player = self._store, self._roster.addresses()[mail.letter.sender]
        if player not in store.state.players:
            store.record(entry_for("member", store.referee.happen(Joining(player), mail.submission.time)))
        return Sender(player)


class ScenarioGame:
    def __init__(self, store: GameStore, folder: Path, writers: Iterable[str]) -> None:
        """`folder` may hold the host's templates."""
        self.store, self.sent, self._now = store, list[Sent](), store.state.now
        database, package, now = store.database, store.package, lambda: self._now
        self._game = game = GameSettings("nomic@example.org", package.name, package.timezone, readings=True)
        settings, roster = Settings(folder, game), Roster(database)
        self._outbox, self._addresses = Outbox(database), dict[str, str]()
        known = {key(name): name for name in store.game.players}
        with store.writing():
            for name in dict.fromkeys([*store.game.players, *writers]):
                player = known.pop(key(name), name) if name not in store.game.players else name
                address = self._addresses.setdefault(player, f"player{len(self._addresses)}@example.org")
                self._addresses[name] = address
                roster.add(player, address)
        self._players = roster.addresses()
        mailer = Mailer(
            settings,
            store.language,
            self._outbox,
            roster,
            now,
            lambda: len(store.state.rounds),
            store.game.number_meant,
        )
        self._notices = notices = _StrictNotices(settings, store, roster, mailer)
        self.notice_faults = notices.faults = []
        enrolment = Enrolment(game, store, roster, notices)
        confirmations = Confirmations(database, settings.limits.confirmations_per_day)
        proofs = Authenticator(settings, store, roster, confirmations, enrolment, notices)
        requests = RequestHandler(game, store, roster, enrolment, proofs, notices, KeptHistory(store))
        bounces = BounceCounter(database, roster, Outcomes(database), notices, now)
        listener = MailingList(store, bounces, proofs, requests, notices)
        self.scheduler = Scheduler(store, _Cast(store, roster), settings.limits, listener)

    def address_of(self, player: str) -> str:
        return self._addresses[player]

    def name_of(self, player: str) -> str | None:
        """As the game spells it."""
        return self._players.get(self._addresses.get(player, ""))

    def run_until(self, end: datetime) -> None:
        """The clock stops at each deadline, since nobody is called to a vote that is already over."""
        while (timer := self.scheduler.next_timer()) and timer.due < end:
            self._work(max(timer.due, self._now))
        self._work(end)

    def _work(self, now: datetime) -> None:
        self._now = now
        while self.scheduler.work(now):
            pass
        with self.store.writing():
            self._notices.send_due()
            for destination in DESTINATIONS:
                while delivery := self._outbox.next(destination, now):
                    self.sent += [Sent(self._players.get(to, to), delivery.raw) for to in delivery.recipients]
                    self._outbox.finish(delivery)

    def readers_of(self, text: str, since: int = 0) -> Iterator[str]:
        """Those who were sent it, in the mails from that one on."""
        return (reader for reader, raw in self.sent[since:] if flat(text) in flat(text_in(raw)))

    def is_exported(self, text: str) -> bool:
        mails = (raw.partition(b"\n")[2] for raw in export_mbox(self.store, self._game))
        return any(flat(text) in flat(text_in(raw)) for raw in mails)


def text_in(raw: bytes) -> str:
    """The subject and the plain text."""
    mail = message_from_bytes(raw, EmailMessage, policy=policy.default)
    body = mail.get_body(("plain",))
    return f"{mail['Subject']}\n{body.get_content() if body else ''}"


def flat(text: str) -> str:
    """Whatever the line breaks, the kind of spaces and that of apostrophes."""
    return " ".join(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
