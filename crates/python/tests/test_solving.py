"""Results, iterators, counts, files of models, the test kit and races."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import arcwise
from arcwise import AllDifferent, Model, Predicate


def pigeons(count: int) -> Model:
    model = Model()
    holes = model.variables(count, 1, count - 1)
    model.add(holes[i] != holes[j] for i in range(count) for j in range(i))
    return model


def test_each_status() -> None:
    model = Model()
    x = model.variable([2, 3, 5], name="x")
    assert (model.solve().status, model.solve().objective) == ("satisfied", None)
    model.maximize(x)
    model.minimize(10 - x * x)
    result = model.solve("learn:seed=1", threads=2)
    assert (result.status, result.objective, result.bound, result[x]) == ("optimal", -15, -15, 5)
    assert "x * x" in str(model)

    declined = model.solve("simd")
    assert declined.status == "declined" and declined.reason and not declined
    with pytest.raises(arcwise.DeclinedError):
        next(model.solutions("simd"))

    model.add(False)
    assert model.solve().status == "unsatisfiable"
    with pytest.raises(ValueError, match="unsatisfiable"):
        model.solve()[x]


def test_running_out_of_time_proves_nothing() -> None:
    model = pigeons(30)
    assert model.solve("backtrack", timeout=0.05).status == "timeout"
    solutions = model.solutions("backtrack", timeout=0.05)
    assert not list(solutions) and not solutions.complete
    with pytest.raises(TimeoutError):
        model.count("backtrack", timeout=0.05)
    with pytest.raises(arcwise.DeclinedError):
        model.count("local")

    model = Model()
    x = model.variables(14, 1, 14)
    model.add(AllDifferent(x))
    model.minimize(x.sum())
    result = model.solve("backtrack", timeout=1)
    assert (result.status, result.objective) == ("feasible", 105)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_iterator_gives_each_solution_once(threads: int) -> None:
    model = Model()
    x = model.variables(6, 1, 6)
    model.add(AllDifferent(x))
    solutions = model.solutions(threads=threads)
    model.add(x[0] == 1)
    found = [tuple(it[x]) for it in solutions]
    assert len(found) == len(set(found)) == 720 and solutions.complete
    assert len(list(model.solutions(limit=7))) == model.count(limit=7) == 7
    model.maximize(x @ range(6))
    objectives = [it.objective for it in model.solutions(threads=threads)]
    assert objectives == sorted(set(objectives)) and objectives[-1] == 70
    assert model.count(threads=threads) == 120


def test_only_if() -> None:
    model = Model()
    a, b, x = model.boolean(), model.boolean(), model.variable(0, 3)
    model.add([x > 0, x < 2], only_if=[a, ~b])
    assert model.count() == 3 * 4 + 1


def test_advice_steers_the_search() -> None:
    model = Model()
    x = model.variables(3, 0, 9)
    model.add(AllDifferent(x))
    model.branch_on(x[::-1])
    assert model.solve("propagate:variables=listed:values=max")[x].tolist() == [7, 8, 9]
    model.add_hint(x, [4, 2, 6])
    assert model.solve("learn")[x].tolist() == [4, 2, 6]


def test_wrong_arguments() -> None:
    model = Model()
    for call, words in [
        (lambda: model.solve("fastest"), "there are: auto"),
        (lambda: model.solve("learn:speed=1"), "no option `speed`"),
        (lambda: model.solve(timeout=float("nan")), "timeout"),
        (lambda: model.solve(threads=-1), "threads"),
        (lambda: model.solutions(limit=-1), "limit"),
        (lambda: model.solutions("fastest"), "there are: auto"),
        (lambda: model.variable(2, 1), "at least one value"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert "seed" in arcwise.strategies()["learn"]


def test_threads_can_solve_one_model_at_once() -> None:
    model = Model()
    model.add(Predicate(model.variables(4, 0, 5), lambda x: sum(x) == 10))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.count, ["auto", "dlx", "sat", "learn"])) == [146] * 4


def test_files_of_models(tmp_path: Path) -> None:
    (tmp_path / "a.dlx.gz").write_bytes(gzip.compress(b"a b\na\nb\na b\nb\n"))
    model, options = arcwise.read_model(tmp_path / "a.dlx.gz")
    assert list(options) == ["a", "b", "a b", "b #2"] and model.count() == 3
    model.add(options["a b"])
    assert list(model.solve()[options].values()) == [0, 0, 1, 0]

    (tmp_path / "a.fzn").write_text(
        "var 1..5: x :: output_var; var 1..5: y;\n"
        "array [1..2] of var int: both :: output_array([1..1, 1..2]) = [x, y];\n"
        "constraint int_lt(x, y); solve maximize x;\n"
    )
    model, shown = arcwise.read_model(tmp_path / "a.fzn")
    result = model.solve()
    assert (result.status, result[shown["x"]]) == ("optimal", 4)
    assert result[shown["both"]].tolist() == [[4, 5]]

    (tmp_path / "b.fzn").write_text("var 1..5: x;\nnonsense")
    with pytest.raises(ValueError, match=r"b\.fzn: line 2"):
        arcwise.read_model(tmp_path / "b.fzn")


def test_the_test_kit_finds_a_wrong_early_check() -> None:
    x = Model().variables(3, 0, 4)

    def at_most(limit: int) -> Predicate:
        def possible(values: list[int | None]) -> bool:
            return sum(filter(None, values)) <= limit

        return Predicate(x, lambda values: sum(values) <= 5, possible=possible)

    arcwise.check(at_most(5))
    with pytest.raises(AssertionError, match="is_possible is wrong"):
        arcwise.check(at_most(4))


def test_a_race_loads_into_pandas() -> None:
    models = {"four": pigeons(4), "five": pigeons(5)}
    report = arcwise.race(models, ["sat", "learn:seed=1", "simd"], runs=1, timeout=60)
    rows, instances = pd.DataFrame(report.rows), pd.DataFrame(report.instances)
    assert rows.set_index("solver").answered.to_dict() == {"sat": 2, "learn:seed=1": 2, "simd": 0}
    assert instances.status.value_counts().to_dict() == {"unsatisfiable": 4, "declined": 2}
    assert set(instances.instance) == set(models) and "learn:seed=1" in str(report)

    report = arcwise.race(["1...............", "1....1.........."], rules="diagonal", runs=0)
    statuses = {(it["instance"], it["status"]) for it in report.instances}
    assert statuses == {("row 0", "satisfied"), ("row 1", "unsatisfiable")}
    assert len(report.rows) == 5
