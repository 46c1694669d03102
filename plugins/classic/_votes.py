"""Reads `[Vote] 301 yes`. A choice counts only in a sentence that says nothing else."""

import re
from typing import NamedTuple

from rules_engine import Game, Vote, Written, key

from ._terms import NO, YES, number_of

_CHOICES = {
    **dict.fromkeys(["yes", "y", "aye", "yea", "yeah", "yep", "favour", "favor", "approve"], YES),
    **dict.fromkeys(["no", "n", "nay", "nope", "against", "oppose", "opposed", "reject"], NO),
}
_FILLERS = frozenset(
    key(
        "a an the i m am my me is s it its this that one on to of in from for vote votes voting voted "
        "proposal prop p number please definitely absolutely"
    )
)
_SIGNS = {"+1": " yes ", "-1": " no ", "👍": " yes ", "👎": " no "}
_SIGN = re.compile(r"(?<!\S)[+-]1\b|[👍👎]")
_BREAK = re.compile(r"[\n;!(]|\.(?!\S)|,| [-–—]+ |—|\b(?:because|since)\b", re.IGNORECASE)
_HEDGES = frozenset(
    key(
        "if unless provided providing assuming except but or maybe perhaps probably wait actually kidding "
        "joking rather instead until once when abstain mean meant"
    )
)
_DOUBT = "It is not clear how you vote. Write yes or no, as in [Vote] {number} yes."
_NO_ABSTAINING = "A vote is yes or no, as in [Vote] {number} yes. The only way to abstain is not to vote."


class Said(NamedTuple):
    choices: frozenset[str] = frozenset()
    numbers: frozenset[int] = frozenset()


def choice_in(subject: str, body: str, *, may_comment: bool = True) -> tuple[str | None, frozenset[int]]:
    """The one choice that opens the subject or the body, unless it is in doubt; and the numbers named."""
    said, comments, is_first = list[Said](), list[str](), True
    for part in (subject, body):
        # Once the subject has given the choice, the body is free to argue.
        is_settled = any(each.choices for each in said)
        for sentence in filter(str.strip, _BREAK.split(_SIGN.sub(lambda sign: _SIGNS[sign[0]], part))):
            if (plain := _said(sentence)) is not None:
                is_first &= not (plain.choices and comments and not any(each.choices for each in said))
                said.append(plain)
            elif not is_settled or _retracts(sentence):
                comments.append(sentence)
        if part is subject and not any(each.choices for each in said):
            comments = [each for each in comments if _CHOICES.keys() & set(key(each))]  # the rest is a title
    choices = frozenset().union(*(each.choices for each in said))
    numbers = frozenset().union(*(each.numbers for each in said))
    words = {word for comment in comments for word in key(comment)}
    is_hedged = bool(words & _HEDGES) or any("?" in each or _retracts(each) for each in comments)
    is_sure = len(choices) == 1 and is_first and not is_hedged and (may_comment or not comments)
    return min(choices) if is_sure else None, numbers


def read_vote(written: Written, game: Game) -> Vote:
    """A number comes before the thread. With neither, the vote is on the only open proposal."""
    choice, numbers = choice_in(written.subject, written.body, may_comment=written.is_tagged)
    by_number = {number_of(each): each.number for each in game.invitations.values()}
    voting = [each.number for each in game.under_way]
    invitation = written.invitation
    if invitation is not None and invitation not in game.invitations:  # typed as #301
        numbers, invitation = numbers | {invitation}, None
    if len(numbers) > 1:
        return Vote(written.player, invitation, None, doubt="Vote on one proposal in each mail.")
    if numbers and (invitation := by_number.get(min(numbers))) is None:
        return Vote(written.player, None, None, doubt=f"There is no proposal {min(numbers)}.")
    if invitation is None and len(voting) == 1:
        invitation = voting[0]
    if invitation is None:
        doubt = "Name the proposal that you vote on." if voting else "No proposal is open to a vote."
        return Vote(written.player, None, None, doubt=doubt)
    is_abstention = {"abstain", "abstention", "blank"} & set(key(written.text))
    doubt = (_NO_ABSTAINING if is_abstention else _DOUBT).format(
        number=number_of(game.invitations[invitation])
    )
    return Vote(written.player, invitation, choice, doubt=None if choice else doubt)


def _said(sentence: str) -> Said | None:
    """None if it says anything but a choice and a number."""
    words = [re.sub(r"^p(?=[0-9])", "", word) for word in key(re.sub(r"(?<=[0-9])[-,](?=\D)", " ", sentence))]
    numbers = {int(word) for word in words if word.isdecimal() and len(word) < 10}
    others = [word for word in words if not (word.isdecimal() and len(word) < 10)]
    if "?" in sentence or not set(others) <= _FILLERS | _CHOICES.keys():
        return None
    choices = {_CHOICES[word] for word in others if word in _CHOICES}
    # "For" is a choice where there is no other, and where it leads to nothing but the proposal.
    if not choices and re.search(
        r"(?:^|vote |voting |am |m |is )for(?: it| this| the proposal| proposal)?$", " ".join(others)
    ):
        choices = {YES}
    return Said(frozenset(choices), frozenset(numbers))


def _retracts(sentence: str) -> bool:
    """Whether a sentence that is no plain choice still seems to give one, as in "on second thoughts no"."""
    words = key(sentence)
    return bool(words) and (
        words[-1] in ("yes", "no", "against", "aye", "nay", "abstain")
        or bool(re.search(r"\b(?:vot(?:e|ing) (?:yes|no|against|for)|only if|unless)\b", " ".join(words)))
    )
