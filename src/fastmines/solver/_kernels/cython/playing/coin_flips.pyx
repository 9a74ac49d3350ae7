"""Cells that may end up in a 50/50 which no number could settle."""

from ..counting.position cimport CLEAR, MINED, OPEN, UNKNOWN, Checkpoint, Position
from ..counting.scaled_float cimport Wide, ratio

from fastmines.solver._kernels import policy


cdef enum:
    SHAPES = 3
    CELLS = 8  # members and guards, in each shape

cdef struct Shape:
    int members, most_unknown_guards
    int[CELLS] down
    int[CELLS] right

cdef double TIE = policy.TIE
cdef Shape[SHAPES] shapes
for n, (members, guards, most_unknown) in enumerate(policy.COIN_FLIPS):
    shapes[n].members, shapes[n].most_unknown_guards = len(members), most_unknown
    for place, step in enumerate(members + guards):
        shapes[n].down[place], shapes[n].right[place] = step


cdef inline int match(
    Position position, const Shape* shape, int32_t cell, int32_t* found
) noexcept nogil:
    """List the members and the unknown guards; return how many, or 0 if the shape is not here."""
    cdef int k, kind, count = 0
    for k in range(CELLS):
        found[count] = cell + shape.down[k] * position.stride + shape.right[k]
        kind = position.cells[found[count]].kind
        count += kind == UNKNOWN
        if kind == OPEN or (k < shape.members and kind != UNKNOWN):
            return 0
        if count > shape.members + shape.most_unknown_guards:
            return 0
    return count


cdef int32_t find_coin_flips(
    Analysis analysis, const int32_t* cells, int32_t count, int32_t most,
    const double* risks, double* parts,
) except -1 nogil:
    """Add up each unknown cell's part in coin flips; return the first cell that is forced, or 0.

    A cell is forced if it is in a coin flip whenever it is a mine: waiting cannot help it.
    """
    cdef Checkpoint checkpoint = analysis.position.checkpoint()
    cdef Wide layouts = analysis.layouts
    cdef int32_t[CELLS] found
    cdef int32_t c, forced = 0
    cdef int s, k, size, kind
    cdef double chance
    for c in range(count):
        for s in range(SHAPES):
            size = match(analysis.position, &shapes[s], cells[c], found)
            if size == 0:
                continue
            if most == 0:
                return forced
            most -= 1
            for k in range(size):
                kind = CLEAR if k < shapes[s].members and k % 2 else MINED
                analysis.position.mark(found[k], kind)
            chance = 0
            if analysis.position.propagate() and analysis.count():
                chance = ratio(analysis.layouts, layouts)
            analysis.position.undo(checkpoint)
            for k in range(size):
                parts[found[k]] += chance
                if not forced and k < shapes[s].members and chance >= risks[found[k]] - TIE:
                    forced = found[k]
    return forced
