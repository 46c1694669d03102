"""The English words by which readings, findings and the answers to them are read."""

import re

from gateway.en.moves.reader import read_move
from gateway.en.moves.vocabulary import COURTESIES, FINDER
from gateway.prose.motions.reader import MotionReader
from gateway.prose.motions.texts import LectureFinder
from gateway.prose.motions.words import MotionWords
from gateway.prose.text import Phrases
from rules_engine.patterns import lazy_pattern

TAGS = {"lecture": "Reading", "finding": "Finding", "back": "Support", "object": "Object"}

_NUMBER = r"([0-9]{1,9})\b"
_RULE = r"\b(?:rules? ?(?:no\.? ?|#)?|r)"
_INTRODUCTION = r"(?:(?:here is )?(?:my |a )?(?:reading|finding) )?(?:(?:for|of|on|under) )?"
_APART = r"(?= ?(?:[:,;.)\n“\"-]|\Z))"
_MOTION = rf"\b(?:m[ .-]?|motions? m?){_NUMBER}"

_TEXTS = LectureFinder(
    marker=lazy_pattern(
        r"^[(*_ -]{0,3}(?:(?:my |its )?reading[*_ ]{0,3}(?::|$)|\[ ?reading ?\]:?)[*_]*", re.M
    ),
    marker_in_a_line=lazy_pattern(r"(?<=[.!”] )\(?(?:Reading|READING) ?:"),
    lead_in=lazy_pattern(
        r"(?:(?:here is|i (?:propose|suggest|find)|(?:my )?(?:reading|finding))\b[^:.“\"]{0,80}:"
        r"|i (?:propose|suggest|find) that )\s*"
    ),
    qualifiers=Phrases(
        "unless, except, but, if, and, or, not, no, only, however, otherwise, provided, when*, each, every,"
        "all, any, nobody, then, also, at most, at least, up to, until, during, from"
    ),
    terms=Phrases("player*, author*, vot*, propos*, round*, score*, title*, pot, gain*, los*, win*, half"),
    article=lazy_pattern(r"\b(?:this|that|no|good) one\b"),
    dangling_words=COURTESIES.dangling_words,
)
_WORDS = MotionWords(
    tags=TAGS,
    finder=FINDER,
    courtesies=COURTESIES,
    texts=_TEXTS,
    labels=Phrases(
        "nomic*, list, game, forum, group, ot, off topic, fyi, info*, announce*, question, reminder, urgent,"
        "important, solved, discussion, meta, joke, private, test, long, edit, image*, photo*, logo, snip,"
        "sic, attachment, sigh, draft"
    ),
    # In "Rule 19 cannot be amended", the rule is part of the reading.
    rule=lazy_pattern(rf"\(?(?:{_INTRODUCTION}{_RULE}{_NUMBER}{_APART}|{_NUMBER}(?= ?(?:[:\n“\"]|- |\Z)))"),
    proposition=lazy_pattern(
        rf"{_INTRODUCTION}(?:# ?{_NUMBER}[ ,/-]*)?p{_NUMBER}(?:,? (?:of )?\(?#{_NUMBER}\)?)?"
    ),
    another=lazy_pattern(rf" ?(?:and|or|[,/&+]) ?(?:{_RULE}|p)?[0-9]{{1,9}}{_APART}"),
    mention=lazy_pattern(_MOTION),
    motion_at_the_start=lazy_pattern(
        r"(?:i (?:support|second|object|oppose) )?(?:(?:to|for|against|on) )?(?:reading |finding )?"
        rf"(?:{_MOTION}|#?{_NUMBER}(?=\.?(?:\n|\Z)))(?= ?(?:[^\w ]|\Z))"
    ),
    second_number=lazy_pattern(rf"[0-9] ?(?:and|or|[,/&+]) ?{_NUMBER}(?! [a-z])"),
    takes_sides=lazy_pattern(r"\bi (?:support|second|object|oppose)\b|^objection"),
    value_of=int,
    rules_named=lambda text: tuple(dict.fromkeys(map(int, re.findall(_RULE + _NUMBER, text)))),
)
_READER = MotionReader(_WORDS, read_move)
read_mail, with_its_lecture = _READER.read_mail, _READER.with_its_lecture
