"""Tell the author of a discussion mail that looks like a move how to play it."""

import re

from gateway.fr.moves.choice import find_choice
from gateway.fr.moves.commands import is_command
from gateway.fr.moves.courtesies import without_greeting
from gateway.fr.moves.deletions import read_rule_to_delete
from gateway.fr.moves.joining import imitates
from gateway.fr.moves.passages import Evidence, Passage
from gateway.fr.moves.propositions import best_passages, offers_of
from gateway.fr.moves.tags import INVITATION, VOTE, any_standard_tag, mistyped_tag, standard_tags
from gateway.fr.moves.votes import candidates_for, explain_doubt, is_firm_vote, label
from gateway.prose.text import ELLIPSIS, one_line, plain
from gateway.reading import Advice, Candidate, Tags, Thread
from rules_engine import Game, Invitation, Proposition, Round, Vote
from rules_engine.patterns import lazy_pattern
from rules_engine.text import tidy as normalised

# « Vote : P2 » or « (Invitation) » in a subject, or a real tag further down in the body.
_TAG_WITHOUT_BRACKETS = r"[({<]?%s ?(?:[:)}>\]]|$|p[0-9]|blanc$|#)"
_TAG_ON_A_LATER_LINE = r"\n\[ ?%s ?\]"
_ANNOUNCED_TEXT = lazy_pattern(r"(?:voici )?(?:ma proposition|je propose) ?:")
_DELETING = lazy_pattern(r"supprim|suppression|abrog|je propose")
_LONGEST_MOVE = 1_000  # characters; a longer mail is talk
_LONGEST_ANSWER = 60


def hint_for(
    player: str,
    subject: str,
    words: str,
    invitation: int | None,
    thread: Thread,
    game: Game,
    tags: Tags,
) -> Advice:
    words, flat = without_greeting(words[:_LONGEST_MOVE]), plain(subject)
    round_, title = game.invitation(invitation), ""
    if buried := re.search(_TAG_ON_A_LATER_LINE % any_standard_tag(tags), plain(words)):
        tag, words = standard_tags(tags)[buried[1]], words[buried.end() :].strip()
    elif (
        round_ and round_.outcome == "open" and (hint := _in_round(player, words, round_, thread, game, tags))
    ):
        return hint
    elif bare := re.match(_TAG_WITHOUT_BRACKETS % any_standard_tag(tags), flat):
        tag, title = standard_tags(tags)[bare[1]], subject[bare.end(1) :].lstrip(" :)}>]")
    elif meant := mistyped_tag(subject, tags):
        tag, title = meant, subject.partition("]")[2]
    elif meant := mistyped_tag(words, tags):
        tag, words = meant, words.partition("]")[2].strip()
    elif (
        tags.of(Invitation)
        and not thread.is_reply
        and not flat.startswith(("re", "fw", "tr"))
        and is_command(flat)
    ):
        tag, title = INVITATION, subject
    elif (
        round_ is None
        and f"[{plain(tags.of(Vote) or VOTE)}]" in flat
        and is_firm_vote(player, words, None, game)
    ):
        tag = VOTE
    else:
        return Advice()
    # A link starts a new thread, so it must name the Invitation, or each one that it may be for.
    voting = [each.number for each in game.invitations.values() if each.is_voting and tag == VOTE]
    numbers = [] if tag == INVITATION or "#" in title else [invitation] if invitation else voting
    subjects = [one_line(f"[{tag}] {number} {title}") for number in [f"#{each}" for each in numbers] or [""]]
    return Advice(
        f"Pour en faire un coup, renvoyez-le avec cette balise tout au début de l'objet : [{tag}]",
        tuple(Candidate(f"Envoyer {each}", each, words) for each in subjects),
    )


def _in_round(
    player: str, words: str, round_: Round, thread: Thread, game: Game, tags: Tags
) -> Advice | None:
    vote, flat = find_choice(words, player, round_), plain(words)
    is_called = thread.under_ballot or thread.parent == "call"
    voting = is_called or "vote_opens" in round_.passed or thread.parent == "vote"
    if vote.choice is not None and (voting or (vote.is_firm and vote.named and round_.kind != "delete")):
        return _hint("un vote", f"[Vote] {label(vote.choice)}", candidates_for([vote.choice], round_))
    # Whoever answers a ballot with « Oui », or starts with a choice, may well believe that they have voted.
    is_short = len(words) <= _LONGEST_ANSWER and "?" not in words
    is_awaited = round_.is_voting and player not in round_.votes and "?" not in words
    if (voting and vote.is_attempted) or (is_called and is_awaited and (is_short or vote.named)):
        doubt, candidates = explain_doubt(vote, words, round_)
        return Advice(f"Il ne compte pas comme un vote. {doubt}", candidates)
    if voting or not tags.of(Proposition):
        return None
    if round_.kind == "delete":
        rules, unclear = read_rule_to_delete(words)
        is_asked = not unclear and "?" not in words and (len(words.split()) < 4 or _DELETING.search(flat))
        texts = [f"Règle {rules[0]}"] if is_asked else []
    else:
        found = best_passages(player, "", words, round_, game)[:1]
        is_announced = _ANNOUNCED_TEXT.match(flat)
        texts = [normalised(each.text) for each in found if is_announced or _looks_like_a_rule(each, round_)]
    if not texts:
        return None
    return _hint("une Proposition", f"[Proposition] {texts[0]}", offers_of(texts, round_))


def _looks_like_a_rule(passage: Passage, round_: Round) -> bool:
    if round_.opening:
        return passage.text.startswith(ELLIPSIS) or imitates(passage.text, round_.opening)
    return passage.evidence >= Evidence.LIKELY and len(passage.text.split()) > 5


def _hint(move: str, line: str, candidates: tuple[Candidate, ...]) -> Advice:
    hint = f"Il ressemble pourtant à {move}. Pour jouer ce coup, répondez en commençant par : {line}"
    return Advice(hint, candidates)
