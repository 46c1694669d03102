"""Normalises and compares texts, whatever their language."""

import unicodedata

from rules_engine.patterns import lazy_pattern

_APOSTROPHES = lazy_pattern("[’‘ʼ´`′]")
_ACCENTS = lazy_pattern("[\u0300-\u036f]")
# A figure keeps its sign and its decimals: "-10" and "1,5" are not "10" and "1 5".
# The first branch only speeds up the usual word.
TOKEN = lazy_pattern(r"[^\W_0-9][^\W_]*|(?:(?<!\S)[-−])?[0-9]+(?:[.,][0-9]+)*(?![^\W_])|[^\W_]+")


def tidy(text: str) -> str:
    """One line, with composed accents, plain spaces and straight apostrophes."""
    return " ".join(_composed(text).split())


def fold(text: str) -> str:
    """The text without case, accents or ligatures."""
    if text.isascii():
        return text.lower()
    return _without_ligatures(_ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())))


def spelling(text: str) -> tuple[str, ...]:
    """Equal for texts that differ only in case or punctuation."""
    flat = text.lower() if text.isascii() else _without_ligatures(_composed(text).casefold())
    return tuple(TOKEN.findall(flat))


def key(text: str) -> tuple[str, ...]:
    """Equal for texts that differ only in case, punctuation or accents."""
    return spelling(fold(text))


def _composed(text: str) -> str:
    return _APOSTROPHES.sub("'", unicodedata.normalize("NFC", text))


def _without_ligatures(text: str) -> str:
    return text.replace("\N{LATIN SMALL LIGATURE OE}", "oe").replace("\N{LATIN SMALL LETTER AE}", "ae")
