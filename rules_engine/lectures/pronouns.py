"""Puts "they", "it", "its author" and "each other player" back, where nobody else can be meant."""

from dataclasses import replace
from typing import Any

from rules_engine.lectures import tree as t
from rules_engine.lectures.contexts import OF_A_PROPOSITION, need_of, thing_meant
from rules_engine.lectures.shapes import conjuncts

_THIS, _HE = t.Players("this"), t.Players("he")


def with_pronouns(clause: t.Clause) -> t.Clause:
    """A tree to print. The check turns its pronouns back into this clause."""
    head: Any = getattr(clause, "trigger", None) or clause
    spoken = _with_it(clause, head)
    if isinstance(spoken, t.When) and isinstance(
        head, t.Adopted | t.Defeated | t.Rejected | t.RuleChanged | t.Refused
    ):
        return _with_its_author(spoken, head)
    has_a_subject = getattr(head, "who", None) and not isinstance(head, t.Bestow | t.TieBreak)
    return _with_he(spoken, head) if has_a_subject and not is_about_a_move(clause) else spoken


def is_about_a_move(clause: t.Clause) -> bool:
    """Whether it reads best as "A Proposition that… is refused"."""
    match clause:
        case t.Forbid(t.Act("invite" | "propose", None, where=where), t.EVERYONE, None) if where:
            return not isinstance(where, t.OfKind) and _THIS not in t.walk(clause)
    return False


def is_about_an_invitation(clause: t.Clause) -> bool:
    """Whether it reads best as "An Invitation… is rejected"."""
    if not isinstance(clause, t.Block):
        return False
    parts = conjuncts(clause.where)
    if any(isinstance(part, t.About) and isinstance(part.subject, t.Thing) for part in parts):
        return True
    guards = list(t.walk((clause.condition, clause.unless)))
    is_of_a_proposition = t.Thing("proposition") in guards or any(
        need_of(p) & OF_A_PROPOSITION for p in guards
    )
    return not (clause.unless or is_of_a_proposition or parts[1:]) and all(
        isinstance(p, t.OfKind) for p in parts
    )


def _with_it(clause: t.Clause, head: t.Node) -> t.Clause:
    """For a first condition on the thing that the sentence starts with."""
    if isinstance(head, t.Rejected) or is_about_an_invitation(clause):
        topic = "invitation"
    elif isinstance(head, t.Adopted | t.Defeated | t.Block | t.Adopt):
        topic = "proposition"
    else:
        return clause
    guard = clause.condition or (clause.unless.condition if clause.unless and head is clause else None)
    match guard:
        case t.About(t.Thing(kind), test) if kind == topic == thing_meant(test, topic):
            if all(isinstance(part, t.OfKind) for part in conjuncts(getattr(head, "where", None))):
                it = t.About(t.Thing("it"), test)
                return (
                    replace(clause, condition=it)
                    if clause.condition
                    else replace(clause, unless=t.Unless(it))
                )
    return clause


def _with_its_author(clause: t.When, head: t.Node) -> t.When:
    """For the subject of the first effect, straight after the thing that it is the author of."""
    match head:
        case t.Adopted() | t.Defeated() | t.RuleChanged("add") | t.Refused(t.Act("propose")):
            author = t.Players("author")
        case t.Rejected() | t.Refused(t.Act("invite")):
            author = t.Players("inviter")
        case t.Refused():
            author = _THIS
        case _:
            return clause
    first, *rest = clause.effects
    has_a_rival = any(isinstance(part, t.Players | t.Rules | t.Thing) for part in t.walk(head))
    if clause.condition or has_a_rival or not isinstance(first, t.Affect) or first.who != author:
        return clause
    return replace(clause, effects=(replace(first, who=t.Players("its_author")), *rest))


def _with_he(clause: Any, head: Any) -> Any:
    """For the clause's own player, for as long as the sentence has spoken of no other."""
    is_when = isinstance(clause, t.When)
    bare = head if is_when else replace(clause, condition=None, unless=None)
    bare = replace(bare, effects=()) if isinstance(bare, t.Command) else bare
    effects = list(getattr(clause, "effects", ()))
    if len(_others_in(bare)) > 1 or _others_in((clause.condition, clause.unless)):
        return clause
    is_alone = not _others_in(tuple(effects))
    for index, effect in enumerate(effects):
        if isinstance(effect, t.Affect) and effect.who == _THIS:
            effects[index] = replace(effect, who=_HE)
        elif isinstance(effect, t.Affect) and (effect.who.role, effect.who.but) == ("each", t.Except(_THIS)):
            effects[index] = replace(effect, who=replace(effect.who, role="others", but=None))
        if _others_in(effect):
            break
    changes: dict[str, Any] = {"effects": tuple(effects)} if effects else {}
    for name in ["condition", "unless"] if is_alone else ["condition"] if is_when else []:
        changes[name] = getattr(clause, name) and t.rewritten(getattr(clause, name), _he_as_subject)
    return replace(clause, **changes)


def _others_in(part: Any) -> list[t.Players]:
    return [each for each in t.walk(part) if isinstance(each, t.Players) and each != _THIS]


def _he_as_subject(part: t.Node) -> t.Node:
    return replace(part, subject=_HE) if isinstance(part, t.About) and part.subject == _THIS else part
