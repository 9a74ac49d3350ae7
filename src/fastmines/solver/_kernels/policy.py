"""The ideas that the built-in strategies are made of, and their figures, for both backends."""

from enum import IntFlag


class Heuristic(IntFlag):
    """Each can be left out, so that the benchmarks can measure what it adds."""

    LOOK_AHEAD = 1
    INLAND = 2
    FORCED = 4
    COIN_FLIPS = 8
    ENDGAME = 16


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
COIN_FLIPS = (
    (((0, 0), (0, 1)), ((-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)), 2),
    (((0, 0), (1, 0)), ((-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)), 2),
    (((0, 0), (0, 1), (1, 1), (1, 0)), ((-1, -1), (-1, 2), (2, -1), (2, 2)), 1),
)
# How much of a cell's part in coin flips to forgive, as those games were half lost anyway.
COIN_FLIP_CREDIT = 0.9

# The exact search takes over below these sizes, and gives up after so many guesses weighed.
ENDGAME_LAYOUTS = 1000
ENDGAME_CELLS = 64  # the most that the compiled search can take
ENDGAME_BUDGET = 10_000
