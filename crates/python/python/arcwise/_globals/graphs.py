"""Permutations, tours and connected sets. Nodes and places are numbered from 0."""

from collections.abc import Iterable
from typing import SupportsIndex

from .. import _arguments, _native
from .._expressions import Operand, Truth
from . import Global


class Circuit(Global):
    """Node `successors[i]` follows node `i`, from 0, on one cycle through all the nodes."""

    def __init__(self, successors: Iterable[Operand]) -> None:
        self._constraint = _native.Constraint.circuit(self._nodes(successors))


class Subcircuit(Global):
    """As `Circuit`, but a node that is its own successor is skipped."""

    def __init__(self, successors: Iterable[Operand]) -> None:
        self._constraint = _native.Constraint.subcircuit(self._nodes(successors))


class Inverse(Global):
    """`left[i] == j` exactly when `right[j] == i`."""

    def __init__(self, left: Iterable[Operand], right: Iterable[Operand]) -> None:
        self._constraint = _native.Constraint.inverse(self._nodes(left), self._nodes(right))


class Connected(Global):
    """At least one of `nodes` is chosen, and paths through the chosen ones join them all.

    `nodes` are conditions or 0/1 variables, and `edges` are pairs of their numbers. `chosen_edges`
    has a condition for each edge: a path then takes only those that hold, and both ends of those
    are chosen. `size` is how many nodes are chosen.
    """

    def __init__(
        self,
        nodes: Iterable[Truth],
        edges: Iterable[Iterable[SupportsIndex]],
        *,
        chosen_edges: Iterable[Truth] | None = None,
        size: SupportsIndex | None = None,
    ) -> None:
        ends = [
            (_arguments.natural(a, "a node"), _arguments.natural(b, "a node")) for a, b in edges
        ]
        chosen = None if chosen_edges is None else self._flags(chosen_edges)
        if chosen is not None:
            _arguments.paired(ends, chosen, ("edges", "chosen_edges"))
        count = None if size is None else _arguments.natural(size, "the size")
        self._constraint = _native.Constraint.connected(self._flags(nodes), ends, chosen, count)
