"""Each constraint against a plain statement of its meaning."""

import itertools
from collections.abc import Callable
from typing import Any

import pytest

from arcwise import (
    AllDifferent,
    AllDifferentExcept,
    AtMostOne,
    Automaton,
    BinPacking,
    Circuit,
    Connected,
    Count,
    Cumulative,
    ExactlyOne,
    GlobalCardinality,
    Increasing,
    Inverse,
    LexOrder,
    Model,
    NoOverlap,
    NoOverlap2d,
    NValue,
    Predicate,
    Regular,
    Subcircuit,
    Table,
    Task,
    ValuePrecedence,
    all_of,
    any_of,
)

Case = tuple[Callable[..., Any], Callable[..., object]]
TOURS = [(1, 2, 0), (2, 0, 1)]


def rising(last: int, position: int, value: int) -> int | None:
    return value if value + position >= last else None


CASES: list[Case] = [
    (lambda *x: AllDifferent(x), lambda *x: len(set(x)) == 3),
    (lambda a, b, c: AllDifferent([a + 1, b - 1, c]), lambda a, b, c: len({a + 1, b - 1, c}) == 3),
    (lambda a, b, c: AllDifferent([a * b, 2, c]), lambda a, b, c: len({a * b, 2, c}) == 3),
    (lambda *x: AllDifferentExcept(x), lambda *x: x.count(1) < 2 and x.count(2) < 2),
    (lambda *x: ExactlyOne(v == 1 for v in x), lambda *x: x.count(1) == 1),
    (lambda a, b, c: AtMostOne([a == 1, b == 1, True]), lambda a, b, c: 1 not in (a, b)),
    (lambda a, b, c: Count([a, b], 1, c), lambda a, b, c: [a, b].count(1) == c),
    (lambda a, b, c: NValue([a, b], c), lambda a, b, c: len({a, b}) == c),
    (lambda a, b, c: GlobalCardinality([a, b], {2: c}), lambda a, b, c: [a, b].count(2) == c),
    (
        lambda *x: GlobalCardinality(x, {0: range(1, 3), 1: 1}),
        lambda *x: 0 in x and x.count(1) == 1,
    ),
    (lambda *x: Increasing(x), lambda a, b, c: a <= b <= c),
    (lambda *x: Increasing(x, strictly=True), lambda a, b, c: a < b < c),
    (lambda a, b, c: LexOrder([a, b], [c, 1]), lambda a, b, c: [a, b] <= [c, 1]),
    (lambda a, b, c: LexOrder([a, b], [c, 1], strictly=True), lambda a, b, c: [a, b] < [c, 1]),
    (lambda *x: ValuePrecedence(x, [2, 0]), lambda *x: 0 not in x or 2 in x[: x.index(0)]),
    (lambda *x: Table(x, TOURS), lambda *x: x in TOURS),
    (lambda a, b, c: ~Table([a + b, c], [(2, 0)]), lambda a, b, c: (a + b, c) != (2, 0)),
    (lambda *x: Circuit(x), lambda *x: x in TOURS),
    (lambda *x: Subcircuit(x), lambda *x: len(set(x)) == 3),
    (lambda *x: Inverse(x, [1, 2, 0]), lambda *x: x == (2, 0, 1)),
    (
        lambda *x: Regular(x, "a", ["b"], [("a", 0, "a"), ("a", 1, "b"), ("b", 2, "b")]),
        lambda *x: x in [(0, 0, 1), (0, 1, 2), (1, 2, 2)],
    ),
    (
        lambda *x: Connected([v > 0 for v in x], [(0, 1), (1, 2)], size=2),
        lambda a, b, c: b and bool(a) != bool(c),
    ),
    (
        lambda a, b, c: Connected([a > 0, b > 0], [(0, 1)], chosen_edges=[c > 0]),
        lambda a, b, c: (a or b) and bool(a and b) == bool(c),
    ),
    (
        lambda a, b, c: NoOverlap([(a, 2), Task(b, 1, present=c > 0)]),
        lambda a, b, c: not (c and a <= b < a + 2),
    ),
    (
        lambda a, b, c: NoOverlap2d([(a, 1), (b, 1)], [(c, 1), (0, 2)]),
        lambda a, b, c: a != b or c == 2,
    ),
    (
        lambda a, b, c: Cumulative([(a, 1), (b, 1)], [1, c], 2),
        lambda a, b, c: a != b or c < 2,
    ),
    (
        lambda a, b, c: BinPacking([a, b], [1, 2], [c, 2]),
        lambda a, b, c: (a, b, c) in [(0, 1, 1), (0, 1, 2), (1, 0, 2)],
    ),
    (
        lambda a, b, c: BinPacking([a, b], [1, 2], loads=[c, 3 - c]),
        lambda a, b, c: (a, b, c) in [(0, 1, 1), (1, 0, 2), (1, 1, 0)],
    ),
    (
        lambda a, b, c: Predicate([a, b - 1, a, c], lambda x: x[0] * x[1] + x[2] == x[3]),
        lambda a, b, c: a * b == c,
    ),
    (
        lambda *x: Automaton(x, 1, rising, lambda last: last != 2),
        lambda a, b, c: a >= 1 and b + 1 >= a and c != 2,
    ),
    (
        lambda a, b, c: (a == 0).implies(Circuit([1, b, c])) & (AllDifferent([a, b]) | (c == 0)),
        lambda a, b, c: (a != 0 or (b, c) == (2, 0)) and (a != b or c == 0),
    ),
    (
        lambda a, b, c: any_of([all_of([]) & (a == 1), any_of([]), ~Predicate([b, c], any)]),
        lambda a, b, c: a == 1 or b == c == 0,
    ),
]


@pytest.mark.parametrize(("build", "meaning"), CASES)
def test_meaning(build: Callable[..., Any], meaning: Callable[..., object], strategy: str) -> None:
    model = Model()
    x = model.variables(3, 0, 2)
    model.add(build(*x))
    expected = [it for it in itertools.product(range(3), repeat=3) if meaning(*it)]
    assert expected
    assert sorted(tuple(it[x].tolist()) for it in model.solutions(strategy)) == expected


def test_lists_of_different_lengths_are_refused() -> None:
    x = Model().variables(2, 0, 1)
    with pytest.raises(ValueError, match="row 1 has 3 values"):
        Table(x, [[0, 0], [0, 0, 0]])
    with pytest.raises(ValueError, match="1 tasks but 2 demands"):
        Cumulative([(x[0], 1)], x, 1)
    with pytest.raises(ValueError, match="2 items but 1 weights"):
        BinPacking(x, [1], [1, 1])
