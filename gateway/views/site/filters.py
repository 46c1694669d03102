"""What only the site's templates use: masked values, links to players, and deadlines as of now."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs, urlsplit

from jinja2.utils import urlize
from markupsafe import Markup, escape

from gateway.config.tables import Settings
from gateway.game.store import GameStore
from gateway.secrecy import has_address, without_addresses
from gateway.views.rendering import PAGE_FILTERS
from gateway.views.rule_history import Change
from gateway.views.site.reads import ANYTHING, Reads
from rules_engine import Debate, Event, Round, Timetable
from rules_engine.events import DEADLINES

_TAG = re.compile(r"(<[^<>]*>)")


def player_numbers(store: GameStore) -> dict[str, int]:
    """In the order of arrival. A page goes by that number, so that it follows a change of name."""
    return {player: number for number, player in enumerate(store.game.scores, start=1)}


class SiteFilters:
    def __init__(self, store: GameStore, settings: Settings, reads: Reads, now: datetime) -> None:
        self._settings, self._reads, self._now = settings, reads, now
        self._language = store.language
        self._usual = store.language.templating.filters(settings.game.zone)
        self._numbers = player_numbers(store)
        self._players = store.language.templating.PAGES.get("players", "players")
        self.root = ""  # of the site, from the page being rendered

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {name: getattr(self, name) for name in (*PAGE_FILTERS, "next_step", "deadlines")}

    def functions(self) -> dict[str, Any]:
        site, news = self._settings.site, self._settings.news
        # As an entity, the @ is not masked, and is less easily harvested.
        contact = Markup(urlize(site.contact or "").replace("@", "&#64;").replace("%40", "&#37;40"))
        needs_approval = self._settings.membership.approval
        return {"contact": contact, "needs_approval": needs_approval, "newsgroup": news and news.group}

    def masked(self, value: Any) -> Any:
        """Every value passes here before it is escaped."""
        if isinstance(value, Markup):  # a template may have escaped a player's text itself
            return Markup("".join(map(self._masked_html, _TAG.split(value)))) if _has_at(value) else value
        if isinstance(value, Change):  # its words are compared one by one
            rule = replace(value.rule, text=self.masked(value.rule.text))
            return replace(value, rule=rule, earlier_text=self.masked(value.earlier_text))
        if type(value) is int or not has_address(text := str(value)):
            return value
        return without_addresses(text, self._language)

    def linked(self, text: str, about: object = None) -> Markup:
        """Each name leads to its page: those in `about`, such as a round or facts, or else any player's."""
        today = self._reads.game.scores if about is None else _names_in(about)
        names = frozenset(name for name in today if name in text and name in self._numbers)
        pieces = _any_of(names).split(self.masked(text)) if names else [self.masked(text)]
        link = Markup('<a class="player" href="{}{}/{}.html">{}</a>')
        return Markup().join(
            link.format(self.root, self._players, self._numbers[piece], piece) if rank % 2 else piece
            for rank, piece in enumerate(pieces)
        )

    def subject(self, link: str) -> str:
        """What to type instead of a `mailto:` link, which would give the game's address away."""
        return parse_qs(urlsplit(link).query).get("subject", [""])[0]

    def is_past(self, instant: datetime) -> bool:
        self._reads.note(ANYTHING)
        return instant <= self._now

    def as_of_now(self, held: Round) -> Round:
        """With the deadlines that have passed, although the referee is stopped or waits for late mail."""
        if held.outcome != "open":
            return held
        past = (name for name, instant in held.timetable.deadlines().items() if self.is_past(instant))
        return replace(held, passed=tuple(dict.fromkeys((*held.passed, *past))))

    def next_step(self, held: Round) -> str:
        deadlines = held.timetable.deadlines()
        is_due = held.number in self._reads.referee.state.pending if held.outcome == "open" else False
        if is_due and all(map(self.is_past, deadlines.values())):
            return self._language.say("The time is up. The referee has yet to give the result.")
        return str(self._usual["next_step"](self.as_of_now(held)))

    def deadlines(self, held: Round, **options: bool) -> Any:
        """Those of a round that ended early stop where it did."""
        if held.decided:
            held = replace(held, timetable=_until(held.decided, held.timetable))
        return self._usual["deadlines"](held, **options)

    def _masked_html(self, piece: str) -> str:
        if _TAG.fullmatch(piece):
            return re.sub(r'(?<==")[^"]*', lambda value: self._masked_html(value[0]), piece)
        text = html.unescape(piece)
        return escape(without_addresses(text, self._language)) if _has_at(piece) else piece


def _has_at(markup: str) -> bool:
    return "@" in markup or "%40" in markup


def _until(end: datetime, times: Timetable) -> Timetable:
    has_voted = times.vote_opens is not None and times.vote_opens <= end
    kept = {name: min(at, end) for name in DEADLINES if (at := getattr(times, name))}
    kept = {name: at for name, at in kept.items() if has_voted or not name.startswith("vote")}
    others = tuple(each for each in times.others if each.at <= end)
    return Timetable(**{"decision": end} | kept, others=others)


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Round):
        yield from (value.player, *value.voters, *(each.player for each in value.ballots))
        yield from _names_in(value.propositions)
    elif isinstance(value, Debate):
        yield from (value.player, *value.stances)
    elif isinstance(value, Event):
        yield from (getattr(value, "player", None) or "", *getattr(value, "holders", ()))
    elif isinstance(value, Iterable):
        for each in value:
            yield from _names_in(each)


@lru_cache(maxsize=256)
def _any_of(names: frozenset[str]) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({either})(?![\w-])")
