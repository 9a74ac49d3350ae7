"""One game as a Python object, which takes its buffers once so that a move is cheap.

A critical section makes each move whole, also on free-threaded Python.
"""

cimport cython
from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcpy

from .cells cimport FLAG, HIDDEN, PLAYING
from .exact_int cimport exact_int
from .flood cimport release_fill
from .rules cimport GameState, Rules, chord, read_setup, reserve_rules, reveal

from fastmines._support.checks import check_cell
from fastmines._support.records import Progress


cdef enum:
    BULK_CELLS = 1 << 16  # on a larger board, placing mines or filling releases the GIL

ctypedef Py_ssize_t (*Move)(Rules*, GameState*, Py_ssize_t) except -1 nogil


@cython.final
cdef class GameCore:
    """A board and its view, with the moves on them."""

    cdef uint8_t[:, ::1] board  # held, to keep `game.board` alive
    cdef int8_t[:, ::1] view  # held, to keep `game.view` alive
    cdef Rules rules  # what no move changes, and the fill's scratch
    cdef GameState game  # what the moves change
    cdef readonly Py_ssize_t flags  # how many the view has
    cdef bint busy  # a move has released the GIL, and with it the critical section

    def __cinit__(
        self, uint8_t[:, ::1] board not None, int8_t[:, ::1] view not None, setup, progress
    ):
        self.board, self.view = board, view
        read_setup(&self.rules, setup)
        self.game.board, self.game.view, self.game.index = &board[0, 0], &view[0, 0], setup.index
        self.game.placed, self.game.status, self.game.safe_left, self.flags = progress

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
        return self.make_move(reveal, cell, not self.game.placed or self.game.board[cell] == 0)

    @cython.critical_section
    def chord(self, row, col):
        return self.make_move(chord, self.locate(row, col), True)

    @cython.critical_section
    def flag(self, row, col):
        cdef int8_t* cell = self.game.view + self.locate(row, col)
        if self.game.status == PLAYING and cell[0] < 0:
            self.flags += 1 if cell[0] == HIDDEN else -1
            cell[0] = FLAG if cell[0] == HIDDEN else HIDDEN
        return cell[0] == FLAG

    @cython.critical_section
    def snapshot(self, int8_t[:, ::1] view not None):
        """Copy the view to `view`; return the progress that goes with it."""
        self.require_idle()
        if view.shape[0] != self.view.shape[0] or view.shape[1] != self.view.shape[1]:
            raise RuntimeError("the game was replaced while it was being copied")
        memcpy(&view[0, 0], self.game.view, view.shape[0] * view.shape[1])
        return Progress(self.game.placed, self.game.status, self.game.safe_left, self.flags)

    cdef inline Py_ssize_t locate(self, row, col) except -1:
        """Return `row * cols + col`, having checked that a move can be made there now."""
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

    cdef inline Py_ssize_t make_move(self, Move move, Py_ssize_t cell, bint may_spread) except -1:
        """Return how many safe cells opened. Only a move that may spread can take long."""
        cdef Py_ssize_t opened, rows = self.rules.placement.rows, cols = self.rules.placement.cols
        if may_spread:
            reserve_rules(&self.rules)
        if not may_spread or rows * cols <= BULK_CELLS:
            return move(&self.rules, &self.game, cell)
        self.busy = True
        try:
            with nogil:
                opened = move(&self.rules, &self.game, cell)
        finally:
            self.busy = False
        return opened
