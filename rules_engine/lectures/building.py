"""From lark's parses of a sentence to every tree that it can mean, for any language's grammar.

A grammar rule's name, or its alias, says what it builds. `players__each` is a `Players` with the literal
"each"; that and the rule's children each go to the first free field whose type takes them, so word order is
free. Two conditions for one field are joined by "and". A few names are operations: see `_build`.
"""

import typing
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from functools import cache
from itertools import product
from types import UnionType
from typing import Any, Literal

from rules_engine.lectures.tree import (
    NODES,
    Act,
    Adopt,
    All,
    Clause,
    Condition,
    Date,
    Either,
    Fraction,
    Lecture,
    Node,
    Not,
    Number,
    Players,
    Unless,
    rewritten,
)

# A "he" in a condition that follows the effects, and so may mean a player of theirs.
LATE_HE = Players("he", "late")
_MOST_MEANINGS = 32  # of any part of a sentence
_DEEPEST = 120  # branches within branches

_Parts = tuple[Any, ...]


class TooIntricateError(Exception):
    """The sentence has too many meanings, or too many parts within parts."""


class _Literal(str):
    """A word of the tree, as against a player's text."""


class _UnfitError(Exception):
    """The parts are grammatical but make no node."""


def meanings(forest: Any) -> list[Any]:
    """Raises TooIntricateError rather than leave a meaning out."""
    known: dict[int, list[_Parts]] = {}

    def visit(branch: Any, depth: int) -> list[_Parts]:
        """Each list of parts that this branch of lark's forest can give its rule."""
        if branch is None:
            return [()]
        if hasattr(branch, "token"):
            return [() if branch.token.type.startswith("_") else (branch.token.value,)]
        if depth > _DEEPEST:
            raise TooIntricateError
        if id(branch) not in known:
            found: dict[_Parts, None] = {}
            for way in branch.children:
                for left, right in product(visit(way.left, depth + 1), visit(way.right, depth + 1)):
                    with suppress(_UnfitError):
                        found[left + right if branch.is_intermediate else _built(way.rule, left + right)] = (
                            None
                        )
                if len(found) > _MOST_MEANINGS:
                    raise TooIntricateError
            known[id(branch)] = list(found)
        return known[id(branch)]

    return [meaning for (meaning,) in visit(forest, 0)]


def negated(condition: Condition) -> Condition:
    """The negation goes down to single tests, which a sentence can deny."""
    match condition:
        case Not(inner):
            return inner
        case All(parts):
            return joined(Either, [negated(part) for part in parts])
        case Either(parts):
            return joined(All, [negated(part) for part in parts])
    return Not(condition)


def joined(kind: type[All] | type[Either], parts: Sequence[Condition]) -> Condition:
    flat = tuple(each for part in parts for each in (part.conditions if isinstance(part, kind) else [part]))
    return flat[0] if len(flat) == 1 else kind(flat)


def _built(rule: Any, parts: _Parts) -> _Parts:
    """As in lark, a rule named `_x` hands its parts up, and so does one named `?x` that has only one."""
    name = str(rule.alias or rule.origin.name)
    if name.startswith("_") or (rule.options.expand1 and not rule.alias and len(parts) == 1):
        return parts
    head, *words = name.split("__")
    if head == "each":  # one node for each act
        rest = [part for part in parts if not isinstance(part, Act)]
        return tuple(_build(words[0], [], [act, *rest]) for act in parts if isinstance(act, Act))
    if head == "enough":  # what a Block asks for is enough to adopt, and with "both" it is still needed
        (block,) = parts
        return (Adopt(block.where, condition=block.unless.condition), *([block] if words else []))
    built = _build(head, [int(word) if word.isdigit() else _Literal(word) for word in words], list(parts))
    return () if built is None else (built,)


def _build(head: str, literals: list[Any], parts: list[Any]) -> Any:
    match head:
        case "is":
            return literals[0]
        case "fixed":  # a figure within a phrase
            if parts != literals:
                raise _UnfitError
            return None
        case "not":
            return negated(parts[0])
        case "all" | "either":
            return joined(All if head == "all" else Either, parts)
        case "over":
            return Fraction(parts[0] if parts else 1, literals[0])
        case "text":
            return str(literals[0])
        case "character":
            return chr(literals[0])
        case "positive":
            if parts[0] < 1:
                raise _UnfitError
            return Number(parts[0])
        case "preceding":  # how many come before a rank
            if parts[0] < 1:
                raise _UnfitError
            return Number(parts[0] - 1)
        case "trailing":
            return rewritten(parts[0], lambda part: LATE_HE if part == Players("he") else part)
        case "paying":  # the time comes between the verb and its object
            who, verb, every, *payment = parts
            change = _filled(_class("points"), [verb, *payment], {})
            return _filled(_class("when"), [_filled(_class("affect"), [change, who], {}), every], {})
        case "last_day":
            return Date(-1)
        case "with":  # adds the other parts to the one of that class
            main: Any = next(part for part in parts if isinstance(part, _class(literals[0])))
            if isinstance(main, Clause):
                return Lecture(tuple(_guarded(part, parts) for part in parts if isinstance(part, Clause)))
            parts.remove(main)
            kind: type = type(main)
            changed = [name for name, default, _ in _fields(kind) if getattr(main, name) != default]
            return _filled(kind, parts, {name: getattr(main, name) for name in changed})
    return _filled(_class(head), [*literals, *parts], {})


def _guarded(clause: Clause, guards: list[Any]) -> Clause:
    """All its conditions must hold, and none of its exceptions."""
    conditions = [each for each in [*guards, clause.condition] if isinstance(each, Condition)]
    exceptions = [each.condition for each in [clause.unless, *guards] if isinstance(each, Unless)]
    return replace(
        clause,
        condition=joined(All, conditions) if conditions else None,
        unless=Unless(joined(Either, exceptions)) if exceptions else None,
    )


def _class(name: str) -> type[Node]:
    return Clause if name == "clause" else NODES[name.title().replace("_", "")]


def _filled(kind: Any, parts: list[Any], values: dict[str, Any]) -> Any:
    for part in parts:
        value = str(part) if isinstance(part, _Literal) else part
        for name, _, hint in _fields(kind):
            if typing.get_origin(hint) is tuple and _takes(typing.get_args(hint)[0], part):
                values[name] = (*values.get(name, ()), value)
                break
            if _takes(hint, part) and (name not in values or isinstance(part, Condition)):
                values[name] = joined(All, [values[name], part]) if name in values else value
                break
        else:
            raise _UnfitError
    return kind(**values)


@cache
def _fields(kind: type) -> list[tuple[str, Any, Any]]:
    """Each field's name, default and type. A clause's own fields come before its conditions."""
    hints = typing.get_type_hints(kind)
    own = sorted(fields(kind), key=lambda each: each.kw_only is True)
    return [(each.name, None if each.default is MISSING else each.default, hints[each.name]) for each in own]


def _takes(hint: Any, part: Any) -> bool:
    origin = typing.get_origin(hint)
    if origin in (UnionType, typing.Union):
        return any(_takes(option, part) for option in typing.get_args(hint))
    if origin is Literal:
        return isinstance(part, _Literal) and part in typing.get_args(hint)
    return origin is None and isinstance(part, hint) and not isinstance(part, _Literal)
