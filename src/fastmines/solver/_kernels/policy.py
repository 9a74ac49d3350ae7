"""The heuristics that the built-in strategies are made of, and their figures, for both backends.

`cython/play/settings.pxi` has the number of features, of patterns, and of cells in a pattern.
"""

from enum import IntFlag
from typing import Literal, NamedTuple, TypeAlias


class Heuristic(IntFlag):
    """Each can be left out, so that the benchmarks can measure what it adds."""

    LOOK_AHEAD = 1  # score a guess by the numbers that it could show
    INTERIOR = 2  # score some cells that touch no clue, too
    COIN_FLIPS = 4  # favour cells that may end in a coin flip; only on a flat board
    ENDGAME = 8  # search small positions exactly
    CHAINS = 16  # take at once a chain whose two states no number could tell apart


BuiltIn: TypeAlias = Literal["best", "safest"]
STRATEGIES: dict[BuiltIn, Heuristic] = {"best": ~Heuristic(0), "safest": Heuristic(0)}
# Raise a strategy's revision with any change to its moves, so that its win rates from before and
# after do not add up.
REVISIONS = {"best": 3, "safest": 1}

TIE = 1e-9  # scores closer than this are equal, and the first cell in row order wins
# Candidates are ranked by floor(score / TIE + this). With no offset, simple fractions would lie
# on a boundary, where the backends' rounding could order them differently.
RANK_OFFSET = 0.318


# A guess's score estimates the logarithm of the chance of winning after it, but for a constant:
#
#     log(1 - risk) - the cell's cost - the expected cost of its outcome - the stuck mine's cost
#
# Each cost is a weighted sum of features. An outcome is what is left when the cell has shown a
# number. The last two costs are never taken below 0, so the first two terms bound the score.


class CellFeatures(NamedTuple):
    risk: float  # the chance of a mine; its negative weight softens log(1 - risk)
    coin_flips: float  # the chance that it is part of one, as such games were half lost anyway
    neighbors: float  # how many of its neighbours are unknown


class OutcomeFeatures(NamedTuple):
    """Safe cells and guesses count only if they are live: able to show more than one number."""

    chance: float  # of this outcome, as a likely one tells little
    shortage: float  # of safe cells: log((1 + enough) / (1 + their number))
    stuck: float  # 1 if no cell is safe
    next_guess: float  # if so, the least of a guess's risk + NEIGHBOR_COST * its unknown neighbours
    stall: float  # if not, the estimated chance that no safe cell's number makes another safe
    stalled_guess: float  # that chance times the least risk
    later_guesses: float  # the mean of the next two risks, halved for each safe cell
    even_odds: float  # the rise in cells with a risk near 1/2, times the board's excess density


ENOUGH_SAFE_CELLS = 7  # more than this count as this many
NEIGHBOR_COST = 0.012  # as a cell with fewer unknown neighbours more often decides them
# Cells at even odds may end as 50/50s, which was found to matter only above this density of mines.
# The excess over it counts up to a limit, as the weights were not fitted on denser boards.
SPARSE_DENSITY = 0.19
MOST_EXCESS_DENSITY = 0.1

# These are fitted by self-play: see bench/fit_weights.py.
CELL_WEIGHTS = CellFeatures(risk=-0.2259, coin_flips=-0.4916, neighbors=0.0039)
OUTCOME_WEIGHTS = OutcomeFeatures(
    chance=0.0626,
    shortage=0.0411,
    stuck=-0.0531,
    next_guess=0.7003,
    stall=0.0568,
    stalled_guess=0.386,
    later_guesses=0.4624,
    even_odds=0.076,
)
# This weighs the chance that the cell is a mine which, if known, would make no cell safe.
STUCK_MINE_WEIGHT = 0.0711

# A cell that touches no clue is worth scoring if this few of its neighbours are like it.
MOST_INTERIOR_NEIGHBORS = 4
# Each candidate and each coin flip costs counts of the whole position. These limits keep a
# guess on a huge board from taking the square of its size.
MOST_CANDIDATES = 20
MOST_COIN_FLIPS = 100

# A coin flip is a set of cells whose mines could swap without changing any number, if the
# guards around it, which could tell, are all mines. Each is (members, guards, the most guards
# that may still be unknown), as (row, col) steps; the members are mined and clear by turns.
# Each cell is next to a member that comes before it, so that a match stops within the board's wall.
# These are the patterns, with members A and B, and guards g:
#
#     g . . g      g g g      g . . g
#     g A B g      . A .      . A B .
#     g . . g      . B .      . B A .
#                  g g g      g . . g
#
COIN_FLIP_PATTERNS = (
    (((0, 0), (0, 1)), ((-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)), 2),
    (((0, 0), (1, 0)), ((-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)), 2),
    (((0, 0), (0, 1), (1, 1), (1, 0)), ((-1, -1), (-1, 2), (2, -1), (2, 2)), 1),
)

# A first click that is sure to be a zero wins most at about this many cells from the top and the
# left. On an expert board that is 6 points more than in the corner.
OPENING_INSET = 3

# The exact search takes over up to these sizes.
ENDGAME_LAYOUTS = 5000
ENDGAME_CELLS = 64
# It gives up when it has moved this many layouts from a set to a part of it, or the like in work.
ENDGAME_BUDGET = 3_000_000
