"""The French of what players ask the referee in private: tags, preferences, and a plain yes."""

import re
from collections.abc import Mapping
from functools import lru_cache

from gateway.fr.dates import day_in as day_in
from gateway.prose.requests import MAIL_AS_USUAL, YesReader, is_a_name
from gateway.reading import RequestName
from rules_engine import key
from rules_engine.patterns import lazy_pattern
from rules_engine.text import tidy

TAGS: Mapping[RequestName, str] = {
    "help": "Aide",
    "rules": "Règles",
    "scores": "Scores",
    "status": "État",
    "join": "Inscription",
    "leave": "Désinscription",
    "preferences": "Préférences",
    "address": "Adresse",
    "host": "Hôte",
}
RESERVED_TAGS: tuple[str, ...] = (*TAGS.values(), "Invitation", "Proposition", "Vote", "Essai")
COURTESIES = frozenset(
    ["bonjour", "bonsoir", "salut", "coucou", "merci", "svp", "stp", "plait", "cordialement"]
)

_YES = lazy_pattern(
    r"(?:oui|ouais|ok|yes|d accord|bien sur|volontiers|avec plaisir|absolument|tout a fait"
    r"|(?:je (?:le )?)?confirme|c est (?:bien )?(?:de )?moi) "
)
_NO_TROUBLE = lazy_pattern(r"\b(?:pas de|aucun|sans) (?:souci|probleme)s? ")
_RESERVATION = lazy_pattern(
    r"\b(?:non|ne|n|pas|mais|si|sauf|jamais|aucun|rien|faux|plutot|peut etre"
    r"|annul\w+|erreur|absente?|no|not) "
)
_NO_BANNER = lazy_pattern(
    r"\b(?:non|no|je|j|moi|mon|i|absente?|absence|objet|votre nom|repondez simplement) "
)
# The subjects of the referee's private mails, in this release and the last. Each runs to a tag or to the end.
_PRIVATE_TITLE = lazy_pattern(
    r"(?:(?P<voted>(?:Reçu|Refusé) : (?:votre vote|vos votes))|(?P<answer>Non transmis : votre)"
    r"|(?:Reçu|Refusé|Essai|Non compté|En attente|À confirmer) : votre|Essai : (?:aucun coup|impossible)"
    r"|Essai : vos votes"
    r"|État du jeu au|Scores au (?:\w+ )?\d|Vos préférences|Votre adresse personnelle|Comment jouer$"
    r"|Bienvenue dans le jeu|Un mot de l'arbitre|Vos envois sont suspendus|Vous pouvez jouer depuis cette"
    r"|Vous avez quitté le jeu|Votre inscription est transmise|Cette demande a expiré|Toujours à confirmer"
    r"|Comment écrire une Lecture|Essai : l'arbitre|Lectures(?: :)? pour (?:la règle|P\d|quelle)"
    r"|Votre nom de joueur|Votre pause|Votre adresse de jeu|Fiche de la règle"
    r"|Votre message à l'hôte|Vous ne jouez plus|Cette adresse n'est pas inscrite)[^\[]*"
)
_ADJUSTMENTS = {
    "(sans|pas de) rappel": {"reminders": False},
    "avec rappel": {"reminders": True},
    "(sans|pas de|ni) recu": {"receipts": False},
    "ni rappel": {"reminders": False},
    "avec recu": {"receipts": True},
    "resume seul": {"digest_only": True, "essentials_only": False},
}
# They come first, so that « essentiel, avec rappels » means both.
_PREFERENCES = {
    "tout recevoir": MAIL_AS_USUAL | {"receipts": True, "every_vote": True},
    r"\b(normal|habituel|par defaut)": MAIL_AS_USUAL | {"receipts": True},
    "essentiel": MAIL_AS_USUAL | {"reminders": False, "essentials_only": True},
} | _ADJUSTMENTS
_BEFORE_A_NAME = lazy_pattern(
    r"(?:je m'appelle(?: désormais)?|appelez-moi|mon (?:nouveau )?nom(?: est| :)) ", re.I
)
_NOT_IN_A_NAME = lazy_pattern(r"\b(?:p ?[0-9]+|vote|proposition|invitation|regle|hote|je|mon|nom|pas)\b")
_NOT_A_NAME = lazy_pattern(r"(?:l[ae] )?(?:blanc|pour|contre|oui|non|mienne|premiere|derniere|[0-9]+)")
_RENEWAL = {"renouveler", "renouvelle", "renouvellement", "nouvelle", "changer"}


says_yes = YesReader(COURTESIES, _YES, _NO_TROUBLE, _RESERVATION, _NO_BANNER).says_yes


@lru_cache(maxsize=256)  # the mails of a thread share their subject
def private_title(subject: str) -> tuple[str, str | None]:
    found = _PRIVATE_TITLE.search(" ".join(subject.split()))
    return (found[0].strip(), found.lastgroup or "private") if found else ("", None)


def preferences_in(text: str) -> dict[str, bool]:
    words = " ".join(key(text))
    found = (choice for phrase, choice in _PREFERENCES.items() if re.search(phrase, words))
    return {name: value for choice in found for name, value in choice.items()}


def asks_for_lessons(text: str) -> bool:
    return not {"lecture", "lectures", "constat", "constats"}.isdisjoint(key(text))


def asks_to_renew(text: str) -> bool:
    return not _RENEWAL.isdisjoint(key(text))


def asks_to_forget(text: str) -> bool:
    return any(word.startswith(("oubli", "retir", "supprim", "enlev")) for word in key(text))


def name_in(text: str) -> str:
    name = _BEFORE_A_NAME.sub("", tidy(text), count=1).strip('«»“”" !').removesuffix(".").strip('»”" ')
    said = " ".join(key(name))
    is_other = (
        _NOT_IN_A_NAME.search(said) or _NOT_A_NAME.fullmatch(said) or COURTESIES.intersection(key(name))
    )
    return name if is_a_name(name) and not is_other else ""


def rule_in(text: str) -> int | None:
    found = re.fullmatch(r"(?:regle |n |no )?([0-9]{1,9})", " ".join(key(text)))
    return int(found[1]) if found else None


def ends_a_pause(text: str) -> bool:
    said = " ".join(word for word in key(text) if word not in COURTESIES)
    return bool(re.fullmatch(r"fin(?:ie?| de(?: la)? pause)?|terminee?|stop|annuler|reprise|reprendre", said))
