"""Many games in a struct of arrays, with a click or a restart in each."""

cimport cython
from libc.stdint cimport UINT64_MAX, int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from .cells cimport HIDDEN, PLAYING, WON
from .flood cimport release_fill
from .rules cimport GameState, Rules, read_setup, reserve_rules, reveal


@cython.final
cdef class BatchCore:
    """The arrays of a records.GameArrays, with the moves on them."""

    cdef uint8_t[:, :, ::1] boards  # unspecified for a game that has yet to place its mines
    cdef int8_t[:, :, ::1] views  # what the players see
    cdef uint64_t[::1] indices  # which of the seed's boards each game gets
    cdef int8_t[::1] status  # PLAYING, WON or LOST
    cdef int32_t[::1] safe_left  # how many safe cells are not open
    cdef Rules rules  # with no scratch: each call takes a copy, so that threads can share the core
    cdef Py_ssize_t safe_cells  # of a board

    def __cinit__(self, arrays, setup):
        self.boards, self.views, self.indices, self.status, self.safe_left = arrays
        read_setup(&self.rules, setup)
        self.safe_cells = setup.rows * setup.cols - setup.mines

    def step(
        self,
        const int64_t[::1] cells not None,
        int32_t[::1] opened not None,
        Py_ssize_t start,
        Py_ssize_t stop,
    ):
        """In games `start` to `stop`, reveal `cells[k]` and write how many cells opened."""
        cdef Rules rules = self.rules
        cdef GameState game
        cdef Py_ssize_t k
        reserve_rules(&rules)
        try:
            with nogil:
                for k in range(start, stop):
                    game.board, game.view = &self.boards[k, 0, 0], &self.views[k, 0, 0]
                    game.index, game.status = self.indices[k], self.status[k]
                    game.safe_left = self.safe_left[k]
                    game.placed = game.safe_left < self.safe_cells  # by the first click
                    opened[k] = <int32_t>reveal(&rules, &game, cells[k])
                    self.status[k], self.safe_left[k] = <int8_t>game.status, <int32_t>game.safe_left
        finally:
            release_fill(&rules.fill)

    def restart(self, const uint8_t[:] chosen not None, Py_ssize_t start, uint64_t stride):
        """Start game `start + k` afresh if `chosen[k]`, `stride` boards further on.

        Return False, having changed no game, if one has no such board.
        """
        cdef Py_ssize_t k, stop = start + chosen.shape[0]
        cdef Py_ssize_t cells = self.views.shape[1] * self.views.shape[2]
        for k in range(start, stop):
            if self.indices[k] > UINT64_MAX - stride and chosen[k - start]:
                return False
        with nogil:
            for k in range(start, stop):
                if chosen[k - start]:
                    memset(&self.views[k, 0, 0], HIDDEN, cells)
                    self.indices[k] += stride
                    self.status[k] = PLAYING if self.safe_cells else WON
                    self.safe_left[k] = <int32_t>self.safe_cells
        return True
