"""Plays made-up rounds in a trial, to learn what the rules would do with any round."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import reduce

from rules_engine.events import Choice, Invitation, Proposition, Timetable, Vote
from rules_engine.lectures.tree import Contains, Edge, walk
from rules_engine.referee import Referee, Timer
from rules_engine.times import later

MOST_DEADLINES = 20  # of one round, since a rule may put its end off for ever
_PROBE_LENGTHS = (7, 1, 2, 4, 10, 15, 20, 30)
_MOST_AUTHORS = 5
_SIGNS = {"comma": ",", "exclamation": "!", "question": "?", "digit": "1"}


def supporting_choice(
    referee: Referee, invitation: int, proposition: int, *, or_any: bool = False
) -> Choice | None:
    """How a player votes for it. None if the rules have their own reader, and offer no such vote."""
    forms, held = referee.forms, referee.game.invitations[invitation]
    places = (proposition, None) if or_any or len(held.propositions) == 1 else (proposition,)
    options = (o.choice for o in forms.options(held, referee.game) if o.supports and o.proposition in places)
    return next(options, None if forms.of(Vote).read else proposition)


def announced_timetable(referee: Referee, at: datetime) -> Timetable:
    """The deadlines that the rules would give an Invitation now, whether or not they would accept it."""
    sample = Invitation(next(iter(referee.game.players), ""), "add", " ".join([referee.game.currency] * 7))
    with referee.trial():
        step = referee.play(sample, at)
    events = [*step.facts, *(refusal.event for refusal in step.refusals)]
    return next(event.timetable for event in events if isinstance(event, Invitation))


def can_be_amended(referee: Referee, at: datetime) -> bool:
    """Whether today's players, all agreeing, could still get any change adopted, now or after a wait."""
    if _can_be_amended_at_once(referee, at):
        return True
    with referee.trial():
        return _wait_for_an_inviter(referee, at) and _can_be_amended_at_once(
            referee, max(at, referee.game.now)
        )


def _wait_for_an_inviter(referee: Referee, at: datetime) -> bool:
    """Lets the rules' alarms ring, as one may end a wait for a judge. Whether someone can invite at last."""
    players = list(referee.game.players)
    for rung in range(MOST_DEADLINES):
        if not _least_refused(referee, players, max(at, referee.game.now))[1]:
            return rung > 0
        if (timer := referee.next_timer(waiting=referee.state.pending)) is None:
            break
        referee.fire(timer)
    return False


def _can_be_amended_at_once(referee: Referee, at: datetime) -> bool:
    players = sorted(referee.game.players, key=referee.game.score, reverse=True)
    if len(players) < 2:
        return True
    first, _ = _least_refused(referee, players, later(at, days=1))
    players.sort(key=lambda player: player != first)
    # Each day of a week, since a rule may close some of them; then with other inviters.
    tries = [*((players[0], day) for day in range(1, 8)), (players[-1], 1), (players[1], 2)]
    for inviter, day in tries:
        authors = [player for player in players if player != inviter][:_MOST_AUTHORS]
        for invitation, proposition in _probes(referee, inviter, authors[0]):
            with referee.trial():
                if _passes(referee, invitation, proposition, authors[1:], later(at, days=day)):
                    return True
    return False


def _least_refused(referee: Referee, players: list[str], at: datetime) -> tuple[str, int]:
    """The first to whose Invitation the rules object least, such as whose turn it is, and how many do."""
    text, objections = " ".join([referee.game.currency] * 7), dict[str, int]()
    for player in players:
        with referee.trial():
            objections[player] = len(referee.play(Invitation(player, "add", text, text=text), at).objections)
        if not objections[player]:
            break
    return min(objections.items(), key=lambda each: each[1])


def _probes(referee: Referee, inviter: str, author: str) -> Iterator[tuple[Invitation, Proposition]]:
    rules = referee.game.rules
    for number in {max(rules), min(rules)} if rules else ():
        yield Invitation(inviter, "delete"), Proposition(author, None, rule=number)
        for text in _texts_to_try(rules[number].text, referee):
            yield Invitation(inviter, "modify", rule=number), Proposition(author, None, text)
    for length in _PROBE_LENGTHS:
        opening = " ".join([referee.game.currency] * length)
        yield Invitation(inviter, "add", opening), Proposition(author, None, f"{opening} {opening}")


def _texts_to_try(text: str, referee: Referee) -> list[str]:
    """The text; then with each thing that a Lecture looks for in a text, and with all of them."""
    lectures = tuple(rule.running_lecture for rule in referee.state.coded.values())
    tests = dict.fromkeys(part for part in walk(lectures) if isinstance(part, Contains | Edge))
    signs = {**_SIGNS, "name": referee.game.players[0]}

    def passing(text: str, test: Contains | Edge) -> str:
        piece = test.text or signs.get(test.what, "a")
        return f"{piece} {text}" if isinstance(test, Edge) and test.side == "start" else f"{text} {piece}"

    return list(dict.fromkeys([text, reduce(passing, tests, text), *(passing(text, each) for each in tests)]))


def _passes(
    referee: Referee, invitation: Invitation, proposition: Proposition, rivals: list[str], at: datetime
) -> bool:
    if referee.forms.of(Invitation).read and not referee.forms.of(Proposition).tag:
        # Nobody writes a Proposition, so the Invitation says all that it proposes.
        rule = invitation.rule if proposition.rule is None else proposition.rule
        invitation = replace(invitation, rule=rule, text=proposition.text)
    if referee.play(invitation, at).objections:
        return False
    number = len(referee.game.invitations)
    timetable, proposition = (
        referee.game.invitations[number].timetable,
        replace(proposition, invitation=number),
    )
    # A rule may refuse a Proposition that comes too soon.
    halfway = at + ((timetable.propositions_close or at) - at) / 2
    is_made = bool(referee.game.invitations[number].propositions)
    if not is_made and all(referee.play(proposition, instant).objections for instant in (at, halfway)):
        return False
    # Another may ask for several, or let only their authors vote.
    others = [rule for rule in referee.game.rules if rule != proposition.rule]
    for rank, (rival, rule) in enumerate(zip(rivals, others, strict=False), start=1):
        text = " ".join([referee.game.currency] * rank + [proposition.text])
        other = (
            replace(proposition, text=text) if proposition.rule is None else replace(proposition, rule=rule)
        )
        referee.play(replace(other, player=rival), halfway)
    opens = timetable.vote_opens or at
    if timetable.decision is not None and timetable.decision <= opens:
        return False
    _run_deadlines(referee, number, until=opens)
    if (choice := supporting_choice(referee, number, 1, or_any=True)) is None:
        return False
    for player in referee.game.players:
        referee.play(Vote(player, number, choice), opens)
    _run_deadlines(referee, number)
    return referee.game.invitations[number].outcome == "adopted"


def _run_deadlines(referee: Referee, invitation: int, until: datetime | None = None) -> None:
    for _ in range(MOST_DEADLINES):
        if (deadline := referee.state.pending.get(invitation)) and (until is None or deadline[0] <= until):
            referee.fire(Timer(*deadline))
