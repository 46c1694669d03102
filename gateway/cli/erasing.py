"""`ruling redact` and `player forget`: what must not stay in the record, nor on the disk."""

import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gateway.cli import publishing
from gateway.cli.rulings import OnlyAPreviewError
from gateway.cli.terminal import print_lines
from gateway.game import forgetting, redacting
from gateway.game.rulings import Rulings
from gateway.server.hosted_game import HostedGame


def redact(options: Namespace) -> None:
    with _erasing(options, options.by, options.reason) as rulings:
        redacting.redact(rulings, options.mail, options.text)


def forget(options: Namespace) -> None:
    with _erasing(options, None, None) as rulings:
        print_lines([f"Addresses: {', '.join(forgetting.forget(rulings, options.name))}"])


@contextmanager
def _erasing(options: Namespace, author: str | None, reason: str | None) -> Iterator[Rulings]:
    hosted = HostedGame.at(options.folder)
    store, say, lines = hosted.store, hosted.store.language.say, list[str]()
    author = say("the host") if author is None else author
    reason = say("At the player's request.") if reason is None else reason
    with suppress(OnlyAPreviewError), hosted.ruling(author, reason) as rulings:
        yield rulings
        entry = store.journal.entry(store.head.seq)
        assert entry.ruling and entry.erasure
        counts = f"Entries rewritten: {len(entry.erasure.entries)}. Stored mails: {len(entry.erasure.mails)}."
        lines = [entry.ruling.summary, counts, *(f"Warning: {each}" for each in rulings.warnings)]
        if options.preview:
            raise OnlyAPreviewError
    print_lines([*lines, "A preview: nothing has changed." if options.preview else "Erased, and recorded."])
    if not options.preview:
        _clear_the_disk(hosted)


def _clear_the_disk(hosted: HostedGame) -> None:
    settings = hosted.settings
    try:
        problem = None if hosted.database.purge() else "another program is reading it"
    except sqlite3.OperationalError as error:
        problem = str(error)
    if problem:
        print(
            f"Warning: the old text may stay in the database's free pages or its WAL ({problem}). "
            f"Stop the game, and run: sqlite3 {settings.folder / 'game.db'} VACUUM"
        )
    if settings.site.folder:
        publishing.publish_site(settings.folder, settings.site.folder)
    print("It stays in backups, in mail already sent, in the game's mailbox, and in pages written elsewhere.")
