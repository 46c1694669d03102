"""Tells a vote that only gives its choice from one that says more. In doubt, it says more."""

from gateway.fr.moves.courtesies import postscript, without_courtesies, without_greeting
from gateway.fr.moves.tags import read_body, read_subject
from gateway.prose.text import tidy
from gateway.reading import Tags, Thread
from rules_engine import Game, key
from rules_engine.indexes import Names
from rules_engine.patterns import lazy_pattern

_OF_A_CHOICE = lazy_pattern(
    r"p?[0-9]+(?:e|eme|ere|re)?|p|prop|propositions?|invitation|regle|n|no|numero|blanc|bulletin"
    r"|je|j|moi|mon|ma|vote|voter|voix|choix|choisis|prends|opte|donne|va|sera|ce|c|est|pour|a|et|en|sur"
    r"|l[ae]?|de|d|celle|mienne|une?|deux|trois|quatre|cinq|premiere|deuxieme|seconde|troisieme|derniere"
    r"|finalement|change|avis|plutot|aussi|donc|merci|bonjour|bonsoir|salut|cordialement"
)
_LONGEST = 1000  # characters


def has_comment(player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags) -> bool:
    if len(words) > _LONGEST or "?" in words:
        return True
    head, words = read_subject(subject, thread, tags), read_body(tidy(words), tags).text
    if _is_a_choice(f"{head.text} {words}", set()):
        return False
    body = without_courtesies(read_body(without_greeting(words), tags).text, player, game.players)
    names = Names.of(game.scores).words
    return not _is_a_choice(f"{head.text} {body} {postscript(words)}", names)


def _is_a_choice(text: str, names: set[str]) -> bool:
    return all(word in names or _OF_A_CHOICE.fullmatch(word) for word in key(text))
