"""What a worked example's effects would be, in English."""

from collections.abc import Iterable, Iterator
from typing import Any

from gateway.en.examples.assumptions import deed, some
from gateway.en.phrases import amount, when
from gateway.prose.examples import MOST_NAMED, shifts_shown
from rules_engine import Event, Game, events
from rules_engine.en.words import plural
from rules_engine.lectures import tree as t
from rules_engine.lectures.examples import results as r


def changes(effects: r.Effects, game: Game) -> Iterator[str]:
    shown, left_out = shifts_shown(effects)
    for each in shown:
        after = f"{each.after} “{each.counter}”" if each.counter else amount(each.after, game.currency)
        before = f"{each.before:,}".replace("-", "−")
        move = "come back" if each.before == each.after else f"go from {before}"
        yield f"{each.player or 'the pot'} would {move} to {after}"
    if left_out:
        yield f"{left_out} other totals would change"
    yield from list(dict.fromkeys(_other_effects(effects.others, game)))[:MOST_NAMED]


def _other_effects(facts: Iterable[Event], game: Game) -> Iterator[str]:
    for fact in facts:
        match fact:
            case events.Title(name, holders):
                yield f"the title “{name}” would {f'go to {some(holders)}' if holders else 'be vacant'}"
            case events.Ban(player):
                kind: Any = fact.move
                barred = deed(t.Act(kind, tag=fact.tag), game)
                yield f"{player} could not {barred} until {when(fact.until, game.zone)}"
            case events.Victory(player):
                yield f"{player} would win the game"
            case events.Announcement(text):
                yield f"the referee would announce “{text}”"
            case events.Postponement(_, hours):
                moved = "put back" if hours > 0 else "brought forward"
                yield f"the deadline would be {moved} by {plural(abs(hours), 'hour')}"
            case events.Annulment():
                yield "the round would be cancelled"
            case events.Withdrawal():
                yield "the proposal would be withdrawn"
            case events.Repeal(rule):
                yield f"rule {rule} would be repealed"
