"""The French words by which Lectures, Constats and the answers to them are read."""

import re

from gateway.fr.moves import read_move
from gateway.fr.moves.commands import rules_named
from gateway.fr.moves.courtesies import COURTESIES
from gateway.fr.moves.numbers import NUMBER, NUMBER_SIGN, RULE_SIGN, value_of
from gateway.fr.moves.tags import FINDER
from gateway.prose.motions.reader import MotionReader
from gateway.prose.motions.texts import LectureFinder
from gateway.prose.motions.words import MotionWords
from gateway.prose.text import Phrases
from rules_engine.patterns import lazy_pattern

TAGS = {"lecture": "Lecture", "finding": "Constat", "back": "Appui", "object": "Objection"}

# What people and programs put in brackets, with no thought of a move.
_LABELS = Phrases(
    "nomic*, frjn, liste*, list, jeu, forum, groupe, hs, ot, hors sujet, off, fyi, info*, annonce, question,"
    "rappel, urgent, important, résolu, discussion, débat, méta, humour, blague, perso, privé, test, long,"
    "edit, suite, erratum, image*, photo*, logo, pièce jointe, snip, couic, coupé, sic, rires, soupir"
)
_INTRODUCTION = (
    r"(?:(?:voici |je propose )?(?:(?:ma|mon|une?|cette|ce) )?(?:lecture|constat) )?"
    r"(?:(?:pour|de|sur|a|selon|au titre de|en vertu de) )?"
)
_APART = r"(?= ?(?:[:,;.)\n«\"-]|\Z))"
# « La règle 19 ne s'applique pas… » is the start of a Lecture, and not the rule that it is for.
_RULE = lazy_pattern(
    rf"\(?(?:{RULE_SIGN}({NUMBER})|{_INTRODUCTION}(?:la )?(?:{RULE_SIGN}|{NUMBER_SIGN})({NUMBER}){_APART}"
    r"|(?:la )?([0-9]{1,9})(?= ?(?:[:\n«\"]|- |\Z)))"
)
_PROPOSITION = lazy_pattern(
    rf"{_INTRODUCTION}(?:# ?([0-9]{{1,9}})[ ,/-]*)?(?:la |ma )?(?:p|prop\.? ?|proposition ){NUMBER_SIGN}?"
    r"([0-9]{1,9})\b(?:,? (?:de )?(?:l'invitation )?\(?# ?([0-9]{1,9})\)?)?"
)
_ANOTHER = lazy_pattern(rf" ?(?:et|ou|[,/&+]) ?(?:la )?(?:{RULE_SIGN}|p)?[0-9]{{1,9}}{_APART}")
_MOTION = rf"(?:\bm[ .-]?(?=[0-9])|\bmotions? {NUMBER_SIGN}?m?)({NUMBER})"
# « M2 est meilleure » speaks of a motion, and does not say that the answer is to it.
_AT_THE_START = lazy_pattern(
    r"(?:(?:j'appuie|je soutiens|j'objecte|je m'oppose) )?(?:(?:a|pour|contre|sur) )?(?:la |le |au )?"
    rf"(?:lecture |constat )?(?:{_MOTION}|{NUMBER_SIGN}?([0-9]{{1,9}})(?=\.?(?:\n|\Z)))(?= ?(?:[^\w ]|\Z))"
)
_SECOND_NUMBER = lazy_pattern(r"[0-9] ?(?:et|ou|[,/&+]) ?([0-9]{1,9})\b(?! [a-z])")
_NAME = r"(?:(?:et |avec |voici )?(?:ma|sa|la) )?lectures?(?: proposee| associee| pour l'arbitre)?"
_MARKER = lazy_pattern(
    rf"^(?:p\.? ?s\.? ?:? ?)?[(*_ -]{{0,3}}(?:{_NAME}[*_ ]{{0,3}}(?::|$)|\[ ?lecture ?\](?: ?:)?)[*_]*", re.M
)
_MARKER_IN_A_LINE = lazy_pattern(r"(?<=[.!»] )\(?(?:Lecture|LECTURE) ?:")
_LEAD_IN = lazy_pattern(
    r"(?:(?:voici|je (?:vous )?(?:propose|suggere|constate|demande)|(?:ma |mon )?(?:lecture|constat))\b"
    r"[^:.«]{0,80}:|je (?:propose|constate|demande) (?:que |qu'))\s*"
)
_QUALIFIERS = Phrases(
    "sauf, mais, si, s'il, et, ou, non, enfin, à moins, seulement, uniquement, excepté, hormis, toutefois,"
    "cependant, sinon, à condition, quand, lorsqu*, chaque, tout, tous, nul, aucun*, puis, ensuite, de plus,"
    "en plus, en outre, pas, au plus, au moins, jusqu*, pendant, dès"
)
_TERMS = Phrases(
    "joueur*, auteur*, vote*, voix, proposition*, invitation*, score*, titre*, cagnotte, gagn*, perd*, moitié"
)

_WORDS = MotionWords(
    tags=TAGS,
    finder=FINDER,
    courtesies=COURTESIES,
    texts=LectureFinder(
        marker=_MARKER,
        marker_in_a_line=_MARKER_IN_A_LINE,
        lead_in=_LEAD_IN,
        qualifiers=_QUALIFIERS,
        terms=_TERMS,
        article=lazy_pattern(r"\bune?\b"),
        dangling_words=COURTESIES.dangling_words,
    ),
    labels=_LABELS,
    rule=_RULE,
    proposition=_PROPOSITION,
    another=_ANOTHER,
    mention=lazy_pattern(_MOTION),
    motion_at_the_start=_AT_THE_START,
    second_number=_SECOND_NUMBER,
    takes_sides=lazy_pattern(r"\b(?:j'appuie|j'objecte|je m'oppose)\b|^objection"),
    value_of=value_of,
    rules_named=rules_named,
)
_READER = MotionReader(_WORDS, read_move)
read_mail, with_its_lecture = _READER.read_mail, _READER.with_its_lecture
