"""Operators mean what they mean in Python."""

import functools
import itertools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import arcwise
from arcwise import Model

FUNCTIONS: list[Callable[[Any, Any], Any]] = [
    lambda a, b: a // b,
    lambda a, b: a % b,
    lambda a, b: a // -2 + b % -3,
    lambda a, b: 7 // a - -7 % b,
    lambda a, b: abs(a) // 2 + (b + 4) % 3,
    lambda a, b: a**3 - b**2 + a**0,
    lambda a, b: 3 - a * -b,
    lambda a, b: (a < b) + 2 * (a >= 1) + 4 * (b != 0) + 8 * ((a <= 0) ^ (b > 0)),
    lambda a, b: ((a == 1) | (b == 1)) + 2 * ((a > 0) & (b > 0)),
    lambda a, b: np.int8(3) * a + (b - np.int64(2)) + (np.int32(1) < a) + np.int64(5) // b,
]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_arithmetic(function: Callable[[Any, Any], Any], strategy: str) -> None:
    expected = set()
    for pair in itertools.product(range(-4, 5), repeat=2):
        try:
            with np.errstate(divide="raise"):
                expected.add((*pair, int(function(*pair))))
        except ArithmeticError:
            pass
    model = Model()
    a, b, value = model.variable(-4, 4), model.variable(-4, 4), model.variable(-90, 90)
    model.add(function(a, b) == value)
    found = [tuple(it[a, b, function(a, b)]) for it in model.solutions(strategy)]
    assert sorted(found) == sorted(expected)


def test_functions_of_many() -> None:
    model = Model()
    x, index = model.variables(3, 0, 2), model.variable(-1, 3)
    model.add(x[index] >= 0)
    solutions = list(model.solutions())
    assert len(solutions) == 27 * 3
    for it in solutions:
        values, place = it[x].tolist(), it[index]
        assert it[x.max(), arcwise.minimum(x), arcwise.sum(x), x[index]] == [
            max(values),
            min(values),
            sum(values),
            values[place],
        ]
        assert it[arcwise.if_then_else(index.within([0, 2]), 5, x[0])] == [5, values[0], 5][place]
        assert it[(x > 0).all(), (x > 0).any()] == [all(values), any(values)]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda a, b: bool(a == b),
        lambda a, b: a < b < 3,
        lambda a, b: (a < 1) or (b < 1),
        lambda a, b: not a,
        lambda a, b: max(a, b),
        lambda a, b: a in [1, 2],
        lambda a, b: all([arcwise.AllDifferent([a, b])]),
        lambda a, b: np.array([a, b]) == 1,
        lambda a, b: a == 1 | b == 2,
        lambda a, b: a & b,
        lambda a, b: a / 2,
        lambda a, b: a == 1.5,
        lambda a, b: a != "1",
        lambda a, b: arcwise.AllDifferent({0: a, 1: b}),
        lambda a, b: arcwise.ExactlyOne([a, b]),
    ],
)
def test_a_misuse_is_an_error(misuse: Callable[[Any, Any], Any]) -> None:
    with pytest.raises(TypeError):
        misuse(*Model().variables(2, 0, 5))


def test_constants_never_wrap() -> None:
    model = Model()
    x = model.variable(0, 2**62)
    for constant in (2**63, np.uint64(2**63), -(2**63) - 1):
        with pytest.raises(ValueError, match=str(constant)):
            x + constant
    model.add(x * x == 4)
    with pytest.raises(ValueError, match="64 bits"):
        model.solve()


def test_variables_of_two_models_do_not_mix() -> None:
    first, second = Model(), Model()
    a, b = first.boolean(), second.boolean()
    for mix in (
        lambda: a + b,
        lambda: arcwise.AllDifferent([a, b]),
        lambda: second.add(a),
        lambda: second.minimize(a),
        lambda: second.solve()[a],
    ):
        with pytest.raises(ValueError, match="model"):
            mix()


def test_long_chains_do_not_overflow_the_stack() -> None:
    model = Model()
    x = model.booleans(20_000)
    total = sum(x)
    model.add(total == 20_000)
    model.add(functools.reduce(operator.or_, x))
    assert model.solve()[total] == 20_000
    assert repr(total).endswith("x19999")


def test_arrays_broadcast() -> None:
    model = Model()
    x, y = model.variables((2, 3), 0, 9, "x"), model.variable(0, 9)
    model.add(x == np.arange(6, dtype=np.uint8).reshape(2, 3))
    model.add(np.array([3, 7]) <= y)
    model.add(y * np.array([1, 2]) <= np.array([7, 20]))
    result = model.solve()
    assert result[np.array([1, 10]) @ x].tolist() == [30, 41, 52]
    assert result[np.maximum(x[0], y - 6)].tolist() == [1, 1, 2]
    assert result[np.concatenate([x[0], x[1]]) > 3].sum() == 2
    assert result[{"y": y, "row": list(x[1])}] == {"y": 7, "row": [3, 4, 5]}
    assert result[np.min(x), x.max()] == [0, 5]
    assert x[1, 2].name == "x[1, 2]"
