"""Immutable values that are cheap to define.

A frozen dataclass compiles six methods, and a run defines about a hundred of them, which was a fifth of one skill's
time. Here only `__init__` is compiled, and it is mypy that forbids assignment.
"""

from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from typing import Any, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen[T](plain: type[T]) -> type[T]:
    documented, plain.__doc__ = plain.__doc__, plain.__name__  # Without one, dataclass works out a signature.
    remembers = any(isinstance(each, cached_property) for each in vars(plain).values())
    made: Any = dataclass(slots=not remembers, eq=False, repr=False)(plain)
    key = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__doc__ = documented
    made.__eq__ = lambda self, other: key(self) == key(other) if type(self) is type(other) else NotImplemented
    made.__hash__ = lambda self: hash(key(self))
    made.__repr__ = _shown
    return made  # type: ignore[no-any-return]


def _shown(value: Any) -> str:
    parts = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(parts)})"
