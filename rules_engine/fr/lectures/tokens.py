"""Cuts French into the tokens of the grammar: stems of words, figures, names, quotations and tags."""

from collections.abc import Collection, Sequence

from rules_engine.fr.lectures.sequels import fitted
from rules_engine.fr.numerals import numbers_at
from rules_engine.lectures.grammar import Grammar
from rules_engine.lectures.tokens import Reading, Scanner, Token
from rules_engine.patterns import lazy_pattern
from rules_engine.text import fold

_PIECE = lazy_pattern(
    r"""«\s*(?P<quote>[^«»]*?)\s*»|["“]\s*(?P<quote_2>[^"“”]*?)\s*["”]|\[\s*(?P<tag>[^\[\]]*?)\s*\]"""
    r"|(?<![\w-])[-−]?[0-9]+(?:[.,][0-9]+)*(?:er\b)?|[0-9]+|[^\W\d_]+'?|(?!(?<=[^\W\d])-[^\W\d])\S"
)
_ENDING = lazy_pattern(r"(?<=...)(?:eront|era|ees|ent|ee|es|er|e|s)$")

# Forms that the endings above do not bring together, without accents. A form may stand for two words.
_FORMS = {
    "le": "l' la",
    "de": "d'",
    "de+le": "du",
    "de+les": "des",
    "a+le": "au",
    "a+les": "aux",
    "un": "une",
    "que": "qu'",
    "lorsque": "lorsqu'",
    "ne": "n'",
    "se": "s'",
    "ce": "c' cet cette ces",
    "son": "sa ses leur leurs",
    "il": "ils",
    "tout": "tous",
    "nul": "nulle nulles",
    "nouveau": "nouvel nouvelle nouveaux nouvelles",
    "premier": "1er premiere",
    "dernier": "derniere",
    "egal": "egaux",
    "heure": "h",
    "a": "ont avoir ait aura",
    "qui+a": "ayant",
    "qui+contient": "contenant",
    "est": "sont sera seront etre soit soient",
    "peut": "peuvent pourra pourront puisse",
    "doit": "doivent devra devront",
    "fait": "font faire fasse",
    "perd": "perdre perdra perdront",
    "prend": "prendre prennent prendra prenne",
    "paie": "payer paye payent paiera",
    "recoit": "recevoir recoivent recevra recevront recoive",
    "obtient": "obtenir obtiennent obtiendra",
    "contient": "contenir contiennent",
    "detient": "detenir detiennent",
    "devient": "devenir deviennent devienne deviendra",
    "revient": "revenir reviennent",
    "ecrit": "ecrire ecrivent ecrive",
    "soumet": "soumettre soumettent soumis soumise",
    "envoie": "envoyer envoye envoyee",
    "appuie": "appuyer appuye",
    "atteint": "atteindre atteignent atteindra",
    "descend": "descendre",
    "repartit": "repartir repartissent",
    "recueille": "recueillir",
    "finit": "finir finissent",
    "cede": "ceder",
    "compris": "comprise comprises",
    "remis": "remise remises",
    "clos": "close closes",
    "met": "mettre mettent mettra",
    "emet": "emettre emettent emis emise",
    "vaut": "valoir valent vaudra",
    "abstient": "abstenir abstiennent",
    "rejoint": "rejoindre rejoignent",
    "joueur": "joueuse joueuses participant participants",
    "auteur": "autrice",
    "celui": "celle",
    "cagnotte": "pot",
}
_WORDS = {form: word.split("+") for word, forms in _FORMS.items() for form in forms.split()}


def stems(word: str) -> list[str]:
    plain = fold(word)
    return [_ENDING.sub("", each.rstrip("'")) for each in _WORDS.get(plain, [plain])]


def tokens(
    text: str, vocabulary: Collection[str] | None, currency: str, names: Collection[str]
) -> list[Token]:
    found = list(_SCANNER.scan(text, vocabulary, currency, names))
    for index, token in enumerate(found):
        following = [each.kind for each in found[index + 1 : index + 4]]
        if token.kind == "se" and following[:1] == ["il"]:
            found[index] = token._replace(kind="si")
        # The grammar denies a whole verb phrase, so « pas » goes in front of the verb.
        elif token.kind == "ne" and "pas" in following[1 : 3 if following[:1] == ["se"] else 2]:
            found.insert(index + 1, found.pop(index + 1 + following.index("pas")))
    return found


def _special(words: Sequence[str], at: int, is_typed: bool) -> Reading | None:
    if is_typed and _is_cited(words, at):
        return [("QUOTE", None)], at + 1
    if words[at : at + 2] == ["pour", "cent"]:
        return [("%", None)], at + 2
    figure, end = next(numbers_at(words, at), (None, at))
    return None if figure is None or words[at:end] in (["un"], ["une"]) else ([("NUMBER", figure)], end)


def _is_cited(words: Sequence[str], at: int) -> bool:
    """« la lettre w » and « le mot dimanche » need no quotation marks."""
    before, word = words[max(at - 2, 0) : at], words[at]
    if before == ["le", "mot"]:
        return word.isalpha() and word not in ("le", "qui", "de", "du")
    return before == ["la", "lettre"] and len(word) == 1 and word.isalpha()


_SCANNER = Scanner(_PIECE, stems, _special)
GRAMMAR = Grammar("rules_engine.fr.lectures", tokens, fitted)
