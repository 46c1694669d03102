"""Tell a player's comment from the words of a rule."""

from itertools import pairwise

from gateway.fr.moves.courtesies import is_courtesy
from gateway.fr.moves.vocabulary import common, proposing
from gateway.prose.text import blank_quotations, has_words, plain, sentences, without_smileys
from rules_engine.patterns import lazy_pattern

_CLEFT = lazy_pattern(
    r"c'est (?:l[ea] |l'|au )[\w' -]{3,40} qui (?!est|a\b)"
)  # « c'est le doyen qui tranche »
# A forecast, or the count of the rule's words.
_REMARK = lazy_pattern(
    r"\bv(?:a|ont) [a-z]{2,15}(?:er|ir|re)\b|^(?:on s'|cela )[a-z]+ra\b|^(?:soit |total : )?[\w-]+ mots\b"
)


def is_comment(sentence: str) -> bool:
    """Rules are impersonal statements. Comments say « je » or « vous », ask, or start like speech."""
    flat = blank_quotations(plain(sentence)).strip()
    return (
        without_smileys(flat).rstrip(" )!").endswith("?")
        or (flat.startswith("(") and flat.rstrip(".").endswith(")"))
        or (common.COMMENT_OPENERS.begin(flat) and not _CLEFT.match(flat))
        or common.PERSONAL_WORDS.occur_in(flat)
    )


def without_trailing_comment(text: str, player: str) -> str:
    """The first sentence of `text`, and those after it up to the first that is a comment or a signature."""
    kept: list[str] = []
    for sentence in sentences(_up_to_comment_line(text)):
        if kept and has_words(kept[-1]) and _ends_the_rule(sentence.strip(), kept[-1].strip(), player):
            break
        kept.append(sentence)
    return "".join(kept).strip()


def _up_to_comment_line(text: str) -> str:
    """A rule typed with no full stop ends at the line where a comment starts."""
    lines = text.split("\n")
    for index, line in enumerate(lines[1:], 1):
        starts_anew = line[:1].isupper() or line.startswith("(") or common.PERSONAL_WORDS.begin(plain(line))
        if not has_words(without_smileys(line)) or (starts_anew and is_comment(line)):
            return "\n".join(lines[:index])
    return text


def has_stray_sentence(text: str) -> bool:
    """Whether a later sentence, though not plainly a comment, does not read as part of a rule either."""
    return any(
        has_words(sentence) and not before.rstrip().endswith("…") and not _reads_as_rule(plain(sentence))
        for before, sentence in pairwise(sentences(text.lstrip("… ")))
    )


def _reads_as_rule(flat: str) -> bool:
    return (
        common.CONTINUATIONS.begin(flat)
        or common.GAME_WORDS.occur_in(flat)
        or proposing.RULE_VERBS.occur_in(flat)
    )


def _ends_the_rule(sentence: str, before: str, player: str) -> bool:
    if sentence.startswith(("(", "--", "—", "–", "- ")) or is_courtesy(sentence, player):
        return True
    if not has_words(sentence) or (before.endswith("…") and sentence[:1].islower()):
        return False
    flat = plain(sentence)
    takes_leave = common.CLOSINGS.begin(flat) and not flat.startswith("a ")
    if takes_leave or is_comment(sentence) or common.AFTERTHOUGHTS.occur_in(flat) or _REMARK.search(flat):
        return True
    if common.PRONOUNS.begin(flat) or common.GAME_WORDS.occur_in(flat):
        return False
    # Too short to state anything, or an exclamation after a sober full stop.
    is_playful = without_smileys(sentence) != sentence or (sentence.endswith("!") and before.endswith("."))
    return is_playful or len(sentence.rstrip(" .!…").split()) <= 2
