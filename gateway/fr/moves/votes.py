"""Read a vote, or the several votes of one mail, and say what an uncertain one may have meant."""

import re
from collections.abc import Iterable

from gateway.fr.moves.choice import Finding, find_choice
from gateway.fr.moves.courtesies import without_greeting
from gateway.fr.moves.names import INVITATION
from gateway.fr.moves.plain_votes import bare_choice, declared_choice
from gateway.prose.text import has_words, plain
from gateway.reading import Advice, Candidate, Reading
from rules_engine import BLANK, Choice, Game, Round, Vote, enumeration
from rules_engine.patterns import lazy_pattern

_AGAINST = lazy_pattern(r"\b(?:contre|sauf|non(?= a\b|\W*$)|ni|pas (?:pour|la|celle|p[0-9]+|blanc))\b")
_PIECE_END = lazy_pattern(r"(\n+|[,;.] | et | / )")
_MOST_CANDIDATES = 12
_MOST_VOTES = 10
_LONGEST_VOTE = 40_000  # characters, counted once for each vote that they bear on
TOO_LONG = "Votre message est trop long pour être lu avec certitude. Renvoyez-le sans ses commentaires."


def read_vote(
    player: str, subject: str, words: str, invitation: int | None, replied_to: int | None, game: Game
) -> Reading:
    """`subject` holds only what the player typed there; `replied_to` is the Proposition that is answered."""
    choice = bare_choice(words or subject) if subject in ("", words or subject) else None
    if choice is not None:
        return Reading(Vote(player, invitation, choice))
    text = f"{subject}\n\n{without_greeting(words)}".strip()
    if (choice := declared_choice(text)) is not None:
        return Reading(Vote(player, invitation, choice))
    votes: list[Vote] = []
    candidates: list[Candidate] = []
    texts = by_invitation(text) or {invitation: text}
    if sum(map(len, texts.values())) > _LONGEST_VOTE:
        return Reading(Vote(player, invitation, None, doubt=TOO_LONG))
    for number, its_text in texts.items():
        round_ = game.invitation(number)
        finding = find_choice(its_text, player, round_, replied_to if number == invitation else None)
        doubt, offers = explain_doubt(finding, its_text, round_) if finding.choice is None else (None, ())
        votes.append(Vote(player, number, finding.choice, doubt=doubt))
        candidates += offers
    return Reading(votes[0], advise=lambda: Advice(candidates=tuple(candidates)), more=tuple(votes[1:]))


def is_firm_vote(
    player: str, words: str, invitation: int | None, game: Game, is_called: bool = False
) -> bool:
    """A reply with no tag may be mere talk. That is less likely if it `is_called`: it answers the ballot."""
    words = without_greeting(words)
    texts = by_invitation(words) or {invitation: words}
    if sum(map(len, texts.values())) > _LONGEST_VOTE:
        return False
    return bare_choice(words) is not None or any(
        find_choice(text, player, game.invitation(number), is_trusted=is_called).is_firm
        for number, text in texts.items()
    )


def by_invitation(text: str) -> dict[int | None, str]:
    """For « #2 P1, #3 blanc », the words that bear on each: its own, and those that name no Invitation."""
    if not 1 < len({*re.findall(INVITATION, plain(text))}) <= _MOST_VOTES:
        return {}
    pieces = [*_PIECE_END.split(text), ""]
    owned: list[tuple[int | None, str]] = []
    number = None
    for piece, end in zip(pieces[::2], pieces[1::2], strict=True):
        found = re.search(INVITATION, plain(piece))
        number = int(found[1]) if found else number
        owned.append((number, piece + end.replace(" et ", ", ")))
        is_heading = found and not has_words(re.sub(rf"pour|{INVITATION}", "", plain(piece)))
        number = number if is_heading or end == ", " else None
    return {
        number: "".join(piece if owner in (None, number) else "\n" for owner, piece in owned)
        for number, _ in owned
        if number is not None
    }


def candidates_for(choices: Iterable[Choice], round_: Round) -> tuple[Candidate, ...]:
    def candidate(choice: Choice) -> Candidate:
        offer = round_.proposition(choice)
        verb = f"Voter pour P{choice} ({offer.player})" if offer else "Voter blanc"
        subject, blank_on = f"[Vote] #{round_.number} {label(choice)}", None if offer else round_.number
        return Candidate(f"{verb}, Invitation #{round_.number}", subject, blank_on=blank_on)

    return tuple(map(candidate, choices))[:_MOST_CANDIDATES]


def explain_doubt(finding: Finding, text: str, round_: Round | None) -> tuple[str, tuple[Candidate, ...]]:
    """Why the vote is not certain, and each vote that it may be."""
    offered: list[Choice] = [*(each.number for each in round_.propositions), BLANK] if round_ else []
    meant = [choice for choice in finding.named if choice in offered] or offered
    named = enumeration("le vote blanc" if each == BLANK else f"P{each}" for each in finding.named[:6])
    if len(finding.named) > 1:
        cause = f"Votre message nomme {named}."
    elif _AGAINST.search(plain(text)) and len(text.split()) < 9:
        cause = "On ne peut pas voter contre une Proposition."
        meant = (
            [choice for choice in offered if choice not in finding.named] if finding.named else offered[-1:]
        )
    elif finding.named:
        cause = f"Votre message nomme {named}, mais l'arbitre n'est pas certain que ce soit votre vote."
    elif re.search(r"\babst[ei]", plain(text)):
        cause, meant = "S'abstenir n'est pas voter blanc.", offered[-1:]
    else:
        cause = "Votre message ne désigne aucune Proposition avec certitude."
    if round_ is None or not meant:
        return cause, ()
    # Only the rules know whether a blank is allowed, so it is left to its link.
    example = "" if meant[0] == BLANK else f", par exemple : [Vote] {label(meant[0])}"
    return f"{cause} Pour voter, écrivez seulement votre choix{example or '.'}", candidates_for(meant, round_)


def label(choice: Choice) -> str:
    return "Blanc" if choice == BLANK else f"P{choice}"
