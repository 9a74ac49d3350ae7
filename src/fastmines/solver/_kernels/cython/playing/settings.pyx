"""Copying `policy` into a C struct, and refusing any value that the kernels have no space for.

This is done for each call, as tests and benchmarks patch the policy at run time.
"""

from libc.stdint cimport INT32_MAX, int64_t
from libc.stdlib cimport llabs

from fastmines.solver._kernels import policy


cdef int USE_LOOK_AHEAD = policy.Heuristic.LOOK_AHEAD
cdef int USE_INLAND = policy.Heuristic.INLAND
cdef int USE_FORCED = policy.Heuristic.FORCED
cdef int USE_COIN_FLIPS = policy.Heuristic.COIN_FLIPS
cdef int USE_ENDGAME = policy.Heuristic.ENDGAME
cdef int USE_CHAINS = policy.Heuristic.CHAINS


cdef int read_settings(Settings* settings, int heuristics) except -1:
    cdef int k
    settings.any_heuristic = heuristics != 0
    settings.look_ahead = (heuristics & USE_LOOK_AHEAD) != 0
    settings.inland = (heuristics & USE_INLAND) != 0
    settings.forced = (heuristics & USE_FORCED) != 0
    settings.coin_flips = (heuristics & USE_COIN_FLIPS) != 0
    settings.endgame = (heuristics & USE_ENDGAME) != 0
    settings.chains = (heuristics & USE_CHAINS) != 0

    # These ranges keep every score finite.
    settings.tie = in_range("TIE", policy.TIE, 1e-15, 1)
    settings.rank_offset = in_range("RANK_OFFSET", policy.RANK_OFFSET, 0, 1)
    settings.neighbor_cost = in_range("NEIGHBOR_COST", policy.NEIGHBOR_COST, 0, 0.1)
    settings.sparse_density = in_range("SPARSE_DENSITY", policy.SPARSE_DENSITY, 0, 1)
    settings.most_excess_density = in_range("MOST_EXCESS_DENSITY", policy.MOST_EXCESS_DENSITY, 0, 1)
    read_weights("CELL_WEIGHTS", settings.cell_weights, CELL_FEATURES)
    read_weights("OUTCOME_WEIGHTS", settings.outcome_weights, OUTCOME_FEATURES)
    settings.stuck_mine_weight = in_range("STUCK_MINE_WEIGHT", policy.STUCK_MINE_WEIGHT, -100, 100)

    settings.enough_safe_cells = read_count("ENOUGH_SAFE_CELLS", 24)
    settings.most_inland_neighbors = read_count("MOST_INLAND_NEIGHBORS", 8)
    settings.most_candidates = read_count("MOST_CANDIDATES", CANDIDATE_CAPACITY)
    settings.most_coin_flips = read_count("MOST_COIN_FLIPS", INT32_MAX)
    settings.endgame_layouts = read_count("ENDGAME_LAYOUTS", INT32_MAX)
    settings.endgame_cells = read_count("ENDGAME_CELLS", INT32_MAX)
    settings.endgame_budget = read_count("ENDGAME_BUDGET", INT32_MAX)

    cdef tuple shapes = tuple(policy.COIN_FLIP_SHAPES)
    if len(shapes) > MOST_SHAPES:
        raise ValueError(
            f"policy.COIN_FLIP_SHAPES must have at most {MOST_SHAPES} shapes, got {len(shapes)}"
        )
    settings.shape_count = <int>len(shapes)
    for k in range(settings.shape_count):
        members, guards, most_unknown = shapes[k]
        read_shape(&settings.shapes[k], k, tuple(members), tuple(guards), most_unknown)
    return 0


cdef int read_weights(str name, double* weights, int count) except -1:
    cdef tuple values = tuple(getattr(policy, name))
    cdef int k
    if len(values) != count:
        raise ValueError(f"policy.{name} must have {count} values, got {len(values)}")
    for k in range(count):
        weights[k] = in_range(name, values[k], -100, 100)
    return 0


cdef double in_range(str name, double value, double least, double most) except? -1:
    if not least <= value <= most:  # written so as to refuse NaN too
        raise ValueError(f"policy.{name} must be from {least:g} to {most:g}, got {value!r}")
    return value


cdef int32_t read_count(str name, int32_t most) except -1:
    value = getattr(policy, name)
    if not hasattr(value, "__index__") or not 0 <= value <= most:
        raise ValueError(f"policy.{name} must be an integer from 0 to {most}, got {value!r}")
    return value


cdef int read_shape(Shape* shape, int index, tuple members, tuple guards, most_unknown) except -1:
    """Copy a coin flip's shape.

    The wall is one cell thick, and a match stops at the first member that is off the board.
    So it stays within the array if each cell is next to a member that comes before it.
    """
    cdef tuple steps = members + guards
    cdef int k, n
    cdef int64_t distance
    cdef bint beside_member
    if len(steps) != SHAPE_CELLS:
        refuse_shape(index, f"have {SHAPE_CELLS} members and guards in all, got {len(steps)}")
    if not members or tuple(members[0]) != (0, 0):
        refuse_shape(index, "have (0, 0) as its first member")
    if not 0 <= most_unknown <= len(guards):
        refuse_shape(index, f"allow from 0 to {len(guards)} unknown guards, got {most_unknown}")
    shape.members = <int>len(members)
    shape.most_unknown_guards = most_unknown
    for k in range(SHAPE_CELLS):
        shape.down[k], shape.right[k] = steps[k]
        beside_member = k == 0
        for n in range(k):
            distance = max(
                llabs(<int64_t>shape.down[k] - shape.down[n]),
                llabs(<int64_t>shape.right[k] - shape.right[n]),
            )
            if distance == 0:  # the cell would be marked twice
                refuse_shape(index, f"not repeat a cell, got {steps[k]} twice")
            beside_member |= (distance == 1) & (n < shape.members)
        if not beside_member:
            refuse_shape(index, f"have each cell next to an earlier member, got {steps[k]}")
    return 0


cdef int refuse_shape(int index, str requirement) except -1:
    raise ValueError(f"policy.COIN_FLIP_SHAPES[{index}] must {requirement}")
