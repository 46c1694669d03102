"""Writes the public archive: an mbox with one message for each public journal entry.

The referee writes every header and every record. Of a player's mail only the words are copied, as text, so
nothing that a player sends can become a time stamp or a ruling.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import format_datetime
from typing import Any

from gateway.config.tables import GameSettings
from gateway.game.roster import Roster
from gateway.game.seals import public_entry, statement
from gateway.game.store import GameStore
from gateway.game.threads import stand_in_id
from gateway.language import Language, language_of, translatable
from gateway.mail.compose import compose, mailbox
from gateway.mail.draft import Attachment, Draft
from gateway.secrecy import without_addresses
from gateway.storage.entries import ID_FIELDS, Entry, Heard, Seal
from gateway.views.export_format import (
    ENTRY_HEADER,
    ENTRY_TYPE,
    FORMAT,
    GAME_HEADER,
    MANIFEST_HEADER,
    ZONE_HEADER,
)
from rules_engine import Game, codec

_NOBODY = "nobody@nomic.invalid"  # RFC 2606 §2
_SUBJECTS = {
    "start": translatable("Start of the game"),
    "timer": translatable("Deadline"),
    "code": translatable("Code of the rules"),
    "member": translatable("Arrival, departure or change of name"),
    "ruling": translatable("Ruling"),
}
_AUTHOR = translatable("Referee")


def export_mbox(store: GameStore, game: GameSettings) -> Iterator[bytes]:
    yield opening_message(store, game)
    yield from (message for _, message in entry_messages(store, game, store.game))


def known_addresses(store: GameStore, settings: GameSettings) -> list[str]:
    return sorted({*settings.addresses, *Roster(store.database).addresses()})


def opening_message(store: GameStore, settings: GameSettings) -> bytes:
    say = store.language.say
    about = [
        say("Each message that follows is an entry of the referee's journal, attached as JSON."),
        say("To replay the game: nomic replay THIS_FILE"),
        f"\n{without_addresses(store.credit, store.language)}\n",
    ]
    manifest = Draft(say("Public archive of {name}", name=settings.name), "\n".join(about))
    headers = [
        (MANIFEST_HEADER, str(FORMAT)),
        (ZONE_HEADER, settings.timezone),
        (GAME_HEADER, store.package.reference),
    ]
    return _message(say(_AUTHOR), store.started, "<manifest@nomic.invalid>", headers, manifest)


def entry_messages(
    store: GameStore, settings: GameSettings, game: Game, *, after: int = 0, written: int = 0
) -> Iterator[tuple[int, bytes]]:
    """Each with its entry's place in the journal. Up to the entry `after`, so many were `written`."""
    addresses = re.compile("|".join(map(re.escape, known_addresses(store, settings))), re.IGNORECASE)
    public = (pair for pair in store.journal.entries(after) if not pair[1].heard or pair[1].heard.is_public)
    for number, (head, whole) in enumerate(public, start=written + 1):
        entry = public_entry(whole, game)
        entry = replace(entry, heard=entry.heard and replace(entry.heard, proof=None))
        record = _masked(plain := codec.encode(entry), addresses, store.language)
        entry = entry if record == plain else codec.decode(Entry, record)
        yield head.seq, _entry_message(number, entry, record, game)


def _entry_message(number: int, entry: Entry, record: Any, game: Game) -> bytes:
    attached = (Attachment(ENTRY_TYPE, "entry.json", json.dumps(record, ensure_ascii=False).encode()),)
    headers = [(ENTRY_HEADER, str(number))]
    if entry.kind == "mail" and (heard := entry.heard):
        headers += [("In-Reply-To", heard.parent)] if heard.parent else []
        draft = Draft(heard.subject, f"{heard.text}\n", attachments=attached)
        if heard.seal:
            draft = _with_commitment(draft, heard, heard.seal, language_of(game))
        message_id = stand_in_id(heard.id, str(number)) if heard.part else heard.list_id or heard.id
        return _message(heard.player or "", entry.time, message_id, headers, draft)
    language = language_of(game)
    lines = language.narration.narrate(entry.facts, game)
    if entry.ruling:
        lines = [entry.ruling.summary, language.say("Reason: {reason}", reason=entry.ruling.reason), *lines]
    draft = Draft(
        language.say(_SUBJECTS[entry.kind]), "".join(f"{line}\n" for line in lines), attachments=attached
    )
    return _message(language.say(_AUTHOR), entry.time, f"<entry.{number}@nomic.invalid>", headers, draft)


def _with_commitment(draft: Draft, heard: Heard, seal: Seal, language: Language) -> Draft:
    line = language.say("Commitment: {commitment}", commitment=seal.commitment)
    if not seal.salt:
        return replace(draft, subject=language.say("Sealed move"), text=f"{line}\n")
    opened = language.say("It is the SHA-256 of: {statement}", statement=statement(heard, seal.salt))
    return replace(draft, text=f"{draft.text}\n-- \n{line}\n{opened}\n")


def _message(
    author: str, time: datetime, message_id: str, extra: list[tuple[str, str]], draft: Draft
) -> bytes:
    headers = [
        ("From", mailbox(author, _NOBODY)),
        ("Date", format_datetime(time)),
        ("Message-ID", message_id),
    ]
    return f"From nomic {time.astimezone(UTC).ctime()}\n".encode() + compose(headers + extra, draft) + b"\n"


def _masked(value: Any, addresses: re.Pattern[str], language: Language, field: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _masked(held, addresses, language, name) for name, held in value.items()}
    if isinstance(value, list):
        return [_masked(item, addresses, language) for item in value]
    if not (isinstance(value, str) and ("@" in value or "%" in value)):
        return value
    if field not in ID_FIELDS:
        return without_addresses(value, language)
    # A Message-ID only looks like an address, but some programs build it from the sender's.
    if addresses.search(value.replace("%", "@")):
        return stand_in_id(value)
    return value
