"""What a search found."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Generic, Literal, SupportsIndex, TypeVar, overload

import numpy as np
import numpy.typing as npt

from . import _arguments, _native
from ._expressions import Expr, expression
from ._running import POLL_SECONDS, Search, Worker

K = TypeVar("K")
T = TypeVar("T")

Status = Literal["optimal", "satisfied", "unsatisfiable", "feasible", "timeout", "declined"]

AHEAD = 64
"""How many solutions a search may find before they are asked for."""


class Solution:
    """A value for each variable.

    `solution[x]` is the value of a variable, an expression or a condition. For an array of them it
    is an array, for a dict a dict, and for any other iterable a list.
    """

    def __init__(self, owner: _native.Model, values: _native.Values | None) -> None:
        self._owner, self._values = owner, values

    @property
    def objective(self) -> int | None:
        """The value of the objective, if there is one."""
        return None if self._values is None else self._values.objective

    @overload
    def __getitem__(self, key: npt.NDArray[Any]) -> npt.NDArray[np.int64]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: Expr | SupportsIndex) -> int: ...
    @overload
    def __getitem__(self, key: Mapping[K, Any]) -> dict[K, Any]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: Iterable[Any]) -> list[Any]: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Expr):
            return self._value(key)
        if isinstance(key, np.ndarray):
            return np.array([self[it] for it in key.flat], dtype=np.int64).reshape(key.shape)
        if isinstance(key, Mapping):
            return {name: self[entry] for name, entry in key.items()}
        if isinstance(key, Iterable) and not isinstance(key, str):
            return [self[entry] for entry in key]
        return self._value(expression(key))

    # Or Python would iterate by asking for 0, 1, 2 and so on, which are constants.
    __iter__ = None

    def _value(self, entry: Expr) -> int:
        if self._values is None:
            raise ValueError(f"there is no solution: {self!r}")
        if entry._owner not in (self._owner, None):
            raise ValueError(f"`{entry!r}` has variables of another model")
        value = self._values.of(entry._node)
        if value is None:
            raise ValueError(
                f"`{entry!r}` has no value: it divides by zero, indexes outside an array, "
                "exceeds 64 bits, or has a variable that is newer than the solution"
            )
        return value

    def __repr__(self) -> str:
        return "Solution()" if self.objective is None else f"Solution(objective={self.objective})"


class Result(Solution):
    """How a search ended, and its best solution. It is true if there is one.

    Attributes:
        status: `"optimal"`; `"satisfied"`, with a solution and no objective; `"feasible"`, with a
            solution that may not be the best; `"unsatisfiable"`; `"timeout"`, if the search gave up
            with no solution; or `"declined"`, if the strategy cannot run the model.
        bound: A value of the objective that no solution beats.
        reason: Why the strategy declined.
        seconds: How long the call took.
        statistics: The strategy's own counters.
    """

    def __init__(self, owner: _native.Model, seconds: float, answer: _native.Answer | str) -> None:
        self.seconds = seconds
        self.status: Status = "declined"
        self.bound: int | None = None
        self.reason: str | None = None
        self.statistics: dict[str, int] = {}
        if isinstance(answer, str):
            super().__init__(owner, None)
            self.reason = answer
        else:
            super().__init__(owner, answer.best)
            self.status, self.bound, self.statistics = (
                answer.status,
                answer.bound,
                answer.statistics,
            )

    def __bool__(self) -> bool:
        return self._values is not None

    def __repr__(self) -> str:
        fields = {name: getattr(self, name) for name in ("status", "objective", "bound", "reason")}
        shown = (f"{name}={value!r}" for name, value in fields.items() if value is not None)
        return f"Result({', '.join(shown)})"


class Solutions(Iterator[T], Generic[T]):
    """Solutions as a search finds them.

    The search runs in the background, a few solutions ahead. It stops when the iterator is closed
    or dropped, or its `with` block ends.

    Attributes:
        complete: Whether the iterator has given every solution that was asked for. It stays false
            if time ran out.
    """

    def __init__(
        self,
        model: _native.Model,
        search: Search,
        limit: int | None,
        present: Callable[[_native.Values], T],
    ) -> None:
        most = _arguments.limit(limit)
        found: SimpleQueue[_native.Values | None] = SimpleQueue()
        tickets: SimpleQueue[None] = SimpleQueue()

        # These must not refer to `self`, or it would never be dropped.
        def hand_over(values: _native.Values) -> None:
            found.put(values)
            tickets.get()

        def work() -> _native.Answer:
            try:
                return model.solve(search, most, hand_over)
            finally:
                found.put(None)

        for _ in range(AHEAD):
            tickets.put(None)
        self.complete = False
        self._found, self._tickets, self._present = found, tickets, present
        self._worker = Worker(search.run, work, wake=lambda: tickets.put(None))
        self._cancel = weakref.finalize(self, self._worker.cancel)
        self._worker.start()

    def __next__(self) -> T:
        if not self._cancel.alive:
            raise StopIteration
        try:
            values = self._take()
            if values is not None:
                self._tickets.put(None)
                return self._present(values)
            # Another thread may have closed it meanwhile.
            self.complete = self._cancel.alive and self._worker.result().is_complete
        except BaseException as error:
            self.close()
            if isinstance(error, StopIteration):
                raise RuntimeError("a constraint's function raised StopIteration") from error
            raise
        self.close()
        raise StopIteration

    def _take(self) -> _native.Values | None:
        while True:
            is_alive = self._worker.is_alive()
            with suppress(Empty):
                return self._found.get(is_alive, POLL_SECONDS)
            if not is_alive:
                return None

    def close(self) -> None:
        """Stops the search."""
        self._cancel()
        self._worker.stop()

    def __enter__(self) -> Solutions[T]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
