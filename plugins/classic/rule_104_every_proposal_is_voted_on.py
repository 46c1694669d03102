"""A proposal is a round with one Proposition, whose vote opens at once. A vote is yes or no."""

from dataclasses import replace

from rules_engine import Decision, Form, Game, Invitation, Option, Proposition, Round, Vote, hookimpl

from ._terms import NO, YES, number_of
from ._votes import read_vote

WORDING = """Every rule change that is properly proposed is put to a vote of yes or no, and is adopted if and
only if it gets the votes that the rules require."""
READING = """The vote opens as soon as the proposal is accepted. A vote that is not plainly yes or no is
refused."""


@hookimpl
def offer() -> Form:
    def options(proposal: Round, game: Game) -> list[Option]:
        return [Option(f"Vote {choice}", choice, choice, supports=choice == YES) for choice in (YES, NO)]

    help = "Vote yes or no on the open proposal, your own too. The vote ends once everyone has voted."
    return Form(Vote, "Vote", read_vote, help, ["301 yes", "301 no"], options, lambda vote, game: vote.choice)


@hookimpl
def adjust(event: Invitation, game: Game) -> Invitation:
    return replace(
        event, timetable=replace(event.timetable, propositions_close=game.now, vote_opens=game.now)
    )


@hookimpl
def react(event: Invitation) -> Proposition:
    return event.as_proposition()


@hookimpl
def allow(event: Proposition | Vote) -> bool:
    return event.choice in (YES, NO) if isinstance(event, Vote) else event.source is not None


@hookimpl
def forbid(event: Vote, game: Game) -> str | None:
    proposal = game.invitation(event.invitation)
    if proposal and (proposal.outcome != "open" or "vote_closes" in proposal.passed):
        return f"The vote on proposal {number_of(proposal)} is over."
    if proposal and event.player in proposal.votes and not event.replaces:
        return f"You have already voted on proposal {number_of(proposal)}."
    return None


@hookimpl
def adjust_ballots(event: Decision) -> Decision:
    """So that a rule about those who vote for a Proposition finds those who said yes."""
    ballots = (replace(each, counts_for=(1,)) if each.choice == YES else each for each in event.ballots)
    return replace(event, ballots=tuple(ballots))
