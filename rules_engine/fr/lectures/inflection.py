"""The French of the printer that depends on no Lecture: verbs, counted nouns, elision and quotation."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from rules_engine.fr.words import elides
from rules_engine.patterns import lazy_pattern

Form = Literal["plural", "infinitive", "participle", "subjunctive"]

# A verb's plural, infinitive, participle and subjunctive. Those that end in -e are regular.
_IRREGULAR = {
    "a": "ont avoir eu ait",
    "appuie": "appuient appuyer appuyé appuie",
    "contient": "contiennent contenir contenu contienne",
    "écrit": "écrivent écrire écrit écrive",
    "est": "sont être été soit",
    "fait": "font faire fait fasse",
    "finit": "finissent finir fini finisse",
    "perd": "perdent perdre perdu perde",
    "peut": "peuvent pouvoir pu puisse",
    "prend": "prennent prendre pris prenne",
    "reçoit": "reçoivent recevoir reçu reçoive",
}
_FORMS = ("plural", "infinitive", "participle", "subjunctive")
_VERBATIM = lazy_pattern(r"(« [^»]* »|\[[^\]]*\])")
_JOINS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (lazy_pattern(pattern), replacement)
    for pattern, replacement in (
        (r"\bde le\b", "du"),
        (r"\bde les\b", "des"),
        (r"\bà le\b", "au"),
        (r"\bà les\b", "aux"),
        (r"\b([dn]|qu)e (?=(\w+))", lambda found: f"{found[1]}'" if elides(found[2]) else found[0]),
        (r"\bsi il\b", "s'il"),
        (r",+(?=[,.)])", ""),
    )
]


class Noun(NamedTuple):
    """`one` is how 1 is written in front of it."""

    one: str
    singular: str
    plural: str

    def after(self, count: int) -> str:
        return self.plural if abs(count) > 1 else self.singular

    def counted(self, count: int) -> str:
        return f"{self.one if count == 1 else count} {self.after(count)}"


def regular(one: str, word: str, rest: str = "") -> Noun:
    return Noun(one, f"{word}{rest}", f"{word}{'' if word[-1] in 'sx' else 's'}{rest}")


def conjugated(phrase: str, form: Form) -> str:
    """`phrase` starts with a verb in the third person singular, or with « ne » and that verb."""
    verb, space, rest = phrase.partition(" ")
    if verb == "ne":
        if form == "infinitive":
            return f"perdre le droit de {rest.removeprefix('peut plus ')}"
        return f"ne {conjugated(rest, form)}"
    forms = _IRREGULAR.get(verb, f"{verb}nt {verb}r {verb[:-1]}é {verb}").split()
    return f"{forms[_FORMS.index(form)]}{space}{rest}"


def without_article(phrase: str) -> str:
    """What a negation does to a verb's object: « lancer une Invitation » gives « lancer de Invitation »."""
    return re.sub(r"^(\w+) une? (?!coup|numéro|score|nombre|copie)", r"\1 de ", phrase)


def quoted(text: str) -> str:
    return f"« {text} »"


def finished(sentence: str) -> str:
    """With its elisions and contractions, its capital and its stop. Players' texts are left alone."""
    pieces = _VERBATIM.split(f"{sentence}.")
    for pattern, replacement in _JOINS:
        pieces[::2] = [pattern.sub(replacement, piece) for piece in pieces[::2]]
    text = "".join(pieces)
    return text[0].upper() + text[1:]
