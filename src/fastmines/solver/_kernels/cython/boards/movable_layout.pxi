# A layout whose mines can be moved during a game, and the moves that a repair chooses from.
#
# This is the state and the neighbourhood of the local search in repair.pxi. Every list is in row
# order, which is part of the stored format. The loops append without a branch, as in knowledge.pxi.


@cython.final
cdef class MovableLayout:
    cdef Knowledge knowledge  # of the game that is played on it
    cdef uint8_t[::1] board  # the numbers and the mines, by `row * cols + col`
    cdef int8_t[::1] view  # what is open of the board, by `row * cols + col`
    cdef uint8_t[::1] mined  # 1 at the mines; this and the next three go by walled index
    cdef uint8_t[::1] numbers  # how many of each cell's neighbours are mines
    cdef uint8_t[::1] kinds  # of the cells in `knowledge`, as they were last saved
    cdef uint8_t[::1] open_around  # how many of each cell's neighbours were open then
    cdef uint64_t[::1] watched  # a bit for each cell that may be loose, or has changed since then
    cdef int32_t[::1] loose  # the cells that were undecided then, and the mines beside them
    cdef int32_t loose_count  # how much of `loose` is in use
    cdef int32_t[::1] listed  # what the last of the `list_` methods found

    def __cinit__(self, Knowledge knowledge not None):
        cdef Py_ssize_t cells = knowledge.rows * knowledge.cols
        self.knowledge = knowledge
        self.board = zeros(cells, sizeof(uint8_t), "B")
        self.view = zeros(cells, sizeof(int8_t), "b")
        self.mined = zeros(knowledge.size, sizeof(uint8_t), "B")
        self.numbers = zeros(knowledge.size, sizeof(uint8_t), "B")
        self.kinds = zeros(knowledge.size, sizeof(uint8_t), "B")
        self.open_around = zeros(knowledge.size, sizeof(uint8_t), "B")
        self.watched = zeros((knowledge.size // 64) + 1, sizeof(uint64_t), "Q")
        self.loose = zeros(cells + 1, sizeof(int32_t), "i")
        # There are under four pairs of neighbours for each cell, and a pair has one slide at most.
        self.listed = zeros(4 * cells, sizeof(int32_t), "i")

    cdef int load(self, const uint8_t* grid) except -1 nogil:
        """Start from a mine grid of 0 and 1."""
        cdef Py_ssize_t row, col, cell, at, cols = self.knowledge.cols
        for row in range(self.knowledge.rows):
            memcpy(&self.mined[((row + 1) * self.knowledge.stride) + 1], &grid[row * cols], cols)
        count_around(self.knowledge, &self.mined[0], 1, &self.numbers[0])
        poll_if_large(self.knowledge)
        for row in range(self.knowledge.rows):
            for col in range(cols):
                cell, at = ((row + 1) * self.knowledge.stride) + col + 1, (row * cols) + col
                self.board[at] = MINE if self.mined[cell] else self.numbers[cell]
        return 0

    cdef void toggle(self, int32_t cell) noexcept nogil:
        """Put a mine in a hidden cell or take it out, and update the numbers, open ones too."""
        cdef int32_t k, near, at
        self.mined[cell] ^= 1
        self.board[from_walled(self.knowledge, cell)] = (
            MINE if self.mined[cell] else self.numbers[cell]
        )
        for k in range(8):
            near = cell + self.knowledge.flat_around[k]
            if self.kinds[near] == WALL:
                continue
            self.numbers[near] += 1 if self.mined[cell] else -1
            if not self.mined[near]:
                at = from_walled(self.knowledge, near)
                self.board[at] = self.numbers[near]
                if self.view[at] != HIDDEN:
                    self.view[at] = self.knowledge.cells[near].number = self.numbers[near]

    cdef void save_all_kinds(self) noexcept nogil:
        """Copy what is known where logic is stuck, since a move that fails overwrites it."""
        cdef const CellState* cells = self.knowledge.cells
        cdef uint8_t* kinds = &self.kinds[0]
        cdef int32_t* loose = &self.loose[0]
        cdef int32_t k, count = 0
        cdef Py_ssize_t cell
        for cell in range(self.knowledge.size):
            kinds[cell] = cells[cell].kind
        count_around(self.knowledge, kinds, OPEN, &self.open_around[0])
        for cell in range(self.knowledge.size):
            loose[count] = <int32_t>cell
            count += is_loose(cells[cell])
        self.loose_count = count
        memset(&self.watched[0], 0, self.watched.shape[0] * sizeof(uint64_t))
        for k in range(self.loose_count):
            self.watched[self.loose[k] // 64] |= 1ULL << (self.loose[k] % 64)

    cdef void watch_around(self, int32_t cell) noexcept nogil:
        """Note that a cell is unknown again, which makes it and the mines beside it loose."""
        cdef int32_t k, near
        for k in range(9):
            near = cell + (self.knowledge.flat_around[k] if k < 8 else 0)
            self.watched[near // 64] |= 1ULL << (near % 64)

    cdef void save_watched_kinds(self) noexcept nogil:
        """Do as `save_all_kinds` does, if only the watched cells can have changed."""
        cdef Py_ssize_t word
        cdef int32_t k, cell, count = 0
        cdef uint64_t bits
        cdef CellState state
        for word in range(self.watched.shape[0]):
            bits = self.watched[word]
            while bits:
                cell = <int32_t>(64 * word) + lowest_bit(bits)
                bits &= bits - 1
                state = self.knowledge.cells[cell]
                if state.kind == OPEN and self.kinds[cell] != OPEN:
                    for k in range(8):
                        self.open_around[cell + self.knowledge.flat_around[k]] += 1
                self.kinds[cell] = state.kind
                if is_loose(state):
                    self.loose[count] = cell
                    count += 1
                else:
                    self.watched[word] ^= 1ULL << (cell % 64)
        self.loose_count = count

    cdef int32_t list_slides(self, uint8_t kind) except -1 nogil:
        """List the slides of the mines of one kind, as `8 * mine + direction`; return how many."""
        cdef const uint8_t* kinds = &self.kinds[0]
        cdef const uint8_t* mined = &self.mined[0]
        cdef const uint8_t* numbers = &self.numbers[0]
        cdef const uint8_t* open_around = &self.open_around[0]
        cdef int32_t[8] around = self.knowledge.flat_around
        cdef int32_t* listed = &self.listed[0]
        cdef int32_t mine, cell, k, n, count = 0
        poll_if_large(self.knowledge)
        for n in range(self.loose_count):
            mine = self.loose[n]
            if mined[mine] & (kinds[mine] == kind):
                for k in range(8):
                    cell = mine + around[k]
                    listed[count] = (8 * mine) + k
                    count += (
                        (kinds[cell] == UNKNOWN)
                        & (mined[cell] == 0)
                        & ((open_around[mine] | open_around[cell]) != 0)
                        & (numbers[cell] - 1 <= numbers[mine] + 1)  # the cell's counts this mine
                    )
        return count

    cdef int32_t list_mines_in_the_way(self) except -1 nogil:
        """List the mines that touch an open cell, and are undecided or touch a cell that is.

        There is always one: an undecided mine on the frontier, or else one that walls the rest in.
        """
        cdef int32_t mine, k, n, count = 0
        cdef bint is_in_the_way
        poll_if_large(self.knowledge)
        for n in range(self.loose_count):
            mine = self.loose[n]
            if self.mined[mine] and self.open_around[mine]:
                is_in_the_way = self.kinds[mine] == UNKNOWN
                for k in range(8):
                    is_in_the_way |= self.kinds[mine + self.knowledge.flat_around[k]] == UNKNOWN
                self.listed[count] = mine
                count += is_in_the_way
        return count

    cdef int32_t list_undecided_safe_cells(self) noexcept nogil:
        cdef int32_t cell, n, count = 0
        for n in range(self.loose_count):
            cell = self.loose[n]
            self.listed[count] = cell
            count += (self.kinds[cell] == UNKNOWN) & (self.mined[cell] == 0)
        return count


cdef inline bint is_loose(CellState cell) noexcept nogil:
    return (cell.kind == UNKNOWN) | ((cell.kind == MINED) & (cell.unknown != 0))


cdef void count_around(
    Knowledge knowledge, const uint8_t* cells, uint8_t value, uint8_t* out
) noexcept nogil:
    """Count the neighbours of each cell that hold a value, in one loop that can be vectorised."""
    cdef Py_ssize_t cell, stride = knowledge.stride
    for cell in range(stride + 1, knowledge.size - stride - 1):
        out[cell] = (
            count_of_three(&cells[cell - stride - 1], value)
            + (cells[cell - 1] == value)
            + (cells[cell + 1] == value)
            + count_of_three(&cells[cell + stride - 1], value)
        )


cdef inline uint8_t count_of_three(const uint8_t* cells, uint8_t value) noexcept nogil:
    return (cells[0] == value) + (cells[1] == value) + (cells[2] == value)
