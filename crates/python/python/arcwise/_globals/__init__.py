"""The global constraints. Their arguments may be variables, expressions or constants."""

from collections.abc import Iterable

from .. import _arguments, _native
from .._expressions import Constraint, Expr, Operand, Truth, condition, expression, owner_of


class Global(Constraint):
    """A subclass passes each argument through the methods here, and sets `_constraint`."""

    _owner: _native.Model | None = None
    _constraint: _native.Constraint

    def _bind(self, run: _native.Run) -> _native.Constraint:
        return self._constraint

    def _node(self, value: Operand) -> _native.Expr:
        entry = expression(value)
        self._owner = owner_of([self, entry])
        return entry._node

    def _nodes(self, values: Iterable[Operand]) -> list[_native.Expr]:
        return [self._node(value) for value in _arguments.listed(values)]

    def _flags(self, values: Iterable[Truth]) -> list[_native.Expr]:
        """As `_nodes`, for conditions and 0/1 variables, which stay variables."""
        listed = _arguments.listed(values)
        for value in listed:
            condition(value)
        return self._nodes(it if isinstance(it, Expr) else int(it) for it in listed)
