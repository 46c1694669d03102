"""The scores in order, and their history laid out for a chart, as SVG, PNG or text."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import count

from gateway.language import Language, language_of
from gateway.prose.values import number
from rules_engine import Game

# Distinct for colour-blind readers, on a light or dark background. One player is drawn for each.
COLOURS = ("#c8402f", "#2f7fc1", "#d8931a", "#1d9a74", "#9a62c9", "#d96aa0", "#56aebf", "#8a8174")
_SAMPLES = 240
_BARS = "▁▂▃▄▅▆▇█"
_MOST_GRID_LINES = 5
_DATES = 4


@dataclass(frozen=True)
class Standing:
    rank: int
    player: str
    score: int
    movement: int


@dataclass(frozen=True)
class Curve:
    """`heights` are evenly spread in time, from 0 at the bottom of the chart to 1 at its top."""

    player: str
    colour: str
    heights: list[float]

    @property
    def corners(self) -> list[tuple[float, float]]:
        """As a staircase, from 0 to 1 on both axes."""
        corners = [(0.0, self.heights[0])]
        for sample, height in enumerate(self.heights):
            if height != corners[-1][1]:
                corners += [(sample / _SAMPLES, corners[-1][1]), (sample / _SAMPLES, height)]
        return [*corners, (1.0, self.heights[-1])]

    @property
    def bars(self) -> str:
        """For plain text."""
        return "".join(_BARS[round(height * (len(_BARS) - 1))] for height in self.heights[:: _SAMPLES // 12])


@dataclass(frozen=True)
class Chart:
    curves: dict[str, Curve]
    # Where each label goes, from 0 to 1. They are in ASCII, which any font has.
    levels: list[tuple[float, str]]
    dates: list[tuple[float, str]]
    # What it shows, in words, for those who cannot see it.
    description: str


def standings(game: Game, since: datetime | None = None) -> list[Standing]:
    """Equal scores share a rank."""
    table: list[Standing] = []
    for place, player in enumerate(sorted(game.scores, key=lambda name: (-game.score(name), name)), start=1):
        score = game.score(player)
        rank = table[-1].rank if table and table[-1].score == score else place
        table.append(Standing(rank, player, score, score - game.score(player, at=since)))
    return table


def chart_of(game: Game, start: datetime, end: datetime) -> Chart:
    """It spans whole days, so that it stays the same from one score to the next."""
    first = start.astimezone(game.zone).date()
    days = max((end.astimezone(game.zone).date() - first).days, 0) + 1
    midnight, span = datetime.combine(first, time(), game.zone), timedelta(days=days)
    instants = [max(start, midnight + span * sample / _SAMPLES) for sample in range(_SAMPLES + 1)]
    leaders = [each.player for each in standings(game)[: len(COLOURS)]]
    series = {player: [game.score(player, at=instant) for instant in instants] for player in leaders}
    values = [0, *(score for scores in series.values() for score in scores)]
    levels = _round_levels(min(values), max(values))
    bottom, height = levels[0], levels[-1] - levels[0]
    curves = {
        player: Curve(player, colour, [(score - bottom) / height for score in scores])
        for (player, scores), colour in zip(series.items(), COLOURS, strict=False)
    }
    language = language_of(game)
    pattern = language.say("%m/%d") if days < 300 else "%m/%Y"
    if days <= _DATES:
        places = [(rank + 0.5) / days for rank in range(days)]
    else:
        places = [rank / (_DATES - 1) for rank in range(_DATES)]
    dates = [(at, f"{first + timedelta(days=min(int(at * days), days - 1)):{pattern}}") for at in places]
    labels = [((level - bottom) / height, _short(level)) for level in levels]
    courses = [
        _course(language, player, number(scores[0]), number(scores[-1])) for player, scores in series.items()
    ]
    day = language.phrases.day(start, game.zone, year=True)
    description = language.say("Since {day}: {courses}.", day=day, courses=language.say("; ").join(courses))
    return Chart(curves, labels, dates, description)


def _course(language: Language, player: str, first: str, last: str) -> str:
    if first == last:
        return language.say("{player} has {last}, as at the start", player=player, last=last)
    return language.say("{player} goes from {first} to {last}", player=player, first=first, last=last)


def _round_levels(lowest: int, highest: int) -> range:
    steps = (factor * 10**power for power in count() for factor in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_GRID_LINES > highest - lowest)
    return range(lowest // step * step, (highest // step + 1) * step + 1, step)


def _short(level: int) -> str:
    return str(level) if abs(level) < 10**5 else f"{Decimal(level):.1e}".replace("+", "")
