"""Frozen dataclasses that are quick to define.

`dataclass` compiles a comparison, a hash and a repr for each class, which would slow the start of a command.
The many kinds of event and of node share these three.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

AnyValue = TypeVar("AnyValue", bound="Value")


class Value:
    """Equal to another of the same class with equal fields."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        content = _CONTENTS[type(self)]
        return content(self) == content(other)

    def __hash__(self) -> int:
        return hash(_CONTENTS[type(self)](self))

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in _names_of(self))
        return f"{type(self).__qualname__}({', '.join(shown)})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: type[AnyValue], *, slots: bool = True) -> type[AnyValue]:
    kind.__doc__ = kind.__doc__ or kind.__name__  # or `dataclass` would work one out
    return dataclass(frozen=True, slots=slots, eq=False, repr=False)(kind)


def _names_of(kind: Any) -> list[str]:
    return [each.name for each in fields(kind)]


class _Contents(dict[type, Callable[[object], object]]):
    """For each class, what gives the fields of one of its values."""

    def __missing__(self, kind: type) -> Callable[[object], object]:
        self[kind] = attrgetter(*names) if (names := _names_of(kind)) else lambda _: ()
        return self[kind]


_CONTENTS = _Contents()
