# The checks of scalar arguments, compiled, as in Python they take far longer than a small board.
#
# Each function here is a fast path in front of a Python check of `fastmines._support`, which is its
# twin. It recognises a value that is plainly valid, and hands any other to that check, which
# converts it or raises. So no error is worded here, and an unusual argument slows only its own
# check.
#
# Only exact types are plain: int and NumPy's integers, str, tuple and list. Reading those runs none
# of the caller's code. A subclass always goes to Python.

from cpython.long cimport PyLong_CheckExact
from cpython.number cimport PyNumber_Index
from libc.stdint cimport INT32_MAX, uint64_t
from libc.string cimport memcpy

from ..common.adjacency cimport Adjacency
from ..common.integers cimport exact_int, is_numpy_integer
from ..common.ndarrays cimport Shape
from ..common.rng cimport Key, key_of, make_key
from ..place.placement cimport Clear, Placement
from .lists cimport is_sequence, item_of
from .numbers cimport number

import os

from fastmines._support import checks, parallel, rules
from fastmines._support.seed import resolve_seed
from fastmines._support.topology import PLANE

# These are quicker to reach than a module's globals.
cdef object plane = PLANE, urandom = os.urandom
cdef dict clear_sides = rules.CLEAR_SIDES
cdef object seed_limit = 2 ** <object>128


cdef inline bint is_board_size(long long rows, long long cols) noexcept:
    return 0 < rows <= INT32_MAX and 0 < cols <= INT32_MAX and rows * cols <= INT32_MAX


cdef inline int read_shape(rows, cols, Shape* shape) except -1:
    """Read the shape of one board."""
    cdef long long height = exact_int(rows), width = exact_int(cols)
    if not is_board_size(height, width):
        height, width = checks.check_shape(rows, cols)
    shape[0] = Shape(False, 1, height, width)
    return 0


cdef inline Py_ssize_t read_cell(row, col, Py_ssize_t rows, Py_ssize_t cols) except -1:
    """Return `row * cols + col`."""
    cdef long long r = exact_int(row), c = exact_int(col)
    if not (0 <= r < rows and 0 <= c < cols):
        r, c = checks.check_cell(row, col, rows, cols)
    return r * cols + c


cdef inline int read_clear(safe, opening, Placement* placement, topology) except -1:
    """Write `placement.clear`."""
    cdef const Adjacency* board = placement.adjacency
    cdef long long row = 0, col = 0
    cdef int side = 0
    if safe is not None or opening is not None:
        pair, other, side = (safe, opening, 1) if opening is None else (opening, safe, 3)
        row = -1
        if other is None and is_sequence(pair) and len(pair) == 2:
            row, col = exact_int(item_of(pair, 0)), exact_int(item_of(pair, 1))
        if not (0 <= row < board.rows and 0 <= col < board.cols) or board.holes.marks != NULL:
            row, col, side = rules.check_clear(safe, opening, board.rows, board.cols, topology)
    placement.clear = Clear(row, col, side)
    return 0


cdef inline bint plainly_fit(long long mines, const Adjacency* board, int clear_side) noexcept:
    """Whether so many mines fit on a board that has no holes, wherever the first click is."""
    cdef long long room = (board.rows * board.cols) - (clear_side * clear_side)
    return 0 <= mines <= room and board.holes.marks == NULL


cdef inline int read_mines(str name, mines, Placement* placement, topology) except -1:
    """Write `placement.mines`, once it has its `clear`."""
    cdef const Adjacency* board = placement.adjacency
    cdef long long count = exact_int(mines)
    if not plainly_fit(count, board, placement.clear.side):
        clear = placement.clear.row, placement.clear.col, placement.clear.side
        count = rules.check_mines(mines, board.rows, board.cols, clear, name, topology)
    placement.mines = count
    return 0


cdef inline uint64_t read_index(index) except? 1:
    cdef long long number = exact_int(index)
    if number >= 0:
        return number
    return checks.check_index(index)


cdef inline str read_first_click(first_click):
    if type(first_click) is str and first_click in clear_sides:
        return <str>first_click
    return checks.check_choice("first_click", first_click, clear_sides)


cdef inline int read_connectivity(connectivity, topology) except -1:
    cdef long long number = exact_int(connectivity)
    if number == 8 or (number == 4 and topology is plane):
        return <int>number
    return rules.check_connectivity(connectivity, topology)


cdef inline int read_workers(workers) except -1:
    if exact_int(workers) == 1:
        return 1
    return parallel.check_workers(workers)


cdef object read_seed(seed):
    """Return the seed as an int. Call it last, so that a refusal advances no Generator."""
    if not PyLong_CheckExact(seed) and is_numpy_integer(seed):
        seed = PyNumber_Index(seed)
    if PyLong_CheckExact(seed) and 0 <= seed < seed_limit:
        return seed
    return resolve_seed(seed)


cdef inline Key read_key(seed) except *:
    """The same, hashed for the kernel. Fresh entropy, which nobody is told, needs no Python int."""
    cdef uint64_t[2] words
    if seed is None:
        entropy = urandom(sizeof(words))
        memcpy(words, <const char*>entropy, sizeof(words))
        return make_key(words[0], words[1])
    cdef long long small = exact_int(seed)
    return make_key(small, 0) if small >= 0 else key_of(read_seed(seed))


def check_workers(workers):
    """Return the number of threads that `workers` allows."""
    return read_workers(workers)
