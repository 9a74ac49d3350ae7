"""The one place that chooses between the compiled kernels and their Python twins."""

import os
import warnings
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

_REMEDY = "Reinstall fastmines from a wheel, or with a C compiler and the Python headers."


def _setting(variable: str, allowed: tuple[str, ...]) -> str:
    value = os.environ.get(variable, "")
    if value and value not in allowed:
        raise ValueError(f"{variable} must be {' or '.join(allowed)}, or unset, got {value!r}")
    return value


def _choose() -> tuple[str, ModuleType]:
    wanted = _setting("FASTMINES_BACKEND", ("cython", "python"))
    if wanted != "python":
        try:
            return "cython", import_module("fastmines._cython")
        except ImportError as error:
            problem = f"fastmines could not load its compiled kernels ({error})"
            if wanted:
                raise ImportError(f"{problem}, as FASTMINES_BACKEND asks. {_REMEDY}") from error
            warnings.warn(
                f"{problem} and is using its much slower Python backend. {_REMEDY} "
                "Set FASTMINES_BACKEND=python to accept this without the warning.",
                RuntimeWarning,
                stacklevel=2,
            )
    return "python", import_module("fastmines._python")


if TYPE_CHECKING:
    from . import _python

    BACKEND: str
    kernels = _python
else:
    BACKEND, kernels = _choose()

VECTOR_PATH = kernels.choose_vector_path(bool(_setting("FASTMINES_VECTOR", ("portable",))))
