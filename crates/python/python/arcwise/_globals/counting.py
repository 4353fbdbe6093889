"""How often values occur."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from .. import _arguments, _native
from .._expressions import Operand, Truth
from . import Global


class AllDifferent(Global):
    """No two of `entries` are equal."""

    def __init__(self, entries: Iterable[Operand]) -> None:
        self._constraint = _native.Constraint.all_different(self._nodes(entries))


class AllDifferentExcept(Global):
    """Only the values in `excepted` may repeat among `entries`."""

    def __init__(
        self, entries: Iterable[Operand], excepted: Iterable[SupportsIndex] = (0,)
    ) -> None:
        values = _arguments.runs(excepted)
        self._constraint = _native.Constraint.all_different_except(self._nodes(entries), values)


class ExactlyOne(Global):
    """Exactly one of `choices` holds. They are conditions or 0/1 variables."""

    def __init__(self, choices: Iterable[Truth]) -> None:
        self._constraint = _native.Constraint.exactly_one(self._flags(choices))


class AtMostOne(Global):
    """At most one of `choices` holds. They are conditions or 0/1 variables."""

    def __init__(self, choices: Iterable[Truth]) -> None:
        self._constraint = _native.Constraint.at_most_one(self._flags(choices))


class Count(Global):
    """Exactly `count` of `entries` equal `value`."""

    def __init__(self, entries: Iterable[Operand], value: Operand, count: Operand) -> None:
        nodes = self._nodes(entries)
        self._constraint = _native.Constraint.count(nodes, self._node(value), self._node(count))


class GlobalCardinality(Global):
    """Each key of `counts` occurs among `entries` as often as it says. Other values are free.

    A count is an expression, or the numbers that it may be, such as `range(2, 4)`. If any is of the
    second kind, the rest must be constants.
    """

    def __init__(
        self, entries: Iterable[Operand], counts: Mapping[int, Operand | Iterable[SupportsIndex]]
    ) -> None:
        nodes = self._nodes(entries)
        pairs: list[tuple[int, Any]] = [
            (_arguments.integer(value, "a value"), count) for value, count in dict(counts).items()
        ]
        if any(isinstance(count, Iterable) for _, count in pairs):
            allowed = [
                (value, _arguments.runs(count if isinstance(count, Iterable) else [count]))
                for value, count in pairs
            ]
            self._constraint = _native.Constraint.cardinality_within(nodes, allowed)
        else:
            exact = [(value, self._node(count)) for value, count in pairs]
            self._constraint = _native.Constraint.cardinality(nodes, exact)


class NValue(Global):
    """Exactly `count` different values occur among `entries`."""

    def __init__(self, entries: Iterable[Operand], count: Operand) -> None:
        self._constraint = _native.Constraint.n_value(self._nodes(entries), self._node(count))
