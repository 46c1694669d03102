"""Examples for the clauses that hold at all times: whom they would touch today, and how."""

from dataclasses import replace

from rules_engine import events
from rules_engine.lectures import evaluation as e
from rules_engine.lectures import standing
from rules_engine.lectures import tree as t
from rules_engine.lectures.examples import conditions as c
from rules_engine.lectures.examples import results as r
from rules_engine.lectures.examples.results import Assumed, Example
from rules_engine.lectures.examples.sample_game import SampleGame, as_judged, kind_in
from rules_engine.lectures.scope import Scope
from rules_engine.model import Round
from rules_engine.step import Step

_SAMPLE_AMOUNT = 10


def example_of_standing(clause: t.Clause, sample: SampleGame) -> Example | None:
    with sample.step() as (step, scope):
        match clause:
            case t.Forbid(act) if act.where and act.kind == "propose" and c.is_about_a_text(act.where):
                return _refused_texts(clause, act.where, sample, scope)
            case t.Forbid() | t.Only() | t.Permit() | t.Exempt() | t.Exclude() | t.Approve():
                return _concerned(clause, sample, scope)
            case t.Bestow(name):
                return Example(clause, r.Concerned(scope.game.holders(name)), _by_lot(clause))
            case t.Protect(rules):
                protected = tuple(n for n in sorted(scope.game.rules) if e.names_rule(rules, n, scope))
                return Example(
                    clause, r.RulesHit(protected), Assumed(condition=bool(c.gate(clause).conditions))
                )
            case t.Criterion():
                return _unfit_rules(clause, scope)
            case t.Block() | t.Adopt():
                return _votes_needed(clause, sample, scope)
            case t.Weigh():
                return _weights(clause, sample, scope)
            case t.TieBreak():
                return _tie(clause, sample, scope)
            case t.Secrecy():
                assumed = Assumed(actor=sample.cast().author, condition=bool(c.gate(clause).conditions))
                return Example(clause, r.Sealed(), assumed)
            case t.Schedule():
                return _deadline(clause, sample, step)
            case t.Scale():
                return _scaled(clause, sample, scope)
            case t.Cap():
                return _capped(clause, sample, step, scope)
    return None


def _by_lot(clause: t.Clause) -> Assumed:
    return Assumed(by_lot="drawn" in c.roles(clause))


def _concerned(clause: t.Clause, sample: SampleGame, scope: Scope) -> Example:
    """Those whom today's state does not rule out."""
    cast, who, act = sample.cast(), getattr(clause, "who", None) or t.EVERYONE, getattr(clause, "act", None)
    has_inviter = "inviter" in c.roles(who, c.gate(clause)) and not (act and act.kind == "invite")
    if has_inviter:
        scope = scope.of_round(sample.round(clause, cast, {}))
    among = c.is_among(who) or t.All(())
    gate = c.gate(clause, t.Not(among) if isinstance(clause, t.Only) else among, act and act.where)
    scopes = {player: scope.of_player(player) for player in sample.players}
    players = tuple(player for player, each in scopes.items() if c.settled(gate, each) is not False)
    when = c.next_moment(gate, scopes[players[0]]) if players else None
    moment = when and when.astimezone(scope.game.zone)
    assumed = Assumed(
        actor=players[0] if players else None,
        inviter=cast.inviter if has_inviter else None,
        when=when,
        condition=any(c.settled(gate, scopes[player], moment) is not True for player in players),
    )
    return Example(clause, r.Concerned(players, len(players) == len(scopes)), assumed)


def _refused_texts(clause: t.Forbid, test: t.Condition, sample: SampleGame, scope: Scope) -> Example:
    """Today's rules serve as sample texts."""
    rules = scope.game.rules
    refused = tuple(n for n in sorted(rules) if e.holds(test, scope._replace(text=rules[n].text)))
    if clause.who != t.EVERYONE or clause.limit is not None or c.gate(clause).conditions or not refused:
        return _concerned(clause, sample, scope)
    return Example(clause, r.RulesHit(refused))


def _unfit_rules(clause: t.Criterion, scope: Scope) -> Example:
    scopes = {n: scope._replace(text=rule.text, number=n) for n, rule in sorted(scope.game.rules.items())}
    unfit = [number for number, each in scopes.items() if e.holds(c.gate(clause, clause.where), each)]
    own = scope.rule.number
    return Example(clause, r.RulesHit(tuple(n for n in unfit if n > own), tuple(n for n in unfit if n < own)))


def _votes_needed(clause: t.Block | t.Adopt, sample: SampleGame, scope: Scope) -> Example:
    """Tries each number of votes for P1: with the other electors voting for P2, then not voting."""
    gate, cast = c.gate(clause, clause.where), sample.cast()
    held = sample.round(clause, cast, {})
    electors = scope.game.electorate(held.number)

    def enough(rest: dict[str, events.Choice]) -> list[int]:
        tallies = (rest | dict.fromkeys(electors[:votes], 1) for votes in range(1, len(electors) + 1))
        rounds = (
            scope.of_round(replace(held, votes=each)).of_proposition(held.proposition(1)) for each in tallies
        )
        adopts = isinstance(clause, t.Adopt)
        return [votes for votes, each in enumerate(rounds, start=1) if e.holds(gate, each) == adopts]

    counted = c.OF_VOTES | {"electors", "players"}
    stands = {part.how for part in t.walk(gate) if isinstance(part, t.Stands)}
    kinds: list[type[t.Node]] = [t.OfKind, t.About, t.Thing, t.Stands]
    counts_heads = t.Heads(t.Players("each", where=t.Voted("for"))) in t.walk(gate) and c.roles(gate) == {
        "each"
    }
    kinds += [t.Heads, t.Players, t.Voted] * counts_heads
    counts_votes = stands <= {"unanimous"} and bool(stands or counts_heads or c.measures(gate) & c.OF_VOTES)
    if counts_votes and c.is_about(gate, counted, *kinds):
        everyone: dict[str, events.Choice] = dict.fromkeys(electors, 2)
        for is_quorum, passing in ((False, enough(everyone)), (True, enough({}))):
            least = min(passing, default=None)
            if least is None or (least > 1 and passing == list(range(least, len(electors) + 1))):
                assumed = Assumed(condition=any(isinstance(part, t.OfKind) for part in t.walk(gate)))
                return Example(clause, r.Needed(len(electors), least, is_quorum), assumed)
    answers = {player: c.settled(gate, _as_author(player, held, scope)) for player in sample.players}
    authors = tuple(player for player, answer in answers.items() if answer is not False)
    assumed = Assumed(actor=next(iter(authors), None), condition=None in answers.values())
    return Example(clause, r.Concerned(authors, len(authors) == len(answers)), assumed)


def _as_author(player: str, held: Round, scope: Scope) -> Scope:
    return scope.of_proposition(replace(held.propositions[0], player=player))


def _weights(clause: t.Weigh, sample: SampleGame, scope: Scope) -> Example:
    cast = sample.cast()
    held = sample.round(clause, cast, cast.votes("unanimous"))
    of_round, gate = scope.of_round(held), c.gate(clause, c.is_among(clause.who))
    answers = {player: c.settled(gate, of_round.of_player(player)) for player in sample.players}
    ballots = tuple(events.Ballot(player, 1) for player, answer in answers.items() if answer is not False)
    bare = t.Weigh(t.EVERYONE, clause.how, clause.weight)
    counted = standing.weigh(bare, events.Decision(held.number, ballots), scope).ballots
    weights = {each.player: 0 for each in ballots} | {each.player: each.weight for each in counted}
    changed = tuple((player, weight) for player, weight in weights.items() if weight != 1)
    is_assumed = None in answers.values() or any(isinstance(part, t.Die) for part in t.walk(clause))
    assumed = Assumed(inviter=cast.inviter if "inviter" in c.roles(clause) else None, condition=is_assumed)
    return Example(clause, r.Weights(changed[:1] if is_assumed else changed), assumed)


def _tie(clause: t.TieBreak, sample: SampleGame, scope: Scope) -> Example:
    cast, game = sample.cast(), scope.game
    held = sample.round(clause, cast, {})
    deciding = e.chosen(clause.who, scope.of_round(held))[:1] if clause.who else []
    decision = events.Decision(held.number, (events.Ballot(cast.author, 1), events.Ballot(cast.rival, 2)))
    sample.assume(
        *(events.Vote(player, held.number, len(held.propositions)) for player in deciding), decision
    )
    adoption = standing.break_tie(replace(clause, condition=None, unless=None), decision, scope)
    words = tuple(len(game.language.words(each.text)) for each in held.propositions)
    authors = (cast.author, cast.rival)
    assumed = Assumed(
        actor=next(iter(deciding), None),
        inviter=cast.inviter if "inviter" in c.roles(clause) else None,
        authors=authors,
        by_lot=clause.by == "lot",
        condition=bool(c.gate(clause).conditions),
    )
    winner = r.TieWinner(adoption.proposition if adoption else None, words, tuple(map(game.score, authors)))
    return Example(clause, winner, assumed)


def _deadline(clause: t.Schedule, sample: SampleGame, step: Step) -> Example:
    inviter, kind = sample.players[0], kind_in(clause)
    move = events.Invitation(inviter, kind, rule=sample.rule.number if kind != "add" else None)
    timetable = as_judged(move, step).timetable
    return Example(clause, r.Due(getattr(timetable, clause.stage)), Assumed(inviter=inviter, when=sample.at))


def _scaled(clause: t.Scale, sample: SampleGame, scope: Scope) -> Example:
    concerned = _concerned(clause, sample, scope)
    if (player := concerned.assumed.actor) is None:
        return concerned
    award = events.Award(player, _SAMPLE_AMOUNT if clause.what == "gains" else -_SAMPLE_AMOUNT)
    scaled = standing.scale(t.Scale(clause.what, clause.how, clause.figure), award, scope) or award
    return Example(clause, r.Scaled(award.amount, scaled.amount), concerned.assumed)


def _capped(clause: t.Cap, sample: SampleGame, step: Step, scope: Scope) -> Example:
    bound = [p for p in sample.players if e.holds(c.gate(clause, c.is_among(clause.who)), scope.of_player(p))]
    if not bound:
        return Example(clause, r.Concerned(()))
    nearest = bound[0 if clause.side == "most" else -1]
    room = (clause.limit - scope.game.score(nearest)) * (1 if clause.side == "most" else -1)
    if room >= 0:
        return Example(clause, r.Room(room), Assumed(actor=nearest))
    return Example(clause, sample.effects(step, standing.trim(clause, events.Settled(), scope)))
