"""A plain reply to a rule's call for a move, such as "it is your turn". It plays none, but gets a link."""

from dataclasses import replace
from functools import partial

from gateway.game.move_reading import read_mail
from gateway.game.store import GameStore
from gateway.mail.limits import MAX_MOVE_CHARACTERS
from gateway.reading import Advice, Candidate, Reading, Thread
from rules_engine import Announcement, key
from rules_engine.referee import Referee

_MOST_CALLS = 50  # how far back the one that it answers is looked for


def with_links_of_its_prompt(
    reading: Reading, store: GameStore, player: str, words: str, thread: Thread
) -> Reading:
    """For a reply to a private mail."""
    if reading.move or thread.parent != "referee" or len(words) > MAX_MOVE_CHARACTERS:
        return reading
    return replace(reading, advise=partial(_advice, reading, store, player, words, thread))


def _advice(reading: Reading, store: GameStore, player: str, words: str, thread: Thread) -> Advice:
    if (prompt := _prompt(store, player, thread.parent_subject)) is None:
        return reading.advice
    say, subjects = store.language.say, _subjects(prompt, store.referee, player, words)
    return Advice(
        say("A move needs its tag in the subject. Each link holds your words, which you may still edit."),
        tuple(Candidate(say("Send {subject}", subject=each), each, words) for each in subjects),
    )


def _prompt(store: GameStore, player: str, subject: str) -> Announcement | None:
    """The latest to this player that has links, and whose title is in that subject."""
    said = f" {' '.join(key(subject))} "
    for entry in store.journal.latest_with(Announcement, "links", _MOST_CALLS):
        for each in reversed(entry.facts_of(Announcement)):
            is_theirs = each.links and each.player and store.game.name_today(each.player) == player
            if is_theirs and key(each.title) and f" {' '.join(key(each.title))} " in said:
                return each
    return None


def _subjects(prompt: Announcement, referee: Referee, player: str, words: str) -> tuple[str, ...]:
    """If its links are kinds of one move, and the words say which, the tag is enough."""
    tags = {"".join(link.partition("]")[:2]) for link in prompt.links}
    if len(prompt.links) > 1 and len(tags) == 1:
        move = read_mail(referee, player, min(tags), words, Thread()).move
        if move and not move.doubt:
            return tuple(tags)
    return prompt.links
