# Which numbers are worth chording: a reduction by local dominance, before the sweep.
#
# A number is dropped if any set of chords that has it does as well without it, or with a neighbour
# in its place. Taking it out splits its group into one part for each opening that it borders, and
# at most one for each of some neighbours of which no two are linked. Further chords could only
# help, so it is enough to try each such independent set of neighbours.
#
# The sets of cells in that test are bitmaps of the 5x5 window around the number, in row order. A
# 3x3 block at the window's top left has the bits 0-2, 5-7 and 10-12, and a shift moves it.
# risks/frontier.pxi has a diagram of such a window.

from fastmines._kernels.cython.zini.units cimport (
    Units, find_units, is_lone_number, is_number, release_units, reserve_units,
)


cdef struct ChordCell:  # a walled cell
    int32_t[2] openings  # the labels of those that a number borders, and 0 for none
    uint16_t mines  # those in a number's block, as the top left of a window, as above
    uint16_t lone_numbers  # likewise
    uint8_t is_candidate  # whether it is a number that may yet be chorded
    uint8_t candidates_near  # how many of those its block holds
    uint8_t is_queued  # whether it is waiting to be tested

cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(is_number_dominated)"""
    int is_number_dominated_avx2(void* job)

cdef enum:
    CENTRED = 6  # the shift that puts a block in the middle of the window
    NUMBER_STEPS = 4  # the work of describing a number, and of each test of it

cdef struct Neighbor:  # a candidate beside the number under test
    uint32_t mines, lone_numbers  # in its block
    uint32_t links  # a bit for each neighbour that it is linked to, and for itself
    int missed_openings  # how many of the number's openings it does not border
    bint shares_opening  # whether it borders any of them, and so cannot start a part of its own

cdef struct DominanceTest:  # of one number
    uint32_t mines, lone_numbers  # in its block
    int own_mines  # how many of those mines no other candidate touches
    int openings  # how many it borders
    int count  # of its neighbours
    Neighbor[8] neighbors

cdef struct IndependentSet:  # some neighbours that are chorded too, no two of them linked
    uint32_t members  # a bit for each
    uint32_t flagged  # the mines that they or the number touch
    uint32_t unopened  # the number's lone numbers that none of them opens


cdef inline bint can_do_without(const DominanceTest* test, IndependentSet chorded) noexcept nogil:
    """Whether leaving the number out, or swapping it for a neighbour, costs no more clicks."""
    cdef const Neighbor* other
    cdef int k, parts = popcount(chorded.members) + test.openings
    if parts + popcount(chorded.unopened) <= 2 + test.own_mines:  # 2 for its chord and its group
        return True
    for k in range(test.count):
        other = &test.neighbors[k]
        parts = popcount(chorded.members & ~other.links) + other.missed_openings
        if (
            parts + popcount(chorded.unopened & ~other.lone_numbers)
            + popcount(other.mines & ~chorded.flagged)
        ) <= test.own_mines:
            return True
    return False


cdef inline int is_number_dominated "is_number_dominated"(void* job) noexcept nogil:
    """Try every set, making each by adding a neighbour to an earlier one."""
    cdef const DominanceTest* test = <DominanceTest*>job
    cdef const Neighbor* other
    cdef IndependentSet[256] sets
    cdef int k, earlier, count = 1
    sets[0] = IndependentSet(0, test.mines, test.lone_numbers)
    if not can_do_without(test, sets[0]):
        return False
    for k in range(test.count):
        other = &test.neighbors[k]
        if other.shares_opening:
            continue
        for earlier in range(count):
            if sets[earlier].members & other.links:
                continue
            sets[count] = sets[earlier]
            sets[count].members |= 1 << k
            sets[count].flagged |= other.mines
            sets[count].unopened &= ~other.lone_numbers
            if not can_do_without(test, sets[count]):
                return False
            count += 1
    return True


cdef inline int window_bit(int k) noexcept nogil:
    """Of the kth cell of a block at the top left. It also shifts a block to that cell's own."""
    return k // 3 * 5 + k % 3


cdef void prepare_test(Candidates candidates, Py_ssize_t cell, DominanceTest* test) noexcept nogil:
    cdef const ChordCell* number = &candidates.cells[cell]
    cdef const ChordCell* near
    cdef Neighbor* other
    cdef Py_ssize_t[8] places
    cdef int k, earlier, shared
    test.mines, test.lone_numbers = number.mines << CENTRED, number.lone_numbers << CENTRED
    test.openings = (number.openings[0] != 0) + (number.openings[1] != 0)
    test.own_mines = test.count = 0
    for k in range(9):
        near = number + candidates.block[k]
        test.own_mines += (number.mines >> window_bit(k)) & (near.candidates_near == 1)
        if near == number or not near.is_candidate:
            continue
        other, places[test.count] = &test.neighbors[test.count], cell + candidates.block[k]
        other.mines = near.mines << window_bit(k)
        other.lone_numbers = near.lone_numbers << window_bit(k)
        shared = borders(near, number.openings[0]) + borders(near, number.openings[1])
        other.missed_openings, other.shares_opening = test.openings - shared, shared > 0
        other.links = 1 << test.count
        for earlier in range(test.count):
            if are_linked(candidates, places[earlier], places[test.count]):
                other.links |= 1 << earlier
                test.neighbors[earlier].links |= 1 << test.count
        test.count += 1


cdef void add_number(Candidates candidates, Py_ssize_t cell) noexcept nogil:
    cdef const Units* units = &candidates.units
    cdef ChordCell* number = &candidates.cells[cell]
    cdef Py_ssize_t near
    cdef int k
    number.is_candidate = True
    for k in range(9):
        near = cell + candidates.block[k]
        candidates.cells[near].candidates_near += 1
        number.mines |= (units.board[near] == MINE) << window_bit(k)
        number.lone_numbers |= is_lone_number(units, near) << window_bit(k)
        if units.board[near] == 0 and not borders(number, units.labels[near]):
            number.openings[number.openings[0] != 0] = units.labels[near]


@cython.final
cdef class Candidates:
    cdef Units units  # the board
    cdef Py_ssize_t[9] block  # the steps from a cell to each of its 3x3 block, in row order
    cdef ChordCell* cells  # laid out as `units` is
    cdef int32_t* queue  # the candidates that are waiting to be tested, as a ring

    def __cinit__(self, Py_ssize_t rows, Py_ssize_t cols):
        cdef int k
        reserve_units(&self.units, rows, cols)
        self.cells = <ChordCell*>checked(calloc(self.units.size, sizeof(ChordCell)))
        self.queue = <int32_t*>checked(malloc(self.units.size * sizeof(int32_t)))
        for k in range(9):
            self.block[k] = (k // 3 - 1) * self.units.stride + k % 3 - 1

    def __dealloc__(self):
        release_units(&self.units)
        free(self.cells)
        free(self.queue)

    cdef int start(self, const uint8_t* grid, Budget budget) except -1 nogil:
        """Make every number of a grid a candidate. The grid must hold only 0 and 1."""
        cdef Py_ssize_t cell, unpolled = 0
        find_units(&self.units, grid, check_interrupt)
        for cell in range(self.units.size):
            if is_number(self.units.board[cell]):
                budget.spend(NUMBER_STEPS)
                add_number(self, cell)
            poll_after(&unpolled, 1, check_interrupt)
        return 0

    cdef int drop_dominated(self, Budget budget) except -1 nogil:
        """Test each candidate, and test it again whenever another in its window is dropped."""
        cdef Py_ssize_t cell, near, down, across, head = 0, tail = 0, size = self.units.size
        cdef DominanceTest test
        for cell in range(size):
            if self.cells[cell].is_candidate:
                self.cells[cell].is_queued, self.queue[tail] = True, <int32_t>cell
                tail += 1
        while head < tail:
            cell = self.queue[head % size]
            self.cells[cell].is_queued = False
            head += 1
            budget.spend(NUMBER_STEPS)
            prepare_test(self, cell, &test)
            if not (is_number_dominated_avx2(&test) if use_avx2 else is_number_dominated(&test)):
                continue
            self.withdraw(cell)
            for down in range(-2, 3):
                for across in range(-2, 3):
                    near = cell + down * self.units.stride + across
                    if self.cells[near].is_candidate and not self.cells[near].is_queued:
                        self.cells[near].is_queued, self.queue[tail % size] = True, <int32_t>near
                        tail += 1
        return 0

    cdef void withdraw(self, Py_ssize_t cell) noexcept nogil:
        """Take out a candidate that has been dropped, or that the sweep has decided."""
        cdef int k
        self.cells[cell].is_candidate = False
        for k in range(9):
            self.cells[cell + self.block[k]].candidates_near -= 1


cdef inline bint borders(const ChordCell* cell, int32_t label) noexcept nogil:
    return (label != 0) & ((cell.openings[0] == label) | (cell.openings[1] == label))


cdef inline bint share_opening(const ChordCell* first, const ChordCell* second) noexcept nogil:
    return borders(first, second.openings[0]) | borders(first, second.openings[1])


cdef inline bint are_linked(Candidates candidates, Py_ssize_t one, Py_ssize_t other) noexcept nogil:
    """Whether chording either of two numbers opens the other."""
    cdef Py_ssize_t gap = max(one - other, other - one), stride = candidates.units.stride
    cdef bint adjacent = gap <= 1 or stride - 1 <= gap <= stride + 1
    return adjacent or share_opening(&candidates.cells[one], &candidates.cells[other])
