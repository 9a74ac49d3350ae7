# What is known of each cell, and what follows from one clue at a time.
#
# This is unit propagation with a trail, as in a SAT solver. Each cell that becomes known goes on
# the trail, which is both the queue of cells to reason from and the log by which to undo them.
#
# Several loops append without a branch, as it would often be mispredicted: they always write the
# next item, and advance the count only if it belongs.


cdef enum:  # the kinds of cell
    WALL = 0  # off the board, or a hole in it
    UNKNOWN = 1
    MINED = 2
    CLEAR = 3  # safe, but its number has not been seen
    OPEN = 4  # its number has been seen, so it is a clue

cdef enum:
    POLL_MARKS = 1 << 16  # cells marked, opened or visited between checks for Ctrl-C
    NO_BASE = -1

cdef struct CellState:  # views.pxi relies on the order and the sizes of the fields
    int8_t kind  # WALL to OPEN
    int8_t unknown  # how many of its neighbours are UNKNOWN
    int8_t mined  # how many of its neighbours are MINED
    int8_t number  # what it shows, if it is OPEN

cdef struct Savepoint:  # a state that `undo` can return to
    int32_t trail_size  # the length of the trail then
    int32_t clue_count  # the length of the list of clues then


@cython.final
cdef class Knowledge:
    cdef int32_t rows, cols  # of the board
    cdef int32_t stride, size  # the width and the area of the board with its wall
    cdef object topology  # which has no holes, as each view shows its own
    cdef bint is_flat  # whether the cells are square and no edge wraps
    cdef int32_t[8] flat_around  # if so, the offsets of every cell's neighbours, in row order
    cdef NeighborTable table  # if not, those of each cell
    cdef CellState* cells  # by walled index
    cdef int8_t* shown  # the view last loaded, by walled index, with INT8_MAX for the wall
    cdef int32_t mines  # on the whole board
    cdef int32_t unknown  # how many cells are UNKNOWN
    cdef int32_t mines_left  # how many mines lie among them
    cdef int32_t* clues  # every open cell that has an unknown neighbour, and perhaps others
    cdef int32_t clue_count  # how much of `clues` is in use
    cdef int32_t* trail  # the cells that have become known, in order
    cdef int32_t trail_size  # how much of `trail` is in use
    cdef int32_t propagated  # how much of `trail` has been reasoned from
    cdef bint is_assuming  # whether a savepoint has been taken, and has not been voided
    cdef Savepoint base  # the state that `Components` has counted; its trail_size may be NO_BASE
    cdef bint quiet  # whether to do without checks for Ctrl-C; see embedding.pxi

    def __cinit__(self, int32_t rows, int32_t cols, topology):
        self.topology, self.is_flat = topology, topology is PLANE
        self.table = None if self.is_flat else NeighborTable(rows, cols, topology)

    def __dealloc__(self):
        self.release()

    cdef int resize(self, int32_t rows, int32_t cols) except -1 nogil:
        cdef int32_t stride = cols + 2
        self.release()
        self.rows, self.cols = rows, cols
        self.stride = stride
        self.size = (rows + 2) * stride
        self.flat_around = [
            -stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1
        ]
        renew(&self.cells, self.size, sizeof(CellState))
        renew(&self.shown, self.size, sizeof(int8_t))
        renew(&self.clues, self.size, sizeof(int32_t))
        renew(&self.trail, self.size, sizeof(int32_t))
        forget_savepoints(self)
        return 0

    cdef void release(self) noexcept nogil:
        self.rows = self.cols = 0
        discard(&self.cells, NULL)
        discard(&self.shown, NULL)
        discard(&self.clues, NULL)
        discard(&self.trail, NULL)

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


cdef inline Poll poll_of(Knowledge knowledge) noexcept nogil:
    """Return what a long loop is to call now and then."""
    return never_interrupt if knowledge.quiet else check_interrupt


cdef inline int poll_at(Knowledge knowledge, Py_ssize_t step) except -1 nogil:
    """Check for Ctrl-C at every so many steps of a loop, so that a small board never does."""
    if unlikely(<size_t>step % POLL_MARKS == POLL_MARKS - 1) and not knowledge.quiet:
        check_interrupt()
    return 0


cdef inline int poll_if_large(Knowledge knowledge) except -1 nogil:
    """Check for Ctrl-C between two passes over a board, or slices of one, if they take long."""
    return check_interrupt() if knowledge.size > POLL_MARKS and not knowledge.quiet else 0


# A ring of wall cells gives every cell of a flat board eight neighbours, at fixed offsets.
# These are the walled indices of a 2x3 board, with its own cells in brackets:
#
#      0    1    2    3    4
#      5  [ 6] [ 7] [ 8]   9
#     10  [11] [12] [13]  14
#     15   16   17   18   19
#
# Index 0 is always wall, so it also stands for "no cell".

cdef inline const int32_t* around_of(Knowledge knowledge, int32_t cell) noexcept nogil:
    """Return eight offsets from a cell of the board: to its neighbours, and the rest to wall."""
    if unlikely(not knowledge.is_flat):
        return &knowledge.table.offsets[8 * <Py_ssize_t>knowledge.table.entries[cell]]
    return knowledge.flat_around


cdef inline int32_t to_walled(Knowledge knowledge, Py_ssize_t cell) noexcept nogil:
    """Turn `row * cols + col` into a walled index."""
    return <int32_t>(cell + 2 * (cell // knowledge.cols) + knowledge.stride + 1)


cdef inline int32_t from_walled(Knowledge knowledge, int32_t cell) noexcept nogil:
    """Turn a walled index into `row * cols + col`."""
    return cell - 2 * (cell // knowledge.stride) - knowledge.cols - 1


cdef inline void forget_savepoints(Knowledge knowledge) noexcept nogil:
    knowledge.is_assuming = False
    knowledge.base.trail_size = NO_BASE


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
