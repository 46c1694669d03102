"""Skip what comes before a Proposition's text: comments, labels and « je propose : »."""

import re
from typing import NamedTuple

from gateway.fr.moves.comments import is_comment
from gateway.fr.moves.joining import find_opening
from gateway.fr.moves.numbers import NUMBER_SIGN
from gateway.fr.moves.vocabulary import common, proposing
from gateway.prose.text import ELLIPSIS, blank_quotations, has_words, plain, without_smileys
from rules_engine.patterns import lazy_pattern

# « 20. » or « Règle 20 : », in `plain` text
NUMBERING = lazy_pattern(
    rf"(?:nouvelle )?(?:regle|article|r) ?{NUMBER_SIGN}?[0-9]{{1,9}}(?: \(?(?:modifiee|bis|nouvelle)\)?)?"
    r"(?: ?[.:)-]+\s*|\n|\s(?=«))|(?:p ?)?[0-9]{1,9} ?[.:)/-]+\s+"
)

_PIECE_END = lazy_pattern(r"\n|(?<=[.!?…]) |(?<=:) ?")
# A heading, or a long quotation that ends the text: either may be part of the rule, or set it apart.
_UNKNOWN_LEAD = lazy_pattern(r"[^:«]{1,80}?(?::|\n(?=[«…])| [-=]{0,2}[->→=] |(?=«_{20,}»))\s*")
_NO_COMPLEMENT = r"\s*(?=[«…]|\Z|(?:ne |n')?(?:doit|perd|gagne|verse|paie|peut|recoit) )"
_LONGEST_LEAD = 600  # characters of comment that may come before the text in its own block


class Start(NamedTuple):
    position: int
    announced: bool = False  # by words that can announce nothing but the text


def start_of_text(block: str, opening: str) -> Start:
    flat = blank_quotations(plain(block))
    ends = [found.end() for found in _PIECE_END.finditer(flat, 0, _LONGEST_LEAD)]
    opening_at = (find_opening(block[:_LONGEST_LEAD], opening) or (-1, -1))[0]
    start, is_led = Start(0), False
    for end in [*ends, len(flat)]:
        at, piece, rest = start.position, block[start.position : end].strip(), block[end:].lstrip()
        if piece.startswith(ELLIPSIS) or NUMBERING.match(flat, at):
            break
        if at <= opening_at < end:
            quote = flat.rfind("«", at, opening_at)
            return Start(quote if quote >= 0 and "»" not in flat[quote:opening_at] else opening_at, True)
        if piece.endswith(":") and (rest.startswith(ELLIPSIS) or _is_lead_in(flat[at:end])):
            start, is_led = (
                Start(end, start.announced or proposing.ANNOUNCEMENTS.occur_in(flat[at:end])),
                True,
            )
        elif verb := re.compile(proposing.PROPOSING_VERBS.pattern + _NO_COMPLEMENT).match(flat, at, end):
            return Start(verb.end(), True)
        elif (
            (quote := flat.find("«" + "_" * 20, at, end)) > at
            and proposing.LEAD_INS.occur_in(flat[at:quote])
            and not proposing.EDITS.occur_in(flat[at:quote])
        ):
            return Start(quote, True)  # « Je verrais bien "perd cinq zeugma" »
        elif rest and not is_led and (opening_at >= end or _is_preamble(piece, opening)):
            start = Start(end)
        else:
            break
    return start


def after_unknown_lead(text: str) -> str:
    """What would be left if the text's first words only introduced it, or "" if they cannot."""
    short_line = re.match(r"[^\n]{1,40}\n(?=[a-zà-ÿ])", text)
    lead = _UNKNOWN_LEAD.match(blank_quotations(plain(text))) or short_line
    is_a_rule = lead is None or not text[0].isupper() or proposing.RULE_VERBS.occur_in(lead[0].split(".")[-1])
    return "" if lead is None or is_a_rule else text[lead.end() :]


def _is_preamble(piece: str, opening: str) -> bool:
    if not has_words(without_smileys(piece)) or _is_label(plain(piece)):
        return True
    if piece.endswith(":") or proposing.RULE_VERBS.begin(plain(piece)):
        return False
    speaks = common.PERSONAL_WORDS.begin(plain(piece)) or len(piece.split()) <= 4
    return is_comment(piece) and (not opening or piece[0].isupper() or speaks)


def _is_label(flat: str) -> bool:
    """« Proposition n° 2 », « Nouvelle rédaction »."""
    return has_words(flat) and proposing.LABELS.cover(re.sub(rf"{NUMBER_SIGN}?\bp?[0-9]+", "", flat))


def _is_lead_in(flat: str) -> bool:
    """Whether the words before a colon surely introduce the text."""
    return _is_label(flat) or proposing.LEAD_INS.occur_in(flat) or common.COMMENT_OPENERS.begin(flat)
