"""Runs the examples of the manual, the package's README and the docstrings."""

import doctest
import re
from pathlib import Path
from types import ModuleType

import pytest

import arcwise
from arcwise import sudoku


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manual(page: str, repository: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(repository)
    text = Path(page).read_text()
    blocks = list(re.finditer(r"```python\n(.*?)```", text, re.DOTALL))
    assert blocks
    names: dict[str, object] = {}
    for block in blocks:
        # Blank lines in front, so that a traceback has the page's line numbers.
        code = "\n" * text.count("\n", 0, block.start(1)) + block[1]
        exec(compile(code, page, "exec"), names)  # noqa: S102


def test_the_readme(repository: Path) -> None:
    text = (repository / "crates/python/README.md").read_text().replace("```", "\n")
    example = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


@pytest.mark.parametrize("module", [arcwise, sudoku, sudoku._rules])
def test_the_docstrings(module: ModuleType) -> None:
    failed, attempted = doctest.testmod(module, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert attempted and not failed


@pytest.mark.parametrize("module", [arcwise, sudoku])
def test_each_public_name_is_exported_and_documented(module: ModuleType, repository: Path) -> None:
    assert {name for name in vars(module) if not name.startswith("_")} == set(module.__all__)
    for name in module.__all__:
        item = getattr(module, name)
        members = vars(item) if isinstance(item, type) else {}
        methods = [it for key, it in members.items() if key[0] != "_" and callable(it)]
        assert all(each.__doc__ for each in [item, *methods]), name
