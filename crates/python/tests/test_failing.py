"""Users' exceptions, Ctrl-C, abandoned searches, exits and forks."""

import itertools
import os
import subprocess
import sys
import textwrap
import threading
import traceback
from collections.abc import Callable
from typing import Any

import pytest

import arcwise
from arcwise import Automaton, Model, Predicate, sudoku

# Each search below would take hours, so this only tells stopping from not stopping.
PATIENCE = 120


class Mistake(Exception):
    pass


def failing_after(calls: int, error: BaseException) -> Callable[..., bool]:
    count = itertools.count()

    def faulty(*arguments: object) -> bool:
        if next(count) >= calls:
            raise error
        return True

    return faulty


def assert_raised(error: BaseException, call: Callable[[], object]) -> None:
    with pytest.raises(type(error)) as caught:
        call()
    assert caught.value is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "faulty"


CALLS: list[Callable[[Model, str], object]] = [
    lambda model, strategy: model.solve(strategy, threads=2),
    lambda model, strategy: model.count(strategy),
    lambda model, strategy: list(model.solutions(strategy)),
    lambda model, strategy: arcwise.race(model, [strategy]),
    lambda model, strategy: arcwise.check(model),
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("calls", [0, 20])
def test_an_exception_comes_back_as_itself(call: Any, calls: int, strategy: str) -> None:
    error, model = Mistake(), Model()
    x = model.variables(3, 0, 4)
    model.add(Predicate(x, failing_after(calls, error)))
    model.maximize(x.sum())
    assert_raised(error, lambda: call(model, strategy))


@pytest.mark.parametrize(
    "error", [KeyboardInterrupt(), SystemExit(3), TimeoutError(), arcwise.DeclinedError()]
)
def test_no_exception_is_taken_for_a_verdict(error: BaseException) -> None:
    model = Model()
    model.add(~Automaton(model.booleans(2), 0, failing_after(0, error)))
    assert_raised(error, model.solve)


@pytest.mark.parametrize(
    "call",
    [
        sudoku.solve_batch,
        sudoku.count_batch,
        sudoku.candidates_batch,
        sudoku.rate_batch,
        lambda puzzles, rules: sudoku.generate(50, rules),
        lambda puzzles, rules: sudoku.Puzzle(puzzles[0], rules).solve(),
    ],
)
def test_an_exception_comes_back_from_a_sudoku(call: Any) -> None:
    error, rules = Mistake(), sudoku.Rules(size=4)
    rules.add(Predicate(rules.cells[0, :2], failing_after(10, error)))
    assert_raised(error, lambda: call(["1.....2..3.....4"] * 100, rules))


def test_a_state_must_be_hashable() -> None:
    model = Model()
    model.add(Automaton(model.booleans(2), (), lambda state, _, value: [*state, value]))
    with pytest.raises(TypeError, match="unhashable"):
        model.solve()


def test_a_function_that_changes_its_mind_gives_no_answer() -> None:
    model, calls = Model(), itertools.count()
    model.add(Predicate(model.booleans(2), lambda x: next(calls) < 4))
    with pytest.raises(arcwise.WrongAnswerError):
        model.solve("dlx")


def test_a_function_may_use_the_package() -> None:
    def has_solution(x: list[int]) -> bool:
        return bool(sudoku.count_batch([x + [0] * 14])[0])

    model = Model()
    model.add(Predicate(model.variables(2, 1, 4), has_solution))
    assert model.count() == 12


def test_an_abandoned_iterator_stops_its_search() -> None:
    model, before = Model(), set(threading.enumerate())
    model.booleans(100)
    for _ in model.solutions():
        (searcher,) = set(threading.enumerate()) - before
        break
    searcher.join(PATIENCE)
    assert not searcher.is_alive()


PRELUDE = """
import multiprocessing, signal, threading, time
import numpy as np
import arcwise
from arcwise import Predicate, sudoku

pigeons = arcwise.Model()
holes = pigeons.variables(25, 1, 24)
pigeons.add(holes[i] != holes[j] for i in range(25) for j in range(i))
busy = arcwise.Model()
busy.add(Predicate(busy.booleans(200), lambda x: sum(range(1000)) < 0))
stuck = arcwise.Model()
stuck.add(Predicate(stuck.booleans(2), lambda x: any(False for _ in iter(int, 1))))
slow = arcwise.Model()
slow.add(Predicate(slow.variables(6, 1, 9), lambda x: time.sleep(0.01) or True))
"""


def run_script(body: str) -> str:
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(body)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_ctrl_c_ends_every_long_call_and_its_threads() -> None:
    script = """
        hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
        calls = [
            *(lambda s=s: pigeons.solve(s) for s in ["backtrack", "sat", "learn"]),
            lambda: pigeons.count("backtrack"),
            lambda: next(pigeons.solutions("backtrack")),
            lambda: busy.solve(threads=2),
            lambda: slow.solve("dlx"),
            lambda: stuck.solve(),
            lambda: arcwise.check(slow, rounds=10**9),
            lambda: arcwise.check(holes[0] < holes[1], rounds=10**9),
            lambda: arcwise.race(pigeons, ["backtrack"], timeout=1e6),
            lambda: sudoku.count_batch(["." * 81], limit=None),
            lambda: sudoku.solve_batch([hard] * 10**5, strategy="backtrack"),
            lambda: sudoku.candidates_batch([hard] * 10**5, strategy="backtrack"),
            lambda: sudoku.rate_batch([hard] * 10**5),
            lambda: sudoku.generate(10**5, rating=(11, None)),
        ]
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for index, call in enumerate(calls):
            try:
                threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
                call()
            except KeyboardInterrupt:
                for thread in set(threading.enumerate()) - {threading.main_thread()}:
                    thread.join()
            else:
                raise AssertionError(f"call {index} ended")
        print("stopped")
    """
    assert run_script(script) == "stopped"


def test_the_interpreter_can_exit_during_searches() -> None:
    script = """
        endless = arcwise.Model()
        endless.booleans(100)
        waiting, searching = endless.solutions(), busy.solutions(threads=2)
        next(waiting)
        threading.Thread(target=busy.count, daemon=True).start()
        looping = stuck.solutions()
        time.sleep(0.3)
        print("leaving")
    """
    assert run_script(script) == "leaving"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_process_can_solve() -> None:
    script = """
        def work(seed):
            puzzles, _ = sudoku.generate(20, sudoku.Rules(size=4), seed=seed)
            calls = [sudoku.count_batch, sudoku.rate_batch, sudoku.canonical_batch]
            return [call(puzzles).tolist() for call in calls]

        expected = [work(seed) for seed in range(2)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, range(2)) == expected)
    """
    assert run_script(script) == "True"
