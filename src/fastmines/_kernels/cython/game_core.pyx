"""One game as a Python object, which holds its arrays by pointer so that a move is cheap.

A critical section makes each move whole, also on free-threaded Python. The view is copy-on-write:
a reader shares the game's own memory, and a move goes on in a copy if a reader still holds that.
"""

cimport cython
cimport numpy as cnp
from cpython.object cimport PyObject
from cpython.pythread cimport PyThread_get_thread_ident
from libc.stdint cimport int8_t
from libc.string cimport memcpy

from .arguments cimport (
    read_cell, read_connectivity, read_first_click, read_index, read_mines, read_seed, read_shape,
)
from .cells cimport FLAG, HIDDEN, PLAYING, WON
from .flood cimport release_fill
from .interrupt cimport POLL_CELLS, check_interrupt, set_bytes
from .move_log cimport MoveLog, copy_entries, list_cells, release_log, start_log
from .ndarrays cimport Shape, bytes_of, new_array, read_only_view
from .place cimport Clear
from .rules cimport (
    GameState, Rules, chord, log_fill, read_setup, read_shapes, reserve_rules, reveal,
)

from time import sleep

from fastmines._support.rules import CLEAR_SIDES
from fastmines._support.records import Setup
from fastmines._support.topology import PLANE
from fastmines._support.topology_array import attach

cnp.import_array()

cdef object FLAT = PLANE


cdef extern from *:
    """
    #if PY_VERSION_HEX >= 0x030E0000
    #define fm_has_one_reference(object) PyUnstable_Object_IsUniquelyReferenced(object)
    #else
    #define fm_has_one_reference(object) (Py_REFCNT(object) == 1)
    #endif
    """
    bint has_one_reference "fm_has_one_reference"(PyObject* object)

cdef enum:
    BULK_CELLS = 1 << 16  # on a larger board, placing mines or filling releases the GIL

ctypedef Py_ssize_t (*Move)(Rules*, GameState*, Py_ssize_t) except -1 nogil


@cython.final
@cython.no_gc
cdef class GameCore:
    """A board and its view, with the moves on them. `start_game` and `resume_game` make one."""

    cdef readonly cnp.ndarray board  # the memory of `game.board`
    cdef readonly cnp.ndarray view  # the memory of `game.view`
    cdef cnp.ndarray shared  # `view`, read-only, once it is read; each reader has a reference to it
    cdef tuple fields  # those of its Setup, which is made only on request, as that is slow
    cdef Rules rules  # what no move changes, and the fill's scratch
    cdef bytes shapes  # the memory of `rules.shapes`
    cdef GameState game  # what the moves change
    cdef MoveLog log  # the cells that the last move opened
    cdef readonly Py_ssize_t flags  # how many the view has
    cdef bint busy  # a move has released the GIL, and with it the critical section
    cdef unsigned long mover  # the thread that is making that move

    def __dealloc__(self):
        release_fill(&self.rules.fill)
        release_log(&self.log)

    @property
    def setup(self):
        return tuple.__new__(Setup, self.fields)

    @property
    def mines(self):
        return self.game.mines

    @property
    def status(self):
        return self.game.status

    @property
    def safe_left(self):
        return self.game.safe_left

    @property
    def placed(self):
        return self.game.placed

    @cython.critical_section
    def reveal(self, row, col):
        cdef Py_ssize_t cell = self.locate(row, col)
        return self.make_move(reveal, cell, not self.game.placed or self.game.board[cell] == 0)

    @cython.critical_section
    def chord(self, row, col):
        return self.make_move(chord, self.locate(row, col), True)

    @cython.critical_section
    def flag(self, row, col):
        cdef Py_ssize_t at = self.locate(row, col)
        cdef int8_t* cell = self.game.view + at
        self.forget_last_move()
        if self.game.status == PLAYING and FLAG <= cell[0] <= HIDDEN:
            self.flags += 1 if cell[0] == HIDDEN else -1
            cell[0] = FLAG if cell[0] == HIDDEN else HIDDEN
        return cell[0] == FLAG

    @cython.critical_section
    def share_view(self):
        """Return the view, read-only, which no later move changes."""
        while self.busy and self.mover != <unsigned long>PyThread_get_thread_ident():
            sleep(0.001)
        self.require_idle()  # It is not if a signal's handler reads the view during a move.
        if self.shared is None:
            self.shared = read_only_view(self.view)
        return self.shared if self.shapes is None else attach(self.shared, self.fields[7])

    def last_opened(self):
        """Return the row and the column of each cell that the last move opened, in row order."""
        with cython.critical_section(self):
            self.require_idle()
            log_fill(&self.rules)
            entries = copy_entries(&self.log)
        return list_cells(entries, self.rules.placement.cols)

    def copy(self):
        """Return an independent game in the same state."""
        cdef Shape shape = Shape(False, 1, self.rules.placement.rows, self.rules.placement.cols)
        # Once its mines are placed a board never changes, so copies can share it.
        board = self.board if self.game.placed else new_array(&shape, cnp.NPY_UINT8)
        cdef GameCore other = make_core(self.fields, board, new_array(&shape, cnp.NPY_INT8))
        if shape.rows * shape.cols > POLL_CELLS:
            # The copy must be whole, so it cannot poll. Most of its time would go to getting the
            # new view's pages from the system, so get those first.
            set_bytes(other.game.view, 0, shape.rows * shape.cols, check_interrupt)
        with cython.critical_section(self):
            self.require_idle()
            memcpy(other.game.view, self.game.view, shape.rows * shape.cols)
            if self.game.placed:  # which another thread may have done since the test above
                other.board, other.game.board = self.board, self.game.board
            other.game.placed, other.game.status = self.game.placed, self.game.status
            other.game.safe_left, other.flags = self.game.safe_left, self.flags
        return other

    cdef inline Py_ssize_t locate(self, row, col) except -1:
        """Return `row * cols + col`, having made the game ready for a move there."""
        cdef Py_ssize_t rows = self.rules.placement.rows, cols = self.rules.placement.cols
        cdef Py_ssize_t cell = read_cell(row, col, rows, cols)
        self.require_idle()
        if self.shared is not None and not has_one_reference(<PyObject*>self.shared):
            self.leave_view_to_readers()
        return cell

    cdef int leave_view_to_readers(self) except -1:
        cdef Shape shape = Shape(False, 1, self.rules.placement.rows, self.rules.placement.cols)
        cdef cnp.ndarray copy = new_array(&shape, cnp.NPY_INT8)
        # NumPy's own copy would release the GIL, and let another move in.
        self.game.view = <int8_t*>memcpy(bytes_of(copy), self.game.view, shape.rows * shape.cols)
        self.view, self.shared = copy, None
        return 0

    cdef inline int require_idle(self) except -1:
        if self.busy:
            raise RuntimeError("the game is in the middle of a move on another thread")
        return 0

    cdef inline void forget_last_move(self) noexcept:
        self.log.count, self.rules.fill_unlogged = 0, False

    cdef inline Py_ssize_t make_move(self, Move move, Py_ssize_t cell, bint may_spread) except -1:
        """Return how many safe cells opened. Only a move that may spread can take long."""
        cdef Py_ssize_t opened, rows = self.rules.placement.rows, cols = self.rules.placement.cols
        if may_spread:
            reserve_rules(&self.rules)
        self.forget_last_move()
        if not may_spread or rows * cols <= BULK_CELLS:
            return move(&self.rules, &self.game, cell)
        self.busy, self.mover = True, PyThread_get_thread_ident()
        try:
            with nogil:
                opened = move(&self.rules, &self.game, cell)
        finally:
            self.busy = False
        return opened


cdef GameCore make_core(tuple fields, cnp.ndarray board, cnp.ndarray view):
    """Make a game on two C-contiguous arrays. The caller sets how far it has come."""
    cdef GameCore core = GameCore.__new__(GameCore)
    read_setup(&core.rules, fields)
    start_log(&core.log)
    core.rules.log = &core.log
    core.fields, core.board, core.view = fields, board, view
    core.game.board, core.game.view = bytes_of(board), <int8_t*>bytes_of(view)
    _, _, core.game.mines, _, _, core.game.index, _, topology = fields
    if topology is not FLAT:
        core.shapes = read_shapes(&core.rules, topology)
        core.game.has_holes = topology.holes is not None
    return core


def start_game(rows, cols, mines, first_click, connectivity, index, seed):
    """Check the arguments of a flat `Game`, in the order of `check_setup`, and start one."""
    cdef Shape shape
    read_shape(rows, cols, &shape)
    first_click = read_first_click(first_click)
    cdef Clear worst_click = Clear(shape.rows // 2, shape.cols // 2, CLEAR_SIDES[first_click])
    cdef Py_ssize_t count = read_mines("mines", mines, &shape, worst_click)
    cdef tuple fields = (
        shape.rows, shape.cols, count, first_click,
        read_connectivity(connectivity), read_index(index), read_seed(seed), FLAT,
    )
    cdef cnp.ndarray board = new_array(&shape, cnp.NPY_UINT8)
    cdef GameCore core = make_core(fields, board, new_array(&shape, cnp.NPY_INT8))
    set_bytes(core.game.view, HIDDEN, shape.rows * shape.cols, check_interrupt)
    core.game.safe_left = shape.rows * shape.cols - count
    core.game.status = PLAYING if core.game.safe_left else WON
    return core


def resume_game(setup, cnp.ndarray board not None, cnp.ndarray view not None, progress):
    """Carry on a game whose state has been validated. It takes over the arrays."""
    cdef GameCore core = make_core(tuple(setup), board, view)
    core.game.placed, core.game.status, core.game.safe_left, core.flags = progress
    return core
