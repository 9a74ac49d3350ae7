"""The boundary between the decided candidates and the rest, and the bit that each thing on it has.

A thing takes a free bit when the sweep first touches it, and gives it back after the last touch,
as in linear-scan register allocation. So a set of marks, or of ports, is one word on any board.
"""

cimport cython
from libc.stdlib cimport calloc, free

from fastmines._kernels.cython.common.cells cimport MINE
from fastmines._kernels.cython.common.cpu cimport lowest_bit
from fastmines._kernels.cython.zini.units cimport is_lone_number

from ..counting.memory cimport checked
from .candidates cimport Cell, are_linked, borders, share_opening

from fastmines.solver._kernels.errors import too_wide_to_sweep


cdef uint64_t find_bit(const Slots* slots, Py_ssize_t holder) noexcept nogil:
    """Return the bit that a thing holds, or 0."""
    cdef uint64_t rest = slots.used
    while rest and slots.holders[lowest_bit(rest)] != holder:
        rest &= rest - 1  # which drops the lowest bit
    return rest & -rest  # which keeps only that bit


cdef uint64_t take_bit(Slots* slots, Py_ssize_t holder) except 0 nogil:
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
    cdef Slots* ports = &boundary.ports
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
    cdef const Cell* cells = boundary.candidates.cells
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
