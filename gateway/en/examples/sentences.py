"""A Lecture's worked example, as one English sentence in the conditional."""

from collections.abc import Sequence

from gateway.en.examples.assumptions import deed, details_of, moment_of, occasion, some
from gateway.en.examples.effects import changes
from gateway.en.phrases import amount, when
from gateway.prose.examples import players_by_weight
from rules_engine import Game
from rules_engine.en.lectures.inflection import conjugated
from rules_engine.en.lectures.vocabulary import KINDS
from rules_engine.en.words import agree, enumeration, plural
from rules_engine.lectures import tree as t
from rules_engine.lectures.examples import results as r
from rules_engine.lectures.examples.conditions import measures
from rules_engine.lectures.examples.sample_game import kind_in

_PROTECTIONS = {"modify": "amended", "delete": "repealed", "both": "amended or repealed"}
_STAGES = {
    "propositions_close": "proposals would close",
    "vote_opens": "the vote would open",
    "vote_closes": "the vote would close",
    "decision": "the count would take place",
}
_MOST_RULES = 10


def tell_example(example: r.Example, game: Game) -> str:
    """Goes after a colon."""
    clause, assumed = example.clause, example.assumed
    details = details_of(clause, assumed)
    match example.result:
        case r.Effects() as effects:
            outcome = enumeration(changes(effects, game)) or "nothing would change"
            if effects == r.Effects() and not game.pot and "pot" in measures(clause):
                outcome += ", since the pot is empty"
            elif effects == r.Effects() and game.victories and t.Win() in t.walk(clause):
                outcome += ", since the game is already won"
            return f"{occasion(clause, assumed, game)}{details}, {outcome}."
        case r.Concerned() as concerned:
            return _concerned(clause, concerned, assumed, game)
        case r.RulesHit() as hit:
            return _rules_hit(clause, hit, details)
        case r.Needed(electors, votes, is_quorum):
            start = f"for a proposal to {KINDS[kind_in(clause)]} a rule, " * assumed.condition
            voters = f"today's {plural(electors, 'player')}"
            if votes is None:
                return f"{start}with {voters}, even unanimity would not be enough."
            if isinstance(clause, t.Adopt):
                whether = "even if no other voted" if is_quorum else "if all voted"
                return f"{start}of {voters}, {votes} in favour would be enough, {whether}."
            if is_quorum:
                return f"{start}at least {votes} of {voters} would have to vote."
            return f"{start}if {voters} all voted, this rule would ask for at least {votes} votes in favour."
        case r.Weights(weights):
            return f"today{details}, {_weights(weights)}."
        case r.TieWinner() as tie:
            return _tie(clause, tie, assumed, game)
        case r.Sealed():
            return f"if {assumed.actor} voted{details}, the other players would not know how until the count."
        case r.Due(instant):
            if instant is None or assumed.when is None or not isinstance(clause, t.Schedule):
                return "that moment will not come again."
            start, end = when(assumed.when, game.zone), when(instant, game.zone)
            return f"for a round opened on {start}, {_STAGES[clause.stage]} on {end}."
        case r.Scaled(before, after):
            sums = f"a {'gain' if before > 0 else 'loss'} of {amount(abs(before), game.currency)}"
            if numbers := getattr(getattr(clause, "rules", None), "numbers", ()):
                sums += f" under {_rules(numbers)}"
            return (
                f"{moment_of(assumed, game)}{details}, for {assumed.actor}, {sums} would become {abs(after)}."
            )
        case r.Room(room):
            verb = "gain" if getattr(clause, "side", "") == "most" else "lose"
            left = (
                f"could still {verb} {amount(room, game.currency)}" if room else f"could {verb} nothing more"
            )
            return f"today, {assumed.actor}, who is the nearest to that limit, {left}."


def _concerned(clause: t.Clause, concerned: r.Concerned, assumed: r.Assumed, game: Game) -> str:
    players, details = concerned.players, details_of(clause, assumed)
    start = f"{moment_of(assumed, game)}{details}"
    names = "everyone" if concerned.is_everyone else some(players)
    match clause:
        case t.Bestow(name):
            return (
                f"{start}, the title “{name}” would {f'go to {some(players)}' if players else 'be vacant'}."
            )
        case t.Command(tag):
            return f"today, nobody would meet the conditions for sending [{tag}]."
        case t.Forbid() | t.Only() if not players:
            return f"{start}, this would refuse nobody's move."
        case _ if not players:
            return f"{start}, this would concern nobody."
        case t.Forbid(act) | t.Only(act=act) if concerned.is_everyone:
            moment = f" {moment_of(assumed, game)}" * bool(assumed.when)
            beyond = " beyond that limit" * (getattr(clause, "limit", None) is not None)
            did = conjugated(deed(act, game), "past")
            return f"if {players[0]} {did}{beyond}{moment}{details}, the referee would refuse that move."
        case t.Forbid() | t.Only():
            return f"{start}, this ban would apply to {names}."
        case t.Adopt() if concerned.is_everyone:
            return f"a proposal by {players[0]}{details} would be adopted."
        case t.Block() if concerned.is_everyone:
            return f"a proposal by {players[0]}{details} would not be adopted, even with enough votes."
        case t.Block():
            return f"{start}, proposals by {names} could not be adopted."
        case t.Exclude():
            whom = "anyone" if concerned.is_everyone else names
            return f"{start}, the referee would no longer wait for {whom} to vote."
    return f"{start}, this would apply to {names}."


def _rules(numbers: Sequence[int]) -> str:
    if len(numbers) > _MOST_RULES:
        return f"{len(numbers)} rules"
    return f"{agree(len(numbers), 'rule')} {enumeration(numbers)}"


def _rules_hit(clause: t.Clause, hit: r.RulesHit, details: str) -> str:
    if isinstance(clause, t.Protect):
        if not hit.rules:
            return "today, this would protect no rule."
        return f"today{details}, {_rules(hit.rules)} could no longer be {_PROTECTIONS[clause.against]}."
    if isinstance(clause, t.Forbid):
        return f"the text of rule {hit.rules[0]}, if it were proposed, would be refused."
    if hit.rules:
        return f"today, {_rules(hit.rules)} would fail this test."
    if hit.spared:
        return f"the text of rule {hit.spared[0]} would fail this test, but only later rules must pass it."
    return "none of today's other rules would fail this test."


def _weights(weights: Sequence[tuple[str, int]]) -> str:
    counts = {0: "not count", 2: "count double", 3: "count triple"}
    told = [
        f"the {agree(len(players), 'vote')} of {some(players)} "
        f"would {counts.get(weight, f'count as {weight}')}"
        for weight, players in players_by_weight(weights)
    ]
    return enumeration(told) or "no vote would change weight"


def _tie(clause: t.Clause, tie: r.TieWinner, assumed: r.Assumed, game: Game) -> str:
    by, details = getattr(clause, "by", ""), details_of(clause, assumed)
    if len(tie.words) == 1:
        casting = f", {assumed.actor} being in favour" * bool(assumed.actor)
        outcome = "the proposal would be adopted" if tie.proposition else "this would decide nothing"
        return f"with as many votes for as against{details}{casting}, {outcome}."
    notes = ["", ""]
    if by in ("shortest", "longest"):
        notes = [f", {plural(words, 'word')}" for words in tie.words]
    elif by in ("richest", "poorest"):
        notes = [f", who has {amount(score, game.currency)}" for score in tie.scores]
    first, second = (f"P{n + 1} (by {assumed.authors[n]}{notes[n]})" for n in (0, 1))
    casting = f", if {assumed.actor} had voted P2" * bool(assumed.actor)
    outcome = f"P{tie.proposition} would win" if tie.proposition else "nothing would separate them"
    return f"in a tie between {first} and {second}{details}{casting}, {outcome}."
