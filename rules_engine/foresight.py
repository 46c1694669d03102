"""What adopting a Proposition would do, found by adopting it in a trial: no rule is special here."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from rules_engine import events
from rules_engine.dispatch import PluginError
from rules_engine.events import Choice, Objection, Renumbering, Repeal, RuleChange, Timetable
from rules_engine.lectures.tree import Lecture
from rules_engine.model import Code
from rules_engine.probes import MOST_DEADLINES, announced_timetable, can_be_amended, supporting_choice
from rules_engine.records import LectureGiven
from rules_engine.referee import Referee, Timer
from rules_engine.step import Step


@dataclass(frozen=True)
class Forecast:
    words: int | None = None
    # Why even a unanimous vote would not adopt it.
    blocked: tuple[Objection, ...] = ()
    # The repeal that would at once undo it, and those of other rules.
    swept: Repeal | None = None
    fallen: tuple[Repeal, ...] = ()
    unchanged: bool = False
    code: Code | None = None
    # The Lecture that would run the rule.
    lecture: Lecture | None = None
    freezes: bool = False
    # No sample change would pass after it, but the samples may not follow the procedure.
    may_freeze: bool = False
    # How long votes would really last, if after it the decision would come before their close.
    cuts_votes_to: timedelta | None = None
    # The trial could not be run: no option is for the Proposition, the round never ends, or a plugin fails.
    failed: bool = False
    fault: PluginError | None = field(default=None, compare=False)  # why it failed


def foresee(referee: Referee, invitation: int, proposition: int, at: datetime) -> Forecast:
    text = referee.game.proposition(invitation, proposition).text
    is_a_rule = referee.game.invitations[invitation].kind in ("add", "modify")
    forecast = Forecast(words=len(referee.setup.language.words(text)) if is_a_rule else None)
    try:
        tags = _added_tags(referee)
        with referee.trial():
            forecast = _adopt(referee, forecast, invitation, proposition, at)
            # A new move may be one that a change now needs, and that no sample makes.
            is_unsure = forecast.freezes and not _added_tags(referee) <= tags
            is_unsure = is_unsure or (forecast.freezes and _has_own_readers(referee))
        if is_unsure or (forecast.freezes and not can_be_amended(referee, at)):
            forecast = replace(forecast, freezes=False, may_freeze=True)
        if forecast.cuts_votes_to is not None and forecast.cuts_votes_to == _cut_vote(referee, at):
            forecast = replace(forecast, cuts_votes_to=None)
    except PluginError as error:
        return Forecast(forecast.words, failed=True, fault=error)
    return forecast


def _adopt(referee: Referee, forecast: Forecast, invitation: int, proposition: int, at: datetime) -> Forecast:
    game, hooks = referee.game, referee.in_force()
    choice = supporting_choice(referee, invitation, proposition)
    step = None if choice is None else _decide(referee, invitation, choice, at)
    held = game.invitations[invitation]
    if step is None or held.winner not in (None, proposition):
        return replace(forecast, failed=True)
    if held.outcome != "adopted":
        return replace(forecast, blocked=held.reasons, failed=not held.reasons)
    own = [fact for fact in step.facts if isinstance(fact, RuleChange) and fact.invitation == invitation]
    number = next((f.to if isinstance(f, Renumbering) else f.rule for f in reversed(own)), None)
    repeals = [fact for fact in step.facts if isinstance(fact, Repeal) and fact not in own]
    survivor, has_changed = (
        None if number is None else game.rules.get(number),
        referee.in_force() is not hooks,
    )
    is_won = any(isinstance(fact, events.Victory) for fact in step.facts)  # a victory may end the game
    return replace(
        forecast,
        swept=next((repeal for repeal in repeals if repeal.rule == number), None),
        fallen=tuple(repeal for repeal in repeals if repeal.rule != number),
        unchanged=survivor is not None and not step.amended(),
        lecture=survivor.running_lecture if survivor else None,
        code=survivor.code if survivor else None,
        freezes=has_changed and not is_won and not can_be_amended(referee, game.now),
        cuts_votes_to=_cut_vote(referee, game.now) if has_changed else None,
    )


def _decide(referee: Referee, invitation: int, choice: Choice, at: datetime) -> Step | None:
    """Runs the round's deadlines with everyone's vote for that choice. Gives the step that ends it."""
    game = referee.game
    referee.state.suppose_votes(invitation, dict.fromkeys(game.players, choice))
    for _ in range(MOST_DEADLINES):
        due, _, stage = referee.state.pending.get(invitation, (game.now, invitation, "decision"))
        if stage in game.invitations[invitation].passed:
            break
        step = referee.fire(Timer(max(due, at), invitation, stage))
        if game.invitations[invitation].outcome != "open":
            return step
    return None


def _added_tags(referee: Referee) -> set[str | None]:
    return {*referee.tags, *(form.tag for form in referee.forms if form.move is events.Message)}


def _has_own_readers(referee: Referee) -> bool:
    """The samples are standard moves, and votes by the options on offer."""
    return any(form.read and not form.options for form in referee.forms if form.move is not events.Message)


def _cut_vote(referee: Referee, at: datetime) -> timedelta | None:
    times = announced_timetable(referee, at)
    if times.vote_opens and times.vote_closes and times.decision and times.decision < times.vote_closes:
        return max(times.decision - times.vote_opens, timedelta(0))
    return None


def sample_timetable(referee: Referee, at: datetime) -> Timetable:
    """The real deadlines of an Invitation made now: no vote outlasts the decision."""
    times = announced_timetable(referee, at)
    closes = times.vote_closes and min(times.vote_closes, times.decision or times.vote_closes)
    return replace(times, vote_closes=closes)


def would_freeze(referee: Referee, rule: int, lecture: Lecture, at: datetime) -> bool:
    """Whether no change could be adopted any more, once the rule had this Lecture."""
    with referee.trial():
        referee.impose([LectureGiven(rule, lecture, "motion")], at)
        is_stuck = not can_be_amended(referee, at)
    return is_stuck and can_be_amended(referee, at)


def is_frozen(referee: Referee, at: datetime) -> bool:
    """Whether neither a Proposition under way nor any sample change could be adopted."""
    rounds = referee.game.under_way
    with referee.trial():
        if rounds:  # a rule may allow only one at a time
            referee.impose([events.Annulment(held.number) for held in rounds], at)
        # Later too, since a rule may close a month, or bar a player for a while.
        if any(can_be_amended(referee, at + timedelta(days=days)) for days in (0, 100)):
            return False
    forecasts = (
        foresee(referee, held.number, each.number, at) for held in rounds for each in held.propositions
    )
    return all(each.blocked or each.failed for each in forecasts)


def takes_blanks(referee: Referee, invitation: int) -> bool:
    """Whether a blank vote would be accepted now from someone who has not voted."""
    game = referee.game
    voters = [player for player in game.players if player not in game.invitations[invitation].votes]
    try:
        with referee.trial():
            votes = (events.Vote(player, invitation, events.BLANK) for player in (voters or game.players)[:2])
            return any(not referee.play(vote, game.now).objections for vote in votes)
    except PluginError:
        return False
