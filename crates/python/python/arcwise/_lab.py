"""Checks of constraints, and races between strategies."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _arguments, _native
from ._expressions import Constraint
from ._model import Model
from ._running import Search, interruptibly
from .sudoku._inputs import Batch, PuzzlesLike
from .sudoku._rules import Rules, RulesLike


def strategies() -> dict[str, list[str]]:
    """The name of each strategy, with the names of its options."""
    return dict(_native.strategies())


def check(subject: Constraint | Model, *, seed: int = 0, rounds: int = 24) -> None:
    """Checks a constraint, or a whole model, against brute force.

    In each of `rounds` the variables get random small parts of their domains. A predicate's
    `possible`, every general strategy, and the clauses that `learn` draws must then agree with the
    constraint's plain meaning. If not, it raises `AssertionError`, with a small counter-example.
    """
    run = _native.Run()
    if isinstance(subject, Model):
        model = subject._bind(run)
    elif isinstance(subject, Constraint):
        model = (subject._owner or _native.Model()).copy()
        model.add(subject._bind(run), None)
    else:
        raise TypeError(f"only a constraint or a model can be checked, not {subject!r}")
    terms = _arguments.seed(seed), _arguments.integer(rounds, "rounds", least=1)
    interruptibly(run, lambda: model.check(run, *terms))


class Report:
    """What a race measured. It prints as tables, and shows as them in a notebook.

    Attributes:
        rows: A dict for each strategy, the fastest first: `pandas.DataFrame(report.rows)`.
        instances: A dict for each puzzle or model and each strategy that came to it.
        notes: What went wrong, and what else a reader should know.
    """

    def __init__(self, text: str, markdown: str, tables: str) -> None:
        self._text, self._markdown = text, markdown
        loaded = json.loads(tables)
        self.rows: list[dict[str, Any]] = loaded["rows"]
        self.instances: list[dict[str, Any]] = loaded["instances"]
        self.notes: list[str] = loaded["notes"]

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_markdown_(self) -> str:
        return self._markdown


@dataclass
class _Terms:
    strategies: list[str] | None
    limit: int
    runs: int
    timeout: float | None
    budget: float | None


def race(
    problems: Model | Iterable[Model] | Mapping[str, Model] | PuzzlesLike,
    strategies: Iterable[str] | None = None,
    *,
    rules: RulesLike = None,
    limit: int = 1,
    timeout: float | None = None,
    budget: float | None = None,
    runs: int = 3,
) -> Report:
    """Times `strategies` on models or on a batch of sudoku, and checks their answers.

    Args:
        problems: A model, several, a dict of them by name, or puzzles as `solve_batch` takes them.
        strategies: Names, with any options. The default is the general strategies.
        rules: Rules to put on the puzzles.
        limit: The solutions that each search stops at, unless it optimises. 0 is no limit.
        timeout: Seconds for one problem: by default one, or an equal share of the budget if more.
        budget: Seconds for each strategy: by default five, or five time-outs if that is more.
        runs: The timed runs that follow the first pass.
    """
    names = [strategies] if isinstance(strategies, str) else strategies
    terms = _Terms(
        None if names is None else list(names),
        _arguments.limit(limit),
        _arguments.natural(runs, "runs"),
        _arguments.seconds(timeout, "the timeout"),
        _arguments.seconds(budget, "the budget"),
    )
    if terms.strategies == []:
        raise ValueError("there is no strategy to race")
    search = Search()
    workload = _workload(problems, rules, search)
    return Report(*interruptibly(search.run, lambda: workload.race(search.run, terms)))


def _workload(problems: Any, rules: RulesLike, search: Search) -> _native.Workload:
    if isinstance(problems, Model):
        problems = {"model": problems}
    elif not isinstance(problems, Mapping | str) and not hasattr(problems, "__array__"):
        problems = list(problems)
        if problems and isinstance(problems[0], Model):
            problems = {f"model {index}": model for index, model in enumerate(problems)}
    if not isinstance(problems, Mapping):
        batch = Batch(problems, Rules._of(rules), search)
        if not batch.count:
            raise ValueError("there is nothing to race on")
        workload = _native.Workload("puzzles")
        workload.add_puzzles(batch.native)
        return workload
    if rules is not None:
        raise TypeError("`rules` are for puzzles, not for models")
    workload = _native.Workload("models")
    for name, model in problems.items():
        if not isinstance(model, Model):
            raise TypeError(f"{name} is not a model, but {model!r}")
        workload.add_model(str(name), model._bind(search.run))
    return workload
