"""Typed text: a plain form to search in, tables of phrases, quotations and sentences."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from rules_engine import key
from rules_engine.patterns import lazy_pattern

ELLIPSIS = "…"
WORD = lazy_pattern(r"[^\W_]+")

_SHORTEST_WRAPPED_LINE = 55
_LONGEST_REMEMBERED = 500
_ODD_SPACES = lazy_pattern(r"[^\S\n]{2,}|[^\S\n ]")
_INVISIBLE = lazy_pattern("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")
_DOTS = lazy_pattern(r"[(\[](?:\.{2,3}|…)[)\]]|\.(?: \.){2,}|[.…]{2,}|_{3,}")
_RULED_LINE = lazy_pattern(r"^[-_=*~]{8,}$", re.MULTILINE)
_SMILEY = lazy_pattern(
    r"(?<!\w)(?:[:;=][-^']?[()DPp/]+|<3|\^_?\^|[xX]D|8-\)|lol|mdr)(?!\w)|[:;]-?\)+"
    r"|(?![👎🚫])[☺\U0001f300-\U0001faff]"  # a thumb down has a meaning
)
_QUOTE_MARK = lazy_pattern(r"""[«»“”"]|<<|>>|(?<![^\s:(])['‘](?=[\w…])|(?<=[\w.!…])['’](?![^\s.,)])""")
_SENTENCE_END = lazy_pattern(
    r"""[.!?…](?<!\betc\.)(?<!\bcf\.)(?<!\bM\.)(?<!\bex\.)(?<!\bart\.)(?: ?[»”")])?\s+"""
)


class _PlainLetters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = unicodedata.normalize("NFKD", chr(code))[0].lower()[0]
        if code < 0x2500:  # bounds the table, whatever players send
            self[code] = letter
        return letter


_PLAIN_LETTERS = _PlainLetters(zip(map(ord, "’‘ʼ´`‑‐–—…º"), "'''''----…°", strict=True))


def plain(text: str) -> str:
    """Lower case and no accents, letter for letter: a position in the result is a position in `text`."""
    return text.lower() if text.isascii() and "`" not in text else text.translate(_PLAIN_LETTERS)


def tidy(text: str) -> str:
    """One kind of space, of line end and of ellipsis, and nothing invisible or merely drawn."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    text = _RULED_LINE.sub("", "\n".join(line.strip() for line in text.splitlines()))
    return _DOTS.sub(ELLIPSIS, _ODD_SPACES.sub(" ", text)).strip()


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_smileys(text: str, replacement: str = "") -> str:
    return _SMILEY.sub(replacement, text)


def words_of(text: str) -> tuple[str, ...]:
    """The text's `key`, cut as `WORD` cuts it: "1,5" is two words."""
    return _words_of(text) if len(text) <= _LONGEST_REMEMBERED else _words_of.__wrapped__(text)


@lru_cache(maxsize=1024)  # each vote is held against the same few texts and names
def _words_of(text: str) -> tuple[str, ...]:
    return key(re.sub("[.,-]", " ", text))


def has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)


def may_be_wrapped(line: str) -> bool:
    """Whether a mail program, rather than the writer, may have ended this line."""
    return len(line) >= _SHORTEST_WRAPPED_LINE and (line[-1].isalnum() or line[-1] == ",")


def paragraphs(text: str) -> list[str]:
    return [paragraph.strip() for paragraph in text.split("\n\n") if paragraph.strip()]


def quotations(text: str) -> list[tuple[int, int]]:
    """The outermost quotations, as spans that include their marks. A mark left open quotes nothing."""
    spans: list[tuple[int, int]] = []
    opened: list[tuple[str, int]] = []  # the mark that is awaited, and where its quotation starts
    for found in _QUOTE_MARK.finditer(text):
        mark = found[0].translate(_SAME_MARKS)
        follows_word = found.start() > 0 and text[found.start() - 1] not in " \n:("
        precedes_word = text[found.end() : found.end() + 1].isalnum()
        if mark == "'":
            closes = follows_word
        elif mark == '"':
            closes = bool(opened) and opened[-1][0] == mark and (follows_word or not precedes_word)
        else:
            closes = mark in ("»", ">>")
        if not closes:
            # A lone apostrophe inside a quotation must not hide the mark that closes it.
            if mark != "'" or not opened:
                opened.append((_CLOSING_MARKS.get(mark, mark), found.start()))
        elif opened and opened[-1][0] == mark:
            start = opened.pop()[1]
            if not opened:
                spans.append((start, found.end()))
    return spans


_SAME_MARKS = str.maketrans("“”‘’", "\"\"''")
_CLOSING_MARKS = {"«": "»", "<<": ">>"}


def inside(quotation: str) -> str:
    """A quotation without its two marks."""
    width = 2 if quotation.startswith("<<") else 1
    return quotation[width:-width].strip()


def replace_quotations(text: str, replacement: Callable[[str], str]) -> str:
    """Replace each quotation, marks included, by what `replacement` makes of its inside."""
    pieces, position = [], 0
    for start, end in quotations(text):
        pieces += [text[position:start], replacement(inside(text[start:end]))]
        position = end
    return "".join(pieces) + text[position:]


def blank_quotations(text: str) -> str:
    """`text` with the inside of each quotation blanked out, so that quoted words are never commands."""
    pieces, position = [], 0
    for start, end in quotations(text):
        pieces += [text[position:start], "«", "_" * (end - start - 2), "»"]
        position = end
    return "".join(pieces) + text[position:]


def sentences(text: str) -> Iterator[str]:
    """Cut after sentence punctuation outside quotations. The pieces, put end to end, give `text` back."""
    start = 0
    for end in _SENTENCE_END.finditer(blank_quotations(text)):
        yield text[start : end.end()]
        start = end.end()
    if text[start:]:
        yield text[start:]


class Phrases:
    """A comma-separated table of phrases, looked for in `plain` text. `amend*` takes any ending.

    Patterns are compiled at first use: most mails need few of them, and start-up must be quick.
    """

    def __init__(self, *tables: "str | Phrases") -> None:
        self._table: str = ",".join(table if isinstance(table, str) else table._table for table in tables)

    @cached_property
    def pattern(self) -> str:
        phrases = {one_line(phrase) for phrase in plain(self._table).split(",")} - {""}
        options = (
            r"[\s'-]{1,3}".join(re.split("[ '-]", phrase)).replace("*", "[a-z]{0,12}")
            for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
        )
        return rf"\b(?:{'|'.join(options)})\b"

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def occur_in(self, text: str) -> bool:
        return self.regex.search(text) is not None

    def begin(self, text: str) -> bool:
        return self.regex.match(text.lstrip(" \n(-*")) is not None

    def end(self, text: str) -> bool:
        return _at_end(self.pattern).search(text[-80:]) is not None

    def cover(self, text: str) -> bool:
        """Whether `text` has no word but these."""
        return not has_words(self.regex.sub("", text))


@lru_cache(maxsize=64)
def _at_end(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern + r"\W*\Z")
