"""Builds the parts of a game from its folder, for `serve` or for a command that runs beside it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from gateway.config.settings import SETTINGS_FILE, Settings, load_settings, write_settings
from gateway.errors import InputError
from gateway.game.confirmations import Confirmations
from gateway.game.enrolment import Enrolment
from gateway.game.identity import Authenticator
from gateway.game.package import (
    FROM_A_FOLDER,
    PACKAGE_FOLDER,
    GamePackage,
    default_package,
    give_to_game,
    package_of_game,
)
from gateway.game.plugin_loader import PLUGINS_FOLDER, PluginLoader, built_in_library
from gateway.game.roster import Roster
from gateway.game.ruleset import Ruleset
from gateway.game.rulings import Rulings
from gateway.game.scheduler import Scheduler, describe
from gateway.game.store import GameStore
from gateway.server.address_change import note_address, with_former_addresses
from gateway.server.bounce_counter import BounceCounter
from gateway.server.clock import GameClock, steady_seconds
from gateway.server.mailing_list import MailingList
from gateway.server.requests import RequestHandler
from gateway.storage.conditions import Conditions
from gateway.storage.database import DATABASE_FILE, create_database, open_database
from gateway.storage.flushes import Flushes
from gateway.storage.outbox import Outbox
from gateway.storage.outcomes import Outcomes
from gateway.storage.sources import Source
from gateway.views.kept_history import KeptHistory
from gateway.views.mailer import Mailer
from gateway.views.notices import Notices
from rules_engine.dispatch import PluginError

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


def create_game(
    folder: Path,
    address: str,
    ruleset: Ruleset,
    now: Clock = wall_clock,
    *,
    readings: bool = True,
    package: GamePackage | None = None,
) -> None:
    for name in (SETTINGS_FILE, DATABASE_FILE):
        if (folder / name).exists():
            raise InputError(f"{folder / name}: there is already a game here.")
    package = package or default_package()
    if (
        package.reference == FROM_A_FOLDER
        and (copy := folder / PACKAGE_FOLDER).exists()
        and copy.resolve() != package.folder
    ):
        raise InputError(f"{copy}: is in the way of the game's copy of {package.folder}.")
    library = built_in_library(package)
    write_settings(folder, address, name=package.name, timezone=package.timezone)
    (folder / PLUGINS_FOLDER).mkdir(mode=0o700, exist_ok=True)
    database = create_database(folder)
    give_to_game(package, folder, database)
    GameStore(database, package, UTC, readings=readings).begin(ruleset, library, now())
    note_address(database, address.strip())
    database.close()


class HostedGame:
    def __init__(
        self,
        settings: Settings,
        now: Clock = wall_clock,
        *,
        to_write: bool = True,
        steady: Callable[[], float] | None = None,
    ) -> None:
        """A clock that is set by hand is checked for jumps only if `steady` gives monotonic seconds."""
        self.database = database = open_database(settings.folder, to_write=to_write)
        self.settings = settings = with_former_addresses(settings, database)
        package = package_of_game(settings.folder, database)
        self.store = store = GameStore(database, package, settings.game.zone, readings=settings.game.readings)
        steady = steady_seconds if now is wall_clock else steady
        self.clock = GameClock(database, store.state.now, now, steady)
        self.now = now = self.clock.now
        imap = settings.imap
        is_read = {
            "imap": imap,
            "junk": imap and imap.junk,
            "lmtp": settings.lmtp.listen,
            "news": settings.news,
        }
        self.sources = {name: Source(database, name) for name in is_read if is_read[name]}
        self.conditions = Conditions(database)
        self.roster = roster = Roster(database)
        self.outbox = Outbox(database)
        self.flushes = Flushes(database, self.outbox)
        self.outcomes = Outcomes(database)
        self.mailer = Mailer(
            settings, store.language, self.outbox, roster, now, self._last_invitation, store.game.number_meant
        )
        self.notices = notices = Notices(settings, store, roster, self.mailer)
        self.bounces = BounceCounter(database, roster, self.outcomes, notices, now, bool(settings.news))
        self.templates = notices.templates
        self.confirmations = Confirmations(database, settings.limits.confirmations_per_day)
        self.enrolment = Enrolment(settings.game, store, roster, notices)
        senders = Authenticator(settings, store, roster, self.confirmations, self.enrolment, notices)
        self.posters = senders.posters
        self.history = KeptHistory(store)
        requests = RequestHandler(
            settings.game, store, roster, self.enrolment, senders, notices, self.history
        )
        listener = MailingList(store, self.bounces, senders, requests, notices)
        self.scheduler = Scheduler(store, senders, settings.limits, listener, settings.news)
        self.loader = PluginLoader(store.package, settings.folder / PLUGINS_FOLDER)

    @classmethod
    def at(cls, folder: Path) -> "HostedGame":
        return cls(load_settings(folder))

    def _last_invitation(self) -> int:
        return next(reversed(self.store.state.rounds), 0)

    def horizon(self) -> datetime | None:
        """Up to when all mail is in hand and proved, if in doubt. No deadline is decided beyond it."""
        read = [each.horizon() or self.store.state.now for each in self.sources.values()]
        return min(filter(None, [*read, self.store.inbox.earliest_awaiting_proof()]), default=None)

    def load_plugins(self) -> None:
        with self.store.writing():
            self.loader.recall(self.database)
            library = self.loader.gather()
            self.loader.remember(self.database)
            for problem in self.loader.problems:
                self.notices.report(
                    f"A plugin is refused: {problem}", "The game goes on with the last good code."
                )
            self.scheduler.use(library, self.now(), self.horizon())

    @contextmanager
    def acting(self) -> Iterator[datetime]:
        """One transaction for a host's command. Gives the game time at which it happens."""
        self.loader.gather()  # a plugin that is slow to load must not hold the write lock meanwhile
        try:
            with self.store.writing():
                self.load_plugins()
                at = self.scheduler.present(self.now(), self.horizon())
                with self.scheduler.guarded():
                    yield at
        except PluginError as error:
            raise InputError(f"Nothing was done, as a plugin failed: {describe(error)}") from None

    @contextmanager
    def ruling(self, author: str, reason: str) -> Iterator[Rulings]:
        with self.acting() as at:
            parts = (self.store, self.scheduler.pipeline, self.roster, self.enrolment, self.notices)
            yield Rulings(*parts, at=at, written=self.now(), author=author, reason=reason)
