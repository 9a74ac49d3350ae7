"""The functions as Numba compiles them: check the arguments, then call `fastmines.capi`.

The outer function of each sees types, while compiling; the inner one sees values. Numba needs
their signatures equal, hence no annotations. Messages are constants, as formatting is slow
to compile.
"""

# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators

import numpy as np
from numba.core import types
from numba.core.errors import TypingError
from numba.extending import overload, register_jitable

from .._support.cells import FLAG, HOLE, MINE
from .._support.checks import MAX_CELLS
from ..solver import LimitError
from ..solver._common.levels import LEVELS
from ..solver._common.limits import MAX_WORK, MOST_CELLS
from . import _functions, _symbols
from ._functions import NO_HOLES, Key, Stats

_LEVEL_NAMES = tuple(LEVELS)
_FIRST_LEVEL, _LAST_LEVEL = int(min(LEVELS.values())), int(max(LEVELS.values()))


def _require(fits, name, wanted, found):
    if not fits:
        raise TypingError(f"{name} must be {wanted}, got {found}")


def _require_ints(**arguments):
    for name, found in arguments.items():  # a default comes as its value, or as Omitted
        _require(isinstance(found, types.Integer | types.Omitted | int), name, "an integer", found)


def _require_cells(**arguments):
    for name, found in arguments.items():
        kind = found.type if isinstance(found, types.Optional) else found
        absent = kind is None or isinstance(kind, types.NoneType | types.Omitted)
        pair = isinstance(kind, types.BaseTuple) and len(kind) == 2
        parts = tuple(kind) if pair else ()
        if isinstance(kind, types.List) or (isinstance(kind, types.Array) and kind.ndim == 1):
            parts = (kind.dtype,)
        fits = absent or (parts and all(isinstance(part, types.Integer) for part in parts))
        _require(fits, name, "a (row, col) pair of integers", found)


def _is_matrix(found, *dtypes):
    return isinstance(found, types.Array) and found.ndim == 2 and found.dtype in dtypes


def _require_grid(grid):
    fits = _is_matrix(grid, types.uint8, types.boolean)
    _require(fits, "grid", "a 2-D array of uint8 or bool", grid)


def _require_out(out, dtype=types.uint8, name="out"):
    fits = _is_matrix(out, dtype) and out.mutable
    _require(fits, name, f"a writable 2-D array of {dtype}", out)


@register_jitable
def _shape_of(array):
    if not 0 < array.size <= MAX_CELLS:
        raise ValueError("a board must have from 1 to 2**31 - 1 cells")
    return array.shape


@register_jitable
def _shape_of_out(out):
    if not out.flags.c_contiguous:
        raise ValueError("out must be C-contiguous")
    return _shape_of(out)


@register_jitable
def _overlap(first, second):
    """Return whether two contiguous arrays share memory."""
    gap = np.intp(second.ctypes.data) - np.intp(first.ctypes.data)
    return -second.nbytes < gap < first.nbytes


@register_jitable
def _cells_for(grid, out):
    """Return the grid in row order, having checked that `out` can take a result for it."""
    if grid.shape != _shape_of_out(out):
        raise ValueError("out must have the shape of grid")
    cells = np.ascontiguousarray(grid)
    if _overlap(cells, out):
        raise ValueError("out must not overlap grid")
    return cells


@register_jitable
def _on_board(row, col, rows, cols):
    r, c = np.int64(row), np.int64(col)
    if not (0 <= r < rows and 0 <= c < cols):
        raise IndexError("cell is off the board: row must be from 0 to rows - 1, and col likewise")
    return r, c


@register_jitable
def _pair_on_board(cell, rows, cols):
    if len(cell) != 2:
        raise ValueError("safe or opening must be a (row, col) pair")
    return _on_board(cell[0], cell[1], rows, cols)


@register_jitable
def _check_connectivity(connectivity):
    if connectivity != 4 and connectivity != 8:
        raise ValueError("connectivity must be 4 or 8")


@register_jitable
def _work_limit(max_work):
    if max_work < 1:
        raise ValueError("max_work must be at least 1")
    return np.int64(min(np.uint64(max_work), np.uint64(2**63 - 1)))


@register_jitable
def _named_level(name):
    for k, known in enumerate(_LEVEL_NAMES):
        if name == known:
            return k + _FIRST_LEVEL
    raise ValueError("logic must be 'single', 'pair', 'clues' or 'total'")


@register_jitable
def _numbered_level(number):
    if not _FIRST_LEVEL <= number <= _LAST_LEVEL:
        raise ValueError("logic must be from Logic.SINGLE to Logic.TOTAL")
    return number


@register_jitable
def _member_level(member):
    return _numbered_level(member.value)


@register_jitable
def _check_outcome(outcome):
    if outcome == _symbols.NOT_A_GRID:
        raise ValueError("grid must hold only 0 and 1; for a numbered board, pass `board == MINE`")
    if outcome == _symbols.NOT_A_BOARD:
        raise ValueError("board must be a numbered board; for a mine grid, use make_board")
    if outcome == _symbols.WRONG_VIEW:
        raise ValueError("the view does not fit the board; a new game's is all HIDDEN")
    if outcome == _symbols.NO_MEMORY:
        raise MemoryError("no memory for the scratch space")
    if outcome == _symbols.NOT_A_VIEW:
        raise ValueError(
            "view must hold only FLAG, HIDDEN, 0 to 8 and MINE, "
            "and have at most 2**24 cells for the solver"
        )
    if outcome == _symbols.TOO_LARGE:
        raise ValueError("rows x cols must be at most 2**24 for the solver")
    if outcome == _symbols.NO_LAYOUT:
        raise ValueError("no layout of that many mines fits the view, with its flags if trusted")
    if outcome == _symbols.WORK_LIMIT:
        raise LimitError(
            "this position needs more than max_work steps to solve exactly; "
            "raise max_work to allow more time and memory"
        )


@register_jitable
def _as_bits(cells):
    """Copy a contiguous grid of bools as 0 and 1. Any byte but 0 is true, and Pillow's is 255."""
    found, bits = cells.view(np.uint8).ravel(), np.empty(cells.size, np.uint8)
    for k in range(cells.size):
        bits[k] = found[k] != 0
    return bits


@register_jitable
def _check_view_outcome(outcome, view):
    """Like `_check_outcome`, but if a view was refused for a hole, say that."""
    if outcome == _symbols.WRONG_VIEW or outcome == _symbols.NOT_A_VIEW:
        for shown in view.flat:
            if shown == HOLE:
                raise ValueError(NO_HOLES)
    _check_outcome(outcome)


@register_jitable
def _is_lost(view):
    """Return whether the only fault of a view that the solver refused is that it shows a mine."""
    for shown in view.flat:  # `min` and `max` take far longer to compile
        if not FLAG <= shown <= MINE:
            return False
    return view.size <= MOST_CELLS


@overload(_functions.make_key)
def _make_key(low, high=0):
    _require_ints(low=low, high=high)

    def compiled(low, high=0):
        if low < 0 or high < 0:
            raise ValueError("low and high must be from 0 to 2**64 - 1")
        return Key(np.int64(low), np.int64(high))  # type: ignore[arg-type]

    return compiled


def _placing(kernel):
    def typed(out, mines, key, index=0, safe=None, opening=None):
        _require_out(out)
        _require_ints(mines=mines, index=index)
        _require_cells(safe=safe, opening=opening)
        is_key = isinstance(key, types.NamedUniTuple) and key.instance_class is Key
        _require(is_key, "key", "a result of make_key", key)

        def compiled(out, mines, key, index=0, safe=None, opening=None):
            rows, cols = _shape_of_out(out)
            keep, row, col, kept = _symbols.KEEP_NONE, 0, 0, 0
            if safe is not None:
                row, col = _pair_on_board(safe, rows, cols)
                keep, kept = _symbols.KEEP_SAFE, 1
            if opening is not None:
                if kept:
                    raise ValueError("give safe or opening, not both")
                row, col = _pair_on_board(opening, rows, cols)
                keep = _symbols.KEEP_OPENING
                kept = (1 + (row > 0) + (row < rows - 1)) * (1 + (col > 0) + (col < cols - 1))
            if not 0 <= np.int64(mines) <= rows * cols - kept:
                raise ValueError("mines must be from 0 to the number of cells not kept clear")
            if index < 0:
                raise ValueError("index must be from 0 to 2**64 - 1")
            hashed = _symbols.stack_words()
            _symbols.make_key(key.low, key.high, hashed)
            kernel(rows, cols, mines, hashed, index, keep, row, col, out.ctypes)
            return out

        return compiled

    return typed


def _counting(kernel):
    def typed(grid, out):
        _require_grid(grid)
        _require_out(out)
        is_bool = grid.dtype == types.boolean

        def compiled(grid, out):
            cells = _cells_for(grid, out)
            rest = (*out.shape, out.ctypes)
            outcome = kernel(cells.ctypes, *rest)
            if is_bool and outcome == _symbols.NOT_A_GRID:
                outcome = kernel(_as_bits(cells).ctypes, *rest)
            _check_outcome(outcome)
            return out

        return compiled

    return typed


overload(_functions.place_mines)(_placing(_symbols.place_mines))
overload(_functions.generate_board)(_placing(_symbols.generate_board))
overload(_functions.neighbor_counts)(_counting(_symbols.neighbor_counts))
overload(_functions.make_board)(_counting(_symbols.make_board))


@overload(_functions.flood_fill)
def _flood_fill(grid, row, col, out, connectivity=8):
    _require_grid(grid)
    _require_out(out)
    _require_ints(row=row, col=col, connectivity=connectivity)
    is_bool = grid.dtype == types.boolean

    def compiled(grid, row, col, out, connectivity=8):
        cells = _cells_for(grid, out)
        rows, cols = out.shape
        r, c = _on_board(row, col, rows, cols)
        _check_connectivity(connectivity)
        rest = (rows, cols, r, c, connectivity, out.ctypes)
        outcome = _symbols.flood_fill(cells.ctypes, *rest)
        if is_bool and outcome == _symbols.NOT_A_GRID:
            outcome = _symbols.flood_fill(_as_bits(cells).ctypes, *rest)
        _check_outcome(outcome)
        return out

    return compiled


@overload(_functions.board_stats)
def _board_stats(grid):
    _require_grid(grid)
    is_bool = grid.dtype == types.boolean

    def compiled(grid):
        rows, cols = _shape_of(grid)
        cells, found = np.ascontiguousarray(grid), _symbols.stack_words()
        outcome = _symbols.board_stats(cells.ctypes, rows, cols, found)
        if is_bool and outcome == _symbols.NOT_A_GRID:
            outcome = _symbols.board_stats(_as_bits(cells).ctypes, rows, cols, found)
        _check_outcome(outcome)
        return Stats(found[0], found[1], found[2])

    return compiled


@overload(_functions.reveal)
def _reveal(board, view, row, col, connectivity=8):
    _require(_is_matrix(board, types.uint8), "board", "a 2-D array of uint8", board)
    _require_out(view, types.int8, "view")
    _require_ints(row=row, col=col, connectivity=connectivity)

    def compiled(board, view, row, col, connectivity=8):
        rows, cols = _shape_of(view)
        if board.shape != view.shape:
            raise ValueError("view must have the shape of board")
        if not view.flags.c_contiguous:
            raise ValueError("view must be C-contiguous")
        cells = np.ascontiguousarray(board)
        if _overlap(cells, view):
            raise ValueError("view must not overlap board")
        r, c = _on_board(row, col, rows, cols)
        _check_connectivity(connectivity)
        _check_view_outcome(_symbols.check_click(cells.ctypes, view.ctypes, rows, cols, r, c), view)
        opened = _symbols.stack_words()
        opened[0] = 0  # a Py_ssize_t may fill only its low half
        _check_outcome(
            _symbols.reveal(cells.ctypes, view.ctypes, rows, cols, r, c, connectivity, opened)
        )
        return opened[0]

    return compiled


@overload(_functions.probabilities)
def _probabilities(view, mines, out, trust_flags=False, max_work=MAX_WORK):
    _require(_is_matrix(view, types.int8), "view", "a 2-D array of int8", view)
    _require_out(out, types.float64)
    _require_ints(mines=mines, max_work=max_work)
    is_bool = isinstance(trust_flags, types.Boolean | types.Omitted | bool)
    _require(is_bool, "trust_flags", "True or False", trust_flags)

    def compiled(view, mines, out, trust_flags=False, max_work=MAX_WORK):
        rows, cols = _shape_of_out(out)
        if view.shape != out.shape:
            raise ValueError("out must have the shape of view")
        cells = np.ascontiguousarray(view)
        if _overlap(cells, out):
            raise ValueError("out must not overlap view")
        if not 0 <= np.int64(mines) <= rows * cols:
            raise ValueError("mines must be from 0 to the number of cells")
        limit = _work_limit(max_work)
        outcome = _symbols.probabilities(
            cells.ctypes, rows, cols, mines, trust_flags, limit, out.ctypes
        )
        if outcome == _symbols.NOT_A_VIEW and _is_lost(cells):
            out.fill(np.nan)
        else:
            _check_view_outcome(outcome, cells)
        return out

    return compiled


@overload(_functions.is_solvable)
def _is_solvable(grid, row, col, logic="total", max_work=MAX_WORK):
    _require_grid(grid)
    _require_ints(row=row, col=col, max_work=max_work)
    is_bool = grid.dtype == types.boolean
    if isinstance(logic, types.UnicodeType | types.StringLiteral | types.Omitted | str):
        level_of = _named_level
    elif isinstance(logic, types.IntEnumMember):
        level_of = _member_level
    else:
        _require(isinstance(logic, types.Integer), "logic", "a level's name or a Logic", logic)
        level_of = _numbered_level

    def compiled(grid, row, col, logic="total", max_work=MAX_WORK):
        rows, cols = _shape_of(grid)
        r, c = _on_board(row, col, rows, cols)
        cells, solvable = np.ascontiguousarray(grid), _symbols.stack_words()
        solvable[0] = 0  # a C int fills only half of it
        rest = (rows, cols, r, c, level_of(logic), _work_limit(max_work), solvable)
        outcome = _symbols.is_solvable(cells.ctypes, *rest)
        if is_bool and outcome == _symbols.NOT_A_GRID:
            outcome = _symbols.is_solvable(_as_bits(cells).ctypes, *rest)
        _check_outcome(outcome)
        return solvable[0] != 0

    return compiled
