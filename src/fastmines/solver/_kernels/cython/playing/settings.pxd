from libc.stdint cimport int32_t


cdef enum:
    MOST_SHAPES = 3  # of coin flip
    SHAPE_CELLS = 8  # members and guards together, in each shape

cdef struct Shape:  # an entry of policy.COIN_FLIPS
    int members  # how many of its cells are members; the guards come after them
    int most_unknown_guards  # with more than this, the shape is not looked into
    int[SHAPE_CELLS] down  # each cell's rows from the first member
    int[SHAPE_CELLS] right  # each cell's columns from the first member

cdef struct Settings:  # a field with no comment holds its namesake in `policy`
    bint look_ahead, inland, forced, coin_flips, endgame, sealed  # whether each heuristic is in use
    double tie, rank_offset, coin_flip_credit
    double[3] progress
    int32_t most_inland_neighbors, most_candidates, most_coin_flips
    int32_t endgame_layouts, endgame_cells, endgame_budget, most_regions
    Shape[MOST_SHAPES] shapes  # policy.COIN_FLIPS
    int shape_count  # how many of `shapes` are in use


cdef int read_settings(Settings* settings, int heuristics) except -1
