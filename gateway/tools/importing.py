"""Starts a game from an archive: the mail of another list, or one of our exports. Sends nothing."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from pathlib import Path

from gateway.config.settings import SETTINGS_FILE, load_settings
from gateway.config.tables import LimitsSettings
from gateway.errors import InputError
from gateway.game.naming import letters_of, neutral_name, repeats_address
from gateway.game.package import GamePackage, note_package
from gateway.game.plugin_loader import PLUGINS_FOLDER, library_with
from gateway.game.roster import LONGEST_NAME, Roster, checked_address, checked_name
from gateway.game.ruleset import Ruleset
from gateway.game.scheduler import Scheduler
from gateway.game.stages import OpenedMail, Sender
from gateway.game.store import GameStore
from gateway.mail.archives import read_archive
from gateway.server.address_change import note_address
from gateway.storage.database import DATABASE_FILE, create_database, to_micros
from gateway.storage.entries import Erasure
from gateway.tools.replay import SendersByAddress, store_mail
from gateway.tools.replay_export import entry_in, record_entry, zone_of
from gateway.views.export_format import is_export
from rules_engine import key
from rules_engine.library import Library


@dataclass
class Imported:
    verdicts: Counter[str]
    # Each player, with the address that they wrote from if it is known.
    players: dict[str, str | None]
    open_invitations: list[int]
    warnings: list[str] = field(default_factory=list)


class _NamedSenders(SendersByAddress):
    """Gives names that the roster accepts: public, so with no address, and not alike."""

    def __init__(self, store: GameStore) -> None:
        super().__init__(store)
        self.addresses: dict[str, str] = {}

    def identify(self, mail: OpenedMail) -> Sender:
        sender = super().identify(mail)
        if sender.player:
            self.addresses[sender.player] = mail.letter.sender
        return sender

    def _unique_name(self, name: str, address: str) -> str:
        if known := self._unclaimed.pop(key(name.partition("@")[0]), None):
            return known  # the score line has made it public
        language, shown = self._store.language, "" if repeats_address(name, address) else name
        try:
            name = checked_name(shown[: LONGEST_NAME - 8], language)
        except InputError:
            return neutral_name(language, self._store.state.scores)
        taken = set(map(letters_of, self._store.state.scores))
        names = chain([name], (f"{name} ({rank})" for rank in range(2, len(taken) + 3)))
        return next(each for each in names if letters_of(each) not in taken)


def import_game(
    folder: Path, archive: Path, package: GamePackage, ruleset: Ruleset, now: datetime
) -> Imported:
    """`folder` has just been made by `init`, whose database is replaced. Drop-ins already there are used."""
    library, mails = library_with(package, folder / PLUGINS_FOLDER), read_archive(archive)
    if (first := next(mails, None)) is None:
        raise InputError(f"{archive}: holds no mail.")
    if is_export(first):
        _set_zone(folder, zone_of(first, str(archive)).key)
    game = load_settings(folder).game
    (folder / DATABASE_FILE).unlink()
    with closing(create_database(folder)) as database:
        store = GameStore(database, package, game.zone, readings=game.readings)
        warnings = []
        with store.writing():
            if is_export(first):
                _take_entries(mails, store, library, archive)
            else:
                warnings = _take_mail(chain([first], mails), store, now)
                earliest = store.inbox.next()
                store.begin(ruleset, library, earliest.time if earliest else now)
            senders = _NamedSenders(store)
            scheduler = Scheduler(store, senders, LimitsSettings())
            scheduler.use(library, store.state.now)
            while scheduler.work(now):
                pass
            if scheduler.waiting.faults:
                raise InputError(f"{archive}: {scheduler.waiting.faults[0]}")
            _note_addresses(store, senders.addresses)
            note_package(database, package)
            note_address(database, game.address)
            database.set_note("digest", to_micros(now))  # the first one tells of what comes next
        store.keep_snapshot(force=True)
        return Imported(
            Counter(store.messages.count()),
            {name: senders.addresses.get(name) for name in store.game.players},
            [number for number, held in store.game.invitations.items() if held.outcome == "open"],
            warnings,
        )


def _take_mail(mails: Iterator[bytes], store: GameStore, now: datetime) -> list[str]:
    count = 0

    def counted() -> Iterator[bytes]:
        nonlocal count
        for raw in mails:
            count += 1
            yield raw

    stored = store_mail(counted(), store, now)
    return [f"Mails left out, as they are dated in the future: {count - stored}."] if count > stored else []


def _take_entries(mails: Iterator[bytes], store: GameStore, library: Library, archive: Path) -> None:
    """An export has no raw mail, so each is stored empty. Its erasures were about another journal's rows."""
    for number, raw in enumerate(mails, start=1):
        entry = entry_in(raw, number, str(archive))
        if entry.is_partial:
            problem = "a move was still sealed. Export the game again after the count"
            raise InputError(f"{archive}, entry {number}: {problem}.")
        if heard := entry.heard:
            row = (heard.mail, to_micros(entry.time))
            store.database.execute("INSERT OR IGNORE INTO inbox VALUES (?, ?, 'export', NULL, x'')", row)
            entry = replace(entry, heard=replace(heard, sha256=hashlib.sha256(b"").hexdigest()))
        try:
            record_entry(replace(entry, erasure=entry.erasure and Erasure()), store)
        except KeyError as error:
            raise InputError(
                f"{archive}, entry {number}: it refers to {error}, which is not there."
            ) from None
    if not store.head.seq:
        raise InputError(f"{archive}: this export has no entry.")
    store.catch_up()
    used = {rule.binding.plugin for rule in store.state.coded.values() if rule.binding}
    if lacking := sorted(name for name in used if name and not library.get(name)):
        raise InputError(
            f"{archive}: its rules run plugins that are not here: {', '.join(lacking)}. "
            "Put their files in DIR/plugins, then run this again."
        )


def _note_addresses(store: GameStore, addresses: dict[str, str]) -> None:
    """Unsubscribed, since nobody has agreed to our mail yet. The export masks the addresses that it knows."""
    roster = Roster(store.database)
    for name, address in list(addresses.items()):
        try:
            roster.add(name, checked_address(address))
        except InputError:
            del addresses[name]
    store.database.execute("UPDATE members SET subscribed = 0")


def _set_zone(folder: Path, zone: str) -> None:
    path = folder / SETTINGS_FILE
    text = re.sub(r"(?m)^timezone = .*$", f'timezone = "{zone}"', path.read_text("utf-8"), count=1)
    path.write_text(text, "utf-8")
