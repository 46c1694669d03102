"""Runs a judgement from its question to the moment when it can no longer be overruled."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from rules_engine import (
    Adoption,
    Announcement,
    Event,
    Form,
    Game,
    Message,
    Rejection,
    Remember,
    Rule,
    Settled,
    Title,
    hookimpl,
    key,
    later,
)

from ._cases import Case, case_named
from ._terms import JUDGE, YES, Question, QuestionsEnd, TurnEnds, Upheld, in_order, mover, when
from ._votes import choice_in

WORDING = """Any player may put a question to the Judge about the legality of a move or the meaning of a rule.
The Judge is the player whose turn comes before that of the player who is moving, and has {hours} hours to
decide. Until then the next turn does not begin, unless a majority of the players consent. The other players
may overrule the decision, all together, within {appeal} hours. If they do, or if the Judge is late, the
player before that Judge takes over, but nobody judges during their own turn. A Judge follows the rules and,
where they are silent or unclear, the custom and spirit of the game, and is not bound by earlier Judges."""
READING = """The referee records a judgement and publishes it. If it calls for points or for undoing a move,
the host applies it by a ruling. No turn is lost for lateness while a question is open. A player has one
question open at a time."""
TAG = ["Judge", "Judgement", "Judgment", "Overrule", "Proceed"]


@hookimpl
def offer() -> list[Form]:
    return [
        Form(Message, "Judge", help="Put a question about a move or a rule to the Judge."),
        Form(Message, "Judgement", help="As the Judge, give your decision."),
        Form(Message, "Overrule", help="Vote to overrule a judgement. It takes every player but the Judge."),
        Form(Message, "Proceed", help="Consent to the next turn beginning before the Judge has decided."),
    ]


@hookimpl
def read(event: Message, game: Game, rule: Rule) -> list[Event] | str:
    cases, tag = Case.all_open(game, rule), event.tag.capitalize()
    if tag == "Judge":
        return [Question(event.player, event.text)] if key(event.text) else "Write your question."
    if tag == "Overrule":
        return _overrule(event, [each for each in cases if each.is_judged], game, rule)
    waiting = [each for each in cases if not each.is_judged]
    if tag == "Proceed":
        consents = [replace(each, consenting=sorted({*each.consenting, event.player})) for each in waiting]
        return [each.remembered() for each in consents] or "No question is waiting for a Judge."
    return _decide(event, [each for each in waiting if each.judge == event.player], game, rule)


def _decide(event: Message, cases: list[Case], game: Game, rule: Rule) -> list[Event] | str:
    found = case_named(event.text, cases, "You have no question to judge. To put one, write [Judge].")
    if isinstance(found, str):
        return found
    (case, decision), due = found, later(game.now, hours=rule["appeal"])
    first_line, _, reasons = decision.partition("\n")
    choice = choice_in(first_line, reasons)[0]
    if not key(decision) or (case.claim and choice is None):
        return "Start your decision with a plain yes or no." if case.claim else "Write your decision."
    told = f"The other players may [Overrule] this judgement of Q{case.number} until {when(due, game)}."
    judged = replace(case, is_judged=True, is_upheld=choice == YES, due=due.isoformat())
    return [judged.remembered(), Announcement(told)]


def _overrule(event: Message, cases: list[Case], game: Game, rule: Rule) -> list[Event] | str:
    found = case_named(event.text, cases, "No judgement can be overruled now.")
    if isinstance(found, str):
        return found
    if (case := found[0]).judge == event.player:
        return "A Judge has no vote on their own judgement."
    case = replace(case, overruling=sorted({*case.overruling, event.player}))
    awaited = set(in_order(game)) - {case.judge, *case.overruling}
    told = f"To overrule Q{case.number}, {game.language.enumeration(sorted(awaited))} must agree."
    return [case.remembered(), *[Announcement(told)] * bool(awaited)]


@hookimpl
def forbid_a_second_question(event: Question, game: Game, rule: Rule) -> str | None:
    own = [each for each in Case.all_open(game, rule) if each.player == event.player and not each.is_judged]
    return f"Your question Q{own[0].number} is still waiting for its Judge." if own else None


@hookimpl
def react_to_a_question(event: Question, game: Game, rule: Rule) -> Iterator[Event]:
    number = game.recall(rule, "questions", 0) + 1
    yield Remember("questions", number)
    yield Remember("open", [*game.recall(rule, "open", []), number])
    case = Case(number, event.player, mover(game) or event.player, " ".join(event.text.split()), event.claim)
    yield from case.with_next_judge(game, rule)


@hookimpl
def forbid(event: TurnEnds, game: Game, rule: Rule) -> str | None:
    return _why_turns_wait(game, rule, is_lapsed=event.lapsed)


@hookimpl
def react_to_a_result(event: Adoption | Rejection, game: Game, rule: Rule) -> Announcement | None:
    reason = _why_turns_wait(game, rule)
    return Announcement(reason) if reason else None


def _why_turns_wait(game: Game, rule: Rule, *, is_lapsed: bool = False) -> str | None:
    players = set(in_order(game))
    for case in Case.all_open(game, rule):
        if (is_lapsed or not case.is_judged) and 2 * len(players & set(case.consenting)) <= len(players):
            return f"The next turn waits for question Q{case.number}, unless a majority write [Proceed]."
    return None


@hookimpl
def schedule(after: datetime, game: Game, rule: Rule) -> datetime | None:
    due = min((each.deadline for each in Case.all_open(game, rule)), default=None)
    return due and max(due, later(after, hours=1 / 60))


@hookimpl
def react(event: Settled, game: Game, rule: Rule) -> Iterator[Event]:
    for case in (cases := Case.all_open(game, rule)):
        players, is_due = set(in_order(game)), case.deadline <= game.now
        if case.overruling and players <= {case.judge, *case.overruling}:
            yield Announcement(f"{case.judge}'s judgement of Q{case.number} is overruled.")
            yield from case.with_next_judge(game, rule)
        elif case.is_judged and is_due:
            yield from case.closed(game, rule)
            yield from [Upheld(case.player, case.claim)] * bool(case.claim and case.is_upheld)
        elif not case.is_judged and (is_due or case.judge not in players):
            yield Announcement(f"{case.judge} has given no judgement of Q{case.number}.")
            yield from case.with_next_judge(game, rule)
    sitting = tuple(sorted({each.judge for each in Case.all_open(game, rule) if not each.is_judged}))
    if sitting != game.holders(JUDGE):
        yield Title(JUDGE, sitting)
    if len(Case.all_open(game, rule)) < len(cases):  # the rule on turns has already seen this step settle
        yield QuestionsEnd()
