"""The heuristics that the built-in strategies are made of, and their figures, for both backends.

The compiled backend refuses values that it has no space for: see `cython/playing/settings.pyx`.
"""

from enum import IntFlag


class Heuristic(IntFlag):
    """Each can be left out, so that the benchmarks can measure what it adds."""

    LOOK_AHEAD = 1  # score a guess by the numbers that it could show
    INLAND = 2  # score some cells that touch no clue, too
    FORCED = 4  # take an unavoidable coin flip at once
    COIN_FLIPS = 8  # favour cells that may end in a coin flip
    ENDGAME = 16  # search small positions exactly
    SEALED = 32  # search a region that is independent of the rest, and play it at once


STRATEGIES = {"best": ~Heuristic(0), "safest": Heuristic(0)}

TIE = 1e-9  # scores closer than this are equal, and the first cell in row order wins
# Candidates are ranked by int(bound / TIE + this). With no offset, simple fractions would lie
# on a boundary, where the backends' rounding could order them differently.
RANK_OFFSET = 0.318

# A guess is scored by what each number that it could show would leave. That is worth
# PROGRESS if it leaves one, two, or more cells that are safe and worth opening, and else the
# chance of surviving the safest next guess.
PROGRESS = (1.0, 1.04, 1.06)
# A cell that touches no clue is worth scoring if this few of its neighbours are like it.
MOST_INLAND_NEIGHBORS = 3
# Each candidate and each coin flip costs counts of the whole position. These limits seldom
# bind on expert, and keep a guess on a huge board from taking the square of its size.
MOST_CANDIDATES = 100
MOST_COIN_FLIPS = 100

# A coin flip is a set of cells whose mines could swap without changing any number, if the
# guards around it, which could tell, are all mines. Each is (members, guards, the most guards
# that may still be unknown), as (row, col) steps; the members are mined and clear by turns.
# The shapes below are these, with members A and B, and guards g:
#
#     g . . g      g g g      g . . g
#     g A B g      . A .      . A B .
#     g . . g      . B .      . B A .
#                  g g g      g . . g
#
COIN_FLIPS = (
    (((0, 0), (0, 1)), ((-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)), 2),
    (((0, 0), (1, 0)), ((-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)), 2),
    (((0, 0), (0, 1), (1, 1), (1, 0)), ((-1, -1), (-1, 2), (2, -1), (2, 2)), 1),
)
# A score is multiplied by 1 + this * the chance that its cell is in a coin flip, as those games
# were half lost anyway.
COIN_FLIP_CREDIT = 0.9

# The exact search takes over up to these sizes, of the whole position or of a sealed region.
ENDGAME_LAYOUTS = 5000
ENDGAME_CELLS = 64
# It gives up when it has moved this many layouts from a set to a part of it, or the like in work.
ENDGAME_BUDGET = 3_000_000
MOST_REGIONS = 10  # that are tested for being sealed, as each costs counts of the whole position
