"""Constraints that are written in Python."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from . import _native
from ._expressions import Constraint, Operand, expressions, owner_of

State = TypeVar("State", bound=Hashable)


class Predicate(Constraint):
    """`holds` is true of the values of `scope`, which it gets as a list.

    `possible`, if given, is an early check on a list in which the values not yet known are `None`.
    It may say no only if no way to fill the gaps satisfies `holds`; `arcwise.check` tests that.

    Both must give the same answer whenever they are asked, and may be called from other threads.
    An exception in either ends the search, and is raised by the call that began it.
    """

    def __init__(
        self,
        scope: Iterable[Operand],
        holds: Callable[[list[int]], object],
        *,
        possible: Callable[[list[int | None]], object] | None = None,
    ) -> None:
        self._scope = expressions(scope)
        self._owner = owner_of(self._scope)
        self._holds = _function(holds, "holds")
        self._possible = possible if possible is None else _function(possible, "possible")

    def _bind(self, run: _native.Run) -> _native.Constraint:
        scope = [entry._node for entry in self._scope]
        return _native.Constraint.predicate(run, scope, self._holds, self._possible)


class Automaton(Constraint):
    """A state machine accepts the values of `scope`, read from first to last.

    `step(state, position, value)` gives the next state, or `None` to reject. `accept(state)` judges
    the last state; by default any will do. A state is any hashable value, and the fewer there are
    the faster it runs. It suits scopes that are too long for a `Predicate`, and what is said there
    of functions holds here too.
    """

    def __init__(
        self,
        scope: Iterable[Operand],
        start: State,
        step: Callable[[State, int, int], State | None],
        accept: Callable[[State], object] = lambda state: True,
    ) -> None:
        hash(start)  # Fails here, and not in the search.
        self._scope = expressions(scope)
        self._owner = owner_of(self._scope)
        self._start = start
        self._step, self._accept = _function(step, "step"), _function(accept, "accept")

    def _bind(self, run: _native.Run) -> _native.Constraint:
        scope = [entry._node for entry in self._scope]
        return _native.Constraint.automaton(run, scope, self._start, self._step, self._accept)


def _function(value: Callable[..., Any], name: str) -> Callable[..., Any]:
    if not callable(value):
        raise TypeError(f"`{name}` must be a function, not {value!r}")
    return value
