"""Any form of a batch, as the native module takes it."""

import itertools
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from .. import _native
from .._running import Search, interruptibly
from ._layout import CLASSIC, Cells, Layout, size_of
from ._puzzle import Puzzle, Puzzles
from ._rules import Rules

PuzzlesLike: TypeAlias = npt.ArrayLike | Iterable[str] | Iterable[Puzzle]


class Batch:
    """`puzzles` under `rules`, which it may change."""

    native: _native.Puzzles | tuple[Cells, _native.Rules]

    def __init__(self, puzzles: PuzzlesLike, rules: Rules, search: Search) -> None:
        self._rules, self._search = rules, search
        self._grid_shape: tuple[int, ...] | None = None
        rows = _rows(puzzles)
        self.count = len(rows)
        if isinstance(rows, np.ndarray):
            self._take_array(rows)
        elif isinstance(rows, Puzzles):
            self._take_puzzles(rows._bind(search.run))
        elif not rows:
            self._take_array(rules._sized(9)._layout.blank(0))
        elif isinstance(rows[0], str):
            self._take_texts(rows)
        elif isinstance(rows[0], bytes):
            _require_all(rows, bytes)
            self._take_texts([row.decode(errors="replace") for row in rows])
        elif isinstance(rows[0], Puzzle):
            self._take_objects(rows)
        else:
            self._take_array(_stacked(rows))

    @property
    def layout(self) -> Layout:
        """It raises `ValueError` unless all the puzzles have the same."""
        if isinstance(self.native, tuple):
            return self._rules._layout
        return Layout(*self.native.layout() or CLASSIC)

    @property
    def shape(self) -> tuple[int, ...]:
        """That of an array with a grid for each puzzle."""
        return (self.count, *(self._grid_shape or [self.layout.cells]))

    def _take_array(self, values: npt.NDArray[Any]) -> None:
        if values.ndim < 2:
            raise ValueError(
                f"a batch has the shape (N, 81) or (N, 9, 9), not {values.shape}; "
                "for one puzzle, pass [puzzle] or use Puzzle"
            )
        self._grid_shape = values.shape[1:]
        if self._rules._native.layout is None:
            self._rules._sized(size_of(self._grid_shape))
        search, layout = self._search, self._rules._layout
        self._take_cells(interruptibly(search.run, lambda: layout.pack(values, search)))

    def _take_cells(self, cells: Cells) -> None:
        self.native = cells, self._rules._bind(self._search.run)

    def _take_texts(self, texts: list[str]) -> None:
        # Plain lines of digits, which most batches are, need no reader.
        size = _SIZES_OF_LINES.get(len(texts[0].rstrip()), 9)
        layout = Layout(*self._rules._native.layout or (size, size, 1, size))
        cells = layout.blank(len(texts))
        if layout.first == 1 and _native.pack_lines(texts, layout.size, cells):
            self._rules._sized(size)
            return self._take_cells(cells)
        _require_all(texts, str)
        search, rules = self._search, self._rules
        read = interruptibly(
            search.run, lambda: _native.Puzzles.parse(search, texts, rules._native)
        )
        self.native = Puzzles(read, rules._constraints)._bind(search.run)

    def _take_objects(self, puzzles: list[Puzzle]) -> None:
        _require_all(puzzles, Puzzle)
        parts = []
        for _, group in itertools.groupby(puzzles, lambda puzzle: id(puzzle._constraints)):
            alike = list(group)
            native = _native.Puzzles([puzzle._native for puzzle in alike])
            parts.append(Puzzles(native, alike[0]._constraints)._bind(self._search.run))
        self._take_puzzles(_native.Puzzles.joined(parts))

    def _take_puzzles(self, puzzles: _native.Puzzles) -> None:
        has_rules = bool(self._rules._texts)
        self.native = puzzles.under(self._rules._bind(self._search.run)) if has_rules else puzzles


_SIZES_OF_LINES = {size * size: size for size in range(4, 10)}


def _rows(puzzles: Any) -> npt.NDArray[Any] | Puzzles | list[Any]:
    if isinstance(puzzles, str | bytes | Puzzle):
        raise TypeError("a batch is many puzzles: pass [puzzle] for one, or read(path) for a file")
    if isinstance(puzzles, Puzzles | list):
        return puzzles
    if not hasattr(puzzles, "__array__"):
        return list(puzzles)
    if np.ma.is_masked(puzzles):
        raise ValueError("a masked cell has no value; make it a blank with .filled(0)")
    array = np.asarray(puzzles)
    if array.ndim == 1 and (array.dtype.kind in "OUST" or not array.size):
        return list(array.tolist())
    return array


def _stacked(grids: list[Any]) -> npt.NDArray[Any]:
    try:
        stacked = np.array(grids)
        # One stray string would make strings of them all, and hide its row.
        return np.array(grids, dtype=object) if stacked.dtype.kind in "US" else stacked
    except ValueError:
        pass
    for row, grid in enumerate(grids):
        try:
            np.array([grids[0], grid])
        except ValueError:
            raise ValueError(f"row {row} is ragged, or has another shape than row 0") from None
    raise ValueError("the rows do not make an array")


def _require_all(rows: list[Any], kind: type) -> None:
    for index, row in enumerate(rows):
        if not isinstance(row, kind):
            raise ValueError(f"row {index} is {row!r}, and not a {kind.__name__} as row 0 is")
