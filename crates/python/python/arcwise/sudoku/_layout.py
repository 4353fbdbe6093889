"""The shape of a grid, and its cells as arrays."""

import math
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from .. import _native
from .._running import Search

Cells = npt.NDArray[np.uint8]
"""A row for each grid. A cell holds a value's place from 1, and 0 is a blank."""


class Layout(NamedTuple):
    rows: int
    columns: int
    first: int
    size: int
    """The number of values."""

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def blank(self, count: int) -> Cells:
        return np.zeros((count, self.cells), np.uint8)

    def values(self, cells: Cells) -> npt.NDArray[Any]:
        return cells if self.first == 1 else cells.view(np.int8) - np.int8(1)

    def pack(self, values: npt.NDArray[Any], search: Search) -> Cells:
        """The inverse of `values`, which checks each."""
        if values.shape[1:] not in [(self.cells,), (self.rows, self.columns)]:
            raise ValueError(
                f"row 0 has the shape {values.shape[1:]}, "
                f"and a grid of these rules has ({self.cells},) or ({self.rows}, {self.columns})"
            )
        integers = _integers(values.reshape(len(values), self.cells))
        is_packed = integers.dtype == np.uint8 and integers.flags.c_contiguous and self.first == 1
        if is_packed and integers.max(initial=0) <= self.size:
            return integers
        cells = self.blank(len(values))
        _native.pack(search, integers, self, cells)
        return cells


CLASSIC = Layout(9, 9, 1, 9)


def size_of(shape: tuple[int, ...]) -> int:
    """The rows of the standard grid that an array of this shape holds."""
    size = math.isqrt(math.prod(shape))
    if shape not in [(size * size,), (size, size)] or not 4 <= size <= 49:
        raise ValueError(
            f"row 0 has the shape {shape}, and a grid has (81,) or (9, 9), or the like from 4x4 to "
            "49x49. A batch has a row for each puzzle, even if there is only one"
        )
    return size


def _integers(values: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """The same rows, as aligned integers in this machine's byte order."""
    if values.dtype.kind in "iu":
        return np.require(values, values.dtype.newbyteorder("="), "A")
    if values.dtype.kind == "O":
        is_number = np.frompyfunc(lambda it: isinstance(it, int | float | np.number), 1, 1)
        _require(values, is_number(values).astype(bool))
    elif values.dtype.kind != "f":
        raise ValueError(f"row 0 holds {values.dtype}, and a grid holds integers")
    with np.errstate(invalid="ignore"):
        _require(values, (values % 1 == 0) & (abs(values) < 2**15))
    return values.astype(np.int16)


def _require(values: npt.NDArray[Any], are_valid: npt.NDArray[np.bool_]) -> None:
    if not are_valid.all():
        row, cell = np.argwhere(~are_valid)[0]
        raise ValueError(f"row {row}: {values.item(row, cell)!r} is not a value of a cell")
