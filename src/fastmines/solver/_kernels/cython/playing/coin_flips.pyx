"""Finding coin flips: cells that may end up in a 50/50 which no number could resolve.

This is template matching. Where one of `policy.COIN_FLIP_SHAPES` fits, the layouts are counted
again with the coin flip assumed, and their share of the whole is its chance.
"""

from ..counting.knowledge cimport CLEAR, MINED, OPEN, UNKNOWN, Knowledge, Savepoint, poll_at
from ..counting.scaled_float cimport ScaledFloat, scaled_ratio
from .settings cimport SHAPE_CELLS, Shape


cdef inline int match_shape(
    Knowledge knowledge, const Shape* shape, int32_t cell, int32_t* found
) noexcept nogil:
    """List the members and the unknown guards; return how many, or 0 if the shape is not here."""
    cdef int k, kind, count = 0
    for k in range(SHAPE_CELLS):
        found[count] = cell + shape.down[k] * knowledge.stride + shape.right[k]
        kind = knowledge.cells[found[count]].kind
        count += kind == UNKNOWN
        if kind == OPEN or (k < shape.members and kind != UNKNOWN):
            return 0
        if count > shape.members + shape.most_unknown_guards:
            return 0
    return count


cdef int find_coin_flips(
    Analysis analysis, const Settings* settings, const int32_t[::1] cells, int32_t count,
    double[::1] flip_chances,
) except -1 nogil:
    """Add each coin flip's chance to its cells."""
    cdef Savepoint savepoint = analysis.knowledge.savepoint()
    cdef ScaledFloat layouts = analysis.layouts
    cdef int32_t[SHAPE_CELLS] found
    cdef int32_t c, counts_left = settings.most_coin_flips
    cdef const Shape* shape
    cdef int s, k, size, kind
    cdef double chance
    for c in range(count):
        poll_at(analysis.knowledge, c)
        for s in range(settings.shape_count):
            shape = &settings.shapes[s]
            size = match_shape(analysis.knowledge, shape, cells[c], found)
            if size == 0:
                continue
            if counts_left == 0:
                return 0
            counts_left -= 1
            # The members are mined and clear by turns, and the guards are all mined.
            for k in range(size):
                kind = CLEAR if k < shape.members and k % 2 else MINED
                analysis.knowledge.mark(found[k], kind)
            chance = 0
            if analysis.knowledge.propagate() and analysis.count():
                chance = scaled_ratio(analysis.layouts, layouts)
            analysis.knowledge.undo(savepoint)
            for k in range(size):
                flip_chances[found[k]] += chance
    return 0
