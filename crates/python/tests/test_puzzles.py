"""Rules, files and single puzzles."""

import gzip
import io
import itertools
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from arcwise import Automaton, Model, Predicate, sudoku
from arcwise.sudoku import Puzzle, Rules

LINE, SOLUTION = "1.....2..3.....4", "1243342143122134"
BLANK = np.zeros((1, 4, 4), int)
BOARDS = np.array([it.grid for it in Puzzle(BLANK[0]).solutions()], dtype=int)


def test_rules_of_every_kind(strategy: str) -> None:
    rules = Rules(size=4)
    cells = rules.cells
    rules.add("killer-cage", cells=[(0, 0), "r1c2"], sum=np.int64(5))
    rules.add("thermometer", cells=cells[2:, 0])
    rules.add(cells[1, 2] != 1)
    rules.add(Predicate(cells[3, 2:], lambda x: x[0] * x[1] != 12))
    rules.add(Automaton(cells.diagonal(), 0, lambda total, _, x: total + x, lambda it: it > 8))
    expected = sum(
        grid[0, :2].sum() == 5
        and grid[2, 0] < grid[3, 0]
        and grid[1, 2] != 1
        and grid[3, 2:].prod() != 12
        and grid.trace() > 8
        for grid in BOARDS
    )
    assert expected
    for batch in (BLANK, ["." * 16], ["____" * 4], [Puzzle(BLANK[0])]):
        assert sudoku.count_batch(batch, rules, limit=None, strategy=strategy) == [expected]
    assert len(list(Puzzle(BLANK[0], rules).solutions(strategy))) == expected


def test_puzzles_keep_the_rules_that_they_were_made_with() -> None:
    rules = Rules(size=4)
    plain = Puzzle(BLANK[0], rules)
    rules.add(rules.cells[0, 0] == 1)
    narrowed = Puzzle(BLANK[0], rules)
    batch = [plain, narrowed, narrowed, Puzzle(narrowed, "diagonal")]
    assert sudoku.count_batch(batch, limit=None).tolist() == [288, 72, 72, 12]
    assert sudoku.count_batch(BLANK, batch[3].rules, limit=None) == [12]
    assert plain != narrowed


def test_a_grid_whose_values_start_at_0() -> None:
    rules = Rules(size=(2, 3), values=(0, 2))
    rules.add(Predicate([rules.cells[1, 1]], lambda x: x == [2]))
    rules.add("sum", cells=rules.cells[:, 2], sum=2)
    for batch in ([[0, 1, -1, -1, -1, -1]], ["01...."]):
        solutions, solved = sudoku.solve_batch(batch, rules)
        assert solved.all() and solutions.tolist() == [[0, 1, 2, 1, 2, 0]]
    assert Puzzle("01....", rules).grid.tolist() == [[0, 1, -1], [-1, -1, -1]]
    with pytest.raises(ValueError, match="row 0: r1c1 holds 3"):
        sudoku.solve_batch([[3, 0, 0, 0, 0, 0]], rules)


def test_wrong_rules() -> None:
    rules = Rules(size=4)
    for call, words in [
        (lambda: Rules("diagonals"), "diagonals"),
        (lambda: Rules(size=50), "50"),
        (lambda: rules.add("killer-cage", cells=[(4, 0)]), "r5c1, outside"),
        (lambda: rules.add("killer-cage", cells=["r1c1"], total=3), "total"),
        (lambda: rules.add(Model().boolean()), "not on the cells"),
        (lambda: rules.add("thermometer", cells=Rules().cells[8, :2]), "r9c1, outside"),
        (lambda: sudoku.solve_batch(np.zeros((1, 81), int), rules), "row 0"),
        (lambda: sudoku.solve_batch([Puzzle("." * 81)], rules), "row 0: the rules are for 4x4"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert sudoku.count_batch(BLANK, rules, limit=None) == [288]


def test_other_boxes() -> None:
    _, (solution,) = sudoku.generate(1, Rules(box=(3, 2)), seed=1)
    assert sorted(solution.reshape(6, 6)[:3, :2].flat) == [1, 2, 3, 4, 5, 6]


def test_files(tmp_path: Path, repository: Path) -> None:
    (tmp_path / "a.gz").write_bytes(gzip.compress(f"quiz,answer\n{LINE},{SOLUTION}\n".encode()))
    (tmp_path / "b.txt").write_text(Puzzle(LINE).to_text("grid"), encoding="utf-16")
    np.save(tmp_path / "c.npy", Puzzle(LINE).grid.reshape(1, 16))
    for file in [*tmp_path.iterdir(), io.StringIO(LINE), io.BytesIO(LINE.encode())]:
        assert list(sudoku.read(file)) == [Puzzle(LINE)]

    killer = repository / "puzzles/variants/killer.toml"
    assert sudoku.count_batch(sudoku.read(killer)) == [1]
    assert sudoku.count_batch(np.array(sudoku.read(killer)), Rules.read(killer)) == [1]
    with pytest.raises(FileNotFoundError, match="absent"):
        sudoku.read(tmp_path / "absent")


def test_a_bad_record_is_never_dropped_in_silence() -> None:
    text = f"{LINE}\n{LINE[:-1]}\n{SOLUTION}\n"
    with pytest.raises(ValueError, match="line 2"):
        sudoku.read(io.StringIO(text))
    with pytest.warns(UserWarning, match="line 2"):
        puzzles = sudoku.read(io.StringIO(text), errors="skip")
    assert [str(it) for it in puzzles[::-1]] == [SOLUTION, LINE]
    assert puzzles[np.array([False, True])][0] == puzzles[-1]


def test_pencilmarks_are_kept() -> None:
    puzzle = Puzzle("size = 4\ncandidates.r1c1 = [2, 3]")
    assert sudoku.count_batch([puzzle], "diagonal", limit=None) == [24]


def test_a_puzzle_draws_itself(repository: Path) -> None:
    rules = Rules(size=4)
    rules.add(Predicate(rules.cells[0, :2], lambda x: x[0] < x[1]), name="<rising>")
    for puzzle in (Puzzle(LINE, rules), sudoku.read(repository / "puzzles/killer.toml")[0]):
        pictures = [ElementTree.fromstring(it._repr_svg_()) for it in (puzzle, puzzle.solve())]
        before, after = ("".join(picture.itertext()) for picture in pictures)
        assert len(before) < len(after)


def test_steps_lead_to_the_solution() -> None:
    puzzle = Puzzle(LINE)
    grid = puzzle.grid
    for row, column, value in itertools.chain(*(step.placed for step in puzzle.steps())):
        grid[row, column] = value
    assert Puzzle(grid) == puzzle.solve() == Puzzle(SOLUTION)
    assert Puzzle(SOLUTION).hint() is None and Puzzle("11" + "." * 14).solve() is None
    with pytest.raises(ValueError, match="more than one solution"):
        Puzzle(BLANK[0]).hint()


def test_pickling(repository: Path) -> None:
    puzzles = sudoku.read(repository / "puzzles/killer.toml")
    assert pickle.loads(pickle.dumps(puzzles[0])) == puzzles[0]
    assert list(pickle.loads(pickle.dumps(puzzles))) == list(puzzles)
    rules = pickle.loads(pickle.dumps(Rules("diagonal", size=4)))
    assert sudoku.count_batch(BLANK, rules, limit=None) == [48]
