"""The check that this Numba is one whose private parts we know. It runs before any is touched."""

import inspect
from pkgutil import resolve_name

import numba

# These are the bounds of the extra in pyproject.toml. Before 0.61, an error could not leave a
# first-class function.
OLDEST, NEWEST = 61, 68

# The private functions that we wrap or call, each with its first parameters.
_PRIVATE = {
    "parfors.parfor_lowering:call_parallel_gufunc": "lowerer cres",
    "np.ufunc.parallel:build_ufunc_wrapper": "library ctx fname signature cres",
    "np.ufunc.parallel:build_gufunc_wrapper": "py_func cres sin sout cache is_parfors",
    "np.ufunc.parallel:build_gufunc_kernel": "library ctx info sig inner_ndim",
    "np.ufunc.wrappers:build_ufunc_wrapper": "library context fname signature objmode cres",
    "np.ufunc.wrappers:build_gufunc_wrapper": "py_func cres sin sout cache is_parfors",
    "core.callconv:CPUCallConv.raise_error": "self builder pyapi status",
    "core.callconv:CPUCallConv._get_return_status": "self builder code excinfoptr",
    "core.codegen:CPUCodeLibrary._get_module_for_linking": "self",
}


def check_numba() -> None:
    """Raise `ImportError` unless Numba is of a tested version, and has what that version has."""
    changed = [name for name, first in _PRIVATE.items() if not _takes(name, first.split())]
    tested = tuple(f"0.{minor}." for minor in range(OLDEST, NEWEST + 1))
    if changed or not numba.__version__.startswith(tested):
        detail = f", in which {changed[0].replace(':', '.')} has changed" if changed else ""
        raise ImportError(
            f"fastmines.numba is tested with Numba 0.{OLDEST} to 0.{NEWEST}, but this is "
            f"{numba.__version__}{detail}. Upgrade fastmines, or run "
            f'`pip install "numba>=0.{OLDEST},<0.{NEWEST + 1}"`.'
        )


def _takes(name: str, first: list[str]) -> bool:
    try:
        parameters = inspect.signature(resolve_name(f"numba.{name}")).parameters
    except (ImportError, AttributeError):
        return False
    return list(parameters)[: len(first)] == first
