"""A problem, and the calls that solve it."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex, TypeAlias, overload

import numpy as np

from . import _arguments, _native
from ._arrays import ExprArray
from ._expressions import (
    Constraint,
    Expr,
    Operand,
    Requirement,
    Truth,
    Variable,
    all_of,
    constraint,
    expression,
    expressions,
)
from ._results import Result, Solution, Solutions
from ._running import Search, interruptibly

Requirements: TypeAlias = "Requirement | Iterable[Requirements]"
Values: TypeAlias = Iterable[SupportsIndex]


class Model:
    """Integer variables, the constraints on them, and perhaps an objective.

    A model can be changed and solved again, and threads can solve it at once. `print` shows it.
    """

    def __init__(self) -> None:
        # The variables, and whatever a file gave. Each call binds the rest to a run of its own.
        self._variables = _native.Model()
        self._constraints: list[tuple[Constraint, str | None]] = []
        self._objective: Expr | None = None
        self._maximizes = False
        self._hints: dict[Expr, int] = {}
        self._primary: list[Expr] = []

    def __str__(self) -> str:
        return str(self._bind(_native.Run())).rstrip()

    @overload
    def variable(
        self, low: SupportsIndex, high: SupportsIndex, name: str | None = None
    ) -> Variable: ...
    @overload
    def variable(self, low: Values, *, name: str | None = None) -> Variable: ...
    def variable(self, low: Any, high: Any = None, name: str | None = None) -> Variable:
        """A new variable from `low` to `high`, both included.

        In their place it takes the values themselves: `variable([2, 3, 5])`.
        """
        return self._new_variable(_domain(low, high), name)

    def variables(
        self,
        shape: SupportsIndex | Iterable[SupportsIndex],
        low: SupportsIndex | Values,
        high: SupportsIndex | None = None,
        name: str | None = None,
    ) -> ExprArray:
        """An array of new variables, each as `variable` makes it. `shape` is as for NumPy."""
        domain, sides = _domain(low, high), shape if isinstance(shape, Iterable) else [shape]
        array = np.empty([_arguments.natural(side, "a length") for side in sides], dtype=object)
        for index in np.ndindex(array.shape):
            array[index] = self._new_variable(domain, name and f"{name}{list(index)}")
        return array.view(ExprArray)

    def boolean(self, name: str | None = None) -> Variable:
        """A new variable that is 0 or 1, and so also serves as a condition."""
        return self.variable(0, 1, name)

    def booleans(
        self, shape: SupportsIndex | Iterable[SupportsIndex], name: str | None = None
    ) -> ExprArray:
        """An array of new variables that are 0 or 1."""
        return self.variables(shape, 0, 1, name)

    def add(
        self,
        constraints: Requirements,
        *,
        only_if: Truth | Iterable[Truth] | None = None,
        name: str | None = None,
    ) -> None:
        """Requires a constraint, or each of an array or an iterable of them.

        With `only_if`, they need hold only when that condition does, or all of those. Messages call
        them `name`.
        """
        added = list(flattened(constraints))
        if only_if is not None:
            premise = all_of(only_if if isinstance(only_if, Iterable) else [only_if])
            added = [premise.implies(each) for each in added]
        self._require_own(added)
        self._constraints += [(each, name) for each in added]

    def minimize(self, objective: Operand) -> None:
        """Makes the best solution the one in which `objective` is least, in place of any other."""
        self._set_objective(expression(objective), maximizes=False)

    def maximize(self, objective: Operand) -> None:
        """Makes the best solution the one in which `objective` is most, in place of any other."""
        self._set_objective(expression(objective), maximizes=True)

    def add_hint(self, variables: Variable | Iterable[Variable], values: Any) -> None:
        """Advises `auto` and `learn` to try a value first for a variable, or one for each of many.

        The values need not be part of a solution.
        """
        if isinstance(variables, Expr):
            variables, values = [variables], [values]
        numbers = [_arguments.integer(value, "a hint") for value in _arguments.listed(values)]
        pairs = _arguments.paired(self._own_variables(variables), numbers, ("variables", "values"))
        self._hints.update(pairs)

    def branch_on(self, variables: Iterable[Variable]) -> None:
        """Advises strategies that the other variables follow from these.

        A strategy's options `variables` and `values` then say in what order to try them.
        """
        self._primary = self._own_variables(variables)

    def solve(
        self, strategy: str = "auto", *, timeout: float | None = None, threads: int = 1
    ) -> Result:
        """Finds a solution, or the best one if there is an objective.

        `strategy` is a name, with any options, as in `"learn:seed=1"`. `timeout` is in seconds.
        `threads=0` is every core, and the same number of threads gives the same result.
        """
        search, started = Search(strategy, timeout, threads), time.perf_counter()
        model = self._bind(search.run)
        limit = 0 if model.has_objective() else 1
        try:
            answer = interruptibly(search.run, lambda: model.solve(search, limit, None))
        except _native.DeclinedError as error:
            if search.run.has_failed():
                raise
            return Result(self._variables, time.perf_counter() - started, str(error))
        return Result(self._variables, time.perf_counter() - started, answer)

    def solutions(
        self,
        strategy: str = "auto",
        *,
        limit: int | None = None,
        timeout: float | None = None,
        threads: int = 1,
    ) -> Solutions[Solution]:
        """An iterator of the solutions, up to `limit`, as they are found.

        With an objective, each is better than the one before. The other arguments are as for
        `solve`.
        """
        search, owner = Search(strategy, timeout, threads), self._variables
        return Solutions(self._bind(search.run), search, limit, lambda it: Solution(owner, it))

    def count(
        self,
        strategy: str = "auto",
        *,
        limit: int | None = None,
        timeout: float | None = None,
        threads: int = 0,
    ) -> int:
        """The number of solutions, up to `limit`, whatever the objective.

        It raises `TimeoutError` if time runs out first.
        """
        search, most = Search(strategy, timeout, threads), _arguments.limit(limit)
        model = self._bind(search.run, with_objective=False)
        return interruptibly(search.run, lambda: model.count(search, most))

    def _new_variable(self, domain: list[tuple[int, int]], name: str | None) -> Variable:
        return Variable(self._variables.variable(domain, name), self._variables)

    def _set_objective(self, objective: Expr, *, maximizes: bool) -> None:
        self._require_own([objective])
        self._objective, self._maximizes = objective, maximizes

    def _require_own(self, parts: Iterable[Expr | Constraint]) -> None:
        for part in parts:
            if part._owner not in (self._variables, None):
                raise ValueError(f"`{part!r}` has variables of another model")

    def _own_variables(self, variables: Iterable[Variable]) -> list[Expr]:
        entries = expressions(variables)
        self._require_own(entries)
        for entry in entries:
            if not isinstance(entry, Variable):
                raise TypeError(f"`{entry!r}` is not a variable")
        return entries

    def _bind(self, run: _native.Run, *, with_objective: bool = True) -> _native.Model:
        model = self._variables.copy()
        for each, name in self._constraints:
            model.add(each._bind(run), name)
        if self._objective is not None and with_objective:
            (model.maximize if self._maximizes else model.minimize)(self._objective._node)
        hints = [(variable._node, value) for variable, value in self._hints.items()]
        model.advise([variable._node for variable in self._primary], hints)
        return model


def flattened(constraints: Requirements) -> Iterator[Constraint]:
    if isinstance(constraints, Iterable) and not isinstance(constraints, str):
        for part in _arguments.listed(constraints):
            yield from flattened(part)
    else:
        yield from constraint(constraints)._conjuncts()  # type: ignore[arg-type]


def _domain(low: Any, high: Any) -> list[tuple[int, int]]:
    if high is None:
        if not isinstance(low, Iterable):
            raise TypeError("a variable needs both its bounds, or a list of its values")
        runs = _arguments.runs(low)
    else:
        runs = [(_arguments.integer(low, "a bound"), _arguments.integer(high, "a bound"))]
    if not any(first <= last for first, last in runs):
        given = low if high is None else f"{low} to {high}"
        raise ValueError(f"a variable needs at least one value, and {given} has none")
    return runs
