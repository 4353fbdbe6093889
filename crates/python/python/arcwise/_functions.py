"""Expressions of many operands."""

from collections.abc import Iterable

from ._expressions import Expr, Operand, Truth, call, condition, expression, expressions


def sum(terms: Iterable[Operand]) -> Expr:
    """The sum of `terms`. Python's own `sum` gives the same, a little more slowly."""
    return call(Expr, "+", expressions(terms))


def minimum(entries: Iterable[Operand]) -> Expr:
    """The least of `entries`."""
    return call(Expr, "min", _some(entries))


def maximum(entries: Iterable[Operand]) -> Expr:
    """The greatest of `entries`."""
    return call(Expr, "max", _some(entries))


def element(entries: Iterable[Operand], index: Operand) -> Expr:
    """`entries[index]`, where both may hold variables.

    An index below 0 or past the end has no value, and the comparison around it is then false.
    """
    return call(Expr, "element", [expression(index), *_some(entries)])


def if_then_else(test: Truth, then: Operand, otherwise: Operand) -> Expr:
    """`then` if `test` holds, and `otherwise` if not."""
    return call(Expr, "if", [condition(test), expression(then), expression(otherwise)])


def _some(entries: Iterable[Operand]) -> list[Expr]:
    listed = expressions(entries)
    if not listed:
        raise ValueError("there must be at least one entry")
    return listed
