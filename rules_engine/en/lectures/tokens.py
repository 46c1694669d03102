"""Cuts English into the tokens of the grammar: stems of words, figures, names, quotations and tags."""

import re
from collections.abc import Collection, Sequence

from rules_engine.en.lectures.sequels import fitted
from rules_engine.en.numerals import numbers_at
from rules_engine.lectures.grammar import Grammar
from rules_engine.lectures.tokens import Reading, Scanner, Token
from rules_engine.patterns import lazy_pattern
from rules_engine.text import fold

_CLOCK = (
    r"([0-9]{1,2})(?:[:.]([0-9]{2}))? ?([ap])(?:m\b|\.m\b(?:\.(?! (?-i:[A-Z])))?)|([0-9]{1,2}):([0-9]{2})\b"
)
_PIECE = lazy_pattern(
    r"""“(?P<quote>[^“”]*)”|"(?P<quote_2>[^"]*)"|«(?P<quote_3>[^«»]*)»|(?<!\w)['‘](?P<quote_4>[^']+)'(?!\w)"""
    rf"|\[(?P<tag>[^\[\]]*)\]|{_CLOCK}|(?<![\w-])[-−]?[0-9]+(?:[.,][0-9]+)*|[0-9]+"
    r"|[a-z]+n't\b|o'clock|'s\b|[^\W\d_]+(?:'(?!s\b))?|(?!(?<=\w)-[^\W\d])\S",
    re.IGNORECASE,
)
_ENDING = lazy_pattern(r"(?<=...)(?:ings?|ed|es|e|(?<!s)s)$")

# Forms that the endings above do not bring together. A form may stand for two words, or for none.
_FORMS = {
    "": "will",
    "a": "an",
    "is": "are be been being was were",
    "has": "have had having",
    "do": "does did",
    "can+not": "cannot can't",
    "do+not": "don't doesn't didn't won't",
    "is+not": "isn't aren't wasn't weren't",
    "has+not": "hasn't haven't hadn't",
    "must+not": "mustn't shan't",
    "must": "shall",
    "they": "he she them him",
    "their": "his her",
    "themselves": "themself himself herself",
    "that": "which",
    "that+contain": "containing",
    "that+start": "starting beginning",
    "that+end": "ending",
    "anyone": "anybody",
    "someone": "somebody",
    "everyone": "everybody",
    "less": "fewer",
    "th": "st nd rd",
    "%": "percent",
    "-": "–",
    "favour": "favor",
    "penalise": "penalized",
    "cancel": "cancelled",
    "start": "begin begins",
    "go": "goes going went",
    "use": "used using",
    "tie": "tied",
    "die": "dice",
    "make": "made",
    "write": "wrote written",
    "send": "sent",
    "give": "given gave",
    "pay": "paid",
    "get": "got",
    "win": "won winning",
    "lose": "lost",
    "submit": "submitted submitting",
    "withdraw": "withdrawn",
    "pot": "jackpot",
    "proposal": "proposition propositions",
}
_WORDS = {form: word.split("+") if word else [] for word, forms in _FORMS.items() for form in forms.split()}
_HOW_OFTEN = {"once": 1, "twice": 2, "thrice": 3}
# Each is read as its first word.
_PAIRS = (["he", "or", "she"], ["his", "or", "her"], ["him", "or", "her"], ["himself", "or", "herself"])


def stems(word: str) -> list[str]:
    plain = fold(word)
    if plain.endswith("s'"):
        return [*stems(plain[:-1]), "'s"]
    return [_ENDING.sub("", re.sub(r"(?<=..)ie[sd]$", "y", each)) for each in _WORDS.get(plain, [plain])]


def tokens(
    text: str, vocabulary: Collection[str] | None, currency: str, names: Collection[str]
) -> list[Token]:
    """`text` is tidy. The grammar denies a whole verb phrase, so "not" goes in front of the verb."""
    found: list[Token] = []
    for token in _SCANNER.scan(text, vocabulary, currency, names):
        before = found[-1].kind if found and token.kind == "not" else None
        if before == "do":
            found[-1] = token._replace(start=found[-1].start)
        else:
            found.insert(len(found) - (before in ("is", "has")), token)
    return found


def _special(words: Sequence[str], at: int, is_typed: bool) -> Reading | None:
    word = words[at]
    if is_typed and _is_cited(words, at):
        return [("QUOTE", None)], at + 1
    if clock := re.fullmatch(_CLOCK, word):
        hour, minute = int(clock[1] or clock[4]), int(clock[2] or clock[5] or 0)
        if clock[3] and hour <= 12:
            hour = hour % 12 + 12 * (clock[3] == "p")
        return [("NUMBER", hour), ("o'clock", None), ("NUMBER", minute)], at + 1
    if word in _HOW_OFTEN:
        return [("NUMBER", _HOW_OFTEN[word]), (stems("times")[0], None)], at + 1
    if words[at : at + 2] == ["per", "cent"]:
        return [("%", None)], at + 2
    if words[at : at + 3] in _PAIRS:
        return [(stems(word)[0], None)], at + 3
    figure, end = next(numbers_at(words, at), (None, at))
    return None if figure is None else ([("NUMBER", figure)], end)


def _is_cited(words: Sequence[str], at: int) -> bool:
    """ "The letter w" and "the word banana" need no quotation marks."""
    before, word = words[max(at - 2, 0) : at], words[at]
    return word.isalpha() and (before == ["the", "word"] or (before == ["the", "letter"] and len(word) == 1))


_SCANNER = Scanner(_PIECE, stems, _special)
GRAMMAR = Grammar("rules_engine.en.lectures", tokens, fitted)
