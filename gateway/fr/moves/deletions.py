"""Read the number of the rule that a Proposition would delete."""

import re

from gateway.fr.moves.grammar import spaced
from gateway.fr.moves.numbers import NUMBER, NUMBER_SIGN, RULE_SIGN, value_of
from gateway.fr.moves.vocabulary.voting import VOTING
from gateway.prose.text import plain, replace_quotations
from rules_engine import enumeration
from rules_engine.patterns import lazy_pattern

_SIGN = rf"(?:{RULE_SIGN}|\bla {NUMBER_SIGN}?|\b{NUMBER_SIGN}|#)"
# A figure with no sign is a rule only where it stands alone, or goes on from another.
_RULE = lazy_pattern(
    rf"(?:{_SIGN}|(?:^|: |proposition )(?=[0-9]+ ?(?:[^\w ]|$|et |ou )))({NUMBER})", re.MULTILINE
)
_LISTED = lazy_pattern(rf"(?:,| et| ou| a|, soit| puis) (?:{_SIGN}?({NUMBER})(?! [a-z]{{3}})|la suivante)")
_NOT_ASKED = lazy_pattern(
    r"\b(?:pas|sauf|ni|jamais|selon|d'apres|que dit|invitation|proposition n)\b|\bne doit"
)
_LONGEST_QUOTED_NUMBER = 35  # characters, as in « Supprimer la règle n° 19 »


def read_rule_to_delete(text: str) -> tuple[list[int], str | None]:
    """The rules that it may mean and, unless one is certain, the doubt."""
    text = replace_quotations(text, lambda quoted: quoted if len(quoted) <= _LONGEST_QUOTED_NUMBER else "")
    flat = plain(text)
    first = _RULE.search(flat)
    if first is None:
        return [], "Votre message ne donne pas le numéro de la règle à supprimer. " + _advice("12")
    listed = _LISTED.match(flat, first.end())
    numbers = [*_RULE.findall(flat), *filter(None, listed.groups() if listed else ())]
    rules = list(dict.fromkeys(map(value_of, numbers)))[:6]
    lead = re.split(r"[.!?\n]", flat[: first.start()])[-1]
    clause, *later = map(spaced, re.split(r"[.!?\n,;]", flat[first.end() :]))
    is_spared = _NOT_ASKED.search(f"{lead} {clause[:8]}") or VOTING["Keeping"].search(spaced(lead) + clause)
    is_retracted = any(VOTING["Refusal"].search(each) for each in (clause, *later))
    if not (listed or is_spared or is_retracted or len(rules) > 1):
        return rules, None
    cause = f"les règles {enumeration(rules)}"
    if len(rules) == 1:
        cause = f"la règle {rules[0]} sans demander nettement sa suppression"
    return rules, f"Votre message nomme {cause}. {_advice(str(rules[0]))}"


def _advice(rule: str) -> str:
    return f"Écrivez seulement un numéro, par exemple : [Proposition] Règle {rule}"
