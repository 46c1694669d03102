"""Renders the pages and the archive, or only what has changed since the last update."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from pathlib import Path

from gateway.config.tables import Settings
from gateway.game.store import GameStore
from gateway.game.watchdog import guarding
from gateway.views.export import entry_messages, known_addresses, opening_message
from gateway.views.previews import Previews
from gateway.views.rendering import Templates
from gateway.views.site.files import publish, remove_leftovers, status_of
from gateway.views.site.filters import SiteFilters
from gateway.views.site.manifest import (
    MANIFEST_FILE,
    Manifest,
    Place,
    Written,
    basis_of,
    load_manifest,
    save_manifest,
)
from gateway.views.site.pages import GamePages, Page, Values
from gateway.views.site.past import Past
from gateway.views.site.players import PlayerPages
from gateway.views.site.reads import FORMS, Question, Reads, digest

_ARCHIVE = "archive.mbox"
_FOLDERS = ("history", "players", "rounds", "rules")


def write_site(
    store: GameStore, settings: Settings, out: Path, now: datetime, *, update: bool = False
) -> list[str]:
    """Gives the pages that it rendered. To `update` is to skip those that the last update left right."""
    path, basis = settings.folder / MANIFEST_FILE, basis_of(store, settings, out) if update else ""
    earlier = load_manifest(path, basis) if update else Manifest()
    with store.referee.concealing():
        writer = _Writer(
            store, settings, out, now, earlier if earlier.index.still_holds(store) else Manifest()
        )
        rendered = writer.write_pages()
        writer.write_archive()
        if update:
            save_manifest(path, basis, writer.manifest, writer.reads)
    return rendered


class _Writer:
    def __init__(
        self, store: GameStore, settings: Settings, out: Path, now: datetime, earlier: Manifest
    ) -> None:
        self._store, self._settings, self._out, self._now, self._earlier = store, settings, out, now, earlier
        self.reads = reads = Reads(store.referee)
        self.manifest = Manifest(earlier.index)
        self._changed = reads.changed(earlier.answers)
        self._filters = filters = SiteFilters(store, settings, reads, now)
        self._templates = Templates(settings, store, referee=reads.referee)
        self._templates.extend(filters.filters(), filters.functions(), filters.masked)
        self._shared: Values = {
            "game": reads.game,
            "credit": store.credit,
            "previews": Previews(reads.referee, now),
        }

    def write_pages(self) -> list[str]:
        store, files, rendered = self._store, self.manifest.files, []
        past = Past(store, self.manifest.index)
        for page in chain(
            PlayerPages(store, past, self.reads), GamePages(store, past, self.reads, self._now)
        ):
            path, given = self._translated(page.path), digest(page.given)
            if (was := self._intact(path, given)) and self._changed.isdisjoint(was.questions):
                files[path] = was
            else:
                questions = self._render(page, path)
                files[path] = Written(given, status_of(self._out / path), questions)
                rendered.append(path)
        remove_leftovers(self._out, (self._translated(f"{each}/")[:-1] for each in _FOLDERS), files)
        return rendered

    def write_archive(self) -> None:
        """From the first message that would now differ, as when a seal has opened, or else from its end."""
        earlier, path = self._earlier, self._out / _ARCHIVE
        given, start = digest(known_addresses(self._store, self._settings.game)), Place()
        if self._intact(_ARCHIVE, given):
            start = min(
                [earlier.end, *(earlier.places[each] for each in self._changed & earlier.places.keys())]
            )
        self.manifest.places = {
            question: place for question, place in earlier.places.items() if place < start
        }
        publish(path, self._messages(start), after=start.offset)
        self.manifest.files[_ARCHIVE] = Written(given, status_of(path), ())

    def _messages(self, place: Place) -> Iterator[bytes]:
        store, settings, places = self._store, self._settings.game, self.manifest.places
        if not place.offset:
            yield (opening := opening_message(store, settings))
            place = Place(len(opening))
        with self.reads.noting() as asked:
            messages = entry_messages(
                store, settings, self.reads.game, after=place.seq, written=place.entries
            )
            for seq, message in messages:
                while asked:
                    places.setdefault(asked.pop(), place)
                place = Place(place.offset + len(message), place.entries + 1, seq)
                yield message
        self.manifest.end = place._replace(seq=store.head.seq)

    def _intact(self, path: str, given: str) -> Written | None:
        was = self._earlier.files.get(path)
        return was if was and (was.given, was.status) == (given, status_of(self._out / path)) else None

    def _render(self, page: Page, path: str) -> set[Question]:
        self._filters.root = root = "../" * path.count("/")
        template, limit = f"site/{self._translated(page.template)}", self._settings.limits.plugin_seconds
        with self.reads.noting() as asked, guarding(self._store.referee, limit):
            text = self._templates.render(template, path=path, root=root, **self._shared, **page.values())
        publish(self._out / path, [text.encode()])
        return asked | {FORMS}

    def _translated(self, path: str) -> str:
        names = self._store.language.templating.PAGES
        return re.sub("[a-z]+(?=[./])", lambda name: names.get(name[0], name[0]), path)
