"""Telling from a compiled function's symbols what it calls, directly or through other functions."""

# mypy: allow-untyped-calls

from typing import Any

from numba.core.itanium_mangler import mangle_identifier

# A compiled function leaves a symbol with its name in every caller, even if it is inlined.
_OUR_PREFIX = mangle_identifier("fastmines") + mangle_identifier("numba")
# A call of a first-class function names the module that would look up a missing address.
_FIRST_CLASS = "numba.experimental.function_type"


def calls_fastmines(library: Any) -> bool:
    """Whether a library's code is linked to one of our functions."""
    return _has_symbol(library, _OUR_PREFIX)


def may_call_fastmines(library: Any) -> bool:
    """Whether it is, or calls a first-class function, which may be any function when it runs."""
    return calls_fastmines(library) or _has_symbol(library, _FIRST_CLASS)


def _has_symbol(library: Any, part: str) -> bool:
    module = library._get_module_for_linking()  # which a library from the cache has too
    return any(part in symbol.name for symbol in module.global_variables)
