"""Which pages the site has, and the values of each."""

import uuid
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cached_property, partial
from typing import Any, NamedTuple

from gateway.game.seals import public_entry
from gateway.game.store import GameStore
from gateway.game.undoing import with_names_of_today
from gateway.storage.entries import Entry
from gateway.views.previews import Previews
from gateway.views.primer import primer
from gateway.views.site.editions import editions, wordings
from gateway.views.site.past import Past
from gateway.views.site.reads import ANYTHING, Reads
from gateway.views.standings import chart_of, standings
from rules_engine import key

Values = dict[str, Any]

# Of a list that grows with the game, so that a move costs the same in a long one.
PER_PAGE = 50


class Page(NamedTuple):
    """The path and the template have their English names.

    `values` reads the game through `Reads`. Whatever else it uses must show in `given`.
    """

    path: str
    template: str
    values: Callable[[], Values] = dict
    given: object = None


def periods(count: int) -> list[range]:
    """The Invitations that have pages apart from those of the latest."""
    firsts = range(1, count - PER_PAGE + 2, PER_PAGE) if count > PER_PAGE else ()
    return [range(first, first + PER_PAGE) for first in firsts]


def latest(count: int) -> range:
    return range(max(count - PER_PAGE, 0) + 1, count + 1)


class GamePages:
    """All but the players' own."""

    def __init__(self, store: GameStore, past: Past, reads: Reads, now: datetime) -> None:
        self._store, self._past, self._reads, self._now = store, past, reads, now
        self._game = reads.game

    def __iter__(self) -> Iterator[Page]:
        index, count = self._past.index, len(self._store.game.invitations)
        awards = [len(each) for each in index.awards.values()]
        today = self._now.astimezone(self._game.zone).date()
        yield Page("style.css", "style.css")
        yield from self._rule_pages()
        yield from self._history_pages()
        for number in self._store.game.invitations:
            result = index.results.get(str(number))
            yield Page(f"rounds/{number}.html", "round.html", partial(self._round, number, result), result)
        for period in periods(count):
            yield Page(f"rounds/{period[0]}-{period[-1]}.html", "rounds.html", partial(self._rounds, period))
        tops: list[tuple[str, Callable[[], Values], object]] = [
            ("rounds.html", partial(self._rounds, latest(count), periods(count)), count),
            ("scores.html", self._scores, (awards, today)),
            ("rules.html", dict, None),
            ("motions.html", dict, None),
            ("readings.html", dict, None),
            ("play.html", self._play, None),
            ("rulings.html", self._choices, (index.rulings, self._readings)),
            ("feed.xml", self._feed, index.rulings),
            ("index.html", self._home, None),
        ]
        yield from (Page(name, name, values, given) for name, values, given in tops)

    def _home(self) -> Values:
        self._reads.note(ANYTHING)
        changes = [change for change in self._past.changes if change.entry.kind != "start"]
        return {"now": self._now, "changes": changes, **self._standings()}

    def _scores(self) -> Values:
        lines = self._past.latest_lines(PER_PAGE)
        awards = [(line.time, with_names_of_today(line.award, self._game)) for line in lines]
        return {"lines": lines, "awards": awards, **self._standings()}

    def _standings(self) -> Values:
        # The past of a score changes with the awards, which the page is given.
        return {"standings": standings(self._game), "chart": self._chart}

    @cached_property
    def _chart(self) -> object:
        return chart_of(self._store.game, self._store.started, self._now)

    def _play(self) -> Values:
        """The rules on `scoring` name the currency, or have lately changed a score."""
        singular, coded = self._game.language.singular, self._reads.referee.state.coded
        currency = set(map(singular, key(self._game.currency)))
        scoring = {number for number, rule in coded.items() if currency <= set(map(singular, key(rule.text)))}
        scoring |= coded.keys() & (line.award.source for line in self._past.latest_lines(PER_PAGE))
        return {"primer": primer(self._reads.referee, self._now), "scoring": sorted(scoring)}

    def _choices(self) -> Values:
        return {"readings": self._readings, "rulings": self._rulings()}

    def _feed(self) -> Values:
        """Its news are the latest first: a time, a kind, a number, and the Invitation or the ruling."""
        news: list[tuple[datetime, str, int, Any]] = []
        for number, held in self._game.invitations.items():
            news.append((held.published, "invitation", number, held))
            news += [(held.decided, "result", number, held)] if held.decided else []
        news += [
            (each.time, "ruling", rank, each.ruling) for rank, each in enumerate(self._rulings(), start=1)
        ]
        news.sort(key=lambda item: item[:3], reverse=True)
        identity = uuid.UUID(next(self._store.journal.rows())[2][:32], version=4)
        return {"identity": identity, "started": self._store.started, "news": news[:PER_PAGE]}

    def _rounds(self, numbers: range, earlier: list[range] | None = None) -> Values:
        rounds = [self._game.invitations[number] for number in numbers]
        return {"rounds": rounds, "period": numbers if earlier is None else None, "periods": earlier or []}

    def _round(self, number: int, result: int | None) -> Values:
        held = self._game.invitations[number]
        rules = {rule for rule in (held.rule, *(each.rule for each in held.propositions)) if rule is not None}
        if result:
            texts = {rule: self._past.wording_before(rule, result) for rule in rules}
        else:
            texts = {rule: self._game.rules[rule].text for rule in rules if rule in self._game.rules}
        forecasts = Previews(self._reads.referee).forecasts(held) if held.outcome == "open" else {}
        entry = self._public(result) if result else None
        return {"invitation": held, "result": entry, "forecasts": forecasts, "wordings": texts}

    def _rule_pages(self) -> Iterator[Page]:
        motions: dict[int, list[int]] = {}
        for debate in self._store.game.motions.values():
            motions.setdefault(debate.rule, []).append(debate.number)
        for number, changes in self._past.changes_by_rule.items():
            own = motions.get(number, [])
            given = (len(changes), changes[-1].time, own, self._readings.get(number))
            yield Page(f"rules/{number}.html", "rule.html", partial(self._rule, number, own), given)

    def _rule(self, number: int, motions: list[int]) -> Values:
        return {
            "number": number,
            "changes": self._past.changes_by_rule[number],
            "reading": self._readings.get(number),
            "motions": [self._game.motions[each] for each in motions],
        }

    def _history_pages(self) -> Iterator[Page]:
        days, count = editions(self._past.changes, self._game.zone), len(self._past.changes)
        for each in days:
            yield Page(
                f"history/{each.day}.html", "edition.html", partial(dict, edition=each), len(each.changes)
            )
        listed = [(each.day, each.changes) for each in days]
        yield Page("history.html", "history.html", partial(dict, days=listed, editions=days), count)
        yield Page(
            "history/wordings.html",
            "wordings.html",
            lambda: {"editions": days, "wordings": wordings(days)},
            count,
        )

    def _rulings(self) -> list[Entry]:
        return [self._public(seq) for seq in self._past.index.rulings]

    def _public(self, seq: int) -> Entry:
        return with_names_of_today(public_entry(self._past.entry(seq), self._game), self._store.game)

    @cached_property
    def _readings(self) -> dict[int, str]:
        """The READING of the plugin of each rule in force."""
        library, coded = self._store.referee.library, self._store.state.coded
        plugins = {n: rule.binding and library.get(rule.binding.plugin) for n, rule in coded.items()}
        return {number: each.reading for number, each in sorted(plugins.items()) if each and each.reading}
