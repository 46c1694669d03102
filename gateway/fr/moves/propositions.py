"""Read a Proposition: the whole text that it puts forward, or the rule that it would delete."""

from dataclasses import replace
from functools import partial

from gateway.fr.moves.courtesies import without_courtesies
from gateway.fr.moves.cuts import cuts
from gateway.fr.moves.deletions import read_rule_to_delete
from gateway.fr.moves.joining import find_opening, imitates, whole_rule
from gateway.fr.moves.passages import Evidence, Passage, passages
from gateway.fr.moves.vocabulary import common, proposing
from gateway.prose.text import ELLIPSIS, plain, sentences, words_of
from gateway.reading import Advice, Candidate, Reading
from rules_engine import Game, Proposition, Round
from rules_engine.text import tidy as normalised

_FEWEST_WORDS = 4  # fewer are a title or an exclamation
_ONLY_DESCRIBED = "Votre message décrit un changement, alors qu'il faut donner la règle modifiée en entier."


def read_proposition(player: str, subject: str, words: str, invitation: int | None, game: Game) -> Reading:
    """`subject` holds only what the player typed there."""
    round_, move = game.invitation(invitation), Proposition(player, invitation)
    if round_ and round_.kind == "delete":
        rules, doubt = read_rule_to_delete(f"{subject}\n\n{words}")
        if doubt is None:
            return Reading(replace(move, rule=rules[0]))
        offers = offers_of([f"Règle {rule}" for rule in rules], round_)
        return Reading(replace(move, doubt=doubt), advise=partial(Advice, None, offers))
    opening = normalised(round_.opening) if round_ else ""
    found = best_passages(player, subject, words, round_, game)
    texts = [normalised(passage.text) for passage in found]
    texts = [whole_rule(opening, text, game.players) if opening else text.lstrip("… ") for text in texts]
    if round_ is None:  # there is nothing to read it against, and the plugins will say so
        return Reading(replace(move, text=texts[0] if texts else ""))
    if cause := _cause_of_doubt(found, texts, round_):
        start = f"{opening} …" if opening else "le texte complet"
        doubt = f"{cause} Écrivez seulement votre texte, entre guillemets : [Proposition] « {start} »"
        if found and found[0].unled:
            texts[:0] = [
                whole_rule(opening, each.text, game.players) if opening else each.text
                for each in passages(found[0].unled, player, opening, "")
            ]
        elif found and found[0].has_unclear_end:
            texts.insert(0, next(sentences(texts[0])).strip())
        offers = offers_of(texts or [start], round_)
        if cause == _ONLY_DESCRIBED and (rule := game.rules.get(-1 if round_.rule is None else round_.rule)):
            label = f"Retoucher le texte de la règle {rule.number}, avant de l'envoyer"
            offers = (replace(offers_of([rule.text], round_)[0], label=label), *offers)
        return Reading(replace(move, doubt=doubt), advise=partial(Advice, None, offers))
    text = max(texts, key=len)
    return Reading(replace(move, text=text), advise=partial(cuts, text, opening, subject, words, player))


def offers_of(texts: list[str], round_: Round) -> tuple[Candidate, ...]:
    """Between quotation marks, a text is taken whole."""
    subject = f"[Proposition] #{round_.number}"
    return tuple(
        Candidate(f"Proposer « {text} »", subject, f"« {text} »") for text in dict.fromkeys(texts[:6])
    )


def best_passages(player: str, subject: str, words: str, round_: Round | None, game: Game) -> list[Passage]:
    """The passages with the best claim to be the proposed text. More than one is a doubt."""
    opening = round_.opening if round_ else ""
    old = (
        game.rules.get(round_.rule)
        if round_ and round_.kind == "modify" and round_.rule is not None
        else None
    )
    old_text = old.text if old else ""
    if _completes_phrase(words, opening):
        words = f"{ELLIPSIS} {words}"
    found = list(passages(without_courtesies(words, player), player, opening, old_text))
    for passage in passages(subject, player, opening, old_text):
        is_text = passage.text.startswith(ELLIPSIS) or imitates(passage.text, opening)
        nothing_else = all(other.evidence is Evidence.COMMENT for other in found)
        is_ending = bool(opening) and passage.text[:1].islower() and passage.text.endswith(".")
        if is_text or (nothing_else and (is_ending or len(passage.text.split()) >= _FEWEST_WORDS)):
            found.append(passage)
    # Players often recall the opening, or the rule as it stands, before giving their own text.
    recalled = (words_of(opening), words_of(old_text))
    fresh = [passage for passage in found if words_of(passage.text) not in recalled]
    if any(passage.evidence > Evidence.COMMENT for passage in fresh):
        found = fresh
    best = max((passage.evidence for passage in found), default=None)
    found = [passage for passage in found if passage.evidence == best]
    # Beside a whole sentence, « Santé ! » is not a second text.
    whole = [passage for passage in found if len(passage.text.split()) >= _FEWEST_WORDS]
    return whole if whole and best is Evidence.PLAIN else found


def _completes_phrase(words: str, opening: str) -> bool:
    """After « doit commencer par un », a lone sentence that starts with « bonjour » greets nobody."""
    if not words[:1].islower() or not words.endswith(".") or any(mark in words for mark in '\n…«":'):
        return False
    return (
        common.DANGLING_WORDS.end(plain(opening))
        and not common.PERSONAL_WORDS.occur_in(plain(words))
        and not find_opening(words, opening)
        and not imitates(words, opening)
    )


def _cause_of_doubt(found: list[Passage], texts: list[str], round_: Round) -> str | None:
    if not found:
        return "Votre message ne contient aucun texte à proposer."
    if found[0].evidence is Evidence.COMMENT:
        return "Votre message se lit comme un commentaire, et non comme le texte d'une règle."
    longest = words_of(max(texts, key=len))
    differ = any((words := words_of(text)) != longest[: len(words)] for text in texts)
    if differ or found[0].has_alternative:
        return "Votre message contient plusieurs textes, alors qu'une Proposition n'en porte qu'un."
    if found[0].unled:
        return "On ne sait pas si les premiers mots de votre texte appartiennent à la règle ou l'annoncent."
    if found[0].has_unclear_end:
        return "On ne sait pas si la fin de votre texte appartient à la règle ou la commente."
    if (
        round_.kind == "modify"
        and proposing.EDITS.begin(plain(texts[0]))
        and longest[1:3] != ("une", "regle")
    ):
        return _ONLY_DESCRIBED
    return None
