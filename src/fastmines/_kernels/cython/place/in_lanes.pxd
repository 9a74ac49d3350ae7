# Placement for a group of small grids at once, each in a lane of a vector. See lanes/place.h.

from libc.stdint cimport uint64_t

from ..common.rng cimport Key
from ..lanes.lanes cimport Group, Lanes
from .excluded cimport Excluded
from .placement cimport Placement


cdef inline bint place_group(
    const Lanes* lanes, Group* group, const Placement* placement, const Excluded* excluded,
    uint64_t index,
) noexcept nogil:
    """Put the grids from `index` on in the lanes. The excluded cells must be a rectangle.

    Return False in the rare case that a draw must be made again, which the lanes cannot do.
    """
    cdef int row, mines = <int>placement.mines, length = <int>excluded.free_cells
    cdef int cols = <int>excluded.cols, left = <int>excluded.left, width = <int>excluded.width
    cdef Key key = placement.key
    if not lanes.shuffle_group(group, length, mines, key.first, key.second, index):
        return False
    for row in range(excluded.top, excluded.top + excluded.height):
        lanes.insert_clear(group, length, row * cols + left, width)
        length += width
    return True
