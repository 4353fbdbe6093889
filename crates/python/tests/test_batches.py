"""Batches of sudoku in each form."""

from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
import pytest

from arcwise import DeclinedError, sudoku

Grids = npt.NDArray[Any]
PUZZLES, SOLUTIONS = sudoku.generate(40, seed=1, clues=32)
LINES = ["".join(map(str, row)) for row in PUZZLES]


def unaligned(grids: Grids) -> Grids:
    return np.frombuffer(b" " + grids.astype(np.int32).tobytes(), np.int32, offset=1).reshape(
        -1, 81
    )


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQfO", ">i2", ">u8"])
def test_any_type(dtype: str) -> None:
    solutions, solved = sudoku.solve_batch(PUZZLES.astype(dtype))
    assert solved.all() and (solutions == SOLUTIONS).all() and solutions.dtype == np.uint8


@pytest.mark.parametrize(
    "arrange",
    [
        np.asfortranarray,
        unaligned,
        lambda grids: grids[::-3, ::-1],
        lambda grids: grids.reshape(-1, 9, 9).transpose(0, 2, 1),
        lambda grids: np.broadcast_to(grids[0], (5, 81)),
        lambda grids: grids[:0],
        lambda grids: grids.reshape(-1, 9, 9).tolist(),
        pd.DataFrame,
    ],
)
def test_any_layout(arrange: Callable[[Grids], Any]) -> None:
    assert np.array_equal(sudoku.solve_batch(arrange(PUZZLES))[0], arrange(SOLUTIONS))


@pytest.mark.parametrize(
    "form",
    [
        LINES,
        [line.replace("0", ".") + "\r\n" for line in LINES],
        [sudoku.Puzzle(line).to_text("grid") for line in LINES],
        [sudoku.Puzzle(line) for line in LINES],
        np.array(LINES),
        np.array(LINES, "S"),
        pd.Series(LINES),
        iter(LINES),
    ],
)
def test_any_form(form: Any) -> None:
    assert np.array_equal(sudoku.solve_batch(form)[0], SOLUTIONS)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("B", 10), ("b", -1), ("h", 257), ("i", -255), ("q", 2**32 + 1), ("Q", 2**64 - 1), ("d", 1.5)]
    + [("d", np.nan), ("d", 65537), ("O", 2**70), ("O", None)],
)
def test_a_wrong_value_names_its_row(dtype: str, value: Any) -> None:
    puzzles = np.tile(PUZZLES, (50, 1)).astype(dtype)
    puzzles[[1234, 1900], 11] = value
    with pytest.raises(ValueError, match=f"row 1234: .*{value}"):
        sudoku.count_batch(puzzles)


@pytest.mark.parametrize(
    ("puzzles", "words"),
    [
        (np.zeros((2, 80), int), r"row 0 has the shape \(80,\)"),
        (np.zeros((9, 9), int), "a row for each puzzle"),
        (np.zeros(81, int), r"pass \[puzzle\]"),
        (np.zeros((1, 81), bool), "row 0 holds bool"),
        ([[0] * 81, [0] * 81, [0] * 80], "row 2"),
        ([[0] * 81, [0] * 80 + ["x"]], "row 1: 'x'"),
        ([LINES[0], LINES[1][:80]], "row 1"),
        ([LINES[0], "", LINES[1]], "row 1"),
        ([LINES[0], f"{LINES[1]}\n{LINES[2]}"], "row 1"),
        ([LINES[0], None], "row 1"),
        ([LINES[0], "." * 16], "row 1: a 4x4 grid"),
        (["." * 16, "5" + "." * 15], "row 1"),
    ],
)
def test_a_wrong_shape_names_its_row(puzzles: Any, words: str) -> None:
    with pytest.raises(ValueError, match=words):
        sudoku.solve_batch(puzzles)


def test_counts(strategy: str) -> None:
    puzzles = ["." * 16, "11" + "." * 14]
    assert sudoku.count_batch(puzzles, limit=None, strategy=strategy).tolist() == [288, 0]
    assert sudoku.count_batch(puzzles, "diagonal", limit=0, strategy=strategy).tolist() == [48, 0]
    solutions, solved = sudoku.solve_batch(puzzles, strategy=strategy)
    assert solved.tolist() == [True, False] and not solutions[1].any()


def test_counts_may_mix_sizes_and_need_a_proof() -> None:
    assert sudoku.count_batch([LINES[0], "." * 16, "." * 36]).tolist() == [1, 2, 2]
    assert sudoku.count_batch([]).shape == (0,)
    with pytest.raises(DeclinedError):
        sudoku.count_batch(LINES, strategy="local")


def test_candidates_are_the_values_of_the_solutions() -> None:
    puzzle = sudoku.Puzzle("12...4..........")
    grids = np.array([solution.grid for solution in puzzle.solutions()])
    expected = (grids[..., np.newaxis] == np.arange(1, 5)).any(axis=0)
    found = sudoku.candidates_batch([puzzle.grid, np.ones((4, 4), int)])
    assert np.array_equal(found[0], expected) and not found[1].any()


def test_ratings() -> None:
    ratings = sudoku.rate_batch([LINES[0], "." * 81, "11" + "." * 79], detailed=True)
    steps = sudoku.Puzzle(LINES[0]).steps()
    assert ratings[0, [0, 2]].tolist() == [max(step.rating for step in steps), steps[0].rating]
    assert np.isnan(ratings[1:]).all()


def test_equivalent_puzzles_have_one_canonical_form() -> None:
    grids = PUZZLES.reshape(-1, 9, 9)
    disguised = np.where(grids, 10 - grids, 0).transpose(0, 2, 1)[:, ::-1]
    forms = sudoku.canonical_batch(grids)
    assert np.array_equal(forms, sudoku.canonical_batch(disguised))
    assert len(np.unique(forms, axis=0)) == len(grids)
    with pytest.raises(ValueError, match="windoku"):
        sudoku.canonical_batch(grids, "windoku")


def test_generating() -> None:
    assert np.array_equal(sudoku.generate(5, seed=1, clues=32, threads=1)[0], PUZZLES[:5])
    assert ((PUZZLES != 0).sum(axis=1) == 32).all()
    assert not np.array_equal(sudoku.generate(1, full=True), sudoku.generate(1, full=True))

    puzzles, _ = sudoku.generate(2, seed=2, symmetry="rotational", rating=(2.5, 4))
    assert np.array_equal(puzzles == 0, puzzles[:, ::-1] == 0)
    assert all(2.5 <= rating <= 4 for rating in sudoku.rate_batch(puzzles))
    with pytest.raises(ValueError, match="there are: easy"):
        sudoku.generate(1, difficulty="fiendish")


def test_a_time_out_is_not_a_verdict() -> None:
    with pytest.raises(sudoku.BatchTimeoutError, match="row 1") as caught:
        sudoku.count_batch([LINES[0], "." * 81, LINES[1]], limit=None, timeout=1)
    assert caught.value.rows.tolist() == [1] and caught.value.result[[0, 2]].tolist() == [1, 1]
