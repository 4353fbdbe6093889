"""The rules of a grid."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from .. import _arguments, _native
from .._arrays import ExprArray
from .._expressions import Constraint, Expr, Variable
from .._model import Requirements, flattened
from ._layout import Layout

RulesLike: TypeAlias = "Rules | str | Iterable[str] | None"
Constraints: TypeAlias = tuple[tuple[str, Constraint], ...]


class Rules:
    """The shape of a grid, and the rules on it beyond its rows, columns and boxes.

    >>> from arcwise import Predicate, sudoku
    >>> rules = sudoku.Rules("diagonal", size=4)
    >>> rules.add("killer-cage", cells=["r1c1", "r1c2"], sum=5)
    >>> rules.add(Predicate(rules.cells[3, :2], lambda x: x[0] * x[1] == 8))

    Args:
        names: Whole-grid rules, such as `"diagonal"` or `"anti-knight"`.
        size: The rows of a square grid, or `(rows, columns)`. The default is 9, or what `box`
            makes.
        box: The `(rows, columns)` of a box. The default is the squarest.
        values: The first and last value, if not 1 and the size. The first is 0 or 1.
        lines: Whether the values in each row, and in each column, differ.
    """

    def __init__(
        self,
        *names: str,
        size: int | tuple[int, int] | None = None,
        box: tuple[int, int] | None = None,
        values: tuple[int, int] | None = None,
        lines: bool = True,
    ) -> None:
        if size is None:
            size = 9 if box is None else box[0] * box[1]
        keys = {
            "size": size if isinstance(size, SupportsIndex) else "{}x{}".format(*size),
            "box": None if box is None else "{}x{}".format(*box),
            "values": None if values is None else f"{values[0]}-{values[-1]}",
            "lines": None if lines else False,
            "rules": names,
        }
        self._start([_document(keys)])

    def _start(self, texts: Iterable[str], constraints: Constraints = ()) -> Rules:
        # Built-in rules are stated as a rule file states them, so that one reader checks both.
        self._texts, self._constraints = list(texts), constraints
        self._native = functools.reduce(_native.Rules.with_text, self._texts, _native.Rules())
        return self

    @classmethod
    def _from_texts(cls, texts: Iterable[str], constraints: Constraints = ()) -> Rules:
        return cls.__new__(cls)._start(texts, constraints)

    @classmethod
    def _of(cls, rules: RulesLike) -> Rules:
        """A copy of `rules`. Names alone suit a grid of any size."""
        if isinstance(rules, Rules):
            return rules.__copy__()
        names = [] if rules is None else [rules] if isinstance(rules, str) else list(rules)
        return cls._from_texts([_document({"rules": names})] if names else [])

    @classmethod
    def read(cls, path: str | os.PathLike[str], size: int = 9) -> Rules:
        """The rules of a TOML file, without its grid. `size` counts if the file gives none."""
        return cls._from_texts([_native.Rules.read_text(path)])._sized(size)

    def _sized(self, size: int) -> Rules:
        """These rules, on a standard grid of `size` rows unless they have their own."""
        if self._native.layout is None:
            self._add_text(_document({"size": size}))
        return self

    def _add_text(self, text: str) -> None:
        extended = self._native.with_text(text)
        extended.validate()
        self._native = extended
        self._texts.append(text)

    @property
    def _layout(self) -> Layout:
        assert self._native.layout is not None
        return Layout(*self._native.layout)

    @property
    def cells(self) -> ExprArray:
        """The value of each cell, by row and column from 0, to state constraints on."""
        return ExprArray(_grid(self._layout)[1])

    def add(self, rule: str | Requirements, /, **arguments: Any) -> None:
        """Adds a built-in rule by its name, or any constraints on `cells`.

        A built-in rule takes the keys that it has in a rule file. A cell there is `"r1c1"`, or
        `(0, 0)`, or one of `cells`. Constraints take only a `name`, for messages and pictures.
        """
        if isinstance(rule, str):
            self._add_text(_document({"constraint": [{"type": rule, **arguments}]}))
            return
        name = arguments.pop("name", None)
        if arguments:
            raise TypeError(f"a constraint takes only a `name`, not {', '.join(arguments)}")
        added = list(flattened(rule))
        for each in added:
            if each._owner not in (_grid(self._layout)[0], None):
                raise ValueError(f"`{each!r}` is not on the cells of this grid")
        self._constraints += tuple((name or repr(each), each) for each in added)

    def _bind(self, run: _native.Run) -> _native.Rules:
        return bound(self._native, self._constraints, run)

    def __copy__(self) -> Rules:
        copy = type(self).__new__(type(self))
        copy._texts, copy._constraints = list(self._texts), self._constraints
        copy._native = self._native
        return copy

    def __deepcopy__(self, memo: object) -> Rules:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        require_picklable(self._constraints)
        return Rules._from_texts, (self._texts,)

    def __repr__(self) -> str:
        names = self._native.names + [name for name, _ in self._constraints]
        rows, columns, _, _ = self._layout
        return f"<Rules {rows}x{columns}: {', '.join(dict.fromkeys(names)) or 'classic'}>"


def bound(rules: _native.Rules, constraints: Constraints, run: _native.Run) -> _native.Rules:
    return rules.with_constraints([(name, each._bind(run)) for name, each in constraints])


def require_picklable(constraints: Constraints) -> None:
    if constraints:
        raise TypeError("only built-in rules can be pickled; add the others in each process")


@functools.cache
def _grid(layout: Layout) -> tuple[_native.Model, list[list[Expr]]]:
    """The variables of the cells, which all rules on one layout share."""
    owner = _native.Model()

    def cell(row: int, column: int) -> Expr:
        held = Variable(owner.variable([(1, layout.size)], f"r{row + 1}c{column + 1}"), owner)
        return held if layout.first == 1 else held - 1

    columns = range(layout.columns)
    return owner, [[cell(row, column) for column in columns] for row in range(layout.rows)]


def _document(keys: Mapping[str, Any]) -> str:
    return "\n".join(_entries(keys))


def _entries(keys: Mapping[str, Any]) -> list[str]:
    given = {key: value for key, value in keys.items() if value is not None}
    if isinstance(given.get("cells"), ExprArray):
        given["cells"] = given["cells"].ravel()
    return [f"{_toml(key)} = {_toml(value)}" for key, value in given.items()]


def _toml(value: Any, *, is_item: bool = False) -> str:
    """`value` as TOML. In a list, a pair of integers is a cell."""
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Expr):
        return _toml(repr(value).removesuffix(" - 1"))
    if isinstance(value, Mapping):
        return f"{{{', '.join(_entries(value))}}}"
    if not isinstance(value, Iterable):
        return str(_arguments.integer(value, "an argument of a rule"))
    items = list(value)
    if is_item and len(items) == 2 and all(isinstance(it, int | np.integer) for it in items):
        return _toml(f"r{int(items[0]) + 1}c{int(items[1]) + 1}")
    return f"[{', '.join(_toml(item, is_item=True) for item in items)}]"
