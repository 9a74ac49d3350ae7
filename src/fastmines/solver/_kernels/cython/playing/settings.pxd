from libc.stdint cimport int32_t


cdef enum:
    MOST_SHAPES = 3  # of coin flip
    SHAPE_CELLS = 8  # members and guards together, in each shape
    CANDIDATE_CAPACITY = 100  # the most that policy.MOST_CANDIDATES may be

cdef enum:  # the fields of policy.CellFeatures, and their number
    RISK, COIN_FLIPS, NEIGHBORS, CELL_FEATURES

cdef enum:  # the fields of policy.OutcomeFeatures, and their number
    CHANCE, SHORTAGE, STUCK, NEXT_GUESS, STALL, STALLED_GUESS, LATER_GUESSES, EVEN_ODDS
    OUTCOME_FEATURES

cdef enum:
    FEATURES = CELL_FEATURES + OUTCOME_FEATURES + 1  # the length of policy.FEATURES

cdef struct Shape:  # an entry of policy.COIN_FLIP_SHAPES
    int members  # how many of its cells are members; the guards come after them
    int most_unknown_guards  # with more than this, the shape is not looked into
    int[SHAPE_CELLS] down  # each cell's rows from the first member
    int[SHAPE_CELLS] right  # each cell's columns from the first member

cdef struct Settings:  # a field with no comment holds its namesake in `policy`
    bint any_heuristic  # whether one or more of those below are in use
    bint look_ahead, inland, coin_flips, endgame, chains  # whether each heuristic is in use
    double tie, rank_offset, neighbor_cost, sparse_density, most_excess_density, stuck_mine_weight
    double[CELL_FEATURES] cell_weights
    double[OUTCOME_FEATURES] outcome_weights
    int32_t enough_safe_cells, most_inland_neighbors, most_candidates, most_coin_flips
    int32_t endgame_layouts, endgame_cells, endgame_budget
    Shape[MOST_SHAPES] shapes  # policy.COIN_FLIP_SHAPES
    int shape_count  # how many of `shapes` are in use


cdef int read_settings(Settings* settings, int heuristics) except -1
