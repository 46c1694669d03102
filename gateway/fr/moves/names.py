"""Replace each name of a choice by one mark: a label, a rank, an author, an excerpt or the rule to delete.

A CHOICE mark can only be a choice (« P2 », « celle d'Hugo »). A NUMERAL (« 2 ») or a PERSON (« Hugo ») is
one only where the grammar expects a choice.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from gateway.fr.moves.grammar import CHOICE, MARK, NUMERAL, PERSON
from gateway.fr.moves.numbers import NUMBER, NUMBER_SIGN, RULE_SIGN, value_of
from gateway.fr.moves.offers import Offers
from gateway.prose.text import WORD, plain, replace_quotations, without_smileys, words_of
from rules_engine import BLANK, Choice, Round
from rules_engine.patterns import lazy_pattern

INVITATION = rf"(?:\b(?:l')?invitation ?{NUMBER_SIGN}?|(?<!proposition )(?<!prop )(?<!\w)# ?)([0-9]{{1,9}})\b"
_RANKS = ["premier", "deuxieme", "troisieme", "quatrieme", "cinquieme", "sixieme", "septieme", "huitieme"]
_LABEL = r"(?:proposition|propale?|propo?\.?|option|version|texte)"
_NOUN = rf"(?:{_LABEL}|idee|regle|fin|suite|redaction|formulation|modification|interpretation|celle|celui)"
_THE = r"\b(?:l[ae] |l')?(?:(?:tres|belle|jolie|excellente|superbe|toute) ){0,2}"
_RANK = (
    rf"{_THE}(?:([0-9]{{1,3}}) ?(?:i?eme|i?ere|er|re|nde?|e)|({'|'.join(_RANKS)}|second)e?"
    rf"|(avant[ -])?derniere?)\b(?! fois)( {_NOUN}\b)?"
)
_BY = r"(?:de |d'|(?:proposee?|faite?) par |qu'a proposee |que propose )?"
_TITLE = r"(?:(?:(?:notre|mon|l')\W?amie?|ce cher|monsieur|madame|maitre|sieur|mme|mr?\.?) )?"
_OWN = lazy_pattern(
    r"\b(?:la mienne|m(?:a|on) (?:propre )?(?:proposition|texte|version)|(?<=vote pour )moi(?:-meme)?)\b"
)
_DELETING = (
    r"(?:(?:celle qui|qu'on|la|l') ?)?\b(?:supprim[a-z]{1,4}|(?:suppression|abrogation) de|abroger|retirer) "
)
# A phrase that stands where a choice would, and may name one by its words.
_TOPIC = lazy_pattern(
    rf"(?:({_THE}{_NOUN} (?=qui |ou |d[eu]s? |d'|avec |sur |aux? ))"
    r"|(?:^|(?<=pour )|(?<=sera )|(?<=choisis )|(?<=prends )|(?<=[xae] a )|(?<=[:.!?] ))(?=l[ea]s? |l'))"
    r"([a-zœ' ]{4,80}?)(?= ?(?:[^a-zœ' ]|$)| (?:et|car|mais|parce|sans|ou|si|pour|qui) )",
    re.MULTILINE,
)
_SMALL_WORDS = lazy_pattern(r"l[ea]?s?|d[eu]?s?|une?|a|aux?|avec|sur|qui|ou|on|il|s[ea]s?|fait|parle|en")
_SPELLINGS = {"pr": "pour", "dsl": "desole", "pcq": "parce que", "psk": "parce que", "ke": "que"}
_SPELLINGS |= {"chui": "je suis", "g": "j'ai", "blan": "blanc", "blnac": "blanc", "jvote": "je vote"}
_SPELT = lazy_pattern(rf"\b(?:{'|'.join(_SPELLINGS)})\b")
_OFTEN_MISSPELT = ("proposition", "premiere", *_RANKS[1:])  # besides the authors' names
_RUN_TOGETHER = lazy_pattern(
    r"\b(je|vote|pour|la)(?=(?:vote|pour|la)*(?:p?[0-9]|blanc\b)|(?:vote|pour|la)+\b)"
)
_LIST_ITEM = lazy_pattern(r"^[0-9][.)/] (?=[a-z])", re.MULTILINE)
_YES = lazy_pattern(r"(?<![\w+])\+1\b|[👍✅]")
_NO = lazy_pattern(r"[👎❌✗✘🚫⛔≠🙄🙃]|(?<![\w-])-1\b")
_LABELLED = lazy_pattern(rf"{_THE}(?:{_LABEL} ?{NUMBER_SIGN}?p?|p[ .°#-]{{0,2}})({NUMBER})")
_RULE_TO_DELETE = lazy_pattern(rf"({_DELETING})(?:la )?(?:{RULE_SIGN})?({NUMBER})")
_RULE = lazy_pattern(rf"(\bla )?{RULE_SIGN}({NUMBER})")
_RANKED = lazy_pattern(_RANK)
_NUMBERED = lazy_pattern(rf"(\bla {NUMBER_SIGN}?|\b{NUMBER_SIGN}|(?<![\w#]))({NUMBER})")
_BLANK = lazy_pattern(r"\b(?:(?<!je )(?:vote|bulletin) )?blanc\b")
_PART_OF_A_NAME = lazy_pattern(rf"{_NOUN}|{NUMBER}|{_RANK}|vote|blanc|regles|.{{,3}}")
_REACH = 1_500  # characters in which typos and unquoted excerpts are looked for


@dataclass(frozen=True)
class Name:
    choices: frozenset[Choice]  # several if the words are ambiguous; none if they name nothing on offer
    index: int | None = None  # for a rank, the item that it would pick in a list
    is_excerpt: bool = False  # talk may cite a text without choosing it


class MarkedText:
    """A message in `plain` form. The surest names come first: each pass hides its words from the next."""

    def __init__(self, text: str, player: str, round_: Round | None) -> None:
        self._round, self._offers = round_, Offers.of(round_) if round_ else Offers()
        self._texts = self._offers.texts
        self._marks: dict[tuple[str, Name], str] = {}
        self.names: dict[str, Name] = {}
        text = _NO.sub(", non, ", _YES.sub(" oui ", re.sub(MARK, "", text)))
        text = replace_quotations(plain(without_smileys(text, ", ")), self._quoted)
        for _ in range(3):  # « jevotepourla2 »
            text, parted = _RUN_TOGETHER.subn(r"\1 ", text)
            if not parted:
                break
        text = _SPELT.sub(lambda word: _SPELLINGS[word[0]], text)
        if len(_LIST_ITEM.findall(text)) > 1:
            text = _LIST_ITEM.sub("", text)
        head = re.sub(r"[^.!?\n]+", self._unquoted, text[:_REACH])
        text = re.sub(r"\b[a-z]{6,}\b", self._mended, head) + text[_REACH:]
        text = re.sub(INVITATION, self._invitation, text)
        text = _LABELLED.sub(lambda found: self._mark([value_of(found[1])]), text)
        text = _RULE.sub(self._rule, _RULE_TO_DELETE.sub(self._rule, text))
        text = _OWN.sub(lambda _: self._mark(self._offers.by_player.get(player, ())), text)
        if player and plain(player) in text:
            name = re.escape(plain(player))
            text = re.sub(rf"(?:je soussignee?,? )?\b{name},? (?=vote\b)", "je ", text)
            text = re.sub(rf"(?:le )?\b(vote|bulletin|voix) (?:de |d'){name}\b", r"mon \1", text)
            text = re.sub(rf"(?<=[0-9] )pour {name}\b", "pour moi", text)
        if len(self._texts) == 3:
            text = text.replace("celle du milieu", self._mark([2]))
        if self._offers.has_authors:
            text = self._with_authors(re.sub(r"\b([a-z])\.-?([a-z])\.(?= )", r"\1\2", text))  # « J.V. Gruat »
        text = _NUMBERED.sub(self._number, _RANKED.sub(self._rank, _TOPIC.sub(self._topic, text)))
        self.text = _BLANK.sub(self._blank, text)

    def _with_authors(self, text: str) -> str:
        if not (named := self._offers.names_among(re.findall(r"\w+", text))):
            return text
        longest_first = sorted(named, key=lambda name: (-len(name), name))
        names = "|".join(name.replace(" ", "[ .'-]{1,2}") for name in longest_first)
        return re.sub(rf"({_THE}{_NOUN} {_BY})?\b{_TITLE}({names})\b", self._author, text)

    def _author(self, found: re.Match[str]) -> str:
        return self._mark(
            self._offers.by_author(" ".join(words_of(found[2]))), CHOICE if found[1] else PERSON
        )

    def _mended(self, found: re.Match[str]) -> str:
        """« propositon ». A plural is no typo."""
        word = found[0]
        if word[-1] == "s" or word in _OFTEN_MISSPELT or self._offers.by_author(word):
            return word
        near = [each for each in _OFTEN_MISSPELT if each[0] == word[0] and abs(len(each) - len(word)) < 2]
        near += [name for name in self._offers.names_like(word) if len(name) > 5]
        return next(iter(get_close_matches(word, near, 1, 0.85)), word) if near else word

    def _mark(self, choices: Iterable[Choice], kind: str = CHOICE, index: int | None = None) -> str:
        return self._mark_of(Name(frozenset(choices), index), kind)

    def _mark_of(self, name: Name, kind: str = CHOICE) -> str:
        mark = self._marks.setdefault((kind, name), chr(ord(kind[1]) + len(self._marks)))
        self.names[mark] = name
        return f" {mark} "

    def _blank(self, found: re.Match[str]) -> str:
        """After « le » or « un », « vote » is part of the name. Elsewhere it may be someone's verb."""
        is_noun = found.string.endswith(("le ", "un ", "au "), 0, found.start())
        return ("" if is_noun else found[0].removesuffix("blanc")) + self._mark([BLANK])

    def _invitation(self, found: re.Match[str]) -> str:
        is_this_one = self._round is None or int(found[1]) == self._round.number
        return (
            " cette invitation " * found.string.endswith("pour ", 0, found.start())
            if is_this_one
            else "ailleurs"
        )

    def _rule(self, found: re.Match[str]) -> str:
        if self._round and self._round.kind == "delete":
            return self._mark(self._deleting(value_of(found[2])))
        return "cette invitation" if self._round and self._round.rule == value_of(found[2]) else "regle"

    def _deleting(self, rule: int) -> list[int]:
        return self._offers.by_deleted_rule.get(rule, [])

    def _rank(self, found: re.Match[str]) -> str:
        digits, word, penultimate, noun = found.groups()
        kind = CHOICE if noun or found[0].startswith(("la ", "l'")) else NUMERAL
        if digits or word:
            rank = int(digits) if digits else 2 if word == "second" else _RANKS.index(word) + 1
            return self._mark([rank], kind, rank - 1)
        index = -2 if penultimate else -1
        return self._mark(list(self._texts)[index:][:1] if len(self._texts) >= -index else [], kind, index)

    def _number(self, found: re.Match[str]) -> str:
        number = value_of(found[2])
        choices = [*([number] if number in self._texts or not self._round else []), *self._deleting(number)]
        if found[1]:  # an unknown number is for the rules to refuse
            return self._mark(choices or ([] if self._round and self._round.kind == "delete" else [number]))
        return self._mark(choices, NUMERAL)

    def _excerpt(self, words: Sequence[str]) -> str | None:
        holders = self._offers.holding(words)
        return self._mark_of(Name(frozenset(holders), is_excerpt=True)) if holders else None

    def _quoted(self, quotation: str) -> str:
        if re.fullmatch(
            rf"\W{{0,3}}(?:(?:la|regle|proposition) )?(?:p ?)?(?:{NUMBER}|blanc)\W{{0,3}}", quotation
        ):
            return f" {quotation} "
        return self._excerpt(words_of(quotation)) or " citation "

    def _unquoted(self, sentence: re.Match[str]) -> str:
        """An excerpt runs to the end of its sentence, and is too long to be the voter's own words."""
        found = list(WORD.finditer(sentence[0]))
        words = [word[0].replace("œ", "oe") for word in found]
        for at, first in enumerate(found[:-3][:12]):
            if mark := self._excerpt(words[at:]):
                return sentence[0][: first.start()] + mark
        return sentence[0]

    def _topic(self, found: re.Match[str]) -> str:
        """« celle du quatrain », « la tournée générale »: one Proposition alone holds all of its words."""
        nouns = [word for word in words_of(found[2]) if not _SMALL_WORDS.fullmatch(word)]
        if all(map(_PART_OF_A_NAME.fullmatch, nouns)):
            return found[0]
        holders = list(self._texts)
        for stem in (f" {noun[:-2]}" if len(noun) > 6 else f" {noun} " for noun in nouns):
            holders = [number for number in holders if stem in self._texts[number]]
        if not len(holders) == 1 < len(self._texts):
            return found[0]
        return self._mark_of(Name(frozenset(holders), is_excerpt=True), CHOICE if found[1] else NUMERAL)
