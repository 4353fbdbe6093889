"""Tasks in time, rectangles in the plane, and items in bins."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from .. import _arguments, _native
from .._expressions import Condition, Expr, Operand, Truth, condition, expression
from . import Global


class Task:
    """The stretch from `start` up to, but not including, `start + duration`.

    Unless `present` holds it takes no time, and so may be anywhere. Where a task is asked for, a
    pair `(start, duration)` will do.
    """

    def __init__(self, start: Operand, duration: Operand, present: Truth | None = None) -> None:
        self.start: Expr = expression(start)
        self.duration: Expr = expression(duration)
        self.present: Condition | None = None if present is None else condition(present)

    @property
    def end(self) -> Expr:
        """`start + duration`."""
        return self.start + self.duration

    def __repr__(self) -> str:
        present = "" if self.present is None else f", present={self.present!r}"
        return f"Task({self.start!r}, {self.duration!r}{present})"


Tasks: TypeAlias = Iterable[Task | tuple[Operand, Operand]]


class _OnTasks(Global):
    def _spans(self, tasks: Tasks) -> list[tuple[_native.Expr, _native.Expr, _native.Expr | None]]:
        spans = []
        for task in tasks:
            if not isinstance(task, Task):
                start, duration = task
                task = Task(start, duration)
            present = None if task.present is None else self._node(task.present)
            spans.append((self._node(task.start), self._node(task.duration), present))
        return spans


class NoOverlap(_OnTasks):
    """No two of `tasks` run at the same time."""

    def __init__(self, tasks: Tasks) -> None:
        self._constraint = _native.Constraint.no_overlap(self._spans(tasks))


class NoOverlap2d(_OnTasks):
    """No two rectangles overlap. Rectangle `i` spans the tasks `xs[i]` and `ys[i]`."""

    def __init__(self, xs: Tasks, ys: Tasks) -> None:
        rectangles = _arguments.paired(self._spans(xs), self._spans(ys), ("xs", "ys"))
        self._constraint = _native.Constraint.no_overlap_2d(rectangles)


class Cumulative(_OnTasks):
    """At no time do the `demands` of the running `tasks` add up to more than `capacity`."""

    def __init__(self, tasks: Tasks, demands: Iterable[Operand], capacity: Operand) -> None:
        pairs = _arguments.paired(self._spans(tasks), self._nodes(demands), ("tasks", "demands"))
        self._constraint = _native.Constraint.cumulative(pairs, self._node(capacity))


class BinPacking(Global):
    """Item `i` is in the bin `bins[i]`, from 0, and weighs `weights[i]`.

    Give one of two lists, with an entry for each bin: the `capacities` that no bin's load exceeds,
    or the `loads` themselves.
    """

    def __init__(
        self,
        bins: Iterable[Operand],
        weights: Iterable[SupportsIndex],
        capacities: Iterable[Operand] | None = None,
        *,
        loads: Iterable[Operand] | None = None,
    ) -> None:
        given = [amounts for amounts in (capacities, loads) if amounts is not None]
        if len(given) != 1:
            raise TypeError("give either `capacities` or `loads`")
        numbers = [_arguments.integer(weight, "a weight") for weight in weights]
        items = _arguments.paired(self._nodes(bins), numbers, ("items", "weights"))
        amounts = self._nodes(given[0])
        self._constraint = _native.Constraint.bin_packing(items, amounts, loads is not None)
