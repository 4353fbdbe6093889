"""Expressions, conditions and constraints, and their operators."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NoReturn, SupportsIndex, TypeAlias, TypeVar, overload

import numpy as np

from . import _arguments, _native

E = TypeVar("E", bound="Expr")

NOT_A_TRUTH_VALUE = (
    "a constraint or a variable has no truth value until the model is solved. "
    "Write (a < b) & (b < c) for a < b < c; & | ~ for and, or, not; "
    "arcwise.all_of, any_of, minimum, maximum and if_then_else for all, any, min, max and if; "
    "and result[x] for a value"
)


class Logical:
    """What can be joined by `&`, `|` and `~`."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError(NOT_A_TRUTH_VALUE)


class Constraint(Logical):
    """Something that a model can require. `&`, `|` and `~` join constraints of any kind."""

    __slots__ = ()
    _owner: _native.Model | None

    def _bind(self, run: _native.Run) -> _native.Constraint:
        """The constraint for one call, whose `run` gets any exception of a user's function."""
        raise TypeError("to write a constraint of your own, use Predicate or Automaton")

    def _conjuncts(self) -> list[Constraint]:
        """Constraints that say the same together, and that each propagate alone."""
        return [self]

    def __and__(self, other: Requirement) -> Constraint:
        return all_of([self, other])

    def __or__(self, other: Requirement) -> Constraint:
        return any_of([self, other])

    __rand__ = __and__
    __ror__ = __or__

    def __invert__(self) -> Constraint:
        return Formula("not", [self])

    def implies(self, other: Requirement) -> Constraint:
        """If this holds, so does `other`."""
        return ~self | other

    def __repr__(self) -> str:
        return self._bind(_native.Run()).describe(self._owner or _native.Model())


class Formula(Constraint):
    def __init__(self, connective: Literal["and", "or", "not"], parts: list[Constraint]) -> None:
        self._connective, self._owner = connective, owner_of(parts)
        self._parts: list[Constraint] = []
        for part in parts:
            if isinstance(part, Formula) and part._connective == connective != "not":
                self._parts += part._parts
            else:
                self._parts.append(part)

    def _bind(self, run: _native.Run) -> _native.Constraint:
        parts = [part._bind(run) for part in self._parts]
        return _native.Constraint.formula(self._connective, parts)

    def _conjuncts(self) -> list[Constraint]:
        return self._parts if self._connective == "and" else [self]


class Expr(Logical):
    """An integer that depends on variables, such as `2 * x + y`.

    It takes `+ - * // % **`, `abs` and `divmod`, which mean what they mean for an `int`, and
    comparisons, which give a `Condition`. A comparison is false if a side divides by zero.
    """

    __slots__ = ("_node", "_owner")

    def __init__(self, node: _native.Expr, owner: _native.Model | None) -> None:
        self._node, self._owner = node, owner

    def __repr__(self) -> str:
        return self._node.describe(self._owner or _native.Model())

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from ._arrays import apply  # It needs this module.

        return apply(ufunc, method, inputs, options)

    def __add__(self, other: Operand) -> Expr:
        return _binary(Expr, "+", self, other)

    def __radd__(self, other: Operand) -> Expr:
        # Python's `sum` starts from 0.
        return self if type(other) is int and other == 0 else _binary(Expr, "+", other, self)

    def __sub__(self, other: Operand) -> Expr:
        return _binary(Expr, "-", self, other)

    def __rsub__(self, other: Operand) -> Expr:
        return _binary(Expr, "-", other, self)

    def __mul__(self, other: Operand) -> Expr:
        return _binary(Expr, "*", self, other)

    def __rmul__(self, other: Operand) -> Expr:
        return _binary(Expr, "*", other, self)

    def __divmod__(self, other: Operand) -> tuple[Expr, Expr]:
        divisor = expression(other)
        owner = owner_of([self, divisor])
        quotient, remainder = self._node.divmod(divisor._node, owner or _native.Model())
        return Expr(quotient, owner), Expr(remainder, owner)

    def __rdivmod__(self, other: Operand) -> tuple[Expr, Expr]:
        return divmod(expression(other), self)

    def __floordiv__(self, other: Operand) -> Expr:
        return NotImplemented if _is_array(other) else divmod(self, other)[0]

    def __rfloordiv__(self, other: Operand) -> Expr:
        return expression(other) // self

    def __mod__(self, other: Operand) -> Expr:
        return NotImplemented if _is_array(other) else divmod(self, other)[1]

    def __rmod__(self, other: Operand) -> Expr:
        return expression(other) % self

    def __truediv__(self, other: Operand) -> NoReturn:
        raise TypeError("variables are integers: divide with //, or multiply the other side")

    __rtruediv__ = __truediv__

    def __pow__(self, exponent: SupportsIndex) -> Expr:
        times = _arguments.natural(exponent, "an exponent")
        if times <= 1:
            return self if times else self * 0 + 1
        root = self ** (times // 2)
        return root * root * self if times % 2 else root * root

    def __neg__(self) -> Expr:
        return call(Expr, "-", [self])

    def __pos__(self) -> Expr:
        return self

    def __abs__(self) -> Expr:
        return call(Expr, "abs", [self])

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        return _binary(Condition, "==", self, other)

    def __ne__(self, other: Operand) -> Condition:  # type: ignore[override]
        return _binary(Condition, "!=", self, other)

    def __lt__(self, other: Operand) -> Condition:
        return _binary(Condition, "<", self, other)

    def __le__(self, other: Operand) -> Condition:
        return _binary(Condition, "<=", self, other)

    def __gt__(self, other: Operand) -> Condition:
        return _binary(Condition, ">", self, other)

    def __ge__(self, other: Operand) -> Condition:
        return _binary(Condition, ">=", self, other)

    __hash__ = object.__hash__

    def within(self, values: Iterable[SupportsIndex]) -> Condition:
        """It is one of `values`, such as `[2, 3, 5]` or `range(1, 4)`."""
        return Condition(self._node.within(_arguments.runs(values)), self._owner)

    @overload
    def __and__(self, other: Truth) -> Condition: ...
    @overload
    def __and__(self, other: Constraint) -> Constraint: ...
    def __and__(self, other: Requirement) -> Constraint:
        return NotImplemented if _is_array(other) else all_of([self, other])

    @overload
    def __or__(self, other: Truth) -> Condition: ...
    @overload
    def __or__(self, other: Constraint) -> Constraint: ...
    def __or__(self, other: Requirement) -> Constraint:
        return NotImplemented if _is_array(other) else any_of([self, other])

    def __xor__(self, other: Truth) -> Condition:
        return NotImplemented if _is_array(other) else condition(self) != condition(other)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

    def __invert__(self) -> Condition:
        return call(Condition, "not", [condition(self)])

    @overload
    def implies(self, other: Truth) -> Condition: ...
    @overload
    def implies(self, other: Constraint) -> Constraint: ...
    def implies(self, other: Requirement) -> Constraint:
        """If this condition holds, or this 0/1 variable is 1, then `other` holds."""
        return ~self | other


class Variable(Expr):
    """An unknown of a `Model`. One whose values are 0 and 1 also serves as a condition."""

    __slots__ = ()

    @property
    def name(self) -> str:
        """The name that it was given, or else `x` and its number."""
        return repr(self)


class Condition(Expr, Constraint):
    """A comparison, or several joined by `&`, `|`, `^` and `~`.

    It is a constraint, and also an expression that is 1 if it holds and 0 if not.
    """

    __slots__ = ()

    def _bind(self, run: _native.Run) -> _native.Constraint:
        return _native.Constraint.condition(self._node)


Operand: TypeAlias = Expr | SupportsIndex
Truth: TypeAlias = Expr | bool | np.bool_
Requirement: TypeAlias = Constraint | Truth


def owner_of(parts: Iterable[Expr | Constraint]) -> _native.Model | None:
    """The model whose variables they all use, if they use any."""
    owners = {part._owner for part in parts} - {None}
    if len(owners) > 1:
        raise ValueError("these variables belong to different models")
    return owners.pop() if owners else None


def expression(value: Operand) -> Expr:
    if isinstance(value, Expr):
        return value
    if isinstance(value, Constraint):
        raise TypeError(f"only a comparison has a value, not {value!r}; join it by & | ~")
    return Expr(_native.Expr.constant(_arguments.integer(value)), None)


def expressions(values: Iterable[Operand]) -> list[Expr]:
    return [expression(value) for value in _arguments.listed(values)]


def condition(value: Truth) -> Condition:
    if isinstance(value, Condition):
        return value
    if isinstance(value, bool | np.bool_):
        return call(Condition, "and" if value else "or", [])
    if isinstance(value, Variable) and value._owner and value._owner.is_boolean(value._node):
        return value == 1
    raise TypeError(
        f"{value!r} is not a condition, nor a variable of 0 and 1 "
        "(& and | bind more tightly than a comparison, which needs brackets)"
    )


def constraint(value: Requirement) -> Constraint:
    return value if isinstance(value, Constraint) else condition(value)


def call(kind: type[E], operator: str, operands: list[Any]) -> E:
    return kind(_native.Expr.call(operator, [it._node for it in operands]), owner_of(operands))


def _is_array(value: object) -> bool:
    """Whether NumPy must be left to broadcast over it."""
    return isinstance(value, np.ndarray)


def _binary(kind: type[E], operator: str, left: Operand, right: Operand) -> E:
    if _is_array(right):
        return NotImplemented  # type: ignore[no-any-return]
    return call(kind, operator, [expression(left), expression(right)])


def _join(connective: Literal["and", "or"], parts: Iterable[Requirement]) -> Constraint:
    constraints = [constraint(part) for part in _arguments.listed(parts)]
    if all(isinstance(part, Condition) for part in constraints):
        return call(Condition, connective, constraints)
    return Formula(connective, constraints)


@overload
def all_of(parts: Iterable[Truth]) -> Condition: ...
@overload
def all_of(parts: Iterable[Requirement]) -> Constraint: ...
def all_of(parts: Iterable[Requirement]) -> Constraint:
    """Every one of `parts` holds, which is true if there are none."""
    return _join("and", parts)


@overload
def any_of(parts: Iterable[Truth]) -> Condition: ...
@overload
def any_of(parts: Iterable[Requirement]) -> Constraint: ...
def any_of(parts: Iterable[Requirement]) -> Constraint:
    """At least one of `parts` holds, which is false if there are none."""
    return _join("or", parts)
