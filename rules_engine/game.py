"""The game as a plugin sees it: everything can be read, and nothing written."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from copy import deepcopy
from datetime import datetime, tzinfo
from itertools import takewhile
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from rules_engine.events import Ballot, Ban, Choice, Event, Move, Objection, Proposition, Vote
from rules_engine.indexes import Names
from rules_engine.language import Language
from rules_engine.model import Debate, Played, Round, Rule, Win
from rules_engine.setup import Setup
from rules_engine.state import DAWN, State, name_key
from rules_engine.text import key as key_of

if TYPE_CHECKING:
    from rules_engine.forms import Option


class Writing(NamedTuple):
    """`text` is the sender's own words, without quotes or signature."""

    subject: str
    text: str


NO_WRITING = Writing("", "")


class CurrentStep(Protocol):
    """What only the step being judged can tell."""

    at: datetime
    mail: Writing
    facts: list[Event]

    def amended(self) -> bool: ...
    def breaches(self) -> Iterator[tuple[Rule, tuple[Objection, ...]]]: ...
    def roll(self, sides: int) -> int: ...

    def options(self, invitation: int) -> "list[Option]": ...

    def electorate(self, invitation: int | None) -> tuple[str, ...]: ...


class Game:
    def __init__(self, state: State, setup: Setup, step: CurrentStep | None = None) -> None:
        self._state = state
        self._setup = setup
        self._step = step

    @property
    def zone(self) -> tzinfo:
        """The game's time zone."""
        return self._setup.zone

    @property
    def language(self) -> Language:
        return self._setup.language

    @property
    def currency(self) -> str:
        """What scores are counted in."""
        return self._setup.currency

    @property
    def readings(self) -> bool:
        """Whether a sentence alone can be its own Lecture in this game."""
        return self._setup.readings

    @property
    def now(self) -> datetime:
        """The instant being judged, in UTC: when the mail was received, or when the timer was due."""
        return self._step.at if self._step else self._state.now

    @property
    def local_time(self) -> datetime:
        """`now` in the game's time zone, for days, months and hours."""
        return self.now.astimezone(self._setup.zone)

    @property
    def mail(self) -> Writing:
        """The player's mail that is being judged. Empty at a deadline."""
        return self._step.mail if self._step else NO_WRITING

    @property
    def rules(self) -> Mapping[int, Rule]:
        """The rules in force, by number."""
        return MappingProxyType(self._state.rules)

    @property
    def repealed(self) -> Mapping[int, Rule]:
        """The deleted rules, as they last stood."""
        return MappingProxyType(self._state.repealed)

    @property
    def renumbered(self) -> Mapping[int, int]:
        """For each number that a rule has left, the one that it took."""
        return MappingProxyType(self._state.renumbered)

    def rule_today(self, number: int) -> Rule | None:
        """The rule that has or once had this number, as it now stands. None if it is not in force."""
        today = self._state.number_today(number)
        return None if today is None else self._state.rules.get(today)

    @property
    def next_rule(self) -> int:
        """The highest rule number ever used, plus one."""
        return self._state.next_rule

    @property
    def invitations(self) -> Mapping[int, Round]:
        """Every accepted Invitation, by number."""
        return MappingProxyType(self._state.rounds)

    @property
    def under_way(self) -> list[Round]:
        """The Invitations that are still open."""
        return [self._state.rounds[number] for number in sorted(self._state.open_rounds)]

    @property
    def players(self) -> list[str]:
        """Those who play today, by name."""
        return Names.of_present(self._state.players).in_order.copy()

    @property
    def scores(self) -> Mapping[str, int]:
        """Everyone's score, including those of players who left."""
        return MappingProxyType(self._state.scores)

    @property
    def amended(self) -> bool:
        """Whether the rules now differ from what they were when this step began."""
        return self._judging().amended()

    @property
    def only_votes(self) -> bool:
        """Whether this step has recorded nothing but votes. Most steps have, and change no score."""
        return all(isinstance(fact, Vote) for fact in self._judging().facts)

    @property
    def motions(self) -> Mapping[int, Debate]:
        """Every accepted motion, by number."""
        return MappingProxyType(self._state.motions)

    @property
    def open_motions(self) -> list[Debate]:
        return [self._state.motions[number] for number in sorted(self._state.open_motions)]

    @property
    def pot(self) -> int:
        return self._state.pot

    @property
    def victories(self) -> tuple[Win, ...]:
        return tuple(self._state.victories)

    @property
    def titles(self) -> dict[str, tuple[str, ...]]:
        """Each title that someone holds, with its holders."""
        return {
            each.name: holders for each in self._state.titles.values() if (holders := self.holders(each.name))
        }

    def holders(self, title: str) -> tuple[str, ...]:
        """A title ends with the rule that gave it, and a player who leaves takes none along."""
        held = self._state.titles.get(name_key(title))
        if held is None or not self._state.is_in_force(held.rule):
            return ()
        return tuple(player for player in held.holders if player in self._state.players)

    @property
    def bans(self) -> tuple[Ban, ...]:
        """Those that still hold, the first to end first."""
        state, found = self._state, []
        for (player, move, _), (until, rule, tag) in state.bans.items():
            if until > self.now and state.is_in_force(rule) and player in state.players:
                number = state.number_today(rule)
                found.append(Ban(player, move, until, tag, because=() if number is None else (number,)))
        return tuple(sorted(found, key=lambda ban: ban.until))

    def count(self, player: str, counter: str) -> int:
        return self._state.counters.get((player, name_key(counter)), ("", 0))[1]

    def counters(self, player: str) -> dict[str, int]:
        """The player's counters that are not at 0, by name."""
        return {
            name: count
            for (owner, _), (name, count) in self._state.counters.items()
            if owner == player and count
        }

    def moves_since(self, player: str, start: datetime = DAWN) -> Iterator[Played]:
        """The player's public mails from `start` on, the latest first."""
        return takewhile(lambda each: each.time >= start, reversed(self._state.played.get(player, ())))

    def last_message(self, player: str) -> datetime | None:
        """When the player last wrote in public, or joined."""
        return next((each.time for each in self.moves_since(player)), None)

    def as_played(self, move: Move) -> Played:
        """How a move that is being judged would be recorded."""
        return self._state.as_played(move)

    def last_move(self, move: Move) -> Played:
        """How a move that rules are reacting to was recorded."""
        kind = self.as_played(move).kind
        return next(
            (each for each in self.moves_since(move.player, self.now) if each.kind == kind),
            self.as_played(move),
        )

    def replaced(self, vote: Vote) -> Choice | None:
        """The choice that this vote replaces, in any hook."""
        is_recorded = any(fact is vote for fact in self._judging().facts)
        return (self.last_move(vote) if is_recorded else self.as_played(vote)).previous

    def electorate(self, invitation: int | None = None) -> tuple[str, ...]:
        """The players who are expected to vote, once the rules have adjusted the `Electorate`."""
        return self._judging().electorate(invitation)

    def options(self, invitation: int) -> "list[Option]":
        """The votes that the rules offer on that Invitation's ballot."""
        return self._judging().options(invitation)

    def running_since(self, rule: Rule) -> datetime:
        """When the rule's present code or Lecture started."""
        return self._state.awake_since.get(rule.number, rule.since)

    def has_rung(self, rule: Rule) -> bool:
        """Whether the rule has had an Alarm since then."""
        return self._state.last_alarm.get(rule.number, DAWN) >= self.running_since(rule)

    def invitation(self, number: int | None) -> Round | None:
        """The Invitation that a move names, if there is one."""
        return None if number is None else self._state.rounds.get(number)

    def number_shown(self, invitation: int) -> int:
        """The number that players know it by: 301 for "Proposal 301", unless that means another round."""
        held = self.invitation(invitation)
        shown = held and self.language.number_in_label(held.label)
        return shown if shown and self.number_meant(shown) == invitation else invitation

    def number_meant(self, shown: int) -> int:
        """The Invitation that players know by that number. A label never takes that of an earlier round."""
        if (held := self.invitation(shown)) and not self.language.number_in_label(held.label):
            return shown
        earlier = takewhile(lambda each: each.number < shown, self._state.rounds.values())
        labelled = (each.number for each in earlier if self.language.number_in_label(each.label) == shown)
        return next(labelled, shown)

    def invitations_since(self, start: datetime) -> list[Round]:
        """Those published from `start` until now, the latest first, without walking the whole game."""
        recent = takewhile(lambda each: each.numbered >= start, reversed(self._state.rounds.values()))
        return [each for each in recent if start <= each.published <= self.now]

    def proposition(self, invitation: int, number: int) -> Proposition:
        """A Proposition that exists, such as the one that an Adoption names."""
        found = self._state.rounds[invitation].proposition(number)
        if found is None:
            raise KeyError(f"Invitation #{invitation} has no P{number}")
        return found

    def ballots(self, invitation: int) -> tuple[Ballot, ...]:
        """One per voter, blanks included."""
        return self._state.rounds[invitation].ballots

    def score(self, player: str, at: datetime | None = None) -> int:
        """A player's score now, or at a past instant."""
        if at is None:
            return self._state.scores.get(player, 0)
        history = self._state.history.get(player, [])
        changes = bisect_right(history, at, key=lambda point: point[0])
        return history[changes - 1][1] if changes else 0

    def players_in(self, text: str) -> list[str]:
        """The players that a text names, whatever its case and accents."""
        words = key_of(text)
        rest, named = f" {'  '.join(words)} ", []
        likely = Names.of_present(self._state.players).starting_with(words)
        for player in sorted(likely, key=lambda name: (-len(name), name)):
            if (name := f" {'  '.join(key_of(player))} ").strip() and name in rest:
                # Taken out, so that "Jean Luc" does not name "Jean" too.
                rest = rest.replace(name, " | ")
                named.append(player)
        return sorted(named)

    @property
    def former_names(self) -> Mapping[str, str]:
        """Each name that a player has given up, the earliest first, with that player's name today."""
        return MappingProxyType(self._state.names)

    def name_today(self, player: str) -> str:
        """Of the player who bears this name, or once bore it."""
        return self._state.names.get(player, player)

    def first_name(self, player: str) -> str:
        """The name under which the player joined. It never changes, so it suits a key to `Remember`."""
        today = self.name_today(player)
        return next((borne for borne, name in self._state.names.items() if name == today), today)

    def recall(self, rule: Rule | int, key: str, default: Any = None) -> Any:
        """What that rule last asked to `Remember` under `key`."""
        number = rule.number if isinstance(rule, Rule) else rule
        return deepcopy(self._state.memory.get((self._state.number_today(number), key), default))

    def breaches(self) -> Iterator[tuple[Rule, tuple[Objection, ...]]]:
        """The rules whose `Inspection` is forbidden, in order, each judged as the rules then stand."""
        return self._judging().breaches()

    def roll(self, sides: int = 6) -> int:
        """A die, from 1 to `sides`, thrown at this instant and recorded."""
        return self._judging().roll(sides)

    def _judging(self) -> CurrentStep:
        if self._step is None:
            raise RuntimeError("only a hook that is given an event may ask this")
        return self._step
