"""Choosing a guess, when no cell is certainly safe: mostly by a one-ply expectimax search."""

from contextlib import suppress
from math import floor, log

from ... import policy
from ...errors import LimitError
from ...policy import CellFeatures, Heuristic
from ..logic.knowledge import Knowledge
from ..risks.analysis import Analysis
from .chains import find_forced_chain
from .coin_flips import find_coin_flips
from .endgame import best_endgame_move
from .outcomes import describe_outcome

FlipChances = dict[int, float]  # the summed chances of the coin flips that a cell is part of

# Each finds a guess that is known to be the best, if there is one.
_SURE_MOVES = {Heuristic.ENDGAME: best_endgame_move, Heuristic.CHAINS: find_forced_chain}


def guess(analysis: Analysis, heuristics: int) -> int:
    """Return the cell to guess. If looking ahead runs out of work, that is the safest."""
    cells = [cell for cell, risk in enumerate(analysis.risks) if 0 < risk < 1]
    with suppress(LimitError):
        for heuristic, find in _SURE_MOVES.items():
            if heuristics & heuristic and (move := find(analysis, cells)) is not None:
                return move
        flip_chances = find_coin_flips(analysis, cells) if heuristics & Heuristic.COIN_FLIPS else {}
        if heuristics & Heuristic.LOOK_AHEAD:
            scores: dict[int, float] = {}
            for cell, bound in candidates(analysis, cells, flip_chances, heuristics):
                if all(bound >= other - 2 * policy.TIE for other in scores.values()):
                    scores[cell] = bound - look_ahead(analysis, cell)
            if scores:
                return first_best(scores)
    return first_best({cell: 1 - analysis.risks[cell] for cell in cells})


def first_best(scores: dict[int, float]) -> int:
    best = max(scores.values())
    return min(cell for cell in scores if scores[cell] >= best - policy.TIE)


def describe_cell(analysis: Analysis, cell: int, flip_chances: FlipChances) -> CellFeatures:
    neighbors = sum(0 < analysis.risks[near] < 1 for near in analysis.knowledge.around[cell])
    return CellFeatures(analysis.risks[cell], flip_chances.get(cell, 0), neighbors)


def candidates(
    analysis: Analysis, cells: list[int], flip_chances: FlipChances, heuristics: int
) -> list[tuple[int, float]]:
    """Return the cells to score, each with its score before looking ahead, highest first.

    They are from the frontier; interior cells that have few interior neighbours, and lie next to
    the frontier or in a coin flip; and of the rest, the one with the fewest unknown neighbours.
    That is never a dead end, which opens too little, and would crowd out a true corner.
    """
    around, unknown = analysis.knowledge.around, set(cells)
    interior = {
        cell for cell in cells if analysis.knowledge.numbers.keys().isdisjoint(around[cell])
    }
    chosen, rest = list(unknown - interior), []
    for cell in sorted(interior) if heuristics & Heuristic.INTERIOR else ():
        near = unknown.intersection(around[cell])
        sheltered = len(near & interior) <= policy.MOST_INTERIOR_NEIGHBORS
        if sheltered and (near - interior or flip_chances.get(cell, 0) > 0):
            chosen.append(cell)
        elif not is_dead_end(analysis.knowledge, cell):
            rest.append((len(near), cell))
    bounds = {
        cell: log(1 - analysis.risks[cell])
        - weigh(policy.CELL_WEIGHTS, describe_cell(analysis, cell, flip_chances))
        for cell in sorted([*chosen, min(rest)[1]] if rest else chosen)
    }
    ranked = sorted(bounds, key=lambda cell: -floor(bounds[cell] / policy.TIE + policy.RANK_OFFSET))
    return [(cell, bounds[cell]) for cell in ranked[: policy.MOST_CANDIDATES]]


def is_dead_end(knowledge: Knowledge, cell: int) -> bool:
    """Return whether a cell has one neighbour at most, on a board that is more than a line."""
    return len(knowledge.around[cell]) <= 1 and min(knowledge.rows, knowledge.cols) > 1


def look_ahead(analysis: Analysis, cell: int) -> float:
    """Return the expected cost of a guess's outcomes."""
    knowledge, risk = analysis.knowledge, analysis.risks[cell]
    outcomes = [Analysis(knowledge.assuming({cell: number}, {})) for number in range(9)]
    safe_layouts = sum(outcome.layouts for outcome in outcomes)
    described = [
        describe_outcome(analysis, outcome, outcome.layouts / safe_layouts)
        for outcome in outcomes
        if outcome.layouts
    ]
    chances = tuple(features.chance for features in described)
    costs = tuple(max(0, weigh(policy.OUTCOME_WEIGHTS, features)) for features in described)
    as_mine = Analysis(knowledge.assuming({}, {cell: 1}))
    stuck_mine = risk * describe_outcome(analysis, as_mine, 1).stuck
    return weigh(chances, costs) + max(0, policy.STUCK_MINE_WEIGHT * stuck_mine)


def weigh(weights: tuple[float, ...], values: tuple[float, ...]) -> float:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))
