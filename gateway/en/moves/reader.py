"""Finds a mail's tag, its round and the words that go with them. A form may then read those itself."""

import re
from dataclasses import replace
from functools import partial

from gateway.en.moves import standard
from gateway.en.moves.vocabulary import COURTESIES, FINDER
from gateway.mail.limits import MAX_MOVE_BREAKS, MAX_MOVE_CHARACTERS, MAX_SUBJECT_CHARACTERS
from gateway.prose.tags import INVITATION, MOVES, PROPOSITION, VOTE, Tagged, any_standard_tag, standard_tags
from gateway.prose.text import plain, tidy
from gateway.reading import Advice, Candidate, Found, Reading, Tags, Thread
from rules_engine import Game, Message, Move, Vote
from rules_engine.patterns import lazy_pattern

_NUMBERED_LINE = lazy_pattern(r"# ?([0-9]{1,9})\b[ :,-]*(.+)")
_LONGEST_HINTED = 5_000  # characters
_TOO_LONG = (
    f"A move is limited to {MAX_MOVE_CHARACTERS:,} characters and {MAX_MOVE_BREAKS:,} lines, and its subject "
    f"to {MAX_SUBJECT_CHARACTERS:,} characters. Send a shorter one."
)


def read_move(player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags) -> Reading:
    is_too_long = (
        len(words) > MAX_MOVE_CHARACTERS
        or words.count("\n") > MAX_MOVE_BREAKS
        or len(subject) > MAX_SUBJECT_CHARACTERS
    )
    subject, words = subject[:MAX_SUBJECT_CHARACTERS], tidy(words[:MAX_MOVE_BREAKS] if is_too_long else words)
    head, body = FINDER.read_subject(subject, thread, tags), _tagged_body(words, tags)
    if head.tag == INVITATION and thread.is_reply and body.tag:
        head = replace(head, tag=None)
    tag, trial = head.tag or body.tag, head.trial or body.trial
    named = [_round(each.invitation, game) for each in (head, body) if each.invitation is not None]
    number = named[0] if named else thread.invitation
    typed = head.text if head.tag else ""
    text = body.text if body.tag in (None, tag) else words
    text = COURTESIES.request_text(player, typed, text, game).removeprefix(typed).strip()
    found = [Found(typed, text, number, tag is not None)]
    if tag in (None, VOTE) and not typed and not named:
        found = _by_round(text, tag is not None, game) or found

    if tag is None:
        advise = partial(_hint, subject, words, tags)
        if (
            is_too_long
            or not tags.of(Vote)
            or not (thread.under_ballot or FINDER.answers_call(subject, thread))
        ):
            return Reading(None, trial, advise)
        if any(standard.read_vote(player, each, game).doubt for each in found):
            return Reading(None, trial, partial(_not_a_vote, found[0], game), find=lambda: found)

    move, *more = (_move(tag or VOTE, player, each, thread, game) for each in found)
    doubt = _TOO_LONG if is_too_long else _disagreement(head, body, named)
    if doubt:
        return Reading(
            replace(replace(move, choice=None) if isinstance(move, Vote) else move, doubt=doubt), trial
        )
    votes = tuple(each for each in more if isinstance(each, Vote))
    links = _ballot(number, game) if isinstance(move, Vote) and move.doubt else ()
    return Reading(move, trial, partial(Advice, None, links), votes, find=lambda: found)


def has_comment(player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags) -> bool:
    found = read_move(player, subject, words, replace(thread, under_ballot=True), game, tags).find()
    return not found or not all(standard.is_only_a_choice(f"{each.subject} {each.body}") for each in found)


def _move(tag: str, player: str, found: Found, thread: Thread, game: Game) -> Move:
    if tag == INVITATION:
        return standard.read_invitation(player, found, thread.is_reply)
    if tag == PROPOSITION:
        return standard.read_proposition(player, found, game)
    if tag == VOTE:
        return standard.read_vote(player, found, game)
    return Message(player, tag.rstrip(), f"{found.subject}\n{found.body}".strip(), found.invitation)


def _tagged_body(words: str, tags: Tags) -> Tagged:
    """A tag counts at the start of the player's words, or just after a greeting."""
    starts = (FINDER.read_body(start, tags) for start in (words, COURTESIES.without_greeting(words)))
    return next((each for each in starts if each.tag or each.trial), Tagged(text=words))


def _round(number: int, game: Game) -> int:
    """Players may also write a number of an open round's label that mail does not show it by."""
    labelled = (each.number for each in game.under_way if str(number) in each.label.split())
    held = game.invitation(meant := game.number_meant(number))
    if meant != number:
        return meant
    return number if held and held.outcome == "open" else next(labelled, number)


def _by_round(text: str, is_tagged: bool, game: Game) -> list[Found]:
    """One vote on each line, if each line starts with the number of another round."""
    lines = [_NUMBERED_LINE.fullmatch(line) for line in text.split("\n") if line]
    found = [Found("", line[2], _round(int(line[1]), game), is_tagged) for line in lines if line]
    return found if len({each.invitation for each in found}) == len(lines) else []


def _disagreement(head: Tagged, body: Tagged, named: list[int]) -> str | None:
    if head.tag and body.tag in MOVES and body.tag != head.tag:
        return f"Your subject has the tag [{head.tag}], and your text the tag [{body.tag}]. Keep only one."
    if len(set(named)) > 1:
        return f"Your subject names #{head.invitation}, and your text #{body.invitation}. Keep only one."
    return None


def _ballot(number: int | None, game: Game) -> tuple[Candidate, ...]:
    return tuple(
        Candidate(f"Vote P{each.number} (#{held.number})", f"[{VOTE}] #{held.number} P{each.number}")
        for held in game.under_way
        if held.is_voting and number in (None, held.number)
        for each in held.propositions
    )


def _not_a_vote(found: Found, game: Game) -> Advice:
    """Whoever answers a ballot in a few words may well believe that they have voted."""
    links = _ballot(found.invitation, game) if len(found.body) <= 60 and "?" not in found.body else ()
    return Advice("It does not count as a vote.", links) if links else Advice()


def _hint(subject: str, words: str, tags: Tags) -> Advice:
    """For a tag that is misspelt, has no brackets, or stands further down."""
    if len(words) > _LONGEST_HINTED:
        return Advice()
    names, title, words = any_standard_tag(tags), "", COURTESIES.without_greeting(words)
    if bare := re.match(rf"[({{<]?{names} ?(?:[:)}}>\]]|$|(?=#|[0-9]))", plain(subject)):
        tag, title = standard_tags(tags)[bare[1]], subject[bare.end() :]
    elif buried := re.search(rf"\n\[ ?{names} ?\]", plain(words)):
        tag, words = standard_tags(tags)[buried[1]], words[buried.end() :]
    elif meant := FINDER.mistyped_tag(subject, tags):
        tag, title = meant, subject.partition("]")[2]
    elif meant := FINDER.mistyped_tag(words, tags):
        tag, words = meant, words.partition("]")[2]
    else:
        return Advice()
    again = f"[{tag.rstrip()}] {title.strip()}".strip()
    return Advice(
        f"If you meant to play, send it again with [{tag.rstrip()}] at the start of the subject.",
        (Candidate(f"Send {again}", again, words.strip()),),
    )
