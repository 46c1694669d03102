"""What a worked example assumed, in English."""

from collections.abc import Sequence

from gateway.en.phrases import amount, when
from gateway.prose.examples import shortened, voters_by_choice
from rules_engine import Game, Round
from rules_engine.en.lectures.inflection import conjugated
from rules_engine.en.lectures.phrases import Phrases
from rules_engine.en.lectures.vocabulary import DEADLINES
from rules_engine.en.words import enumeration, plural
from rules_engine.lectures import tree as t
from rules_engine.lectures.examples import results as r

_HAPPENINGS = {"joins": "joined the game", "leaves": "left the game", "abstains": "did not vote"}
_ON_ONE_PROPOSAL = (t.Adopted, t.Defeated, t.RuleChanged)


def some(names: Sequence[str]) -> str:
    """As in "Alice, Bob, Carol and 12 others"."""
    kept, others = shortened(names)
    return enumeration([*kept, *([f"{others} others"] if others else [])])


def deed(act: t.Act, game: Game) -> str:
    """Without its conditions, and with its verb in the base form."""
    is_for = act.kind == "vote" and act.where is not None
    return Phrases(game.currency).act(t.Act(act.kind, act.manner, act.tag, t.All(()) if is_for else None))


def moment_of(assumed: r.Assumed, game: Game) -> str:
    return f"on {when(assumed.when, game.zone)}" if assumed.when else "today"


def occasion(clause: t.Clause, assumed: r.Assumed, game: Game) -> str:
    actor = assumed.actor
    if isinstance(clause, t.Command):
        return f"if {actor} sent [{clause.tag}]"
    match getattr(clause, "trigger", None):
        case t.Does(act):
            return f"if {actor} {conjugated(deed(act, game), 'past')}"
        case t.Refused(act):
            return f"if {actor} tried to {deed(act, game)} and met such a refusal"
        case t.Happens(what):
            return f"if {actor} {_HAPPENINGS[what]}"
        case t.Reaches(test) if assumed.reached is not None:
            name = getattr(test.quantity, "name", "")
            level = f"{assumed.reached} “{name}”" if name else amount(assumed.reached, game.currency)
            return f"if {actor} reached {level}"
        case t.Reaches():
            return f"if {actor} crossed that line" if assumed.condition else f"as {actor} is already there"
        case t.Silent():
            return f"if {actor} wrote nothing until {moment_of(assumed, game).removeprefix('on ')}"
        case t.Every() | t.AfterAdoption():
            return f"{moment_of(assumed, game)}, with today's scores"
        case t.AtStage(stage):
            return "in a tie" if stage == "tie" else f"at {DEADLINES[stage]}"
        case t.Adopted() | t.RuleChanged():
            return f"if a proposal by {assumed.authors[0]} were adopted"
        case t.Defeated():
            return f"if a proposal by {assumed.authors[0]} were defeated"
        case t.Rejected(cause, by):
            return f"if a round opened by {assumed.inviter} failed{' in that way' * bool(cause or by)}"
        case t.OnFinding():
            return f"if a finding named {assumed.designated}" if assumed.designated else "on a finding"
    return "with today's scores"


def details_of(clause: t.Clause, assumed: r.Assumed) -> str:
    """What else was assumed, in brackets."""
    trigger, authors = getattr(clause, "trigger", None), assumed.authors
    parts = []
    if assumed.condition or (isinstance(trigger, t.RuleChanged) and trigger.kind):
        is_a_refusal = isinstance(clause, t.Forbid | t.Only | t.Block)
        parts.append("in breach of this reading" if is_a_refusal else "in the case described")
    if assumed.inviter and not isinstance(trigger, t.Rejected):
        parts.append(f"in a round opened by {assumed.inviter}")
    if isinstance(trigger, _ON_ONE_PROPOSAL):
        parts += [f"against one by {rival}" for rival in authors[1:]]
    elif len(authors) == 1:
        parts.append(f"for a proposal by {authors[0]}")
    elif authors and not isinstance(clause, t.TieBreak):
        parts.append(", ".join(f"P{n} by {author}" for n, author in enumerate(authors, start=1)))
    if assumed.votes:
        is_about_a_round = isinstance(trigger, t.AtStage | t.Rejected | t.Happens)
        parts.append(
            _votes(assumed.votes, is_about_one=assumed.votes.is_one_proposal or not is_about_a_round)
        )
    if assumed.words is not None:
        parts.append(f"for a text of {plural(assumed.words, 'word')}")
    if assumed.designated and trigger != t.OnFinding():
        parts.append(f"naming {assumed.designated}")
    if assumed.stated:
        parts.append(f"with the sum of {assumed.stated}")
    if assumed.dice:
        parts.append(f"with the die showing {assumed.dice[0]}")
    if assumed.by_lot:
        parts.append("depending on the draw")
    return f" ({'; '.join(parts)})" if parts else ""


def _votes(held: Round, *, is_about_one: bool) -> str:
    groups = voters_by_choice(held, "for", "against", "blank", is_about_one=is_about_one)
    return ", ".join(f"{some(names)} voting {words}" for words, names in groups) or "with no vote"
