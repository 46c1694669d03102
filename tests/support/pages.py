"""Writes a test's site, and reads its pages as a browser would."""

from selectolax.lexbor import LexborHTMLParser

from gateway.game.plugin_loader import PluginLoader
from gateway.game.store import reading_game
from gateway.views.site import write_site


def publish(game, out, *, update=False):
    """As `nomic site` does, but at the game's own time. Gives the pages that were rendered."""
    with reading_game(game.folder) as (settings, store):
        store.referee.load(PluginLoader.of_game(game.folder, store).gather())
        return write_site(store, settings, out, game.time, update=update)


def parsed(path):
    return LexborHTMLParser(path.read_text())


def words(path):
    return " ".join(parsed(path).body.text().split())


def links(path, within="main"):
    """Each link's text, with where it leads."""
    return [(" ".join(a.text().split()), a.attributes["href"]) for a in parsed(path).css(f"{within} a")]


def page_of(site, player):
    (address,) = {address for text, address in links(site / "scores.html", ".scores") if text == player}
    return site / address


def ledger(path):
    """The amount and the total of each line, the earliest first."""
    rows = [
        [cell.text().replace("−", "-") for cell in row.css("td")] for row in parsed(path).css(".ledger tr")
    ]
    return [(int(row[0]), int(row[2])) for row in reversed(rows) if row]
