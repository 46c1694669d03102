"""Find what an Invitation asks for, and which rule it names, in `plain` text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gateway.fr.moves.numbers import NUMBER, NUMBER_SIGN, RULE_SIGN, value_of
from gateway.fr.moves.vocabulary import inviting
from gateway.prose.text import Phrases, has_words
from rules_engine import Kind
from rules_engine.patterns import lazy_pattern

_ANY_KIND = Phrases(*inviting.KINDS.values())
_COMMAND_WORDS = Phrases(_ANY_KIND, inviting.INTENTIONS, inviting.LINKS, "et, ou, r, n, no, numéro")
_CLAUSE_END = lazy_pattern(r"[.!?…;:,\n()«]| - ")
_SIGN = rf"(?:{RULE_SIGN}|{NUMBER_SIGN})?"
# « 12 ou la règle 16 ». In « la règle 18, 10 zeugma c'est peu », a word follows the 10 that it counts.
_NUMBERS = (
    rf"({NUMBER}(?: ?(?:[/&+]|et/ou|et|ou(?: bien| alors)?|puis|voire) ?(?:de )?(?:la |les )?{_SIGN}{NUMBER}"
    rf"| ?[,-] ?(?:la )?{_SIGN}{NUMBER}(?! (?!et |ou )[a-z])){{0,9}})"
)
_NAMED = (
    rf"(?:{RULE_SIGN}|\bla {NUMBER_SIGN}?(?!une)|\b{NUMBER_SIGN}(?:: ?)?(?=[0-9])"
    r"|^(?=[0-9]{1,9}\W{0,4}$))"
    rf"{_NUMBERS}|\b([0-9]{{1,9}})(?:e|i?eme) regle"
)
_REACH = 120  # characters around a verb in which its subject and object are looked for


class Command(NamedTuple):
    kind: Kind
    rules: tuple[int, ...]  # the numbers that are its object
    names_a_rule: bool  # « supprimer une règle »
    is_bare: bool  # « Suppression », with no object, unlike « supprimer ce mot »


def is_command(sentence: str) -> bool:
    """« Je voudrais modifier la règle 12… » is a command; « Pour modifier la règle 12, il faut… » is not."""
    verb = _ANY_KIND.regex.search(sentence)
    if verb is None:
        return False
    before = sentence[: verb.start()]
    if inviting.SPEAKERS.occur_in(before) and inviting.INTENTIONS.cover(before):
        return True
    if re.match(rf"(?:la )?{RULE_SIGN}[0-9]", before) and _CLAUSE_END.match(sentence[verb.end() :] + "."):
        return True  # « La règle 18 est à revoir… »
    if "," in sentence.rstrip(", …") or inviting.RULE_STARTS.begin(sentence.removeprefix("un")):
        return False
    return _COMMAND_WORDS.cover(re.sub(rf"{NUMBER}|r(?=[0-9])", "", sentence))


def commands(text: str) -> Iterator[Command]:
    for kind, words in inviting.KINDS.items():
        for verb in words.regex.finditer(text):
            before = _CLAUSE_END.split(text[max(verb.start() - _REACH, 0) : verb.start()])[-1]
            after = text[verb.end() : verb.end() + _REACH]
            if not _is_negated(before, after):
                yield _command(kind, verb[0], after)


def _command(kind: Kind, verb: str, after: str) -> Command:
    linked = re.match(rf"(?:[ '\n:-]{{0,3}}{inviting.LINKS.pattern}){{0,8}}", after)
    links = linked[0] if linked else ""
    rest = after[len(links) :]
    names_a_rule = "regle" in verb + links
    number = re.match(rf"[ :(\n-]{{0,3}}{_SIGN}{_NUMBERS}", rest)
    rules = _values(number[1]) if number and (names_a_rule or _is_rule_number(number, links)) else ()
    is_bare = _CLAUSE_END.match(rest.lstrip(" ") + ".") is not None or rest.startswith(
        (" - ", " ou ", " et ")
    )
    if kind in ("add", "delete") and re.match(rf" ?«[^.\n]*\b(?:a|dans|de) la {RULE_SIGN}", rest):
        is_bare = False  # « ajouter "sauf Noël" à la règle 19 »
    return Command(kind, rules, names_a_rule or bool(rules), is_bare)


def _is_negated(before: str, after: str) -> bool:
    before = re.sub("pourquoi (?:ne )?pas|pas d'accord", "", before.rpartition(" mais ")[2])
    return inviting.NOT_WANTED.occur_in(" ".join(before.split()[-4:])) or after.startswith((" pas ", " rien"))


def _is_rule_number(number: re.Match[str], links: str) -> bool:
    """« modifier la 12 » and « modif 12 » name a rule; « remplacer 10 par 20 » does not."""
    signed = has_words(number.string[: number.start(1)]) or links.endswith("la")
    return signed or not number.string[number.end() :].lstrip(" ")[:1].isalpha()


def rules_named(text: str) -> tuple[int, ...]:
    """Every rule that the text names, apart from those that it cites as grounds."""
    named = (
        found[1] or found[2]
        for found in re.finditer(_NAMED, text, re.MULTILINE)
        if not inviting.GROUNDS.end(text[max(found.start() - 40, 0) : found.start()])
    )
    return _values(" ; ".join(named))


def _values(numbers: str) -> tuple[int, ...]:
    values = (value_of(number) for number in re.findall(rf"(?:(?<![a-z])|(?=[0-9])){NUMBER}", numbers))
    return tuple(dict.fromkeys(value for value in values if value >= 0))
