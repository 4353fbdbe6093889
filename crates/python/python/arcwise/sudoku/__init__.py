"""Sudoku from 4x4 to 49x49, and its variants, one at a time or by the million.

>>> from arcwise import sudoku
>>> solutions, solved = sudoku.solve_batch(["1.....2..3.....4", "11.............."])
>>> solutions[0], solved
(array([1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4], dtype=uint8), array([ True, False]))

A batch is an array of integers of shape `(N, 81)` or `(N, 9, 9)`, with 0 for a blank, and likewise
for other sizes; or a list of strings or of `Puzzle`s; or what `read` gives. Results have the shape
of an array that was given, and otherwise a flat row for each puzzle. Where 0 is a value, a blank is
-1.

The functions on batches share these arguments:

- `rules` go on every puzzle, on top of its own: `Rules`, or the names of whole-grid rules.
- `strategy` is a name, with any options, as in `"learn:seed=1"`.
- `timeout` is the seconds for each puzzle. If any runs out, the rest are still done, and then
  `BatchTimeoutError` is raised.
- `threads=0` is every core. Results do not depend on it.
"""

from ._batches import (
    BatchTimeoutError,
    candidates_batch,
    canonical_batch,
    count_batch,
    rate_batch,
    solve_batch,
)
from ._files import read
from ._generating import generate
from ._puzzle import Puzzle, Puzzles, Step
from ._rules import Rules

__all__ = [
    "BatchTimeoutError",
    "Puzzle",
    "Puzzles",
    "Rules",
    "Step",
    "candidates_batch",
    "canonical_batch",
    "count_batch",
    "generate",
    "rate_batch",
    "read",
    "solve_batch",
]
