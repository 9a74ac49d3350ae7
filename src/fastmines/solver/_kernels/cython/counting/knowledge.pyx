"""What is known of each cell, and what follows from one clue at a time.

This is unit propagation with a trail, as in a SAT solver. Each cell that becomes known goes on
the trail, which is both the queue of cells to reason from and the log by which to undo them.

Several loops append without a branch, as it would often be mispredicted: they always write the
next item, and advance the count only if it belongs.
"""

cimport cython

from fastmines._kernels.cython.cells cimport FLAG, HIDDEN
from fastmines._kernels.cython.interrupt cimport check_interrupt

from .buffer cimport zeros


@cython.final
cdef class Knowledge:
    def __cinit__(self, int32_t rows, int32_t cols):
        cdef int32_t stride = cols + 2
        self.rows, self.cols = rows, cols
        self.stride = stride
        self.size = (rows + 2) * stride
        self.around = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]
        self.cells = zeros(self.size, sizeof(CellState), "bbbb")
        self.clues = zeros(self.size, sizeof(int32_t), "i")
        self.trail = zeros(self.size, sizeof(int32_t), "i")

    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Start from a view, or from a fresh game if NULL; return False on a contradiction."""
        cdef int32_t row, col, cell, k
        cdef int32_t stride = self.stride, unknown = 0, clue_count = 0
        cdef int8_t shown, left, middle, right
        cdef CellState* state
        for row in range(self.rows):
            cell = (row + 1) * stride + 1
            for col in range(self.cols):
                shown = view[row * self.cols + col] if view != NULL else <int8_t>HIDDEN
                self.cells[cell + col] = CellState(UNKNOWN if shown < 0 else OPEN, 0, 0, shown)
                unknown += shown < 0
        if self.size > POLL_MARKS and not self.quiet:
            check_interrupt()

        # A 3x3 window slides along each row, holding the hidden cells in each of its columns.
        for row in range(self.rows):
            left = middle = 0
            for cell in range((row + 1) * stride, (row + 2) * stride - 1):
                right = (
                    (self.cells[cell + 1 - stride].number < 0)
                    + (self.cells[cell + 1].number < 0)
                    + (self.cells[cell + 1 + stride].number < 0)
                )
                state = &self.cells[cell]
                state.unknown = left + middle + right - (state.number < 0)
                left, middle = middle, right
                # A number with no hidden neighbour is listed too, so that it is found wrong.
                self.clues[clue_count] = cell
                clue_count += (state.kind == OPEN) & ((state.unknown | state.number) > 0)
        self.unknown = unknown
        self.mines_left = mines
        self.clue_count = clue_count
        self.trail_size = self.propagated = 0
        if self.size > POLL_MARKS and not self.quiet:
            check_interrupt()

        if trust_flags:
            for cell in range(self.size):
                if self.cells[cell].number == FLAG:
                    self.mark(cell, MINED)
        for k in range(clue_count):
            if not self.apply_clue(self.clues[k]):
                return False
        return self.propagate()

    cdef void mark(self, int32_t cell, int kind) noexcept nogil:
        """Record that an unknown cell is MINED or CLEAR."""
        update_neighbors(self, cell, -1, kind == MINED)
        self.cells[cell].kind = kind
        self.unknown -= 1
        self.mines_left -= kind == MINED
        self.trail[self.trail_size] = cell
        self.trail_size += 1

    cdef bint add_clue(self, int32_t cell, int number) noexcept nogil:
        """Record the number of a CLEAR cell; return False on a contradiction."""
        self.cells[cell].kind = OPEN
        self.cells[cell].number = number
        self.clues[self.clue_count] = cell
        self.clue_count += 1
        return self.apply_clue(cell)

    cdef bint propagate(self) except -1 nogil:
        """Apply the clues beside each newly marked cell; return False on a contradiction."""
        cdef int32_t cell, k
        cdef CellState near
        while self.propagated < self.trail_size:
            cell = self.trail[self.propagated]
            self.propagated += 1
            if self.propagated % POLL_MARKS == 0 and not self.quiet:
                check_interrupt()
            for k in range(8):
                near = self.cells[cell + self.around[k]]
                if (near.kind == OPEN) & is_decisive(near):
                    if not self.apply_clue(cell + self.around[k]):
                        return False
        return True

    cdef bint apply_clue(self, int32_t clue) noexcept nogil:
        """Mark a clue's neighbours if all must be mines, or none; return whether it can hold."""
        cdef CellState cell = self.cells[clue]
        cdef int k, need = cell.number - cell.mined
        if not is_decisive(cell):
            return True
        if need < 0 or need > cell.unknown:
            return False
        for k in range(8):
            if self.cells[clue + self.around[k]].kind == UNKNOWN:
                self.mark(clue + self.around[k], MINED if need else CLEAR)
        return True

    cdef void drop_finished_clues(self) noexcept nogil:
        """Unlist the clues that have no unknown neighbour. This voids every savepoint."""
        cdef int32_t k, kept = 0
        for k in range(self.clue_count):
            self.clues[kept] = self.clues[k]
            kept += self.cells[self.clues[k]].unknown > 0
        self.clue_count = kept

    cdef Savepoint savepoint(self) noexcept nogil:
        return Savepoint(self.trail_size, self.clue_count)

    cdef void undo(self, Savepoint savepoint) noexcept nogil:
        """Backtrack: make every cell marked since the savepoint unknown again."""
        cdef int32_t cell
        cdef int was_mined
        while self.trail_size > savepoint.trail_size:
            self.trail_size -= 1
            cell = self.trail[self.trail_size]
            was_mined = self.cells[cell].kind == MINED
            update_neighbors(self, cell, 1, -was_mined)
            self.unknown += 1
            self.mines_left += was_mined
            self.cells[cell].kind = UNKNOWN
        self.propagated = self.trail_size
        self.clue_count = savepoint.clue_count


cdef inline bint is_decisive(CellState clue) noexcept nogil:
    """Return whether a clue decides its unknown neighbours, or cannot hold."""
    cdef int need = clue.number - clue.mined
    # The second half leaves out a finished clue, which needs no mine and has no unknown cell.
    return ((need <= 0) | (need >= clue.unknown)) & ((need | clue.unknown) != 0)


cdef inline void update_neighbors(
    Knowledge knowledge, int32_t cell, int unknown, int mined
) noexcept nogil:
    """Add to the two counts of each of a cell's neighbours."""
    cdef Py_ssize_t row, col, stride = knowledge.stride
    cdef CellState* near
    for row in range(-1, 2):
        for col in range(-1, 2):
            if row or col:
                near = &knowledge.cells[cell + row * stride + col]
                near.unknown += unknown
                near.mined += mined
