"""Running part of a test in a process of its own, where it may crash, hang or set limits."""

import inspect
import os
from pathlib import Path

import numpy as np

import fastmines as fm
from helpers import python


def isolated(function, *arguments, **environment):
    """Call a module-level function in a new interpreter. It must return, and write no error."""
    module = function.__module__
    code = f"import {module}; {module}.{function.__name__}(*{arguments!r})"
    folders = [Path(inspect.getfile(function)).parent, Path(__file__).parent]
    path = os.pathsep.join(filter(None, [*map(str, folders), os.environ.get("PYTHONPATH")]))
    run = python("-X", "faulthandler", "-c", code, PYTHONPATH=path, **environment)
    errors = [line for line in run.stderr.splitlines() if "WARNING: AddressSan" not in line]
    assert (run.returncode, errors) == (0, []), run.stderr


def hard_position(side):
    """A view and mine count whose cost to the solver explodes with the side."""
    view = np.full((side, side), fm.HIDDEN, np.int8)
    grid = fm.place_mines(side, side, side * side // 3, seed=1)
    grid[::2, ::2] = 0
    view[::2, ::2] = fm.neighbor_counts(grid)[::2, ::2]
    return view, int(grid.sum())
