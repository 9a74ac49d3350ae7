"""The functions of `fastmines.capi`, as Numba calls them.

Each is linked by name and not by address, so that code which calls it can be cached on disk.
"""

# mypy: allow-untyped-calls

from importlib import import_module
from typing import Any

from llvmlite import binding  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.extending import get_cython_function_address, intrinsic

from .._kernels import REMEDY

try:
    import_module("fastmines.capi")
except ImportError as error:
    raise ImportError(
        f"fastmines.numba needs the compiled kernels, which could not be loaded ({error}). {REMEDY}"
    ) from error

# The values in capi.pxd.
KEEP_NONE, KEEP_SAFE, KEEP_OPENING = 0, 1, 3
NOT_A_GRID, NO_MEMORY, NOT_A_VIEW, NO_LAYOUT, WORK_LIMIT = 1, 2, 3, 4, 5
NOT_A_BOARD, WRONG_VIEW, TOO_LARGE = 6, 7, 8


def _link(name: str, signature: Any) -> Any:
    symbol = f"fastmines_capi_{name}"
    binding.add_symbol(symbol, get_cython_function_address("fastmines.capi", name))
    return types.ExternalFunction(symbol, signature)


_size, _word, _int, _pointer = types.intp, types.uint64, types.intc, types.voidptr
_words = types.CPointer(types.int64)
_placing = types.void(_size, _size, _size, _words, _word, _int, _size, _size, _pointer)
_counting = _int(_pointer, _size, _size, _pointer)

make_key = _link("make_key", types.void(_word, _word, _words))
place_mines = _link("place_mines", _placing)
generate_board = _link("generate_board", _placing)
neighbor_counts = _link("neighbor_counts", _counting)
make_board = _link("make_board", _counting)
flood_fill = _link("flood_fill", _int(_pointer, _size, _size, _size, _size, _int, _pointer))
board_stats = _link("board_stats", _int(_pointer, _size, _size, _words))
reveal = _link("reveal", _int(_pointer, _pointer, _size, _size, _size, _size, _int, _words))
check_click = _link("check_click", _int(_pointer, _pointer, _size, _size, _size, _size))
probabilities = _link(
    "probabilities", _int(_pointer, _size, _size, _size, _int, types.int64, _pointer)
)
is_solvable = _link(
    "is_solvable", _int(_pointer, _size, _size, _size, _size, _int, types.int64, _words)
)


def _stack_words(typing_context: Any) -> Any:
    """Point to room for a Key, a Stats or a count, on the stack of the calling function."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(types.int64), size=3)

    return _words(), generate


stack_words: Any = intrinsic(_stack_words)
