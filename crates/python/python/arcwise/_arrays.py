"""NumPy arrays of expressions."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from ._expressions import Expr
from ._functions import element, maximum, minimum

# NumPy's own loops for these would ask an expression for its truth value.
_REPLACEMENTS: dict[np.ufunc, Any] = {
    np.maximum: np.frompyfunc(lambda a, b: maximum([a, b]), 2, 1, identity=None),
    np.minimum: np.frompyfunc(lambda a, b: minimum([a, b]), 2, 1, identity=None),
    np.logical_and: np.frompyfunc(operator.and_, 2, 1, identity=True),
    np.logical_or: np.frompyfunc(operator.or_, 2, 1, identity=False),
    np.logical_xor: np.frompyfunc(operator.xor, 2, 1, identity=False),
    np.logical_not: np.invert,
}


class ExprArray(np.ndarray[Any, np.dtype[np.object_]]):
    """A NumPy array of variables, expressions or conditions.

    It slices, broadcasts and reduces as any array does: `x[0] + x[1]`, `x.sum(axis=0)`, `x.max()`,
    `weights @ x`. A comparison gives an array of conditions, which `Model.add` takes. An array of
    one dimension can be indexed by an expression. `ExprArray(entries)` makes one from nested lists.
    """

    __array_priority__ = 1.0

    def __new__(cls, entries: Any) -> ExprArray:
        return np.array(entries, dtype=object).view(cls)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return apply(ufunc, method, inputs, options)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, Expr) and self.ndim == 1:
            return element(self, index)
        return super().__getitem__(index)

    # For type checkers, to which an array's comparisons give booleans.
    __eq__: Any
    __ne__: Any


def apply(ufunc: np.ufunc, method: str, inputs: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Has `ufunc` work on objects, so that no result is turned into a `bool`."""
    options["dtype"] = object
    if "out" in options:
        options["out"] = tuple(np.asarray(array) for array in options["out"])
    # A NumPy scalar that stayed one would hand each operator back to NumPy.
    plain = (it.item() if isinstance(it, np.generic) else it for it in inputs)
    operands = [np.asarray(operand, dtype=object) for operand in plain]
    result = getattr(_REPLACEMENTS.get(ufunc, ufunc), method)(*operands, **options)
    return result.view(ExprArray) if isinstance(result, np.ndarray) else result
