"""Keeps one mutable rule, and the rule that counts the votes, under whatever number it has by then."""

from rules_engine import Adoption, Decision, Game, Invitation, Rule, hookimpl

from ._terms import NO, YES, change_in, mutable_after, put_forward, votes

WORDING = """There must always be at least one mutable rule, and it must never become impossible to adopt a
rule change. So the rule that says how many votes adopt one, at first rule 203, may be amended but not
repealed."""
READING = """A change that this rule forbids is refused at once, and does not use up the turn. If the rule on
votes gets a reading that does not say what is enough, more votes for than against are, on its conditions."""


@hookimpl
def forbid(event: Invitation | Adoption, game: Game) -> str | None:
    kind, target = change_in(event, game)
    if target and kind == "delete" and target == game.rule_today(203):
        return f"Without rule {target.number}, no change could be adopted. Amend it instead."
    return "It would leave no mutable rule." if mutable_after(event, game) == (1, 0) else None


@hookimpl
def react(event: Decision, game: Game) -> Adoption | None:
    """A reading takes the place of the code that counted the votes, and may itself adopt nothing."""
    counting = game.rule_today(203)
    is_unsaid = counting and counting.running_lecture and not counting.lecture_adopts
    return put_forward(event.invitation, game) if is_unsaid else None


@hookimpl
def forbid_a_minority(event: Adoption, game: Game, rule: Rule) -> str | None:
    in_favour, against = (votes(choice, event.invitation, game) for choice in (YES, NO))
    is_short = event.source == rule.number and in_favour <= against
    return f"It needed more votes for than against, and got {in_favour} to {against}." if is_short else None
