"""Join the lines that a mail program broke in the middle of a sentence."""

from gateway.fr.moves.comments import is_comment
from gateway.fr.moves.numbers import NUMBER
from gateway.fr.moves.vocabulary import common
from gateway.prose.text import may_be_wrapped, plain
from rules_engine.patterns import lazy_pattern

# The game's nouns have a capital in the middle of a sentence, and French puts a space before some marks.
_GOES_ON = lazy_pattern(
    r"[a-zà-ÿœ»;!?]|: |(?:Joueur|Règle|Invitation|Proposition|Numéro|Vote)s?\b(?! ?(?:[:0-9]|n°))"
)
_WRAP_COLUMNS = range(64, 80)
_BROKEN_WORD = lazy_pattern(r"(?<![\w-])([^\W\d]{2,30})-\n([a-zà-ÿœ]+)")
# Halves that show a compound, which keeps its hyphen.
_COMPOUND = lazy_pattern(
    rf"(?:{NUMBER}|peut|demi|non|ex|vice|sous|porte|week|au|ci|rendez|apres|avant|grand|est) .*"
    r"|.* (?:memes?|ci|la|ils?|elles?|on|t|ce|[nv]ous|y|le|les)"
)


def mended(text: str) -> str:
    """Join the halves of a word that was broken at its hyphen."""
    return _BROKEN_WORD.sub(
        lambda word: ("-" if _COMPOUND.fullmatch(plain(" ".join(word.groups()))) else "").join(word.groups()),
        text,
    )


def unwrapped(text: str) -> str:
    """Some programs also put a blank line after each line: it goes if the line above it was full."""
    lines = mended(text).split("\n")
    pieces: list[str] = []
    above, gap = "", 0
    for line in lines:
        if not line:
            gap += 1
            continue
        is_broken = bool(above) and gap < 2 and _is_broken(above, line, across_blank=gap > 0)
        pieces += [" " if is_broken else "\n" * (gap + bool(above)), line]
        above, gap = line, 0
    return "".join(pieces)


def _is_broken(above: str, line: str, across_blank: bool) -> bool:
    if not _GOES_ON.match(line) or not (above[-1].isalnum() or above[-1] == ","):
        return False
    is_full = len(above) < _WRAP_COLUMNS.stop and len(f"{above} {line.split()[0]}") >= _WRAP_COLUMNS.start
    if not is_full and (across_blank or not may_be_wrapped(above)):
        return False
    if across_blank or line[0].isupper():
        start = line.partition(". ")[0]
        return not is_comment(start) and not common.CLOSINGS.begin(plain(start))
    return True
