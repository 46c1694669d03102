"""Settles what each pronoun of a clause means, and refuses a clause that speaks of what is not there."""

from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any

from rules_engine.indexes import Names
from rules_engine.language import Language
from rules_engine.lectures import tree as t
from rules_engine.lectures.building import LATE_HE
from rules_engine.lectures.contexts import THIS, Context, context_of, context_of_act, need_of, thing_meant
from rules_engine.text import key

_SEVERAL = ("each", "others", "authors")
_FIXED = ("this", "author", "inviter", "designated", "named")


class MeaninglessError(Exception):
    def __init__(self, message: str, nearest: tuple[t.Clause, ...] = ()) -> None:
        super().__init__(message)
        self.nearest = nearest


class Resolver:
    def __init__(self, language: Language, players: Collection[str]) -> None:
        self._language = language
        self._players = Names.of(players).by_key

    def clause(self, clause: t.Clause, topic: str | None = None) -> t.Clause:
        """Raises MeaninglessError."""
        context = context_of(clause)
        context = replace(context, topic=topic or context.topic)
        effects: tuple[t.Effect, ...] = getattr(clause, "effects", ())
        # "If its author is rich, he pays": a condition can bring in the person that a pronoun means.
        spoken_of = self._persons([clause.condition, clause.unless], context)
        affected = self._persons(
            [each for each in effects if isinstance(each, t.Affect)], context.plus("lots")
        )
        context = replace(context, persons=_distinct(*context.persons, *spoken_of))
        of_guards = replace(context, later_persons=affected, persons=context.persons or affected[:1])
        changes = {
            each.name: self._visit(getattr(clause, each.name), of_guards)
            for each in fields(clause)
            if each.name != "effects"
        }
        if effects:
            changes["effects"] = self._effects(effects, context.plus("lots"))
        return replace(clause, **changes)

    def _persons(self, parts: list[Any], context: Context) -> tuple[t.Players, ...]:
        """The subjects of these conditions or effects."""
        found: list[Any] = []
        for part in parts:
            match part:
                case t.Unless(condition):
                    found += self._persons([condition], context)
                case t.All(conditions) | t.Either(conditions):
                    found += self._persons(list(conditions), context)
                case (
                    t.About(t.Players() as who)
                    | t.Affect(who=who)
                    | t.Compare(t.Measure(of=t.Players() as who))
                ):
                    if all(getattr(each, "role", "") not in ("he", "others") for each in t.walk(who)):
                        found.append(self._visit(who, context))
        return _distinct(*found)

    def _effects(self, effects: tuple[t.Effect, ...], context: Context) -> tuple[t.Effect, ...]:
        checked: list[t.Effect] = []
        previous = None
        for effect in effects:
            if not isinstance(effect, t.Affect):
                checked.append(self._visit(effect, context))
                continue
            if effect.who.role == "others":
                who = self._all_but(effect.who, previous, context)
            elif effect.who.role == "he" and previous and context.persons == (previous,):
                who = previous
            else:
                who = self._visit(effect.who, context)
            changes = tuple(self._change(each, who, context.plus("player")) for each in effect.changes)
            last = checked[-1] if checked else None
            # "He" goes on with the same players, even if the first change made them poorer or drew them.
            if (
                isinstance(last, t.Affect)
                and last.who == who
                and effect.who.role in ("he", *_FIXED, "its_author")
            ):
                checked[-1] = t.Affect(last.changes + changes, who)
            else:
                checked.append(t.Affect(changes, who))
            previous, context = who, replace(context, persons=_distinct(*context.persons, who))
        return tuple(checked)

    def _change(self, change: t.Change, who: t.Players, context: Context) -> Any:
        if who.role != "authors" or not isinstance(change, t.Points):
            return self._visit(change, context)
        if any(getattr(part, "role", "") in ("author", "its_author", "he") for part in t.walk(change.amount)):
            raise MeaninglessError(self._language.say("it is not clear which player this is about."))
        amount = self._visit(change.amount, context.about("proposition"))
        return replace(change, amount=amount, other=self._visit(change.other, context))

    def _all_but(self, others: t.Players, previous: t.Players | None, context: Context) -> t.Players:
        """The others are all but the last player spoken of."""
        left_out = previous or self._visit(t.Players("doer"), context)
        if others.but or left_out.role in (*_SEVERAL, "drawn"):
            raise MeaninglessError(self._language.say('it is not clear who "the others" are.'))
        where = self._visit(others.where, context.plus("player"))
        return t.Players("each", where=where, but=t.Except(left_out))

    def _visit(self, part: Any, context: Context) -> Any:
        match part:
            case tuple():
                return tuple(self._visit(each, context) for each in part)
            case t.Players():
                return self._players_meant(part, context)
            case t.About(t.Thing(kind), test):
                thing: Any = thing_meant(test, context.topic) if kind == "it" else kind
                self._require(
                    {{"invitation": "round", "rule": "number", "message": "text"}.get(thing, thing)}, context
                )
                return replace(part, subject=t.Thing(thing), test=self._visit(test, context.about(thing)))
            case t.About(subject, test):
                test = self._visit(test, context.plus("player"))
                return replace(part, subject=self._visit(subject, context), test=test)
            case t.Did(act, bound, period):
                is_in_round = "rivals" in context.has and act.kind in ("propose", "vote")
                period = self._visit(period or t.Period("invitation" if is_in_round else "game"), context)
                act = replace(act, where=self._visit(act.where, context_of_act(act, is_past=True)))
                return t.Did(act, bound, period, part.count)
            case t.Act():
                context = context_of_act(part)
            case t.Propositions():
                context = context.about("proposition")
            case t.Node():
                self._require(need_of(part), context)
            case _:
                return part
        return replace(part, **{f.name: self._visit(getattr(part, f.name), context) for f in fields(part)})

    def _players_meant(self, players: t.Players, context: Context) -> t.Players:
        if players.role == "he":
            persons = _distinct(*context.persons, *(context.later_persons if players == LATE_HE else ()))
            if len(persons) != 1 or persons[0].role in (*_SEVERAL, "drawn"):
                raise MeaninglessError(
                    self._language.say('it is not clear who "he" is. Name that player in full.')
                )
            return persons[0]
        if players.role in ("doer", "its_author"):
            players = self._author_meant(players, context)
        if players == t.Players(
            "author", "proposer"
        ):  # of the Proposition at hand, or else of the Invitation
            players = t.Players("author" if "proposition" in context.has else "inviter")
        if players.role == "named":
            if key(players.name) not in self._players:
                raise MeaninglessError(
                    self._language.say("no player is named {player}.", player=players.name)
                )
            return t.Players("named", self._players[key(players.name)])
        self._require(need_of(players) | ({"lots"} if players.role == "drawn" else set()), context)
        return replace(
            players,
            of=self._visit(players.of, context),
            where=self._visit(players.where, context.plus("player")),
            but=self._visit(players.but, context),
        )

    def _author_meant(self, players: t.Players, context: Context) -> t.Players:
        """A rule's author is known only as it is made: that of the Proposition."""
        if context.topic == "rule" and players.role == "its_author":
            self._require({"new_rule"}, context)
        elif players.name == "rule":
            self._require({"outcome"} if context.topic == "proposition" else {"new_rule"}, context)
        elif "actor" in context.has and (players.role == "doer" or context.topic in ("message", "vote")):
            return THIS
        return t.Players("inviter" if context.topic == "invitation" else "author")

    def _require(self, needs: Collection[str], context: Context) -> None:
        if not (missing := set(needs) - context.has):
            return
        say = self._language.say
        unnamed = say("only a Constat or a new tag can name a player or a sum.")
        problems = {
            "round": say("no Invitation is at hand here."),
            "proposition": say("no single Proposition is at hand here."),
            "text": say("no text is at hand here."),
            "number": say("no rule is at hand here."),
            "player": say("it is not clear which player this is about."),
            "actor": say("it is not clear which player this is about."),
            "designated": unnamed,
            "stated": unnamed,
            "rivals": say("the Invitation is only being launched at that moment."),
            "ballots": say("nobody has voted yet at that moment."),
            "outcome": say("no Proposition is adopted yet at that moment."),
            "undecided": say("the Invitation is over at that moment."),
            "new_rule": say("only the author of a rule that is being added is known."),
            "lots": say("lots can only be drawn for an effect that happens at some moment."),
        }
        raise MeaninglessError(next(problem for need, problem in problems.items() if need in missing))


def _distinct(*persons: t.Players) -> tuple[t.Players, ...]:
    return tuple(dict.fromkeys(persons))
