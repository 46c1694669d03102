"""A player who forfeits is out of the electorate, and so out of the turns, but stays on the list."""

from collections.abc import Iterator
from dataclasses import replace

from rules_engine import (
    Announcement,
    Electorate,
    Event,
    Form,
    Game,
    Joining,
    Message,
    Move,
    Remember,
    Rule,
    Title,
    Victory,
    hookimpl,
)

WORDING = """A player may always forfeit the game rather than play on or suffer a penalty. No penalty may be
worse than losing, in the eyes of the player who would suffer it."""
READING = """Whoever forfeits has no more turns or votes and cannot win, but can still follow the game and
write to the list. To play again, leave the game and join it anew."""
TAG = "Forfeit"
_TITLE = "Forfeited"  # titles are shown with the scores


@hookimpl
def offer() -> Form:
    return Form(Message, TAG, help="Give up the game. You stay on the list.")


@hookimpl
def read(event: Message, game: Game) -> list[Event] | str:
    if "?" in event.text:
        return "This reads like a question. To give up the game, send [Forfeit] alone."
    title = Title(_TITLE, tuple(sorted({*game.holders(_TITLE), event.player})))
    return [Remember(event.player, True), Announcement(f"{event.player} forfeits the game."), title]


@hookimpl
def adjust(event: Electorate, game: Game, rule: Rule) -> Electorate:
    return replace(event, players=tuple(each for each in event.players if not game.recall(rule, each)))


@hookimpl
def forbid(event: Move | Victory, game: Game, rule: Rule) -> str | None:
    return f"{event.player} has forfeited the game." if game.recall(rule, event.player) else None


@hookimpl
def react(event: Joining, game: Game, rule: Rule) -> Iterator[Event]:
    if game.recall(rule, event.player):
        yield Remember(event.player, None)
        yield Title(_TITLE, tuple(each for each in game.holders(_TITLE) if each != event.player))
