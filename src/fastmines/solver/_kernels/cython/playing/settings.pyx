"""Copying `policy` into a C struct, and refusing any value that would overrun an array.

This is done for each call, as tests and benchmarks patch the policy at run time.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport llabs

from fastmines.solver._kernels import policy


cdef int USE_LOOK_AHEAD = policy.Heuristic.LOOK_AHEAD
cdef int USE_INLAND = policy.Heuristic.INLAND
cdef int USE_COIN_FLIPS = policy.Heuristic.COIN_FLIPS
cdef int USE_ENDGAME = policy.Heuristic.ENDGAME
cdef int USE_CHAINS = policy.Heuristic.CHAINS


cdef int read_settings(Settings* settings, int heuristics) except -1:
    cdef int k
    settings.any_heuristic = heuristics != 0
    settings.look_ahead = (heuristics & USE_LOOK_AHEAD) != 0
    settings.inland = (heuristics & USE_INLAND) != 0
    settings.coin_flips = (heuristics & USE_COIN_FLIPS) != 0
    settings.endgame = (heuristics & USE_ENDGAME) != 0
    settings.chains = (heuristics & USE_CHAINS) != 0

    settings.tie = policy.TIE
    settings.rank_offset = policy.RANK_OFFSET
    settings.neighbor_cost = policy.NEIGHBOR_COST
    settings.sparse_density = policy.SPARSE_DENSITY
    settings.most_excess_density = policy.MOST_EXCESS_DENSITY
    settings.cell_weights = policy.CELL_WEIGHTS  # Cython checks the lengths of these two
    settings.outcome_weights = policy.OUTCOME_WEIGHTS
    settings.stuck_mine_weight = policy.STUCK_MINE_WEIGHT
    settings.enough_safe_cells = policy.ENOUGH_SAFE_CELLS
    settings.most_inland_neighbors = policy.MOST_INLAND_NEIGHBORS
    settings.most_candidates = policy.MOST_CANDIDATES
    settings.most_coin_flips = policy.MOST_COIN_FLIPS
    settings.endgame_layouts = policy.ENDGAME_LAYOUTS
    settings.endgame_cells = policy.ENDGAME_CELLS
    settings.endgame_budget = policy.ENDGAME_BUDGET

    cdef tuple shapes = tuple(policy.COIN_FLIP_SHAPES)
    if settings.tie < 0:  # the search for the safest cell would run off the board
        raise ValueError("policy.TIE must not be negative")
    if not 0 <= settings.most_candidates <= CANDIDATE_CAPACITY:
        raise ValueError(f"policy.MOST_CANDIDATES must be from 0 to {CANDIDATE_CAPACITY}")
    if len(shapes) > MOST_SHAPES:
        raise ValueError(f"policy.COIN_FLIP_SHAPES must have at most {MOST_SHAPES} shapes")
    settings.shape_count = <int>len(shapes)
    for k in range(settings.shape_count):
        members, guards, settings.shapes[k].most_unknown_guards = shapes[k]
        if not read_shape(&settings.shapes[k], tuple(members), tuple(guards)):
            raise ValueError(
                f"policy.COIN_FLIP_SHAPES[{k}] must have {SHAPE_CELLS} different cells: "
                "(0, 0), and then each next to an earlier member"
            )
    return 0


cdef bint read_shape(Shape* shape, tuple members, tuple guards) except -1:
    """Copy a coin flip's cells; return whether they are safe to match.

    The wall is one cell thick, and a match stops at the first member that is off the board.
    So it stays within the array if each cell is next to a member that comes before it.
    """
    cdef tuple steps = members + guards
    cdef int k, n
    cdef int64_t distance
    cdef bint beside_member
    if len(steps) != SHAPE_CELLS or tuple(steps[0]) != (0, 0):
        return False
    shape.members = <int>len(members)
    for k in range(SHAPE_CELLS):
        shape.down[k], shape.right[k] = steps[k]
        beside_member = k == 0
        for n in range(k):
            distance = max(
                llabs(<int64_t>shape.down[k] - shape.down[n]),
                llabs(<int64_t>shape.right[k] - shape.right[n]),
            )
            if distance == 0:  # the cell would be marked twice
                return False
            beside_member |= (distance == 1) & (n < shape.members)
        if not beside_member:
            return False
    return True
