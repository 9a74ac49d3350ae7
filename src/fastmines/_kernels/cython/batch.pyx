"""Many games in a struct of arrays, with a click, a restart or a new position in each."""

cimport cython
from libc.stdint cimport UINT64_MAX, int64_t
from libc.string cimport memmove, memset

from .cells cimport HIDDEN, MINE, PLAYING, WON
from .flood cimport release_fill
from .interrupt cimport check_interrupt, poll_after
from .rng cimport key_of
from .rules cimport GameState, read_setup, reserve_rules, reveal


cdef enum:  # the kinds of click, and their number
    WASTED, ON_NUMBER, ON_MINE, ON_ZERO, FIRST, KINDS

cdef enum:
    BLOCK = 256  # games


@cython.final
cdef class BatchCore:
    """The arrays of a records.GameArrays, with the moves on them."""

    def __cinit__(self, arrays, setup):
        self.boards, self.views, self.indices, self.status = arrays[:4]
        self.safe_left, self.mines, self.given, self.opened = arrays[4:]
        read_setup(&self.rules, setup)
        self.cells = setup.rows * setup.cols

    def reseed(self, seed):
        """Take the random boards from another seed."""
        self.rules.placement.key = key_of(seed)

    def step(self, const int64_t[::1] cells not None, Py_ssize_t first, Py_ssize_t stop):
        """In each game k from `first` to `stop`, reveal `cells[k]`.

        The branches of a click are hard to predict. So a block of games is first sorted, without
        a branch, by what each click will do, and then clicks of one kind are made together.
        """
        cdef Rules rules = self.rules
        cdef Py_ssize_t[KINDS][BLOCK] games
        cdef Py_ssize_t[KINDS] counts
        cdef Py_ssize_t k, kind
        reserve_rules(&rules)
        try:
            with nogil:
                while first < stop:
                    memset(counts, 0, sizeof(counts))
                    for k in range(first, min(first + BLOCK, stop)):
                        kind = kind_of_click(self, k, cells[k])
                        games[kind][counts[kind]] = k
                        counts[kind] += 1
                        self.opened[k] = 0
                    for kind in range(WASTED + 1, KINDS):
                        for k in games[kind][:counts[kind]]:
                            self.click(&rules, k, cells[k])
                    first += BLOCK
        finally:
            release_fill(&rules.fill)

    def restart(self, const uint8_t[:] chosen not None, uint64_t stride):
        """Start the chosen games afresh, `stride` boards further on, but a given grid again.

        Return False, having changed no game, if one has no such board.
        """
        cdef Py_ssize_t k, unpolled = 0
        for k in range(chosen.shape[0]):
            if self.indices[k] > UINT64_MAX - stride and chosen[k] and not self.given[k]:
                return False
        with nogil:
            for k in range(chosen.shape[0]):
                if chosen[k]:
                    self.indices[k] += 0 if self.given[k] else stride
                    self.cover(k)
                    poll_after(&unpolled, self.cells, check_interrupt)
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

    cdef void cover(self, Py_ssize_t k) noexcept nogil:
        """Hide every cell of game k."""
        memset(&self.views[k, 0, 0], HIDDEN, self.cells)
        self.safe_left[k], self.opened[k] = <int32_t>(self.cells - self.mines[k]), 0
        self.status[k] = PLAYING if self.safe_left[k] else WON

    cdef bint may_spread(self, Py_ssize_t k, Py_ssize_t cell) noexcept nogil:
        """Whether a click may need the fill's scratch."""
        return kind_of_click(self, k, cell) >= ON_ZERO

    cdef int click(self, Rules* rules, Py_ssize_t k, Py_ssize_t cell) except -1 nogil:
        cdef GameState game
        game.board, game.view = &self.boards[k, 0, 0], &self.views[k, 0, 0]
        game.index, game.status, game.safe_left = self.indices[k], self.status[k], self.safe_left[k]
        game.placed = is_placed(self, k)
        self.opened[k] = <int32_t>reveal(rules, &game, cell)
        self.status[k], self.safe_left[k] = <int8_t>game.status, <int32_t>game.safe_left
        return 0


cdef inline bint is_placed(BatchCore games, Py_ssize_t k) noexcept nogil:
    """Whether game k has its mines, if it is not lost.

    A random board gets them at the first click, which opens a cell or else loses.
    """
    return games.given[k] | (games.safe_left[k] < games.cells - games.mines[k])


cdef inline int kind_of_click(BatchCore games, Py_ssize_t k, Py_ssize_t cell) noexcept nogil:
    cdef uint8_t content = (&games.boards[k, 0, 0])[cell]
    cdef int kind = ON_NUMBER + (content == MINE) + 2 * (content == 0)
    kind = max(kind, FIRST * (not is_placed(games, k)))
    return kind * ((games.status[k] == PLAYING) & ((&games.views[k, 0, 0])[cell] == HIDDEN))
