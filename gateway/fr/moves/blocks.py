"""Cut a Proposition's message into blocks: paragraphs, mended where a mail program broke them."""

from collections.abc import Iterator

from gateway.fr.moves.comments import is_comment
from gateway.fr.moves.vocabulary import common, proposing
from gateway.fr.moves.wrapping import unwrapped
from gateway.prose.text import ELLIPSIS, paragraphs, plain, words_of
from rules_engine.patterns import lazy_pattern

_ALTERNATIVE = lazy_pattern(
    r"\n[Oo]u(?: bien| alors| encore)?[ :,]{0,3}(?:\n|(?=…))|(?<=\.) [Oo]u(?: bien)? (?=…)"
)
_ITEM = lazy_pattern(r"…|[-*•] |(?:[Pp] ?)?[0-9] ?[.)/:] ")
_EMPHASIS = lazy_pattern(r"(?<![^\s:])([*_]{1,2})([^*_]{20,400})\1(?![^\s.])")


def blocks(text: str, opening: str, old_text: str) -> Iterator[str]:
    """Each block holds one text at most. `old_text` is the rule to modify, if there is one."""
    pending: list[str] = []
    text = _ALTERNATIVE.sub("\n\n", _EMPHASIS.sub(r"\2", unwrapped(text)))
    known = words_of(opening or old_text)
    for paragraph in paragraphs(text):
        for index, line in enumerate(paragraph.split("\n")):
            if pending and (
                _starts_another(pending[-1], line, known) if index else not _goes_on(pending[-1], line)
            ):
                yield "\n".join(pending)
                pending = []
            pending.append(line)
    if pending:
        yield "\n".join(pending)


def _starts_another(above: str, line: str, known: tuple[str, ...]) -> bool:
    """Within a paragraph: a second item of a list, or the new text under the old one."""
    if line.startswith(ELLIPSIS) and not above.endswith(ELLIPSIS):
        return not common.DANGLING_WORDS.end(plain(above))
    if not above.endswith((".", "!", "»", '"')):
        return False
    label, colon, _ = plain(line).partition(":")
    is_labelled = bool(colon) and len(label.split()) <= 3 and proposing.ANNOUNCEMENTS.occur_in(label)
    return is_labelled or _ITEM.match(line) is not None or (bool(known) and words_of(line)[:4] == known[:4])


def _goes_on(above: str, below: str) -> bool:
    """Some mail programs put a blank line after every line."""
    if below.startswith(ELLIPSIS) or is_comment(above):
        return False
    if above.endswith(":"):
        return above.startswith(ELLIPSIS) or proposing.RULE_VERBS.occur_in(plain(above))
    if above[-1].isalpha() and common.DANGLING_WORDS.end(plain(above)):
        return True
    is_cut = above.endswith(",") or (above[-1].isalnum() and below.endswith("."))
    return is_cut and below[0].islower() and not is_comment(below)
