"""Orders and patterns of values."""

from collections.abc import Hashable, Iterable
from typing import SupportsIndex

from .. import _arguments, _native
from .._expressions import Operand
from . import Global


class Increasing(Global):
    """No entry is less than the one before it. If `strictly`, none equals it either."""

    def __init__(self, entries: Iterable[Operand], *, strictly: bool = False) -> None:
        self._constraint = _native.Constraint.increasing(self._nodes(entries), strictly)


class LexOrder(Global):
    """`left <= right` as lists compare, or `left < right` if `strictly`."""

    def __init__(
        self, left: Iterable[Operand], right: Iterable[Operand], *, strictly: bool = False
    ) -> None:
        first, second = self._nodes(left), self._nodes(right)
        self._constraint = _native.Constraint.lex_order(first, second, strictly)


class ValuePrecedence(Global):
    """Each of `values` may occur among `entries` only after the one before it has."""

    def __init__(self, entries: Iterable[Operand], values: Iterable[SupportsIndex]) -> None:
        numbers = [_arguments.integer(value, "a value") for value in values]
        self._constraint = _native.Constraint.value_precedence(self._nodes(entries), numbers)


class Table(Global):
    """The values of `entries` are one of `rows`. `~Table(...)` forbids the rows."""

    def __init__(self, entries: Iterable[Operand], rows: Iterable[Iterable[SupportsIndex]]) -> None:
        nodes = self._nodes(entries)
        numbers = [[_arguments.integer(value, "a value") for value in row] for row in rows]
        for index, row in enumerate(numbers):
            if len(row) != len(nodes):
                raise ValueError(f"row {index} has {len(row)} values for {len(nodes)} entries")
        self._constraint = _native.Constraint.table(nodes, numbers)


class Regular(Global):
    """An automaton accepts the values of `entries`, read in order.

    `start` is a state, or a set or list of them. Each of `transitions` is a state, the value that
    is read in it, and a state that may follow; the automaton need not be deterministic. A state is
    any hashable value.
    """

    def __init__(
        self,
        entries: Iterable[Operand],
        start: Hashable | set[Hashable] | list[Hashable],
        accepting: Iterable[Hashable],
        transitions: Iterable[tuple[Hashable, SupportsIndex, Hashable]],
    ) -> None:
        numbers: dict[Hashable, int] = {}

        def number(state: Hashable) -> int:
            return numbers.setdefault(state, len(numbers))

        moves = [
            (number(state), _arguments.integer(value, "a value"), number(target))
            for state, value, target in transitions
        ]
        starts = [number(state) for state in (start if isinstance(start, set | list) else [start])]
        ends = [number(state) for state in accepting]
        self._constraint = _native.Constraint.regular(self._nodes(entries), starts, moves, ends)
