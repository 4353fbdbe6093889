"""What can be asked of many puzzles at once. The package's docstring has the shared arguments."""

from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

from .. import _arguments, _native
from .._running import Search, interruptibly
from ._inputs import Batch, PuzzlesLike
from ._rules import Rules, RulesLike

T = TypeVar("T")


class BatchTimeoutError(TimeoutError):
    """The search of some puzzles gave up, though the rest of the batch is done.

    Attributes:
        rows: The indices of those puzzles.
        result: What the call would have returned. Those rows hold only what was found in time.
    """

    rows: npt.NDArray[np.intp]
    result: Any


def solve_batch(
    puzzles: PuzzlesLike,
    rules: RulesLike = None,
    *,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int = 0,
) -> tuple[npt.NDArray[Any], npt.NDArray[np.bool_]]:
    """One solution of each puzzle, and whether it has one. If not, its grid is all blanks.

    `puzzles` is an array of shape `(N, 81)` or `(N, 9, 9)`, or a list of strings. See
    `help(arcwise.sudoku)` for the other forms, and for the arguments.
    """
    search = Search(strategy, timeout, threads)
    batch = Batch(puzzles, Rules._of(rules), search)
    layout = batch.layout
    cells = layout.blank(batch.count)
    late = interruptibly(search.run, lambda: _native.solve(search, batch.native, cells))
    return _in_time((layout.values(cells).reshape(batch.shape), cells[:, 0] != 0), late)


def count_batch(
    puzzles: PuzzlesLike,
    rules: RulesLike = None,
    *,
    limit: int | None = 2,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int = 0,
) -> npt.NDArray[np.int64]:
    """How many solutions each puzzle has, up to `limit`. `None` or 0 is no limit.

    With the default of 2, a count of 1 means that the solution is unique.
    """
    search, most = Search(strategy, timeout, threads), _arguments.limit(limit)
    batch = Batch(puzzles, Rules._of(rules), search)
    counts = np.zeros((batch.count, 1), np.int64)
    late = interruptibly(search.run, lambda: _native.count(search, batch.native, counts, most))
    return _in_time(counts.ravel(), late)


def candidates_batch(
    puzzles: PuzzlesLike,
    rules: RulesLike = None,
    *,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int = 0,
) -> npt.NDArray[np.bool_]:
    """The values that each cell takes in some solution.

    The result has the shape of the solutions and one more axis, with a flag for each value in
    order: `candidates[n, cell, 0]` says whether that cell can be 1.
    """
    search = Search(strategy, timeout, threads)
    batch = Batch(puzzles, Rules._of(rules), search)
    layout = batch.layout
    flags = np.zeros((batch.count, layout.cells * layout.size), np.bool_)
    late = interruptibly(
        search.run, lambda: _native.candidates(search, batch.native, flags, layout.size)
    )
    return _in_time(flags.reshape(*batch.shape, layout.size), late)


def rate_batch(
    puzzles: PuzzlesLike,
    rules: RulesLike = None,
    *,
    detailed: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int = 0,
) -> npt.NDArray[np.float64]:
    """How hard each puzzle's hardest step is, on Sudoku Explainer's scale.

    It is NaN unless the puzzle has exactly one solution. If `detailed`, each puzzle has three
    ratings: that one, the hardest before the first placement, and that of the first step.
    """
    search = Search(strategy, timeout, threads)
    batch = Batch(puzzles, Rules._of(rules), search)
    ratings = np.full((batch.count, 3), np.nan)
    late = interruptibly(search.run, lambda: _native.rate(search, batch.native, ratings))
    return _in_time(ratings if detailed else ratings[:, 0].copy(), late)


def canonical_batch(
    puzzles: PuzzlesLike, rules: RulesLike = None, *, threads: int = 0
) -> npt.NDArray[Any]:
    """The least of each puzzle's equivalent forms, so that equivalent puzzles come out equal.

    The rules may be classic, `diagonal`, `anti-king` or `anti-knight`.
    """
    search = Search(threads=threads)
    batch = Batch(puzzles, Rules._of(rules), search)
    cells = batch.layout.blank(batch.count)
    interruptibly(search.run, lambda: _native.canonical(search, batch.native, cells))
    return cells.reshape(batch.shape)


def _in_time(result: T, late: list[int]) -> T:
    if not late:
        return result
    more = f" and {len(late) - 1} more" if len(late) > 1 else ""
    error = BatchTimeoutError(f"the search gave up on row {late[0]}{more}")
    error.rows, error.result = np.array(late, np.intp), result
    raise error
