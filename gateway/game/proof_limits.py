"""Proofs that hold for some moves only: a reply key, and a signature that leaves header fields out."""

from gateway.game.roster import Member
from gateway.game.stages import ReadMail
from gateway.mail.letter import Letter
from gateway.mail.openpgp import KEY_START
from gateway.mail.reply_keys import Scope, is_key_of, keys_in, scope_of
from gateway.reading import Reading
from gateway.secrecy import has_address
from rules_engine import Game, Invitation, Proposition, Vote


def keys_of(letter: Letter) -> list[str]:
    """Where a link or a reply puts them; and, for a program that keeps no thread, in the quoted links."""
    return keys_in([letter.subject, *letter.recipients, *reversed(letter.parents), letter.text])


def proved_scopes(letter: Letter, member: Member) -> list[Scope]:
    return [scope_of(key) for key in keys_of(letter) if is_key_of(key, member.secret)]


def keys_cover(scopes: list[Scope], read: ReadMail, game: Game) -> bool:
    """A request changes no Invitation, and is answered to the player's own address: any key will do."""
    move = read.reading.move
    # Whoever was forwarded one of a player's mails has a key, and must not take their place with it.
    may_hold_a_key = KEY_START in read.mail.body or read.mail.letter.attachments
    if read.request == "address" and (may_hold_a_key or has_address(getattr(move, "text", ""))):
        return False
    if read.request:
        at_stake = []
    elif isinstance(move, Invitation):
        at_stake = [move.supersedes] if move.supersedes else []
    elif isinstance(move, Vote | Proposition) and move.invitation is None:
        at_stake = [each.number for each in game.under_way]  # a rule may choose any of them
    else:
        number = read.mail.thread.invitation if move is None else read.invitation
        at_stake = [number] if number and number in game.invitations else []
    at_stake += [vote.invitation for vote in read.reading.more if vote.invitation and not read.request]
    # Players answer one ballot with all their votes. A key gives that power only while its own vote is open.
    voting = {each.number for each in game.under_way if each.is_voting}
    if isinstance(move, Vote) and any(scope.covers(number) for scope in scopes for number in voting):
        return True
    return bool(scopes) and all(any(scope.covers(number) for scope in scopes) for number in at_stake)


def needs_no_thread(threaded: Reading, alone: Reading) -> bool:
    """Whether the subject and the text, read `alone`, fix the same move and its Invitation."""
    move = alone.move
    is_unplaced = isinstance(move, Vote | Proposition) and move.invitation is None
    is_the_same = (move, alone.more, alone.trial) == (threaded.move, threaded.more, threaded.trial)
    return move is not None and not is_unplaced and is_the_same


def is_all_signed(read: ReadMail, signed: Reading) -> bool:
    """OpenPGP signs neither the subject nor the thread. `signed` is read from the text alone."""
    if read.mail.letter.attachments:
        return False
    if read.reading.move is None:
        return signed.move is None
    moves = (signed.move, *signed.more)
    is_unplaced = isinstance(signed.move, Vote | Proposition) and signed.move.invitation is None
    is_the_same = read.reading.move in moves and signed.trial == read.reading.trial
    return is_the_same and not is_unplaced and signed.request == read.reading.request
