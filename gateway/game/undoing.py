"""What it takes to cancel a move, with what it cost, earned or made a rule remember."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from gateway.errors import InputError
from gateway.game.store import GameStore
from gateway.game.undoing_motions import (
    Effects,
    split_at_decision,
    stance_in,
    striking_lecture,
    striking_motion,
    striking_stance,
)
from gateway.storage.entries import Entry
from rules_engine import Event, Game, Round, events, records
from rules_engine.records import RestoredProposition
from rules_engine.renaming import renamed
from rules_engine.state import State, name_key

Value = TypeVar("Value")

_LASTING = (
    events.Move,
    events.RuleChange,
    events.Adoption,
    events.Rejection,
    events.Annulment,
    events.Withdrawal,
    events.Postponement,
    events.Rescheduling,
)


def open_round(game: Game, number: int) -> Round:
    held = game.invitation(number)
    if held is None:
        raise InputError(game.language.terms(f"There is no Invitation #{number}."))
    if held.outcome != "open":
        raise InputError(
            f"{game.language.terms('Invitation')} #{game.number_shown(number)} is already {held.outcome}, "
            "and a result is never applied twice. "
            "Correct its effects with `nomic ruling score`, `strike` or `restore`."
        )
    return held


def with_names_of_today(recorded: Value, game: Game) -> Value:
    for former, today in game.former_names.items():
        recorded = renamed(recorded, former, today)
    return recorded


def _name_of(entry: Entry) -> object:
    """Equal for a mail's entry and for a ruling on it."""
    return entry.heard.mail if entry.heard else (entry.time, entry.facts[:1] and repr(entry.facts[0]))


def _subject_of(fact: Event) -> object:
    if isinstance(fact, events.Title):
        return name_key(fact.name)
    return (fact.player, fact.move, name_key(fact.tag)) if isinstance(fact, events.Ban) else None


class Undoing:
    """`orders` take back a mail's entry. `leftovers` tell the host what they cannot."""

    def __init__(self, store: GameStore, entry: Entry, reason: str) -> None:
        self._store = store
        self._mail = entry.heard and entry.heard.mail
        self.leftovers: list[str] = []
        self.orders: list[Event] = []
        if entry.ruling:  # it has taken it back already
            return
        entry = with_names_of_today(entry, store.game)
        move, effects = entry.played, [Effects(entry, entry.facts)]
        if move and (stance := stance_in(move)):
            debate = store.game.motions[stance[0]]
            if isinstance(move, events.Motion) and move.mail == debate.mail:
                self.orders, passed = striking_motion(store, debate, self.leftovers)
                effects = [Effects(entry, split_at_decision(entry)[0]), *([passed] if passed else [])]
            else:
                self.orders = striking_stance(store, entry, debate, move.player)
        elif move:
            self.orders = list(self._striking(entry, move, reason))
        if move:
            played = store.game.as_played(move)
            tag = move.tag if isinstance(move, events.Message) else ""
            is_a_copy = isinstance(move, events.Proposition) and not any(
                isinstance(order, events.Withdrawal) for order in self.orders
            )
            if not is_a_copy:
                self.orders.append(
                    records.StruckMove(move.player, played.kind, entry.time, played.invitation, tag)
                )
        for cause, facts in effects:
            for fact in with_names_of_today(facts, store.game):
                self.orders += self._reversing(fact, cause)
        self.orders = with_names_of_today(self.orders, store.game)

    def _reversing(self, fact: Event, cause: Entry) -> Iterator[Event]:
        match fact:
            case events.Award():
                why = self._store.language.say("correction ({reason})", reason=fact.reason)
                yield events.Award(fact.player, -fact.amount, why)
            case events.Pot():
                yield events.Pot(-fact.amount)
            case events.Count():
                yield events.Count(fact.player, fact.name, -fact.amount)
            case events.Victory():
                yield records.StruckVictory(fact.player, fact.source, cause.time)
            case events.Title():
                yield from self._putting_back(fact, cause, replace(fact, holders=()))
            case events.Ban():
                yield from self._putting_back(fact, cause, replace(fact, until=cause.time))
            case events.Remember():
                yield self._forgetting(fact, cause)
            case records.LectureSuspended():
                self.leftovers.append(f"The Lecture of rule {fact.rule} stays suspended.")
            case _ if fact.source is not None and isinstance(fact, _LASTING):
                self.leftovers.append(f"The {type(fact).__name__} that rule {fact.source} caused stands.")

    def _putting_back(self, fact: events.Title | events.Ban, cause: Entry, nothing: Event) -> Iterator[Event]:
        """A Title or a Ban replaces the one before it, which comes back unless a later one has come."""
        game, before, latest = self._store.game, nothing, nothing
        for _, entry in self._store.journal.entries():
            holdings = with_names_of_today([*entry.facts_of(events.Title), *entry.facts_of(events.Ban)], game)
            if alike := [each for each in holdings if _subject_of(each) == _subject_of(fact)]:
                if _name_of(entry) == _name_of(cause) and not entry.ruling:
                    before = latest
                latest = alike[-1]
        if latest in with_names_of_today(cause.facts, game):
            yield before
        else:
            self.leftovers.append(f"The {type(fact).__name__} that it caused has changed since. That stands.")

    def _striking(self, entry: Entry, move: events.Move, reason: str) -> Iterator[Event]:
        game = self._store.game
        if isinstance(move, events.Invitation):
            why = self._store.language.say("Annulled by a ruling: {reason}", reason=reason)
            yield events.Annulment(open_round(game, move.number).number, why)
        elif isinstance(move, events.Retraction):
            yield self._restoring(open_round(game, move.invitation or 0), move.proposition)
        elif isinstance(move, events.Proposition) and move.corrects:
            yield self._restoring(open_round(game, move.invitation or 0), move.corrects)
        elif isinstance(move, events.Proposition):
            held = open_round(game, move.invitation or 0)
            if (original := held.proposition(move.number)) and original.mail == move.mail:
                yield events.Withdrawal(held.number, move.number)
            elif move.lecture:
                yield from striking_lecture(self._store, entry, held, move.number, self.leftovers)
        elif isinstance(move, events.ProposedLecture):
            held = open_round(game, move.invitation or 0)
            yield from striking_lecture(self._store, entry, held, move.proposition or 0, self.leftovers)
        elif isinstance(move, events.Vote):
            held = open_round(game, move.invitation or 0)
            casts = self._store.messages.accepted_votes(move.player, held.number)
            others = (self._store.journal.entry(cast.seq) for cast in casts if cast.mail != self._mail)
            choices = [entry.facts_of(events.Vote)[0].choice for entry in others]
            standing = [choice for choice in choices if type(choice) is not int or held.proposition(choice)]
            yield records.StruckVote(held.number, move.player, standing[-1] if standing else None)

    def _restoring(self, held: Round, number: int | None) -> RestoredProposition:
        """The Proposition as it stood just before this mail, if nothing has changed it since."""
        state, versions = State(), []
        for _, entry in self._store.journal.entries():
            is_this_mail = entry.played and entry.heard and entry.heard.mail == self._mail
            before = state.rounds[held.number].proposition(number) if is_this_mail else None
            state.fold(entry.facts, entry.time, entry.writer)
            if before:
                versions = [before, state.rounds[held.number].proposition(number)]
        earlier, made = with_names_of_today(versions, self._store.game)
        if earlier is None or made != held.proposition(number):
            raise InputError(f"P{number} of Invitation #{held.number} has changed since: void that first.")
        return RestoredProposition(earlier)

    def _forgetting(self, remembered: events.Remember, cause: Entry) -> events.Remember:
        """Goes back to the last value that another entry, itself not voided, gave."""
        values: dict[object, object] = {}
        for _, entry in self._store.journal.entries():
            if entry.kind == "ruling":
                values.pop(_name_of(entry), None)
                continue
            for fact in with_names_of_today(entry.facts_of(events.Remember), self._store.game):
                if (fact.source, fact.key) == (remembered.source, remembered.key):
                    values[_name_of(entry)] = fact.value
        own = _name_of(cause)
        if own != [own, *values][-1]:
            self.leftovers.append(
                f"Rule {remembered.source} has since remembered something else under {remembered.key!r}. "
                "That stands, and may still count this move."
            )
        values.pop(own, None)
        return replace(remembered, value=[None, *values.values()][-1])
