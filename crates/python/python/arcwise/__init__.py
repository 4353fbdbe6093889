"""A constraint solver with pluggable strategies, and a very fast batch sudoku solver.

>>> import arcwise
>>> model = arcwise.Model()
>>> width, height = model.variable(1, 100), model.variable(1, 100)
>>> model.add(2 * width + height <= 100)
>>> model.maximize(width * height)
>>> result = model.solve()
>>> result.status, result.objective, result[width]
('optimal', 1250, 25)

`arcwise.sudoku` solves, counts, rates and generates puzzles, as NumPy arrays or as text.
"""

from . import sudoku
from ._arrays import ExprArray
from ._callbacks import Automaton, Predicate
from ._expressions import Condition, Constraint, Expr, Variable, all_of, any_of
from ._functions import element, if_then_else, maximum, minimum, sum
from ._globals.counting import (
    AllDifferent,
    AllDifferentExcept,
    AtMostOne,
    Count,
    ExactlyOne,
    GlobalCardinality,
    NValue,
)
from ._globals.graphs import Circuit, Connected, Inverse, Subcircuit
from ._globals.packing import BinPacking, Cumulative, NoOverlap, NoOverlap2d, Task
from ._globals.sequences import Increasing, LexOrder, Regular, Table, ValuePrecedence
from ._lab import Report, check, race, strategies
from ._model import Model
from ._model_files import read_model
from ._native import VERSION as _VERSION
from ._native import DeclinedError, WrongAnswerError
from ._results import Result, Solution, Solutions

__version__: str = _VERSION

__all__ = [
    "AllDifferent",
    "AllDifferentExcept",
    "AtMostOne",
    "Automaton",
    "BinPacking",
    "Circuit",
    "Condition",
    "Connected",
    "Constraint",
    "Count",
    "Cumulative",
    "DeclinedError",
    "ExactlyOne",
    "Expr",
    "ExprArray",
    "GlobalCardinality",
    "Increasing",
    "Inverse",
    "LexOrder",
    "Model",
    "NValue",
    "NoOverlap",
    "NoOverlap2d",
    "Predicate",
    "Regular",
    "Report",
    "Result",
    "Solution",
    "Solutions",
    "Subcircuit",
    "Table",
    "Task",
    "ValuePrecedence",
    "Variable",
    "WrongAnswerError",
    "all_of",
    "any_of",
    "check",
    "element",
    "if_then_else",
    "maximum",
    "minimum",
    "race",
    "read_model",
    "strategies",
    "sudoku",
    "sum",
]
