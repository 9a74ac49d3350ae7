# Groups of small boards, one to a vector lane. The headers explain the methods.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from ..common.runtime cimport narrow_lanes, wide_lanes


cdef extern from "lanes.h" nogil:
    enum:
        FEWEST_LANES "FM_LANES"  # the width of the narrow build, which divides the other's
        LANE_ROWS "FM_LANE_ROWS"  # the most that a board may have
        LANE_COLS "FM_LANE_COLS"

    ctypedef struct Group "fm_group":
        pass

    ctypedef struct Lanes "fm_build":  # the kernels, as built for one instruction set
        int width  # how many boards a group has
        int placed_cells, sampled_cells  # the largest boards that gain from shuffle_group
        bint (*pack_group)(Group* group, const uint8_t* grids, int cells) nogil
        void (*unpack_group)(const Group* group, uint8_t* grids, int cells) nogil
        bint (*shuffle_group)(
            Group* group, int free, int mines, uint64_t first, uint64_t second, uint64_t index
        ) nogil
        void (*insert_clear)(Group* group, int cells, int start, int width) nogil
        void (*score_group)(const Group* group, int rows, int cols, int32_t* out) nogil
        bint (*score_wide)(const uint8_t* grids, int rows, int cols, int32_t* out) nogil


cdef inline const Lanes* widest_for(Py_ssize_t boards) noexcept nogil:
    """Return the widest lanes in use that so many boards fill, or NULL."""
    cdef const Lanes* wide = <const Lanes*>wide_lanes
    if wide != NULL and boards >= wide.width:
        return wide
    return <const Lanes*>narrow_lanes if boards >= FEWEST_LANES else NULL


cdef inline const Lanes* lanes_to_place(Py_ssize_t boards, Py_ssize_t cells) noexcept nogil:
    """Return the lanes for the next of these boards, or NULL if one at a time is faster."""
    cdef const Lanes* lanes = widest_for(boards)
    return lanes if lanes != NULL and cells <= lanes.placed_cells else NULL


cdef inline const Lanes* lanes_to_score(
    Py_ssize_t boards, Py_ssize_t rows, Py_ssize_t cols
) noexcept nogil:
    """The same for the statistics, whose time in lanes is quadratic in the rows."""
    cdef const Lanes* lanes = widest_for(boards)
    if lanes == NULL or cols > LANE_COLS or rows > LANE_ROWS:
        return NULL
    return lanes if rows <= (16 + 3 * cols) * lanes.width // 8 else NULL  # about the break-even


cdef inline const Lanes* lanes_to_score_wide(
    Py_ssize_t boards, Py_ssize_t rows, Py_ssize_t cols
) noexcept nogil:
    """The same for boards whose rows each take two lanes. NEON has too few for that to pay."""
    cdef const Lanes* lanes = widest_for(2 * boards)
    if lanes == NULL or not LANE_COLS < cols <= 2 * LANE_COLS or rows > LANE_ROWS:
        return NULL
    return lanes if lanes.width >= 8 and rows <= (12 + cols) * lanes.width // 8 else NULL


cdef inline const Lanes* lanes_to_sample(
    Py_ssize_t boards, Py_ssize_t rows, Py_ssize_t cols
) noexcept nogil:
    """The same for boards that are placed and then scored."""
    cdef const Lanes* lanes = lanes_to_score(boards, rows, cols)
    return lanes if lanes != NULL and rows * cols <= lanes.sampled_cells else NULL
