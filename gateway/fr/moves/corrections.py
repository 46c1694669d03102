"""Read `[Correction]` and `[Retrait]`: which of the player's Propositions, and its new text."""

from dataclasses import replace
from functools import lru_cache, partial

from gateway.fr.moves.courtesies import without_greeting
from gateway.fr.moves.propositions import read_proposition
from gateway.prose.text import plain
from gateway.reading import Advice, Candidate, Reading
from rules_engine import Game, Proposition, Retraction
from rules_engine.patterns import lazy_pattern
from rules_engine.state import name_key

CORRECTION, RETRACTION = "Correction", "Retrait"

_LABEL = lazy_pattern(r"\b(?:de )?(?:[lm]a )?(?:p ?|proposition (?:n ?° ?)?)([0-9]{1,4})\b[ :.,-]*")
_MOTION = lazy_pattern(
    r"(?:de )?(?:(?:l[ae] |ma |mon )?(?:motion |constat |lecture )?m([0-9]{1,9})\b|mon constat\b|ma motion\b)"
)
# After [Retrait], these show a question, a doubt, or something else to take back.
_UNSURE = lazy_pattern(r"\?|\b(?:vot\w+|voix|invitation|jeu|partie|si|ou|la [0-9]+|ne (?:la )?retire\w*)\b")


@lru_cache(maxsize=16)
def free_tags(taken: tuple[str, ...]) -> tuple[str, ...]:
    """A plugin or a Lecture that owns one of the two tags keeps it."""
    return tuple(tag for tag in (CORRECTION, RETRACTION) if name_key(tag) not in map(name_key, taken))


def read_change(
    tag: str,
    player: str,
    subject: str,
    words: str,
    invitation: int | None,
    replied_to: int | None,
    game: Game,
) -> Reading:
    """`subject` holds only what the player typed there; `replied_to` is the Proposition that is answered."""
    if motion := _MOTION.match(plain(subject or without_greeting(words))):
        return _not_for_a_motion(tag, player, int(motion[1] or 0), game)
    (subject, in_subject), (words, in_words) = _take_label(subject), _take_label(without_greeting(words))
    said = plain(f"{subject}\n{words}") if tag == RETRACTION else ""
    named = {*in_subject, *in_words, *map(int, _LABEL.findall(said))}
    own = [
        each
        for held in game.under_way
        for each in held.propositions
        if each.player == player and held.number == (invitation or held.number)
        if invitation or "propositions_close" not in held.passed
    ]
    meant = [each for each in own if each.number in (named or [replied_to])] or ([] if named else own)
    targets = [(each.invitation, each.number) for each in meant]
    if invitation and len(named) == 1:  # whoever wrote it: the rules will say
        targets = [(invitation, min(named))]
    if len(targets) != 1 or len(named) > 1 or _UNSURE.search(said):
        return _ask(tag, Proposition(player, invitation, corrects=0), meant or own, f"{subject}\n\n{words}")
    ((invitation, number),) = targets
    if tag == RETRACTION:
        return Reading(Retraction(player, invitation, number))
    reading = read_proposition(player, subject, words, invitation, game)
    move = reading.move
    assert isinstance(move, Proposition)
    doubt = move.doubt and move.doubt.replace("[Proposition]", f"[{tag}] P{number}")
    offers = partial(_as_corrections, reading, f"[{tag}] #{invitation} P{number}")
    return Reading(replace(move, corrects=number, doubt=doubt), advise=offers)


def _not_for_a_motion(tag: str, player: str, number: int, game: Game) -> Reading:
    """Read any further, it would withdraw or replace the player's Proposition."""
    doubt = "Une motion ne se retire ni ne se corrige : faites-y objection, quitte à en envoyer une autre."
    offers = tuple(
        Candidate(f"Faire objection à M{each.number}", f"[Objection] M{each.number}")
        for each in game.open_motions
        if each.number == number or (not number and each.player == player)
    )
    move = Retraction(player, None, None) if tag == RETRACTION else Proposition(player, None, corrects=0)
    return Reading(replace(move, doubt=doubt), advise=partial(Advice, None, offers))


def _take_label(text: str) -> tuple[str, list[int]]:
    label = _LABEL.match(plain(text[:40]))
    return (text[label.end() :].strip(), [int(label[1])]) if label else (text, [])


def _as_corrections(reading: Reading, subject: str) -> Advice:
    offers = tuple(replace(each, subject=subject) for each in reading.advice.candidates)
    return replace(reading.advice, candidates=offers)


def _ask(tag: str, unsure: Proposition, own: list[Proposition], words: str) -> Reading:
    verb, body = ("Retirer", "") if tag == RETRACTION else ("Corriger", words.strip()[:1000])
    offers = tuple(
        Candidate(
            f"{verb} P{each.number} de l'Invitation #{each.invitation} "
            f"(« {each.text or f'Règle {each.rule}'} »)",
            f"[{tag}] #{each.invitation} P{each.number}",
            body,
        )
        for each in own[:12]
    )
    doubt = f"Vous n'avez aucune Proposition à {verb.lower()}."
    if offers:
        doubt = (
            f"L'arbitre n'est pas certain de la Proposition à {verb.lower()}. Écrivez : {offers[0].subject}"
        )
    move = Retraction(unsure.player, unsure.invitation, None) if tag == RETRACTION else unsure
    return Reading(replace(move, doubt=doubt), advise=partial(Advice, None, offers))
