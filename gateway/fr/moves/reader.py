"""Decide which move a mail is, if any, and hand it to the reader of that move."""

import re
from dataclasses import replace
from functools import partial

from gateway.fr.moves.corrections import free_tags, read_change
from gateway.fr.moves.courtesies import without_greeting
from gateway.fr.moves.hints import hint_for
from gateway.fr.moves.invitations import read_invitation
from gateway.fr.moves.propositions import read_proposition
from gateway.fr.moves.requests import request_text
from gateway.fr.moves.shared_ballots import invitations_in, unplaced_vote
from gateway.fr.moves.tags import (
    INVITATION,
    MOVES,
    PROPOSITION,
    USUAL,
    VOTE,
    Tagged,
    answers_call,
    read_body,
    read_subject,
)
from gateway.fr.moves.votes import TOO_LONG, by_invitation, is_firm_vote, read_vote
from gateway.mail.limits import MAX_MOVE_BREAKS, MAX_MOVE_CHARACTERS, MAX_SUBJECT_CHARACTERS
from gateway.prose.text import tidy
from gateway.reading import Advice, Candidate, Found, Reading, Tags, Thread
from rules_engine import Game, Message, Proposition, Vote
from rules_engine.patterns import lazy_pattern

_BREAK = lazy_pattern(r"[^\w ']|[0-9]")


def read_move(
    player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags = USUAL
) -> Reading:
    too_long = _is_too_long(words) or len(subject) > MAX_SUBJECT_CHARACTERS
    subject, words = subject[:MAX_SUBJECT_CHARACTERS], tidy(words[:MAX_MOVE_BREAKS] if too_long else words)
    ours = free_tags(tags.all) if tags.of(Proposition) else ()
    tags = tags.plus(*ours)
    head = read_subject(subject, thread, tags)
    body = _tagged_body(words, tags)
    trial = head.trial or body.trial
    named = (head.invitation, body.invitation, thread.invitation)
    number = next((each for each in named if each is not None), None)
    tag = head.tag or body.tag
    if head.tag == INVITATION and thread.is_reply and body.tag:
        tag, head = body.tag, replace(head, tag=body.tag, text="")

    is_called = answers_call(subject, thread)
    is_ballot = (thread.under_ballot or is_called) and not too_long and tags.of(Vote) is not None
    if is_ballot and number is None and tag in (None, VOTE):
        choice = f"{head.text if head.tag else ''}\n\n{body.text}".strip()
        number = next(iter(invitations_in(choice)), None)
        if number is None and (asked := unplaced_vote(player, choice, game, is_tagged=tag == VOTE)):
            typed = head.text if head.tag else ""
            return replace(
                asked, trial=trial, find=partial(_found, player, tag, typed, body.text, None, game)
            )

    if tag is None:
        if is_called:
            thread = replace(thread, parent="call")
        find = partial(_found, player, None, "", body.text, number, game)
        if is_ballot and is_firm_vote(player, body.text, number, game, is_called):
            return replace(read_vote(player, "", body.text, number, None, game), trial=trial, find=find)
        advise = partial(hint_for, player, subject, body.text, number, thread, game, tags)
        return Reading(None, trial, advise, find=find if is_ballot else tuple)

    text = body.text if body.tag in (None, tag) else words
    typed = head.text if head.tag else ""
    if tag == VOTE:
        # Each tag took the first number that it met, and the others may be further votes.
        both = [_numbered(typed, head.invitation), _numbered(text, body.invitation)]
        if not too_long and by_invitation("\n".join(both)) and body.tag in (None, tag):
            find = partial(_found, player, tag, both[0], both[1], number, game)
            return replace(read_vote(player, both[0], both[1], number, None, game), trial=trial, find=find)
        reading = read_vote(player, typed, text, number, thread.parent_proposition, game)
    elif tag == PROPOSITION:
        reading = read_proposition(player, typed, text, number, game)
    elif tag in ours:
        reading = read_change(tag, player, typed, text, number, thread.parent_proposition, game)
    elif tag == INVITATION:
        reading = read_invitation(player, head.text, text, thread.is_reply, game)
    else:
        reading = Reading(Message(player, tag.rstrip(), request_text(player, typed, text, game), number))
    doubt = Advice(TOO_LONG) if too_long else _disagreement(tag, head, body)
    if doubt and (move := reading.move):
        move = replace(move, choice=None) if isinstance(move, Vote) else move
        reading = Reading(replace(move, doubt=doubt.hint), advise=partial(Advice, None, doubt.candidates))
    elif tag not in ours:
        typed = head.text if tag == INVITATION else typed
        reading = replace(reading, find=partial(_found, player, tag, typed, text, number, game))
    return replace(reading, trial=True) if trial else reading


def _found(
    player: str, tag: str | None, typed: str, text: str, number: int | None, game: Game
) -> list[Found]:
    is_vote = tag in (None, VOTE)
    if is_vote and (texts := by_invitation(f"{typed}\n\n{request_text(player, '', text, game)}")):
        return [Found("", _unnumbered(each, named), named, bool(tag)) for named, each in texts.items()]
    body = request_text(player, typed, text, game).removeprefix(typed).strip()
    return [Found(typed, _unnumbered(body, number) if is_vote else body, number, bool(tag))]


def _unnumbered(words: str, invitation: int | None) -> str:
    return re.sub(rf"(?i)(?:\binvitation )?# ?{invitation}\b[ :,-]*", "", words).strip(" ,;.\n")


def _numbered(words: str, invitation: int | None) -> str:
    return f"#{invitation} {words}" if invitation and words else words


def _is_too_long(words: str) -> bool:
    return len(words) > MAX_MOVE_BREAKS and (
        len(words) > MAX_MOVE_CHARACTERS or len(_BREAK.findall(words)) > MAX_MOVE_BREAKS
    )


def _tagged_body(words: str, tags: Tags) -> Tagged:
    """A tag counts at the start of the player's words, or just after a greeting."""
    if "[" in words:
        for start in (words, without_greeting(words)):
            body = read_body(start, tags)
            if body.tag or body.trial:
                return body
    return Tagged(text=words)


def _disagreement(tag: str, head: Tagged, body: Tagged) -> Advice | None:
    if body.tag in MOVES and body.tag != tag:
        number = f" #{head.invitation}" if head.invitation else ""
        subjects = [f"[{each}]{number}" for each in (body.tag, tag)]
        cause = f"L'objet de votre message porte la balise [{tag}], et son texte la balise [{body.tag}]."
    elif head.invitation is not None and body.invitation not in (None, head.invitation):
        subjects = [f"[{tag}] #{each.invitation}" for each in (body, head)]
        cause = (
            f"L'objet de votre message nomme l'Invitation #{head.invitation}, "
            f"et son texte l'Invitation #{body.invitation}."
        )
    else:
        return None
    candidates = tuple(Candidate(f"Envoyer {subject}", subject, body.text) for subject in subjects)
    return Advice(f"{cause} N'en gardez qu'une, dans l'objet : {subjects[0]}", candidates)
