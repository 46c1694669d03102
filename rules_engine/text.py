"""Normalises and compares texts, whatever their language."""

import unicodedata

from rules_engine.patterns import lazy_pattern

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ´`′", "'"))
_LIGATURES = str.maketrans({"\N{LATIN SMALL LIGATURE OE}": "oe", "\N{LATIN SMALL LETTER AE}": "ae"})
_ACCENTS = lazy_pattern("[\u0300-\u036f]")
# A figure keeps its sign and its decimals: "-10" and "1,5" are not "10" and "1 5".
TOKEN = lazy_pattern(r"(?:(?<!\S)[-−])?[0-9]+(?:[.,][0-9]+)*(?![^\W_])|[^\W_]+")


def tidy(text: str) -> str:
    """One line, with composed accents, plain spaces and straight apostrophes."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_APOSTROPHES).split())


def fold(text: str) -> str:
    """The text without case, accents or ligatures."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).translate(_LIGATURES)


def spelling(text: str) -> tuple[str, ...]:
    """Equal for texts that differ only in case or punctuation."""
    return tuple(TOKEN.findall(tidy(text).casefold().translate(_LIGATURES)))


def key(text: str) -> tuple[str, ...]:
    """Equal for texts that differ only in case, punctuation or accents."""
    return spelling(fold(text))
