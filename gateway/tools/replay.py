"""Referees an archive of mail, through the same scheduler as a served game. Sends nothing."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime, tzinfo
from functools import cached_property

from gateway.config.tables import LimitsSettings
from gateway.game.package import GamePackage
from gateway.game.ports import Listener
from gateway.game.ruleset import Ruleset
from gateway.game.scheduler import Scheduler
from gateway.game.stages import OpenedMail, ReadMail, Sender
from gateway.game.store import GameStore, entry_for
from gateway.mail.articles import is_article
from gateway.mail.letter import read_letter, time_of
from gateway.mail.reasons import Reason
from gateway.storage.database import scratch_database
from gateway.storage.entries import Entry
from gateway.storage.journal import ScratchJournal
from rules_engine import Joining, key
from rules_engine.library import Library

Progress = Callable[[int, int], None]


class SendersByAddress:
    """Knows senders by their address alone."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._players: dict[str, str] = {}
        self._unclaimed = {key(name): name for name in store.game.players}
        self._taken: set[str] = set(store.game.players)
        self._namesakes: Counter[str] = Counter()

    def identify(self, mail: OpenedMail) -> Sender:
        address = mail.letter.sender
        if mail.submission.is_article and mail.letter.headers("control"):
            return Sender(None, "ignored", Reason("This is a control message, such as a cancel."))
        if not address:
            return Sender(None, "ignored", Reason("This mail has no sender, or several."))
        if address not in self._players:
            name = mail.letter.name or self._names.get(address) or address
            self._players[address] = self._unique_name(name, address)
        player = self._players[address]
        if player not in self._store.state.players:
            self._store.record(
                entry_for("member", self._store.referee.happen(Joining(player), mail.submission.time))
            )
        return Sender(player)

    def is_proved(self, read: ReadMail) -> bool:
        return True

    def is_an_echo(self, mail: OpenedMail, player: str) -> bool:
        return False

    def _unique_name(self, name: str, address: str) -> str:
        if known := self._unclaimed.pop(key(name), None):
            return known
        unique = name
        while unique in self._taken:
            self._namesakes[name] += 1
            unique = f"{name} ({1 + self._namesakes[name]})"
        self._taken.add(unique)
        return unique

    @cached_property
    def _names(self) -> dict[str, str]:
        """The first display name seen with each address; needed only if one first writes without."""
        rows = self._store.database.execute("SELECT raw FROM inbox ORDER BY time DESC, id DESC")
        letters = (read_letter(raw, max_bytes=0) for (raw,) in rows)
        return {letter.sender: letter.name for letter in letters if letter.name and not letter.robot}


class _IgnoredMail(Listener):
    """Keeps, in English, why each ignored mail was. The journal has it in the game's language only."""

    def __init__(self) -> None:
        self.reasons: dict[int, str] = {}

    def mail_recorded(self, entry: Entry, read: ReadMail) -> None:
        if read.sender.verdict == "ignored" and read.sender.reason:
            self.reasons[read.mail.submission.number] = read.sender.reason.message


def scratch_store(package: GamePackage, zone: tzinfo, *, readings: bool = False) -> GameStore:
    """Its dice are seeded, so that a replay always gives the same game."""
    dice = random.Random(2006)
    store = GameStore(
        scratch_database(), package, zone, lambda sides: dice.randint(1, sides), readings=readings
    )
    store.journal = ScratchJournal(store.database)
    return store


def replay_mail(
    mails: Iterable[bytes],
    package: GamePackage,
    ruleset: Ruleset,
    library: Library,
    zone: tzinfo,
    until: datetime,
    progress: Progress,
    *,
    readings: bool = False,
) -> GameStore:
    store = scratch_store(package, zone, readings=readings)
    total = store_mail(mails, store, until)
    first = store.inbox.next()
    store.begin(ruleset, library, first.time if first else until)
    ignored = _IgnoredMail()
    scheduler = Scheduler(store, SendersByAddress(store), LimitsSettings(), ignored)
    while scheduler.work(until):
        if waiting := store.inbox.next():
            progress(waiting.number, total)
    with store.writing():
        store.database.set_note("ignored", ignored.reasons)
    return store


def store_mail(mails: Iterable[bytes], store: GameStore, until: datetime) -> int:
    """A mail with no readable time goes with the one before it in the file, or else the one after."""
    undated: list[bytes] = []
    time, count = None, 0
    with store.writing():
        for raw in mails:
            time = time_of(raw) or time
            undated.append(raw)
            if time is not None:
                for each in undated if time <= until else ():
                    count = store.inbox.add(each, time, _door_of(each))
                undated.clear()
        for each in undated:
            count = store.inbox.add(each, until, _door_of(each))
    return count


def _door_of(raw: bytes) -> str:
    return "news" if is_article(raw) else "archive"
