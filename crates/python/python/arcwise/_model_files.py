"""Reading a model from a file."""

import collections
import os
import warnings
from typing import Any

from . import _native
from ._arrays import ExprArray
from ._expressions import Variable
from ._model import Model
from ._running import interruptibly

_READERS = {
    (".fzn", ".fzn.json"): _native.read_flatzinc,
    (".dlx", ".dlx.gz"): _native.read_exact_cover,
}


def read_model(path: str | os.PathLike[str]) -> tuple[Model, dict[str, Any]]:
    """The model of a FlatZinc (`.fzn`) or exact-cover (`.dlx`) file, and its variables.

    For FlatZinc those are the variables and arrays that a solution shows, by name. For exact cover
    they are a 0/1 variable for each option, by its text; a repeated text is followed by ` #2` and
    so on.
    """
    name, run = os.fspath(path), _native.Run()
    readers = [read for endings, read in _READERS.items() if name.lower().endswith(endings)]
    if not readers:
        raise ValueError(f"{name}: a model is in a .fzn, .fzn.json or .dlx file")
    try:
        native, named, doubts = interruptibly(run, lambda: readers[0](run, name))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    for doubt in doubts:
        warnings.warn(f"{name}: {doubt}", stacklevel=2)
    model, variables = Model(), {}
    model._variables = native
    seen = collections.Counter[str]()
    for key, shape, nodes in named:
        seen[key] += 1
        array = ExprArray([Variable(node, native) for node in nodes]).reshape(shape)
        variables[key if seen[key] == 1 else f"{key} #{seen[key]}"] = array if shape else array[()]
    return model, variables
