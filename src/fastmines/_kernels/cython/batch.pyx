"""Many games in a struct of arrays, with a click, a restart or a new position in each."""

cimport cython
from libc.stdint cimport UINT64_MAX, int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memmove, memset

from .cells cimport HIDDEN, PLAYING, WON
from .flood cimport release_fill
from .interrupt cimport check_interrupt, poll_after
from .rules cimport GameState, Rules, read_setup, reserve_rules, reveal


@cython.final
cdef class BatchCore:
    """The arrays of a records.GameArrays, with the moves on them."""

    cdef uint8_t[:, :, ::1] boards  # unspecified for a game that has yet to place its mines
    cdef int8_t[:, :, ::1] views  # what the players see
    cdef uint64_t[::1] indices  # which of the seed's boards, or of the pool's, each game gets
    cdef int8_t[::1] status  # PLAYING, WON or LOST
    cdef int32_t[::1] safe_left  # how many safe cells are not open
    cdef int32_t[::1] mines  # on each board
    cdef uint8_t[::1] given  # whether the board came from the caller, and not from the seed
    cdef int32_t[::1] opened  # how many safe cells the last click or restart opened
    cdef const uint8_t[:, :, ::1] pool  # the boards that restarts take in turn, if `pool_size`
    cdef const int32_t[::1] pool_mines  # on each of those
    cdef Py_ssize_t pool_size  # how many they are; 0 if there is no pool
    cdef Py_ssize_t start  # the cell that a restart clicks; -1 for none
    cdef Rules rules  # with no scratch: each call takes a copy, so that threads can share the core
    cdef Py_ssize_t cells  # of a board

    def __cinit__(self, arrays, setup, restart):
        self.boards, self.views, self.indices, self.status = arrays[:4]
        self.safe_left, self.mines, self.given, self.opened = arrays[4:]
        read_setup(&self.rules, setup)
        self.cells = setup.rows * setup.cols
        self.start = -1 if restart.start is None else restart.start
        if restart.pool is not None:
            self.pool, self.pool_mines = restart.pool.boards, restart.pool.mines
            self.pool_size = self.pool.shape[0]

    def step(self, const int64_t[::1] cells not None, Py_ssize_t first, Py_ssize_t stop):
        """In each game k from `first` to `stop`, reveal `cells[k]`."""
        cdef Rules rules = self.rules
        cdef Py_ssize_t k
        reserve_rules(&rules)
        try:
            with nogil:
                for k in range(first, stop):
                    self.click(&rules, k, cells[k])
        finally:
            release_fill(&rules.fill)

    def restart(self, const uint8_t[:] chosen not None, uint64_t stride):
        """Start the chosen games afresh, `stride` boards further on, but a given grid again.

        Return False, having changed no game, if one has no such board.
        """
        cdef Rules rules = self.rules
        cdef Py_ssize_t k, unpolled = 0
        for k in range(chosen.shape[0]):
            if self.indices[k] > UINT64_MAX - stride and chosen[k] and self.moves_on(k):
                return False
        if self.start >= 0:
            reserve_rules(&rules)
        try:
            with nogil:
                for k in range(chosen.shape[0]):
                    if chosen[k]:
                        self.cover(k, stride)
                        if self.start >= 0:
                            self.click(&rules, k, self.start)
                        poll_after(&unpolled, self.cells, check_interrupt)
        finally:
            release_fill(&rules.fill)
        return True

    def load(self, const int64_t[::1] games not None, positions):
        """Put each of a records.Positions in one of these games. Flags become hidden cells."""
        cdef const uint8_t[:, :, ::1] boards = positions.boards
        cdef const int8_t[:, :, ::1] views = positions.views
        cdef const int32_t[::1] mines = positions.mines, safe_left = positions.safe_left
        cdef const int32_t[::1] status = positions.status
        cdef const int8_t* source
        cdef int8_t* view
        cdef Py_ssize_t n, k, cell, cells = self.cells, unpolled = 0
        with nogil:
            for n in range(games.shape[0]):
                k = games[n]
                memmove(&self.boards[k, 0, 0], &boards[n, 0, 0], cells)  # which may be one array
                source, view = &views[n if views.shape[0] > 1 else 0, 0, 0], &self.views[k, 0, 0]
                for cell in range(cells):
                    view[cell] = max(source[cell], <int8_t>HIDDEN)
                self.mines[k], self.safe_left[k] = mines[n], safe_left[n]
                self.status[k], self.given[k], self.opened[k] = <int8_t>status[n], True, 0
                poll_after(&unpolled, cells, check_interrupt)

    cdef inline bint moves_on(self, Py_ssize_t k) noexcept nogil:
        """Whether a restart gives game k another board."""
        return self.pool_size or not self.given[k]

    cdef inline void cover(self, Py_ssize_t k, uint64_t stride) noexcept nogil:
        """Give game k its next board, with every cell hidden."""
        cdef Py_ssize_t n
        if self.moves_on(k):
            self.indices[k] += stride
        if self.pool_size:
            n = <Py_ssize_t>(self.indices[k] % <uint64_t>self.pool_size)
            memmove(&self.boards[k, 0, 0], &self.pool[n, 0, 0], self.cells)
            self.mines[k], self.given[k] = self.pool_mines[n], True
        memset(&self.views[k, 0, 0], HIDDEN, self.cells)
        self.safe_left[k], self.opened[k] = <int32_t>(self.cells - self.mines[k]), 0
        self.status[k] = PLAYING if self.safe_left[k] else WON

    cdef inline int click(self, Rules* rules, Py_ssize_t k, Py_ssize_t cell) except -1 nogil:
        cdef GameState game
        game.board, game.view = &self.boards[k, 0, 0], &self.views[k, 0, 0]
        game.index, game.status, game.safe_left = self.indices[k], self.status[k], self.safe_left[k]
        # A random board gets its mines at the first click. That opens a cell or else loses, and
        # `reveal` does not look at `placed` in a game that is lost.
        game.placed = self.given[k] | (game.safe_left < self.cells - self.mines[k])
        self.opened[k] = <int32_t>reveal(rules, &game, cell)
        self.status[k], self.safe_left[k] = <int8_t>game.status, <int32_t>game.safe_left
        return 0
