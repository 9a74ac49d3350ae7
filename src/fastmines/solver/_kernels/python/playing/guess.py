"""Choosing a guess, when no cell is certainly safe: mostly by a one-ply expectimax search."""

from contextlib import suppress
from math import floor, log

from ... import policy
from ...errors import LimitError
from ...policy import CellFeatures, Heuristic
from ..counting.analysis import Analysis, Knowledge
from .chains import find_forced_chain
from .coin_flips import find_coin_flips
from .endgame import best_endgame_move
from .outcomes import describe_outcome

FlipChances = dict[int, float]  # the summed chances of the coin flips that a cell is part of


def guess(analysis: Analysis, heuristics: int) -> int:
    """Return the cell to guess. If looking ahead runs out of work, that is the safest."""
    cells = unknown_cells(analysis)
    with suppress(LimitError):
        move, flip_chances = find_sure_move(analysis, cells, heuristics)
        if move is not None:
            return move
        if heuristics & Heuristic.LOOK_AHEAD:
            scores: dict[int, float] = {}
            for cell, bound in candidates(analysis, cells, flip_chances, heuristics):
                if all(bound >= other - 2 * policy.TIE for other in scores.values()):
                    scores[cell] = bound - look_ahead(analysis, cell)[0]
            if scores:
                return first_best(scores)
    return first_best({cell: 1 - analysis.risks[cell] for cell in cells})


def unknown_cells(analysis: Analysis) -> list[int]:
    return [cell for cell, risk in enumerate(analysis.risks) if 0 < risk < 1]


def first_best(scores: dict[int, float]) -> int:
    best = max(scores.values())
    return min(cell for cell in scores if scores[cell] >= best - policy.TIE)


def find_sure_move(
    analysis: Analysis, cells: list[int], heuristics: int
) -> tuple[int | None, FlipChances]:
    """Return a guess that is known to be the best, if there is one, and the coin flips."""
    if heuristics & Heuristic.ENDGAME and (move := best_endgame_move(analysis, cells)) is not None:
        return move, {}
    if heuristics & Heuristic.CHAINS and (move := find_forced_chain(analysis, cells)) is not None:
        return move, {}
    return None, find_coin_flips(analysis, cells) if heuristics & Heuristic.COIN_FLIPS else {}


def describe_cell(analysis: Analysis, cell: int, flip_chances: FlipChances) -> CellFeatures:
    neighbors = sum(0 < analysis.risks[near] < 1 for near in analysis.knowledge.around[cell])
    return CellFeatures(analysis.risks[cell], flip_chances.get(cell, 0), neighbors)


def candidates(
    analysis: Analysis, cells: list[int], flip_chances: FlipChances, heuristics: int
) -> list[tuple[int, float]]:
    """Return the cells to score, each with its score before looking ahead, highest first.

    They are from the frontier; inland cells that have few inland neighbours, and lie next to the
    frontier or in a coin flip; and of the rest, the one with the fewest unknown neighbours. That
    is never a dead end, which opens too little, and would crowd out a true corner.
    """
    around, unknown = analysis.knowledge.around, set(cells)
    inland = {cell for cell in cells if analysis.knowledge.numbers.keys().isdisjoint(around[cell])}
    chosen, rest = list(unknown - inland), []
    for cell in sorted(inland) if heuristics & Heuristic.INLAND else ():
        near = unknown.intersection(around[cell])
        sheltered = len(near & inland) <= policy.MOST_INLAND_NEIGHBORS
        if sheltered and (near - inland or flip_chances.get(cell, 0) > 0):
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


def look_ahead(analysis: Analysis, cell: int) -> tuple[float, list[float]]:
    """Return the expected cost of a guess's outcomes, and the expected features behind it.

    Those are the OutcomeFeatures, and last the chance that the cell is a mine that would have
    left the player stuck.
    """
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
    cost = weigh(chances, costs) + max(0, policy.STUCK_MINE_WEIGHT * stuck_mine)
    return cost, [*(weigh(chances, column) for column in zip(*described, strict=True)), stuck_mine]


def weigh(weights: tuple[float, ...], values: tuple[float, ...]) -> float:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))
