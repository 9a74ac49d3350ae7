"""Many games in a struct of arrays, with a click, a restart or a new position in each."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport UINT64_MAX, int64_t
from libc.string cimport memmove

from .cells cimport FLAG
from .flood cimport release_fill
from .interrupt cimport check_interrupt, poll_after
from .ndarrays cimport bytes_of, new_vector
from .rules cimport read_setup, read_shapes, reserve_rules

from fastmines._support.actions import check_actions

cnp.import_array()


cdef enum:
    BLOCK = 256  # games


@cython.final
cdef class BatchCore:
    """The arrays of a records.GameArrays, with the moves on them."""

    def __cinit__(self, arrays, setup):
        # A step may need a new core, and nine memoryviews would take longer than its clicks.
        boards, views, indices, status, safe_left, mines, present, given, opened = arrays
        self.arrays = arrays
        self.games = Games(
            len(status), setup.rows * setup.cols, bytes_of(boards), <int8_t*>bytes_of(views),
            <uint64_t*>bytes_of(indices), <int8_t*>bytes_of(status), <int32_t*>bytes_of(safe_left),
            <int32_t*>bytes_of(mines), <int32_t*>bytes_of(present), bytes_of(given),
            <int32_t*>bytes_of(opened),
        )
        read_setup(&self.rules, setup)
        self.shapes = read_shapes(&self.rules, setup.topology)

    def read_actions(self, actions, ended):
        """Return a private array of the cells to click. A game that has `ended` counts as over."""
        cdef cnp.ndarray cells
        cdef const uint64_t* copied
        cdef uint64_t last = self.games.cells - 1, out_of_range = 0
        cdef Py_ssize_t k, size = self.games.size
        if is_plain_vector(actions, size):  # as in arguments.pyx, any other goes to Python
            cells = new_vector(size, cnp.NPY_INT64)
            copied = <uint64_t*>memmove(bytes_of(cells), bytes_of(actions), size * sizeof(int64_t))
            for k in range(size):  # The top bit is set by a negative action, or one above `last`.
                out_of_range |= copied[k] | (last - copied[k])
            if not out_of_range >> 63:
                return cells
        return check_actions(actions, self.games.cells, self.arrays.status, ended)

    def step(self, const int64_t[::1] cells not None, Py_ssize_t first, Py_ssize_t stop):
        """In each game k from `first` to `stop`, reveal `cells[k]`.

        The branches of a click are hard to predict. So a block of games is first sorted, without
        a branch, by what each click will do, and then clicks of one kind are made together.
        """
        cdef Games games = self.games
        cdef Rules rules = self.rules
        cdef Py_ssize_t[KINDS][BLOCK] of_kind
        cdef uint64_t counts  # 12 bits for each kind, as an array would make each game wait
        cdef Py_ssize_t k, kind
        reserve_rules(&rules)
        try:
            with nogil:
                while first < stop:
                    counts = 0
                    for k in range(first, min(first + BLOCK, stop)):
                        kind = kind_of_click(&games, k, cells[k])
                        of_kind[kind][(counts >> (12 * kind)) & 0xFFF] = k
                        counts += 1ULL << (12 * kind)
                        games.opened[k] = 0
                    for kind in range(WASTED + 1, KINDS):
                        for k in of_kind[kind][:(counts >> (12 * kind)) & 0xFFF]:
                            click(&rules, &games, k, cells[k])
                    first += BLOCK
        finally:
            release_fill(&rules.fill)

    def restart(self, const uint8_t[:] chosen not None, uint64_t stride):
        """Start the chosen games afresh, `stride` boards further on, but a given grid again.

        Return False, having changed no game, if one has no such board.
        """
        cdef Games games = self.games
        cdef Py_ssize_t k, unpolled = 0
        for k in range(games.size):
            if games.indices[k] > UINT64_MAX - stride and chosen[k] and not games.given[k]:
                return False
        with nogil:
            for k in range(games.size):
                if chosen[k]:
                    games.indices[k] += 0 if games.given[k] else stride
                    cover(&games, k)
                    poll_after(&unpolled, games.cells, check_interrupt)
        return True

    def load(self, const int64_t[::1] games not None, positions):
        """Put each of a records.Positions in one of these games. Flags become hidden cells."""
        cdef const uint8_t[:, :, ::1] boards = positions.boards
        cdef const int8_t[:, :, ::1] views = positions.views
        cdef const int32_t[::1] mines = positions.mines, safe_left = positions.safe_left
        cdef const int32_t[::1] status = positions.status, present = positions.present
        cdef Games ours = self.games
        cdef const int8_t* source
        cdef int8_t* view
        cdef Py_ssize_t n, k, cell, cells = ours.cells, unpolled = 0
        with nogil:
            for n in range(games.shape[0]):
                k = games[n]
                memmove(ours.boards + k * cells, &boards[n, 0, 0], cells)  # which may be one array
                source, view = &views[n if views.shape[0] > 1 else 0, 0, 0], ours.views + k * cells
                for cell in range(cells):
                    view[cell] = HIDDEN if source[cell] == FLAG else source[cell]
                ours.mines[k], ours.safe_left[k] = mines[n], safe_left[n]
                ours.present[k] = present[n]
                ours.status[k], ours.given[k], ours.opened[k] = <int8_t>status[n], True, 0
                poll_after(&unpolled, cells, check_interrupt)


cdef inline bint is_plain_vector(values, Py_ssize_t size) noexcept:
    if not cnp.PyArray_CheckExact(values):
        return False
    cdef cnp.ndarray array = <cnp.ndarray>values
    return (
        cnp.PyArray_NDIM(array) == 1
        and cnp.PyArray_DIM(array, 0) == size
        and cnp.PyArray_TYPE(array) == cnp.NPY_INT64
        and cnp.PyArray_ISCARRAY_RO(array)  # contiguous, aligned and in this machine's byte order
    )
