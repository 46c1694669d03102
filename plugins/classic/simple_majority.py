"""For the amendment to rule 203 that most games make first. No starting rule has this wording."""

from rules_engine import Adoption, Decision, Game, Rule, hookimpl

from ._terms import YES, all_votes, is_judged_by, put_forward, votes

WORDING = [
    f"A rule change is adopted {condition} a {majority} of the {voters} {vote} for it."
    for condition in ("if and only if", "if", "when")
    for majority in ("simple majority", "majority")
    for voters in ("eligible voters", "players")
    for vote in ("vote", "votes")
]
READING = "A majority is more than half of those who may vote, so not voting works against a proposal."


@hookimpl
def react(event: Decision, game: Game) -> Adoption:
    return put_forward(event.invitation, game)


@hookimpl
def forbid(event: Adoption, game: Game, rule: Rule) -> str | None:
    in_favour, total = votes(YES, event.invitation, game), all_votes(event.invitation, game)
    is_short = is_judged_by(event, rule, game) and 2 * in_favour <= total
    return f"It needed a majority, and got {in_favour} of {total}." if is_short else None
