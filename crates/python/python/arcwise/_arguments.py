"""Checks of plain arguments. Nothing is rounded, wrapped or cut short."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeVar

import numpy as np

A = TypeVar("A")
B = TypeVar("B")

LARGEST = 2**63 - 1


def integer(
    value: Any, what: str = "a constant", least: int = ~LARGEST, most: int = LARGEST
) -> int:
    """`value` as an `int`. A float will do if it is whole."""
    if isinstance(value, np.bool_) or (
        isinstance(value, float | np.floating) and float(value).is_integer()
    ):
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{what} must be from {least} to {most}, not {number}")
    return number


def natural(value: SupportsIndex, what: str) -> int:
    return integer(value, what, least=0)


def seed(value: SupportsIndex) -> int:
    return integer(value, "the seed", 0, 2**64 - 1)


def limit(value: SupportsIndex | None) -> int:
    """A limit on solutions, where 0 is none."""
    return 0 if value is None else natural(value, "the limit")


def seconds(value: float | None, what: str) -> float | None:
    if value is not None and not value >= 0:
        raise ValueError(f"{what} must be a number of seconds, not {value!r}")
    return None if value is None else float(value)


def listed(entries: Iterable[A]) -> list[A]:
    """The entries of an iterable, or those of an array of any shape, row by row."""
    if isinstance(entries, Mapping):
        raise TypeError("a dict would give its keys here; pass its .values()")
    return list(np.asarray(entries).flat if isinstance(entries, np.ndarray) else entries)


def runs(values: Iterable[SupportsIndex]) -> list[tuple[int, int]]:
    """A set of values, as the first and last of each of some runs."""
    if isinstance(values, range) and values.step == 1 and values:
        return [(integer(values[0], "a value"), integer(values[-1], "a value"))]
    numbers = (integer(value, "a value") for value in listed(values))
    return [(number, number) for number in numbers]


def paired(first: list[A], second: list[B], names: tuple[str, str]) -> list[tuple[A, B]]:
    if len(first) != len(second):
        raise ValueError(f"there are {len(first)} {names[0]} but {len(second)} {names[1]}")
    return list(zip(first, second, strict=True))
