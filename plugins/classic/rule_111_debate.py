"""The proposer has the last word on the text, by withdrawing it and proposing again, or both in one mail."""

from dataclasses import replace

from rules_engine import (
    Announcement,
    Annulment,
    Dismissal,
    Form,
    Game,
    Invitation,
    Message,
    Round,
    Written,
    hookimpl,
)

from ._proposals import names_a_change, read_correction
from ._terms import number_of

WORDING = """Players may argue against a proposal that they find unclear, paradoxical or harmful, and suggest
better words before they vote. The proposer alone decides its final form: until another player has voted, the
proposer may withdraw it and propose again in the same turn."""
READING = """A withdrawn proposal costs nothing, and keeps its number. The turn's time limit does not move. A
correction withdraws it and proposes the new text, under the next number."""
TAG = "Withdraw"


@hookimpl
def offer() -> list[Form]:
    help = "Replace your proposal with the whole new text in the body, if nobody else has voted on it yet."
    return [
        Form(Message, "Correction", _read_correction, help=help),
        Form(Message, TAG, help="Take back your proposal, if nobody else has voted on it yet."),
    ]


def _read_correction(written: Written, game: Game) -> Invitation | Message:
    heading = "" if names_a_change(written.subject) else written.subject
    proposal = _own_proposal(written.player, heading, game)
    if isinstance(proposal, str):
        return Message(written.player, "Correction", written.text, doubt=proposal)
    return replace(read_correction(written, proposal, game), supersedes=proposal.number)


@hookimpl
def read(event: Message, game: Game) -> Annulment | str:
    proposal = _own_proposal(event.player, event.text.partition("\n")[0], game)
    return (
        proposal if isinstance(proposal, str) else Annulment(proposal.number, f"{event.player} withdrew it.")
    )


@hookimpl
def react(event: Invitation, game: Game) -> Annulment | None:
    if event.supersedes is None:
        return None
    number = number_of(game.invitations[event.number])
    return Annulment(event.supersedes, f"{event.player} corrected it: vote on proposal {number} instead.")


@hookimpl
def react_to_second_thoughts(event: Invitation | Dismissal, game: Game) -> Announcement | None:
    """After a reading that was not understood, or a second proposal in the turn."""
    move = event.move if isinstance(event, Dismissal) else event
    if not isinstance(move, Invitation) or not (
        move.failed_lecture if move is event else not move.supersedes
    ):
        return None
    if isinstance(proposal := _own_proposal(move.player, "", game), str):
        return None
    number = number_of(proposal)
    text = f"Until another player votes, you can replace proposal {number}: send its whole new text."
    return Announcement(
        text, move.player, title="you can correct your proposal", links=(f"[Correction] #{number}",)
    )


def _own_proposal(player: str, heading: str, game: Game) -> Round | str:
    """The one that the player may still take back, or else why there is none."""
    own = [each for each in game.under_way if each.player == player]
    if not own:
        return "You have no open proposal."
    proposal, named = own[-1], game.language.numbers_in(heading)
    if any(number not in (number_of(proposal), proposal.rule) for number in named if number > 100):
        return f"Your open proposal is number {number_of(proposal)}."
    if proposal.votes.keys() - {player}:
        return f"Another player has voted on proposal {number_of(proposal)}: it can no longer be withdrawn."
    return proposal
