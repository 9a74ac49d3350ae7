"""What is known of each cell, and what follows from one clue at a time.

This is unit propagation with a trail, as in a SAT solver. Each cell that becomes known goes on
the trail, which is both the queue of cells to reason from and the log by which to undo them.

Several loops append without a branch, as it would often be mispredicted: they always write the
next item, and advance the count only if it belongs.
"""

cimport cython
from libc.stdint cimport INT8_MAX, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fastmines._kernels.cython.common.cells cimport FLAG
from fastmines._kernels.cython.count.padded cimport count_in_bands
from fastmines._kernels.cython.common.cpu cimport lowest_bit, pack

from .buffer cimport zeros

from fastmines._support.topology import PLANE


@cython.final
cdef class Knowledge:
    def __cinit__(self, int32_t rows, int32_t cols, topology):
        cdef int32_t stride = cols + 2
        self.rows, self.cols = rows, cols
        self.stride = stride
        self.size = (rows + 2) * stride
        self.topology, self.is_flat = topology, topology is PLANE
        self.flat_around = [
            -stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1
        ]
        self.table = None if self.is_flat else NeighborTable(rows, cols, topology)
        self.cells = zeros(self.size, sizeof(CellState), "bbbb")
        self.shown = zeros(self.size, sizeof(int8_t), "b")
        memset(&self.shown[0], INT8_MAX, self.size)
        self.clues = zeros(self.size, sizeof(int32_t), "i")
        self.trail = zeros(self.size, sizeof(int32_t), "i")
        forget_savepoints(self)

    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Start from a view, and propagate; return False on a contradiction."""
        self.read(view, mines, trust_flags)
        return self.apply_clues()

    cdef int read(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Start from a view, and deduce nothing.

        A cell that shows HOLE or `records.NO_CLUE`, which is INT8_MAX, becomes part of the wall.
        """
        cdef Py_ssize_t row, cell
        cdef int8_t* shown
        for row in range(self.rows):
            shown = &self.shown[((row + 1) * self.stride) + 1]
            memcpy(shown, &view[row * self.cols], self.cols)
        poll_if_large(self)
        reset_cells(self)
        if not self.is_flat:
            count_on_shape(self)
        poll_if_large(self)
        self.list_clues()
        self.mines = self.mines_left = mines
        self.trail_size = 0
        forget_savepoints(self)

        if trust_flags:
            for cell in range(self.size):
                poll_at(self, cell)
                if self.shown[cell] == FLAG:
                    self.mark(<int32_t>cell, MINED)
        return 0

    cdef bint apply_clues(self) except -1 nogil:
        """Propagate from every clue; return False on a contradiction."""
        cdef int32_t k, clue
        # A pass over all the clues reasons from every cell marked before it. The first marks so
        # many that a second costs less than a look at the eight neighbours of each.
        for _ in range(2):
            poll_if_large(self)
            self.propagated = self.trail_size
            for k in range(self.clue_count):
                poll_at(self, k)
                clue = self.clues[k]
                if is_decisive(self.cells[clue]) and not self.apply_clue(clue):
                    return False
        return self.propagate()

    cdef void list_clues(self) noexcept nogil:
        """Set `clues` from `cells`. Most cells are no clue, so they are sifted 64 at a time."""
        cdef uint8_t[64] is_clue
        cdef const CellState* cells
        cdef Py_ssize_t first, k
        cdef int32_t count = 0
        cdef uint64_t bits
        for first in range(0, self.size, 64):
            cells = &self.cells[first]
            memset(is_clue, 0, 64)
            for k in range(min(self.size - first, 64)):
                # A number with no hidden neighbour is listed too, so that it is found wrong.
                is_clue[k] = (cells[k].kind == OPEN) & ((cells[k].unknown | cells[k].number) != 0)
            bits = pack(is_clue)
            while bits:
                self.clues[count] = <int32_t>first + lowest_bit(bits)
                count += 1
                bits &= bits - 1  # this clears the lowest bit: 0110 & 0101 = 0100
        self.clue_count = count

    cdef void mark(self, int32_t cell, int kind) noexcept nogil:
        """Record that an unknown cell is MINED or CLEAR."""
        update_neighbors(self, cell, -1, kind == MINED)
        self.cells[cell].kind = kind
        self.unknown -= 1
        self.mines_left -= kind == MINED
        self.trail[self.trail_size] = cell
        self.trail_size += 1

    cdef void forget(self, int32_t cell) noexcept nogil:
        """Make a known cell unknown. The trail is left to the caller."""
        cdef int was_mined = self.cells[cell].kind == MINED
        update_neighbors(self, cell, 1, -was_mined)
        self.cells[cell].kind = UNKNOWN
        self.unknown += 1
        self.mines_left += was_mined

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
        cdef const int32_t* around
        cdef CellState near
        cdef uint64_t decisive  # a bit for each neighbour, as a branch for each is mispredicted
        while self.propagated < self.trail_size:
            cell = self.trail[self.propagated]
            self.propagated += 1
            poll_at(self, self.propagated)
            around, decisive = around_of(self, cell), 0
            for k in range(8):
                near = self.cells[cell + around[k]]
                decisive |= <uint64_t>((near.kind == OPEN) & is_decisive(near)) << k
            while decisive:
                if not self.apply_clue(cell + around[lowest_bit(decisive)]):
                    return False
                decisive &= decisive - 1
        return True

    cdef bint apply_clue(self, int32_t clue) noexcept nogil:
        """Mark a clue's neighbours if all must be mines, or none; return whether it can hold."""
        cdef CellState cell = self.cells[clue]
        cdef int k, need = cell.number - cell.mined
        cdef uint64_t unknown = 0  # a bit for each neighbour
        if not is_decisive(cell):
            return True
        if need < 0 or need > cell.unknown:
            return False
        cdef const int32_t* around = around_of(self, clue)
        for k in range(8):
            unknown |= <uint64_t>(self.cells[clue + around[k]].kind == UNKNOWN) << k
        while unknown:
            self.mark(clue + around[lowest_bit(unknown)], MINED if need else CLEAR)
            unknown &= unknown - 1
        return True

    cdef void drop_finished_clues(self) noexcept nogil:
        """Unlist the clues that have no unknown neighbour. This voids every savepoint."""
        cdef Py_ssize_t k
        cdef int32_t clue, kept = 0
        for k in range(self.clue_count):
            clue = self.clues[k]
            self.clues[kept] = clue
            kept += self.cells[clue].unknown > 0
        self.clue_count = kept
        forget_savepoints(self)

    cdef Savepoint savepoint(self) noexcept nogil:
        self.is_assuming = True
        return Savepoint(self.trail_size, self.clue_count)

    cdef void undo(self, Savepoint savepoint) noexcept nogil:
        """Backtrack: make every cell marked since the savepoint unknown again."""
        while self.trail_size > savepoint.trail_size:
            self.trail_size -= 1
            self.forget(self.trail[self.trail_size])
        self.propagated = self.trail_size
        self.clue_count = savepoint.clue_count
        if self.trail_size < self.base.trail_size or self.clue_count < self.base.clue_count:
            self.base.trail_size = NO_BASE


cdef inline void forget_savepoints(Knowledge knowledge) noexcept nogil:
    knowledge.is_assuming = False
    knowledge.base.trail_size = NO_BASE


cdef void reset_cells(Knowledge knowledge) noexcept nogil:
    """Set `cells` and `unknown` from `shown`, as if the board were flat.

    One loop without a branch runs through all the rows, and the wall between them, so that it
    is vectorised even if they are short. That needs local pointers too: in C a byte may alias
    anything, so the compiler would read the members again after each store.
    """
    cdef Py_ssize_t cell, stride = knowledge.stride, end = knowledge.size - stride - 1
    cdef const int8_t* shown = &knowledge.shown[0]
    cdef CellState* cells = &knowledge.cells[0]
    cdef int8_t number
    cdef uint8_t is_hidden, is_open, kind, near
    cdef uint32_t state
    cdef int32_t unknown = 0
    for cell in range(stride + 1, end):
        number = shown[cell]
        is_hidden = hides(number)
        is_open = (number >= 0) & (number != INT8_MAX)
        near = (
            hidden_of_three(&shown[cell - stride - 1])
            + hides(shown[cell - 1])
            + hides(shown[cell + 1])
            + hidden_of_three(&shown[cell + stride - 1])
        )
        kind = (is_hidden * UNKNOWN) + (is_open * OPEN)  # and otherwise WALL, which is 0
        # This is CellState(kind, near, 0, number) as a little-endian word, since GCC would store
        # the fields a byte at a time. An open 2 beside three hidden cells is 0x02000304.
        state = kind | (<uint32_t>near << 8) | (<uint32_t><uint8_t>number << 24)
        memcpy(&cells[cell], &state, sizeof(CellState))
        unknown += is_hidden
    knowledge.unknown = unknown


cdef inline uint8_t hides(int8_t shown) noexcept nogil:
    """Return whether a cell is flagged or hidden. As bytes, those are the two greatest values."""
    return <uint8_t>shown >= <uint8_t>FLAG


cdef inline uint8_t hidden_of_three(const int8_t* shown) noexcept nogil:
    """Count the hidden cells among three in a row."""
    return hides(shown[0]) + hides(shown[1]) + hides(shown[2])


cdef int count_on_shape(Knowledge knowledge) except -1 nogil:
    """After `reset_cells`, count each cell's unknown neighbours again, by the board's own steps."""
    cdef uint8_t* hidden = &knowledge.table.hidden[0]
    cdef uint8_t* counts = &knowledge.table.counts[0]
    cdef const int8_t* shown
    cdef CellState* cells
    cdef Py_ssize_t row, col, cols = knowledge.cols
    for row in range(knowledge.rows):
        shown = &knowledge.shown[((row + 1) * knowledge.stride) + 1]
        for col in range(cols):
            hidden[(row * cols) + col] = hides(shown[col])
    count_in_bands(&knowledge.table.counter, hidden, counts, check_interrupt)
    for row in range(knowledge.rows):
        cells = &knowledge.cells[((row + 1) * knowledge.stride) + 1]
        for col in range(cols):
            cells[col].unknown = counts[(row * cols) + col]
    return 0


cdef inline bint is_decisive(CellState clue) noexcept nogil:
    """Return whether a clue decides its unknown neighbours, or cannot hold."""
    cdef int need = clue.number - clue.mined
    # The second half leaves out a finished clue, which needs no mine and has no unknown cell.
    return ((need <= 0) | (need >= clue.unknown)) & ((need | clue.unknown) != 0)


cdef inline void update_neighbors(
    Knowledge knowledge, int32_t cell, int unknown, int mined
) noexcept nogil:
    """Add to the two counts of each of a cell's neighbours."""
    cdef Py_ssize_t k, row, col, stride = knowledge.stride
    cdef const int32_t* around
    cdef CellState* near
    if unlikely(not knowledge.is_flat):
        around = around_of(knowledge, cell)
        for k in range(8):
            near = &knowledge.cells[cell + around[k]]
            near.unknown += unknown
            near.mined += mined
        return
    for row in range(-1, 2):  # the same, with offsets that need no loading
        for col in range(-1, 2):
            if row or col:
                near = &knowledge.cells[cell + row * stride + col]
                near.unknown += unknown
                near.mined += mined
