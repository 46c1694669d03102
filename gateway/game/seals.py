"""Seals a mail that may tell of a secret move, and gives an entry as the public may see it meanwhile."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from gateway.game.move_reading import tags_in_force
from gateway.game.stages import ReadMail
from gateway.game.store import GameStore
from gateway.game.threads import stand_in_id
from gateway.storage.entries import Entry, Heard, Seal, Until
from rules_engine import Event, Game, Move, Vote, events, key, records
from rules_engine.referee import Referee
from rules_engine.step import Step

# What a sealed move may cause that others cannot see, and that could tell what it was.
_UNSEEN = (Move, events.Dismissal, events.Remember, events.Announcement, records.Custom, records.Roll)
_FEW_ROUNDS = 8


def secret_rounds(referee: Referee) -> tuple[Until, ...]:
    """Those in which the move now awaited is sealed."""
    deadlines = {number: referee.sealed_until(number) for number in sorted(referee.state.pending)}
    return tuple(Until(number, deadline) for number, deadline in deadlines.items() if deadline)


def may_tell_a_secret(read: ReadMail, store: GameStore) -> bool:
    """Whether a mail may be a secret move that was not understood, or quote one. A vote has its own seal."""
    move = read.reading.move
    if isinstance(move, Vote):
        return False
    if _answers_a_sealed_mail(read, store):
        return True
    if move is not None:
        return False
    # Asking the rules about each open round, and looking for a hint, are both costly: the cheaper goes first.
    tests = (partial(secret_rounds, store.referee), partial(_may_be_a_vote, read, store))
    return all(test() for test in (tests if len(store.state.pending) <= _FEW_ROUNDS else reversed(tests)))


def _may_be_a_vote(read: ReadMail, store: GameStore) -> bool:
    mail = read.mail
    # The player says that it is for everyone. The referee's link for that gives this subject.
    if not mail.thread.is_reply and key(mail.subject)[:1] == key(store.language.say("Discussion")):
        return False
    has_the_tag = f"[{tags_in_force(store.referee).of(Vote)}]".lower() in mail.subject.lower()
    return has_the_tag or mail.thread.under_ballot or bool(read.reading.hint)


def _answers_a_sealed_mail(read: ReadMail, store: GameStore) -> bool:
    parent = read.mail.place.parent
    if parent is None or parent.role in ("invitation", "call", "referee", "discussion"):
        return False
    entries = (store.messages.verdict_of(mail)[0] for mail in store.messages.find(parent.list_id))
    return any(is_sealed(store.journal.heard_under_seal(seq), store.game) for seq in entries)


def deadlines_of(step: Step, heard: Heard, game: Game) -> tuple[Until, ...]:
    """Those that the rules gave the mail's move, or the moves that it stands for."""
    found: list[Until] = []
    for move in (*step.facts, *(each.event for each in step.refusals)):
        if isinstance(move, Move) and move.player == heard.player:
            held = game.invitation(getattr(move, "invitation", None))
            deadline = move.sealed_until
            if isinstance(move, Vote) and held and held.is_sealed:  # even if the rule has since gone
                deadline = held.sealed_until
            if deadline:
                # A move that is refused may have been meant for another round.
                rounds = [held] if held and not step.objections else game.under_way
                found += [Until(each.number, deadline) for each in rounds if each.awaits(deadline)]
    return tuple(found)


def sealed(heard: Heard, deadlines: Iterable[Until]) -> Heard:
    """The same, if there is no deadline to wait for."""
    until = tuple(dict.fromkeys((*(heard.seal.until if heard.seal else ()), *deadlines)))
    if not until:
        return heard
    salt = secrets.token_hex(16)
    audience = "record" if heard.is_public else "private"
    return replace(heard, seal=Seal(until, commitment(heard, salt), salt), audience=audience)  # type: ignore[arg-type]


def statement(heard: Heard, salt: str) -> str:
    """What the commitment is the SHA-256 of. docs/security.md gives it as a format."""
    move = heard.move
    content = move.choice if isinstance(move, Vote) else getattr(move, "text", heard.text)
    parts = [salt, heard.player, heard.invitation, content]
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def commitment(heard: Heard, salt: str) -> str:
    return hashlib.sha256(statement(heard, salt).encode(errors="replace")).hexdigest()


def is_sealed(heard: Heard | None, game: Game) -> bool:
    until = heard.seal.until if heard and heard.seal else ()
    return any((held := game.invitation(each.invitation)) and held.awaits(each.deadline) for each in until)


def public_entry(entry: Entry, game: Game) -> Entry:
    """Without all that is still sealed. Its effects on scores and the like stay, as anyone can see them."""
    seen, heard = replace(entry, facts=_public_facts(entry.facts, game)), entry.heard
    if entry.ruling:
        seen = replace(seen, ruling=replace(entry.ruling, orders=_public_facts(entry.ruling.orders, game)))
    seen = replace(seen, refusals=tuple(each for each in entry.refusals if not _is_secret(each.event, game)))
    if heard and heard.seal and is_sealed(heard, game):
        facts = tuple(fact for fact in seen.facts if not isinstance(fact, _UNSEEN))
        ruling = seen.ruling and replace(
            seen.ruling, orders=tuple(each for each in seen.ruling.orders if not isinstance(each, _UNSEEN))
        )
        seen = replace(
            seen, heard=_bare(heard, heard.seal), facts=facts, ruling=ruling, refusals=(), stale=()
        )
    return entry if seen == entry else replace(seen, is_partial=True)


def _bare(heard: Heard, seal: Seal) -> Heard:
    """Built anew, so that a field added later is left out.

    The rules cited or the parent would tell the choice. With the Message-ID, a reply could test guesses.
    """
    bare = Heard(heard.mail, "", stand_in_id(seal.commitment), heard.verdict, heard.role, heard.player)
    about = replace(bare, invitation=heard.invitation, part=heard.part)
    return replace(about, audience=heard.audience, seal=replace(seal, salt=""))


def _public_facts(facts: tuple[Event, ...], game: Game) -> tuple[Event, ...]:
    def bare(fact: Event) -> Event:
        if isinstance(fact, events.Decision) and game.invitations[fact.invitation].is_sealed:
            return replace(fact, ballots=())
        return fact

    return tuple(bare(fact) for fact in facts if not _is_secret(fact, game))


def _is_secret(fact: Event, game: Game) -> bool:
    if isinstance(fact, records.RestoredProposition):
        return _is_secret(fact.earlier, game)
    if not isinstance(fact, Move | records.StruckVote):
        return False
    if (held := game.invitation(getattr(fact, "invitation", None))) is None:
        return False
    if isinstance(fact, Move) and fact.sealed_until:
        return held.awaits(fact.sealed_until)
    return isinstance(fact, records.StruckVote) and held.is_sealed
