"""An untagged vote away from its ballot, as in a reply to the digest. It does not count, but gets a link."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from gateway.game.move_reading import read_mail
from gateway.reading import Advice, Candidate, Reading, Thread
from rules_engine import Round, Vote
from rules_engine.dispatch import PluginError
from rules_engine.patterns import lazy_pattern
from rules_engine.referee import Referee

_LONGEST = 500  # characters; a longer mail is talk
_MOST_ROUNDS = 8
_NUMBER = lazy_pattern(r"# ?([0-9]{1,9})\b")


def with_hint_of_a_vote(
    reading: Reading, referee: Referee, player: str, words: str, thread: Thread
) -> Reading:
    if reading.move or thread.under_ballot or len(words) > _LONGEST:
        return reading
    return replace(reading, advise=partial(_advice, reading, referee, player, words, thread))


def _advice(reading: Reading, referee: Referee, player: str, words: str, thread: Thread) -> Advice:
    if reading.hint:
        return reading.advice
    links: list[Candidate] = []
    with suppress(PluginError):  # the ballot reports it
        for held in _rounds_meant(referee, words, thread)[-_MOST_ROUNDS:]:
            links += _links(held, referee, player, words)
    hint = referee.game.language.say("It looks like a vote, but does not answer the ballot.")
    return Advice(hint, tuple(links)) if links else reading.advice


def _rounds_meant(referee: Referee, words: str, thread: Thread) -> list[Round]:
    """Those that it names. The referee's mail about no round, such as the digest, may show them all."""
    named = set(_NUMBER.findall(words))
    is_general = thread.parent == "referee" and thread.invitation is None and thread.motion is None
    if not (named or is_general):
        return []
    voting = (each for each in referee.game.under_way if each.is_voting)
    return [each for each in voting if not named or named & {str(each.number), *each.label.split()}]


def _links(held: Round, referee: Referee, player: str, words: str) -> list[Candidate]:
    """For what these words would be under that round's ballot: one option, or else any of them."""
    under_ballot = Thread(is_reply=True, invitation=held.number, under_ballot=True)
    read = read_mail(referee, player, "", words, under_ballot)
    votes = (each for each in (read.move, *read.more) if isinstance(each, Vote) and not each.doubt)
    choices = [each.choice for each in votes if each.invitation == held.number and each.choice is not None]
    options = referee.forms.options(held, referee.game) if choices else []
    tag = referee.forms.of(Vote).tag
    return [
        Candidate(f"{each.label} (#{held.number})", f"[{tag}] #{held.number} {each.words}")
        for each in [each for each in options if each.choice in choices] or options
    ]
