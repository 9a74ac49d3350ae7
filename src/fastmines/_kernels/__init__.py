"""The one place that chooses between the compiled kernels and their Python twins.

A package of kernels has two subpackages with the same names and signatures, `cython` and
`python`. Callers reach the chosen one as the package's `active`. The engine's kernels are
here, and the solver's are in `fastmines.solver._kernels`.
"""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

REMEDY = "Reinstall fastmines from a wheel, or with a C compiler and the Python headers."
VECTOR_PATHS = ("portable", "avx2", "avx512")  # narrowest first; NEON is on all but the first

_packages: list[str] = []  # those that have called `select`


def _setting(variable: str, allowed: tuple[str, ...]) -> str:
    value = os.environ.get(variable, "")
    if value and value not in allowed:
        raise ValueError(f"{variable} must be {' or '.join(allowed)}, or unset, got {value!r}")
    return value


def _widest_path() -> str:
    widest = _setting("FASTMINES_VECTOR", VECTOR_PATHS) or VECTOR_PATHS[-1]
    if widest == "avx512" and sys.platform == "darwin":
        # Before Darwin 21.3, which is macOS 12.2, a signal can corrupt the AVX-512 mask registers.
        if [int(part) for part in os.uname().release.split(".")[:2]] < [21, 3]:
            return "avx2"
    return widest


def _choose_backend() -> str:
    wanted = _setting("FASTMINES_BACKEND", ("cython", "python"))
    if wanted == "python":
        return wanted
    try:
        import_module(f"{__name__}.cython")
    except ImportError as error:
        problem = f"fastmines could not load its compiled kernels ({error})"
        if wanted:
            raise ImportError(f"{problem}, as FASTMINES_BACKEND asks. {REMEDY}") from error
        warnings.warn(
            f"{problem} and is using its much slower Python backend. {REMEDY} "
            "Set FASTMINES_BACKEND=python to accept this without the warning.",
            RuntimeWarning,
            stacklevel=2,
        )
        return "python"
    return "cython"


def select(package: str) -> ModuleType:
    """Return a package's kernels on the chosen backend, for it to keep as `active`."""
    _packages.append(package)
    return import_module(f"{package}.{BACKEND}")


@contextmanager
def using(backend: str) -> Iterator[None]:
    """Switch every thread to a backend for a block, so that tests and benchmarks can compare."""
    before = BACKEND
    try:
        _switch(backend)
        yield
    finally:
        _switch(before)


def _switch(backend: str) -> None:
    global BACKEND
    BACKEND = backend
    for package in _packages:
        vars(sys.modules[package])["active"] = import_module(f"{package}.{backend}")


def _is_command() -> bool:
    """Whether this process is `fastmines` or `python -m fastmines`."""
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":  # Python shows that while it imports the package of the module to run
        program = sys.orig_argv[-len(sys.argv)].removeprefix("-m")
    return program.rpartition(os.sep)[2] in ("fastmines", "fastmines.exe")


try:
    WIDEST_PATH = _widest_path()
    BACKEND = _choose_backend()
except (ImportError, ValueError) as error:
    if _is_command():  # Python imports this before any of the command's code, which cannot catch it
        sys.exit(f"fastmines: {error}")
    raise

if TYPE_CHECKING:
    from . import python

    active = python
else:
    active = select(__name__)

VECTOR_PATH = active.choose_vector_path(WIDEST_PATH)
