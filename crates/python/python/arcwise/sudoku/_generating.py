"""New puzzles."""

import secrets
import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import numpy.typing as npt

from .. import _arguments, _native
from .._running import Search, interruptibly
from ._rules import Rules, RulesLike


@dataclass
class _Wishes:
    seed: int
    full: bool
    method: str
    symmetry: str
    difficulty: str | None
    clues: tuple[int | None, ...]
    rating: tuple[float | None, ...]


def generate(
    count: int,
    rules: RulesLike = None,
    *,
    seed: int | None = None,
    difficulty: Literal["easy", "medium", "hard", "extreme"] | None = None,
    rating: float | tuple[float | None, float | None] | None = None,
    clues: int | tuple[int | None, int | None] | None = None,
    symmetry: Literal["none", "rotational", "mirror", "diagonal"] = "none",
    full: bool = False,
    method: Literal["search", "shuffle"] = "search",
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int = 0,
) -> tuple[npt.NDArray[Any], npt.NDArray[Any]]:
    """`count` puzzles that each have one solution, and those solutions, with a flat row for each.

    Args:
        count: How many to make.
        rules: The default is classic 9x9. For another size, pass `Rules(size=6)`.
        seed: The same seed gives the same puzzles as it does on the command line. The default is
            random.
        difficulty: What solving takes: singles; locked candidates and pairs; short guesses; more.
        rating: The hardest step, as `rate_batch` gives it, or its least and most. `None` leaves an
            end open.
        clues: How many clues, or their least and most. The default is as few as one pass leaves.
        symmetry: The pattern of the clues.
        full: Makes complete boards, so that the two arrays are equal.
        method: Where boards come from: random search, or symmetries of one constructed board.
        strategy: What tests the grids.
        timeout: Seconds for each puzzle, after which it raises `TimeoutError`.
        threads: 0 is every core.
    """
    search, sized = Search(strategy, timeout, threads), Rules._of(rules)._sized(9)
    if full and (difficulty, rating, clues, symmetry) != (None, None, None, "none"):
        raise ValueError("a full board has no difficulty, rating, clues or symmetry")
    wishes = _Wishes(
        secrets.randbits(64) if seed is None else _arguments.seed(seed),
        full,
        method,
        symmetry,
        difficulty,
        tuple(None if end is None else _arguments.natural(end, "clues") for end in _ends(clues)),
        _ends(rating),
    )
    cells = np.zeros((_arguments.natural(count, "the count"), 2 * sized._layout.cells), np.uint8)
    native = sized._bind(search.run)
    unsure = interruptibly(search.run, lambda: _native.generate(search, native, wishes, cells))
    if unsure:
        warnings.warn(
            f"{unsure} of the puzzles reached the limit on work, and may have spare clues",
            stacklevel=2,
        )
    puzzles, solutions = np.hsplit(cells, 2)
    return puzzles.copy(), solutions.copy()


def _ends(span: Any) -> tuple[Any, Any]:
    least, most = (span, span) if np.ndim(span) == 0 else span
    if least is not None and most is not None and least > most:
        raise ValueError(f"the range from {least} to {most} is empty")
    return least, most
