# The boundary between the decided candidates and the rest, and the bit that each thing on it has.
#
# A thing takes a free bit when the sweep first touches it, and gives it back after the last touch,
# as in linear-scan register allocation. So a set of marks, or of ports, is one word on any board.

from fastmines._kernels.cython.zini.units cimport is_lone_number


cdef struct BitSlots:  # which thing each bit of a word stands for at present
    uint64_t used  # the bits that stand for something
    int32_t[64] holders  # by bit: a walled cell, or minus the label of an opening

cdef struct Decision:  # what deciding one candidate does to any state
    # These three are sets of marks.
    uint64_t mines  # in its block
    uint64_t lone_numbers  # in its block
    uint64_t final  # those of them that no later candidate touches
    # The rest are sets of ports.
    uint64_t joins  # its own port and its openings: a chord joins the groups that have any
    uint64_t reaches  # what a chord would open
    uint64_t new_openings  # those that no earlier candidate borders
    uint64_t ports  # all that are in use afterwards
    uint64_t openings  # those of them that are openings
    uint64_t[64] links  # by port: the other candidates that it would open


cdef uint64_t find_bit(const BitSlots* slots, Py_ssize_t holder) noexcept nogil:
    """Return the bit that a thing holds, or 0."""
    cdef uint64_t rest = slots.used
    while rest and slots.holders[lowest_bit(rest)] != holder:
        rest &= rest - 1  # which drops the lowest bit
    return rest & -rest  # which keeps only that bit


cdef uint64_t take_bit(BitSlots* slots, Py_ssize_t holder) except 0 nogil:
    """Return the bit that a thing holds, giving it the lowest free one if it has none."""
    cdef uint64_t bit = find_bit(slots, holder)
    if not bit:
        bit = ~slots.used & (slots.used + 1)
        if not bit:
            with gil:
                raise too_wide_to_sweep()
        slots.used |= bit
        slots.holders[lowest_bit(bit)] = <int32_t>holder
    return bit


cdef bint would_open(Candidates candidates, int32_t holder, int32_t other) noexcept nogil:
    """Whether one port, once opened or chorded, opens another that is a candidate."""
    if other < 0 or other == holder:
        return False
    if holder < 0:
        return borders(&candidates.cells[other], -holder)
    return are_linked(candidates, holder, other)


cdef uint64_t take_port(Boundary boundary, Py_ssize_t holder) except 0 nogil:
    """Like `take_bit`, and keep the links up to date."""
    cdef BitSlots* ports = &boundary.ports
    cdef uint64_t* links = boundary.decision.links
    cdef uint64_t others = ports.used, bit = take_bit(ports, holder)
    cdef int other, port = lowest_bit(bit)
    if bit & others:
        return bit
    links[port] = 0
    while others:
        other = lowest_bit(others)
        others &= others - 1
        links[other] &= ~bit
        if would_open(boundary.candidates, ports.holders[other], ports.holders[port]):
            links[other] |= bit
        if would_open(boundary.candidates, ports.holders[port], ports.holders[other]):
            links[port] |= <uint64_t>1 << other
    return bit


cdef int advance_marks(Boundary boundary, Py_ssize_t cell) except -1 nogil:
    """Give a bit to each mine and lone number beside a candidate; free those that are finished."""
    cdef Decision* decision = &boundary.decision
    cdef Py_ssize_t k, near
    cdef uint64_t bit
    decision.mines = decision.lone_numbers = decision.final = 0
    for k in range(9):
        near = cell + boundary.candidates.block[k]
        if boundary.candidates.units.board[near] == MINE:
            bit = take_bit(&boundary.marks, near)
            decision.mines |= bit
        elif is_lone_number(&boundary.candidates.units, near):
            bit = take_bit(&boundary.marks, near)
            decision.lone_numbers |= bit
        else:
            continue
        if boundary.candidates.cells[near].candidates_near == 0:
            decision.final |= bit
    boundary.marks.used &= ~decision.final
    return 0


cdef int advance_ports(Boundary boundary, Py_ssize_t cell) except -1 nogil:
    """Give a port to each opening and candidate that a chord opens; free those now finished."""
    cdef Decision* decision = &boundary.decision
    cdef const ChordCell* cells = boundary.candidates.cells
    cdef uint64_t bit, finished = find_bit(&boundary.ports, cell)
    cdef Py_ssize_t k, near, label
    decision.joins, decision.new_openings = finished, 0
    for k in range(2):
        label = cells[cell].openings[k]
        if label:
            bit = take_port(boundary, -label)
            decision.joins |= bit
            decision.new_openings |= bit & ~decision.openings
            boundary.undecided[label] -= 1
            if boundary.undecided[label] == 0:
                finished |= bit
    decision.reaches = decision.joins
    for k in range(9):
        near = cell + boundary.candidates.block[k]
        # A neighbour on the border of the same opening is reached through that, and needs no port.
        if cells[near].is_candidate and not share_opening(&cells[cell], &cells[near]):
            decision.reaches |= take_port(boundary, near)
    boundary.ports.used &= ~finished
    decision.ports = boundary.ports.used
    decision.openings = (decision.openings | decision.new_openings) & decision.ports
    return 0


@cython.final
cdef class Boundary:
    cdef Candidates candidates
    cdef int32_t* undecided  # by label: how many candidates still border that opening
    cdef BitSlots marks  # the mines and lone numbers between decided and undecided candidates
    cdef BitSlots ports  # the undecided candidates and the openings that decided ones could open
    cdef Decision decision  # for the latest candidate

    def __cinit__(self, Candidates candidates not None):
        self.candidates = candidates
        self.undecided = <int32_t*>checked(calloc(candidates.units.openings + 1, sizeof(int32_t)))

    def __dealloc__(self):
        free(self.undecided)

    cdef void start(self) noexcept nogil:
        cdef Py_ssize_t cell
        for cell in range(self.candidates.units.size):
            if self.candidates.cells[cell].is_candidate:
                self.undecided[self.candidates.cells[cell].openings[0]] += 1
                self.undecided[self.candidates.cells[cell].openings[1]] += 1

    cdef int advance(self, Py_ssize_t cell) except -1 nogil:
        """Move past a candidate, and write `decision` for it."""
        self.candidates.withdraw(cell)
        advance_marks(self, cell)
        return advance_ports(self, cell)
