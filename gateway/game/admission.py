"""Why the referee itself refuses a move, before any rule sees it: it is over a limit, or out of date."""

from gateway.config.tables import LimitsSettings
from gateway.game.identity import CONFIRMED
from gateway.game.stages import ReadMail
from gateway.game.store import GameStore
from gateway.mail.reasons import Reason
from rules_engine import Proposition, Round, Vote

_TEXTS_PER_PLAYER = 5  # of the greatest length, on one ballot


def why_not_admitted(read: ReadMail, store: GameStore, limits: LimitsSettings) -> Reason | None:
    move, longest = read.reading.move, limits.text_characters
    if move is None or move.doubt or not read.is_for_the_rules:
        return None
    if any(len(getattr(move, name, "")) > longest for name in ("text", "opening", "failed_lecture")):
        return Reason("The text of a move is limited to {limit} characters. Send a shorter one.", longest)
    if isinstance(move, Vote) and _is_overtaken(read, move, store):
        return Reason("This vote was delayed, and you have voted again since. The later vote stands.")
    if not isinstance(move, Proposition):
        return None
    for held in _candidates(read, store):
        own = [each for each in held.propositions if each.player == move.player]
        sizes = [len(each.text) for each in own if each.number != move.corrects]
        if len(sizes) >= (most := limits.propositions_per_player):
            return Reason("A player's Propositions on one Invitation are limited to {limit}.", most)
        if sum(sizes) + len(move.text) > (most := _TEXTS_PER_PLAYER * longest):
            return Reason(
                "A player's Propositions on one Invitation are limited to {limit} characters in all.", most
            )
    return None


def _candidates(read: ReadMail, store: GameStore) -> list[Round]:
    """The Invitation that the move names or, as a rule may choose for it, all that are open."""
    numbers = [read.invitation] if read.invitation else store.state.pending
    return [held for held in map(store.game.invitation, numbers) if held]


def _is_overtaken(read: ReadMail, vote: Vote, store: GameStore) -> bool:
    """A mail server's queue, a mailbox or the DNS can keep a vote until after the one that replaces it."""
    submission = read.mail.submission
    arrived = submission.arrived
    if arrived is None or arrived >= store.state.now or submission.proof == CONFIRMED:
        return False
    return any(
        store.inbox.arrival_of(other.mail) > arrived
        for held in _candidates(read, store)
        for other in store.messages.accepted_votes(vote.player, held.number)
    )
