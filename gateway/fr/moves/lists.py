"""Read a list of Propositions, such as « P2 > P1 » or « celle de Hugo, puis la 3 »."""

import re

from gateway.fr.moves.grammar import MARK
from gateway.fr.moves.names import MarkedText
from gateway.prose.text import words_of
from rules_engine import Round
from rules_engine.patterns import lazy_pattern

# Any other word may change the order, or take a name back.
_BETWEEN = words_of(
    "je j moi mon vote voter classe classement ordre l dans prefere approuve choisis pour a la fois d abord "
    "puis ensuite enfin et aussi devant finalement cette invitation"
)
_UNSURE = lazy_pattern(r"[?<=/]|[0-9] ?- ?p?[0-9]", re.IGNORECASE)
_RANKS = lazy_pattern(r"^ ?([0-9]{1,2}) ?[.):/-] +(?=\S)", re.MULTILINE)
_LONGEST = 1_000  # characters


def propositions_listed(text: str, player: str, round_: Round | None) -> list[int] | None:
    ranks = [int(rank) for rank in _RANKS.findall(text)]
    if len(text) > _LONGEST or ranks != list(range(1, len(ranks) + 1)):
        return None
    if _UNSURE.search(text := _RANKS.sub("", text)):
        return None
    marked = MarkedText(text.replace(">", " puis "), player, round_)
    names = [marked.names[mark].choices for mark in re.findall(MARK, marked.text)]
    if any(word not in _BETWEEN for word in words_of(re.sub(MARK, " ", marked.text))):
        return None
    listed = [choice for name in names if len(name) == 1 for choice in name if isinstance(choice, int)]
    return listed if listed and len(set(listed)) == len(names) else None
