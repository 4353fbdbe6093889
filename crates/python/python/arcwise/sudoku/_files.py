"""Reading files of puzzles."""

import os
import warnings
from typing import IO, Any, Literal

from .. import _native
from .._running import interruptibly
from ._puzzle import Puzzles
from ._rules import Rules, RulesLike

MOST_WARNINGS = 10


def read(
    file: str | os.PathLike[str] | IO[Any],
    rules: RulesLike = None,
    *,
    symbols: str | None = None,
    errors: Literal["raise", "skip"] = "raise",
) -> Puzzles:
    """The puzzles of a file, in any form that the command line reads, compressed or not.

    Args:
        file: A path, or an open file.
        rules: Rules to put on every puzzle, on top of any that the file gives it.
        symbols: How the values are written, such as `"0-9A-F"`, where the file leaves that unclear.
        errors: Whether a record that cannot be read raises `ValueError`, which names its line, or
            is left out with a warning.
    """
    if errors not in ("raise", "skip"):
        raise ValueError(f"`errors` is 'raise' or 'skip', not {errors!r}")
    source: str | bytes
    if isinstance(file, str | os.PathLike):
        name = source = os.fspath(file)
    else:
        name, content = getattr(file, "name", "<file>"), file.read()
        source = content.encode() if isinstance(content, str) else content
    run, added = _native.Run(), Rules._of(rules)
    try:
        puzzles, remarks = interruptibly(
            run, lambda: _native.Puzzles.read(run, source, added._native, symbols)
        )
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    for line, cause, is_lost in remarks:
        if is_lost and errors == "raise":
            raise ValueError(f"{name}: line {line}: {cause}")
    for line, cause, _ in remarks[:MOST_WARNINGS]:
        warnings.warn(f"{name}: line {line}: {cause}", stacklevel=2)
    if len(remarks) > MOST_WARNINGS:
        warnings.warn(f"{name}: and {len(remarks) - MOST_WARNINGS} more", stacklevel=2)
    return Puzzles(puzzles, added._constraints)
