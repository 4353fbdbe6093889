"""One puzzle, and a list of them."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, overload

import numpy as np
import numpy.typing as npt

from .. import _native
from .._results import Solutions
from .._running import Search, interruptibly
from ._layout import CLASSIC, Layout, size_of
from ._rules import Constraints, Rules, RulesLike, bound, require_picklable


class Step(NamedTuple):
    """One use of one technique. A candidate is a row and a column, from 0, and a value."""

    technique: str
    rating: float
    placed: list[tuple[int, int, int]]
    removed: list[tuple[int, int, int]]
    reason: str


class Puzzle:
    """A grid, filled in part or in full, with its rules. It draws itself in a notebook.

    `source` is an array of one grid, or text in any form that `read` takes: a line, rows, TOML, or
    a link of another tool. `rules` go on top of any that it brings. `str` gives the cells on one
    line.
    """

    def __init__(self, source: str | npt.ArrayLike | Puzzle, rules: RulesLike = None) -> None:
        added = Rules._of(rules)
        self._constraints: Constraints = added._constraints
        # What it is the solution of, so that a picture can tell the givens apart.
        self._origin: tuple[_native.Puzzle, _native.Values] | None = None
        if isinstance(source, str):
            self._native = _native.Puzzle.parse(source, added._native)
        elif isinstance(source, Puzzle):
            self._native = _native.Puzzles([source._native]).under(added._native).get(0)
            self._constraints = source._constraints + added._constraints
        else:
            grid = np.asarray(source)
            if added._native.layout is None:
                added._sized(size_of(grid.shape))
            cells = added._layout.pack(grid[np.newaxis], Search(threads=1))
            self._native = _native.Puzzle(cells.tobytes(), added._native)

    @classmethod
    def _wrap(cls, native: _native.Puzzle, constraints: Constraints) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._native, puzzle._constraints, puzzle._origin = native, constraints, None
        return puzzle

    @property
    def grid(self) -> npt.NDArray[Any]:
        """A new array of the cells, by row and column."""
        layout = Layout(*self._native.layout)
        cells = np.frombuffer(self._native.cells, np.uint8).copy()
        return layout.values(cells).reshape(layout.rows, layout.columns)

    @property
    def rules(self) -> Rules:
        """A copy of the rules."""
        return Rules._from_texts(
            [self._native.write(_native.Run(), "toml", None)], self._constraints
        )

    @property
    def title(self) -> str:
        """The title that its file gave it, or `""`."""
        return self._native.title

    def solve(self, strategy: str = "auto", *, timeout: float | None = None) -> Puzzle | None:
        """One solution, or `None` if there is none. It raises `TimeoutError` if time runs out."""
        search = Search(strategy, timeout, threads=1)
        model = self._bind(search.run).model()
        answer = interruptibly(search.run, lambda: model.solve(search, 1, None))
        if answer.status == "timeout":
            raise TimeoutError("the search gave up before it found a solution")
        return None if answer.best is None else self._filled(answer.best)

    def solutions(
        self, strategy: str = "auto", *, limit: int | None = None, timeout: float | None = None
    ) -> Solutions[Puzzle]:
        """An iterator of the solutions, up to `limit`, as they are found."""
        search = Search(strategy, timeout, threads=1)
        return Solutions(self._bind(search.run).model(), search, limit, self._filled)

    def hint(self, *, timeout: float | None = None) -> Step | None:
        """The easiest next step, or `None` if the grid is full. There must be one solution."""
        return next(iter(self._steps(timeout, only_first=True)), None)

    def steps(self, *, timeout: float | None = None) -> list[Step]:
        """Every step from the givens to the solution, as a person would take them."""
        return self._steps(timeout, only_first=False)

    def to_text(self, format: str = "grid") -> str:
        """The puzzle in one of the command line's formats.

        They are `line`, `grid`, `brackets`, `json`, `csv`, `svg`, `toml`, `iss`, `fpuzzles` and
        `sudokupad`. Those that state the rules cannot hold a Python function.
        """
        if format == "svg" and self._origin is not None:
            puzzle, values = self._origin
            return Puzzle._wrap(puzzle, self._constraints)._write(format, values)
        return self._write(format, None)

    def _write(self, format: str, solution: _native.Values | None) -> str:
        run = _native.Run()
        puzzle = self._bind(run)
        write = functools.partial(puzzle.write, run, format, solution)
        # Only a user's function can make it slow enough to be worth a thread.
        return (interruptibly(run, write) if self._constraints else write()).rstrip("\n")

    def _steps(self, timeout: float | None, *, only_first: bool) -> list[Step]:
        search = Search(timeout=timeout)
        puzzle = self._bind(search.run)
        return [
            Step(*it) for it in interruptibly(search.run, lambda: puzzle.steps(search, only_first))
        ]

    def _filled(self, values: _native.Values) -> Puzzle:
        solution = Puzzle._wrap(self._native.filled(values), self._constraints)
        solution._origin = self._native, values
        return solution

    def _bind(self, run: _native.Run) -> _native.Puzzle:
        return Puzzles(_native.Puzzles([self._native]), self._constraints)._bind(run).get(0)

    def _repr_svg_(self) -> str:
        return self.to_text("svg")

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> Any:
        return np.asarray(self.grid, dtype)

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        return f"<Puzzle {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        ours, theirs = ([id(each) for _, each in it._constraints] for it in (self, other))
        return self._native == other._native and ours == theirs

    def __hash__(self) -> int:
        return hash(self._native.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        require_picklable(self._constraints)
        return Puzzle, (self.to_text("toml"),)


class Puzzles(Sequence[Puzzle]):
    """The puzzles of a file, each with its rules. It is a batch, and a sequence of `Puzzle`s.

    A slice, a mask or an array of indices picks some. `numpy.array(puzzles)` has a flat row for
    each.
    """

    def __init__(self, native: _native.Puzzles, constraints: Constraints) -> None:
        self._native, self._constraints = native, constraints

    def __len__(self) -> int:
        return len(self._native)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice | list[int] | npt.NDArray[Any]) -> Puzzles: ...
    def __getitem__(self, index: Any) -> Puzzle | Puzzles:
        if isinstance(index, slice | list | np.ndarray):
            rows = np.arange(len(self))[index].tolist()
            return Puzzles(self._native.take(rows), self._constraints)
        return Puzzle._wrap(self._native.get(range(len(self))[index]), self._constraints)

    def __iter__(self) -> Iterator[Puzzle]:
        return (self[row] for row in range(len(self)))

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> Any:
        layout = Layout(*self._native.layout() or CLASSIC)
        cells = layout.blank(len(self))
        self._native.copy_cells(cells)
        return np.asarray(layout.values(cells), dtype)

    def _bind(self, run: _native.Run) -> _native.Puzzles:
        if not self._constraints:
            return self._native
        return self._native.under(bound(_native.Rules(), self._constraints, run))

    def __reduce__(self) -> tuple[Any, ...]:
        return _gathered, (list(self),)

    def __repr__(self) -> str:
        return f"<{len(self)} puzzle{'' if len(self) == 1 else 's'}>"


def _gathered(puzzles: list[Puzzle]) -> Puzzles:
    return Puzzles(_native.Puzzles([puzzle._native for puzzle in puzzles]), ())
