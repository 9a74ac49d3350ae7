"""What is known of each cell, and what follows from one clue at a time. It can be undone."""

cimport cython
from libc.stdlib cimport free

from fastmines._kernels.cython.cells cimport FLAG
from fastmines._kernels.cython.interrupt cimport check_interrupt

from .memory cimport zeroed


@cython.final
cdef class Position:
    def __cinit__(self, int32_t rows, int32_t cols):
        cdef int32_t stride = cols + 2
        self.rows, self.cols, self.stride, self.size = rows, cols, stride, (rows + 2) * stride
        self.around = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]
        self.cells = <Cell*>zeroed(self.size, sizeof(Cell))
        self.clues = <int32_t*>zeroed(2 * self.size, sizeof(int32_t))
        self.trail = self.clues + self.size

    def __dealloc__(self):
        free(self.cells)
        free(self.clues)

    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Start from a view, or from a fresh game if NULL; return False on a contradiction."""
        cdef Cell* cells = self.cells
        cdef int32_t row, col, cell, k, stride = self.stride, unknown = 0, clues = 0
        cdef int8_t shown, left, middle, right
        for row in range(self.rows):
            cell = (row + 1) * stride + 1
            for col in range(self.cols):
                shown = view[row * self.cols + col] if view != NULL else -1
                cells[cell + col] = Cell(UNKNOWN if shown < 0 else OPEN, 0, 0, shown)
                unknown += shown < 0
        if self.size > POLL_MARKS:
            check_interrupt()
        for row in range(self.rows):
            left = middle = 0
            for cell in range((row + 1) * stride, (row + 2) * stride - 1):
                right = (
                    (cells[cell + 1 - stride].number < 0)
                    + (cells[cell + 1].number < 0)
                    + (cells[cell + 1 + stride].number < 0)
                )
                cells[cell].unknown = left + middle + right - (cells[cell].number < 0)
                left, middle = middle, right
                self.clues[clues] = cell
                clues += (cells[cell].kind == OPEN) & (cells[cell].unknown | cells[cell].number > 0)
        self.unknown, self.mines_left, self.clue_count = unknown, mines, clues
        self.marks = self.followed = 0
        if self.size > POLL_MARKS:
            check_interrupt()

        for cell in range(self.size if trust_flags else 0):
            if cells[cell].number == FLAG:
                self.mark(cell, MINED)
        for k in range(clues):
            if not self.examine(self.clues[k]):
                return False
        return self.propagate()

    cdef void mark(self, int32_t cell, int kind) noexcept nogil:
        """Record that an unknown cell is MINED or CLEAR."""
        tell_neighbours(self.cells + cell, self.stride, -1, kind == MINED)
        self.cells[cell].kind = kind
        self.unknown -= 1
        self.mines_left -= kind == MINED
        self.trail[self.marks] = cell
        self.marks += 1

    cdef bint show(self, int32_t cell, int number) noexcept nogil:
        """Record the number of a CLEAR cell; return False on a contradiction."""
        self.cells[cell].kind, self.cells[cell].number = OPEN, number
        self.clues[self.clue_count] = cell
        self.clue_count += 1
        return self.examine(cell)

    cdef bint propagate(self) except -1 nogil:
        """Follow up the marks made so far; return False on a contradiction."""
        cdef int32_t cell, k
        cdef Cell near
        while self.followed < self.marks:
            cell = self.trail[self.followed]
            self.followed += 1
            if self.followed % POLL_MARKS == 0:
                check_interrupt()
            for k in range(8):
                near = self.cells[cell + self.around[k]]
                if (near.kind == OPEN) & is_decisive(near):
                    if not self.examine(cell + self.around[k]):
                        return False
        return True

    cdef bint examine(self, int32_t clue) noexcept nogil:
        """Mark a clue's neighbours if all must be mines, or none; return whether it can hold."""
        cdef Cell cell = self.cells[clue]
        cdef int k, need = cell.number - cell.mined
        if not is_decisive(cell):
            return True
        if need < 0 or need > cell.unknown:
            return False
        for k in range(8):
            if self.cells[clue + self.around[k]].kind == UNKNOWN:
                self.mark(clue + self.around[k], MINED if need else CLEAR)
        return True

    cdef void drop_spent_clues(self) noexcept nogil:
        """Shorten the list of clues. No earlier checkpoint can be used afterwards."""
        cdef int32_t k, kept = 0
        for k in range(self.clue_count):
            self.clues[kept] = self.clues[k]
            kept += self.cells[self.clues[k]].unknown > 0
        self.clue_count = kept

    cdef Checkpoint checkpoint(self) noexcept nogil:
        return Checkpoint(self.marks, self.clue_count)

    cdef void undo(self, Checkpoint checkpoint) noexcept nogil:
        cdef Cell* cell
        while self.marks > checkpoint.marks:
            self.marks -= 1
            cell = self.cells + self.trail[self.marks]
            tell_neighbours(cell, self.stride, 1, -(cell.kind == MINED))
            self.unknown += 1
            self.mines_left += cell.kind == MINED
            cell.kind = UNKNOWN
        self.followed, self.clue_count = self.marks, checkpoint.clue_count


cdef inline bint is_decisive(Cell clue) noexcept nogil:
    """Whether a clue settles its unknown neighbours, or cannot hold."""
    cdef int need = clue.number - clue.mined
    return ((need <= 0) | (need >= clue.unknown)) & (need | clue.unknown != 0)


cdef inline void tell_neighbours(Cell* cell, int32_t stride, int unknown, int mined) noexcept nogil:
    cdef int row, col
    for row in range(-1, 2):
        for col in range(-1, 2):
            if row or col:
                cell[row * stride + col].unknown += unknown
                cell[row * stride + col].mined += mined
