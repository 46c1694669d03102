"""`digest` and `site`."""

import sys
from argparse import Namespace
from pathlib import Path

from gateway.config.settings import load_settings
from gateway.game.plugin_loader import PluginLoader
from gateway.game.roster import Roster
from gateway.game.store import reading_game
from gateway.server.hosted_game import wall_clock
from gateway.storage.outbox import Outbox
from gateway.views.digest import weekly_digest
from gateway.views.mailer import Mailer
from gateway.views.rendering import Templates
from gateway.views.site import write_site
from gateway.views.site.files import one_writer


def digest(options: Namespace) -> None:
    with reading_game(options.folder) as (settings, store):
        mailer = Mailer(settings, store.language, Outbox(store.database), Roster(store.database), wall_clock)
        store.referee.load(PluginLoader.of_game(options.folder, store).gather())  # for the worked examples
        templates = Templates(settings, store)
        now = max(wall_clock(), store.game.now)
        sys.stdout.buffer.write(mailer.letter(weekly_digest(store, templates, now)))


def site(options: Namespace) -> None:
    publish_site(load_settings(options.folder).folder, options.out, update=options.update)


def publish_site(folder: Path, out: Path, *, update: bool = False) -> None:
    with one_writer(folder), reading_game(folder) as (settings, store):
        # For today's figures, the readings and the forecasts.
        store.referee.load(PluginLoader.of_game(folder, store).gather())
        rendered = write_site(store, settings, out, max(wall_clock(), store.game.now), update=update)
    print(f"Wrote {out / 'index.html'}" + f" (pages rendered: {len(rendered)})" * update)
