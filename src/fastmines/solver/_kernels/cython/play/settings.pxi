# The figures of `policy`, in a C struct. They are copied for each call, so that tests and
# benchmarks can patch them.


cdef enum:
    PATTERNS = 3  # of coin flip
    PATTERN_CELLS = 8  # members and guards together, in each pattern
    CANDIDATE_CAPACITY = 100  # the most that policy.MOST_CANDIDATES may be

cdef enum:  # the fields of policy.CellFeatures, and their number
    RISK, COIN_FLIPS, NEIGHBORS, CELL_FEATURES

cdef enum:  # the fields of policy.OutcomeFeatures, and their number
    CHANCE, SHORTAGE, STUCK, NEXT_GUESS, STALL, STALLED_GUESS, LATER_GUESSES, EVEN_ODDS
    OUTCOME_FEATURES

cdef struct Pattern:  # an entry of policy.COIN_FLIP_PATTERNS
    int members  # how many of its cells are members; the guards come after them
    int most_unknown_guards  # with more than this, the pattern is not looked into
    int[PATTERN_CELLS] down  # each cell's rows from the first member
    int[PATTERN_CELLS] right  # each cell's columns from the first member

cdef struct Settings:  # a field with no comment holds its namesake in `policy`
    int heuristics  # those in use, as a sum of the flags below
    double tie, rank_offset, neighbor_cost, sparse_density, most_excess_density, stuck_mine_weight
    double[CELL_FEATURES] cell_weights
    double[OUTCOME_FEATURES] outcome_weights
    int32_t enough_safe_cells, most_interior_neighbors, most_candidates, most_coin_flips
    int32_t endgame_layouts, endgame_cells, endgame_budget
    Pattern[PATTERNS] patterns  # policy.COIN_FLIP_PATTERNS


cdef int USE_LOOK_AHEAD = policy.Heuristic.LOOK_AHEAD
cdef int USE_INTERIOR = policy.Heuristic.INTERIOR
cdef int USE_COIN_FLIPS = policy.Heuristic.COIN_FLIPS
cdef int USE_ENDGAME = policy.Heuristic.ENDGAME
cdef int USE_CHAINS = policy.Heuristic.CHAINS


cdef int read_settings(Settings* settings, int heuristics) except -1:
    cdef Pattern* pattern
    cdef int k, n
    settings.heuristics = heuristics
    settings.tie = policy.TIE
    settings.rank_offset = policy.RANK_OFFSET
    settings.neighbor_cost = policy.NEIGHBOR_COST
    settings.sparse_density = policy.SPARSE_DENSITY
    settings.most_excess_density = policy.MOST_EXCESS_DENSITY
    settings.cell_weights = policy.CELL_WEIGHTS  # Cython checks the lengths of these two
    settings.outcome_weights = policy.OUTCOME_WEIGHTS
    settings.stuck_mine_weight = policy.STUCK_MINE_WEIGHT
    settings.enough_safe_cells = policy.ENOUGH_SAFE_CELLS
    settings.most_interior_neighbors = policy.MOST_INTERIOR_NEIGHBORS
    settings.most_candidates = policy.MOST_CANDIDATES
    settings.most_coin_flips = policy.MOST_COIN_FLIPS
    settings.endgame_layouts = policy.ENDGAME_LAYOUTS
    settings.endgame_cells = policy.ENDGAME_CELLS
    settings.endgame_budget = policy.ENDGAME_BUDGET

    if settings.most_candidates > CANDIDATE_CAPACITY:
        raise ValueError(f"policy.MOST_CANDIDATES must be at most {CANDIDATE_CAPACITY}")
    for k in range(PATTERNS):
        pattern = &settings.patterns[k]
        members, guards, pattern.most_unknown_guards = policy.COIN_FLIP_PATTERNS[k]
        pattern.members, cells = len(members), members + guards
        for n in range(PATTERN_CELLS):
            pattern.down[n], pattern.right[n] = cells[n]
    return 0
