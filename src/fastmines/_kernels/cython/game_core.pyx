"""One game as a Python object, which takes its buffers once so that a move is cheap."""

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy

from .cells cimport FLAG, HIDDEN, PLAYING
from .flood cimport release_fill, reserve_fill
from .interrupt cimport check_interrupt
from .place cimport make_placement
from .exact_int cimport exact_int
from .rules cimport GameState, Rules, chord, reveal

from fastmines._support.checks import check_cell


cdef enum:
    BULK_CELLS = 1 << 16  # on a larger board, placing mines or filling releases the GIL

ctypedef Py_ssize_t (*Move)(Rules*, GameState*, Py_ssize_t) except -1 nogil


@cython.final
cdef class GameCore:
    """A board and its view, with the moves on them. `tally` is as `snapshot` returns it."""

    cdef uint8_t[:, ::1] board
    cdef int8_t[:, ::1] view
    cdef Rules rules
    cdef GameState game
    cdef int connectivity
    cdef readonly Py_ssize_t flags
    cdef bint busy  # a move has released the GIL, and with it the critical section

    def __cinit__(
        self,
        uint8_t[:, ::1] board not None,
        int8_t[:, ::1] view not None,
        mines,
        seed,
        uint64_t index,
        int clear_side,
        int connectivity,
        tally,
    ):
        self.board, self.view, self.connectivity = board, view, connectivity
        self.rules.placement = make_placement(view.shape[0], view.shape[1], mines, seed, (0, 0, 0))
        self.rules.clear_side = clear_side
        self.rules.poll = check_interrupt
        self.game.board, self.game.view, self.game.index = &board[0, 0], &view[0, 0], index
        self.game.placed, self.game.status, self.game.safe_left, self.flags = tally

    def __dealloc__(self):
        release_fill(&self.rules.fill)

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
        return self.make(reveal, cell, not self.game.placed or self.game.board[cell] == 0)

    @cython.critical_section
    def chord(self, row, col):
        return self.make(chord, self.locate(row, col), True)

    @cython.critical_section
    def flag(self, row, col):
        cdef int8_t* cell = self.game.view + self.locate(row, col)
        if self.game.status == PLAYING and cell[0] < 0:
            self.flags += 1 if cell[0] == HIDDEN else -1
            cell[0] = FLAG if cell[0] == HIDDEN else HIDDEN
        return cell[0] == FLAG

    @cython.critical_section
    def snapshot(self, int8_t[:, ::1] view not None):
        """Copy the view to `view`; return (placed, status, safe cells left, flags) to match."""
        self.require_idle()
        if view.shape[0] != self.view.shape[0] or view.shape[1] != self.view.shape[1]:
            raise RuntimeError("the game was replaced while it was being copied")
        memcpy(&view[0, 0], self.game.view, view.shape[0] * view.shape[1])
        return self.game.placed, self.game.status, self.game.safe_left, self.flags

    cdef inline Py_ssize_t locate(self, row, col) except -1:
        cdef Py_ssize_t rows = self.rules.placement.rows, cols = self.rules.placement.cols
        cdef long long r = exact_int(row), c = exact_int(col)
        if not (0 <= r < rows and 0 <= c < cols):
            r, c = check_cell(row, col, rows, cols)
        self.require_idle()
        return r * cols + c

    cdef inline int require_idle(self) except -1:
        if self.busy:
            raise RuntimeError("the game is in the middle of a move on another thread")
        return 0

    cdef inline Py_ssize_t make(self, Move move, Py_ssize_t cell, bint may_spread) except -1:
        cdef Py_ssize_t rows = self.rules.placement.rows, cols = self.rules.placement.cols
        if may_spread and self.rules.fill.visited == NULL:
            if not reserve_fill(&self.rules.fill, rows, cols, self.connectivity):
                raise MemoryError("no memory for the flood fill")
        if not may_spread or rows * cols <= BULK_CELLS:
            return move(&self.rules, &self.game, cell)
        self.busy = True
        try:
            with nogil:
                cell = move(&self.rules, &self.game, cell)
        finally:
            self.busy = False
        return cell
