"""Words the phrases of the grammar that could follow a player's unfinished sentence."""

import re
from collections.abc import Sequence

from rules_engine.fr.lectures.inflection import conjugated
from rules_engine.lectures.tokens import Token
from rules_engine.patterns import lazy_pattern

# The verbs of moves and effects, which the grammar writes in the present.
_VERB = lazy_pattern(
    r"(lance|fait|vote|propose|invite|change|modifie|écrit|utilise|joue|appuie|gagne|perd|donne|prend|partage"
    r"|contient|commence|dépasse|vise|reçoit|est|a)\b(?!')"
)
# What the stems before a verb end with, for each of its other forms.
_BEFORE_AN_INFINITIVE = lazy_pattern(r"\b(peut|doit|faut|peut plu|peut jamai|droit de|interdit de|TAG pour)$")
_BEFORE_A_PARTICIPLE = lazy_pattern(r"\b(qui|il|pas|ne) a( deja)?$")
_BEFORE_A_PRESENT = lazy_pattern(r"\b(qui|il|ell|joueur|auteur)$")
# Verbs whose stem the grammar first writes otherwise.
_HOMONYMS = {"à": "a", "faite": "fait"}


def fitted(before: Sequence[Token], phrase: str) -> str:
    """Nothing for the notes in brackets, which only the printer writes, nor for half a negation."""
    if phrase.startswith("(") or phrase in ("ne", "ne pas", "des"):
        return ""
    stems = " ".join(token.kind for token in before[-3:])
    verb = re.sub(r"^vot(er|é)\b", "vote", _HOMONYMS.get(phrase, phrase))
    if _VERB.match(verb) and _BEFORE_AN_INFINITIVE.search(stems):
        return conjugated(verb, "infinitive")
    if _VERB.match(verb) and _BEFORE_A_PARTICIPLE.search(stems):
        return conjugated(verb, "participle")
    return verb if _BEFORE_A_PRESENT.search(stems) else phrase
