"""The French words by which a mail's tag is found."""

from gateway.fr.moves.vocabulary import common
from gateway.prose.tags import (
    INVITATION,
    MOVES,
    PROPOSITION,
    USUAL,
    VOTE,
    TagFinder,
    Tagged,
    any_standard_tag,
    standard_tags,
)
from rules_engine.patterns import lazy_pattern

__all__ = [
    "INVITATION",
    "MOVES",
    "PROPOSITION",
    "USUAL",
    "VOTE",
    "Tagged",
    "any_standard_tag",
    "standard_tags",
]

TRIAL = "Essai"

_SHORT_FORMS = {"invit": INVITATION, "invite": INVITATION, "prop": PROPOSITION, "propo": PROPOSITION}
_FORMER_SUBJECT = lazy_pattern(r"[(\[] ?(?:was|etait|ex|anciennement)\b")
_INVITATION_NUMBER = lazy_pattern(r"(\b(?:p|prop\.?|proposition|regle|la) ?)?\(?(?<!&)# ?([0-9]{1,9})\b\)?")
# The subject of the call for votes and of its reminder, for one Invitation or for several.
_CALL = lazy_pattern(r"(?:rappel, )?(?:vote ouvert \(#\d+\)|votes ouverts sur plusieurs invitations)")

FINDER = TagFinder(TRIAL, _SHORT_FORMS, _FORMER_SUBJECT, _INVITATION_NUMBER, _CALL, common.TALK_OF_A_TAG)
answers_call, mistyped_tag = FINDER.answers_call, FINDER.mistyped_tag
read_body, read_subject = FINDER.read_body, FINDER.read_subject
