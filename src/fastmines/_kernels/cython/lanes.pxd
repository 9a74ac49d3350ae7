# Groups of small boards, one to a vector lane. The headers explain the methods.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from .cpu cimport use_lanes


cdef extern from "lanes.h" nogil:
    enum:
        LANES "FM_LANES"  # how many boards a group has
        LANE_ROWS "FM_LANE_ROWS"  # the most that each may have
        LANE_COLS "FM_LANE_COLS"

    ctypedef struct Group "fm_group":
        pass

    bint pack_group "fm_pack_group"(Group* group, const uint8_t* grids, int cells)
    void unpack_group "fm_unpack_group"(const Group* group, uint8_t* grids, int cells)

cdef extern from "lanes_place.h" nogil:
    bint PLACES_IN_LANES "FM_PLACES_IN_LANES"

    bint shuffle_group "fm_shuffle_group"(
        Group* group, int free, int mines, uint64_t first, uint64_t second, uint64_t index
    )
    void insert_gap "fm_insert_gap"(Group* group, int cells, int start, int width)

cdef extern from "lanes_score.h" nogil:
    void score_group "fm_score_group"(const Group* group, int rows, int cols, int32_t* out)


cdef inline bint scores_in_lanes(Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    """Whether `score_group` can be used, and is faster. Its time is quadratic in the rows."""
    cdef Py_ssize_t most_rows = (16 + 3 * cols) * LANES // 8  # about where it breaks even
    return use_lanes and cols <= LANE_COLS and rows <= min(LANE_ROWS, most_rows)
