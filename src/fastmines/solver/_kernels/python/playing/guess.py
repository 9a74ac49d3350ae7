"""Choosing a guess, when no cell is certainly safe: mostly by a one-ply expectimax search."""

from ... import policy
from ...policy import Heuristic
from ..counting.analysis import Analysis
from .coin_flips import find_coin_flips
from .endgame import best_endgame_move
from .sealed import best_sealed_move


def guess(analysis: Analysis, heuristics: int) -> int:
    """Return the cell to guess. `policy` explains the figures."""
    risks = analysis.risks
    cells = [cell for cell, risk in enumerate(risks) if 0 < risk < 1]

    if heuristics & Heuristic.SEALED and (move := best_sealed_move(analysis, cells)) is not None:
        return move
    if heuristics & Heuristic.ENDGAME and (move := best_endgame_move(analysis, cells)) is not None:
        return move

    flip_chances: dict[int, float] = {}
    forced = None
    if heuristics & (Heuristic.FORCED | Heuristic.COIN_FLIPS):
        flip_chances, forced = find_coin_flips(analysis, cells)
    if heuristics & Heuristic.FORCED and forced is not None:
        return forced
    flip_chances = flip_chances if heuristics & Heuristic.COIN_FLIPS else {}

    scores, best = {}, 0.0
    if heuristics & Heuristic.LOOK_AHEAD:
        weights = {cell: 1 + policy.COIN_FLIP_CREDIT * flip_chances.get(cell, 0) for cell in cells}
        bounds = {cell: weights[cell] * (1 - risks[cell]) for cell in cells}
        by_bound = sorted(
            candidates(analysis, cells, flip_chances, heuristics),
            key=lambda cell: (-int(bounds[cell] / policy.TIE + policy.RANK_OFFSET), cell),
        )
        for cell in by_bound[: policy.MOST_CANDIDATES]:
            if bounds[cell] * policy.PROGRESS[-1] >= best - 2 * policy.TIE:
                scores[cell] = weights[cell] * score(analysis, cell)
                best = max(best, scores[cell])
    if best == 0:
        scores = {cell: 1 - risks[cell] for cell in cells}
        best = max(scores.values())
    return min(cell for cell in scores if scores[cell] >= best - policy.TIE)


def candidates(
    analysis: Analysis, cells: list[int], flip_chances: dict[int, float], heuristics: int
) -> list[int]:
    """Return the cells to score.

    They are the frontier; inland cells that have few inland neighbours, and lie next to the
    frontier or in a coin flip; and of the rest, the one with the fewest unknown neighbours.
    """
    around, unknown = analysis.knowledge.around, set(cells)
    inland = {cell for cell in cells if analysis.knowledge.numbers.keys().isdisjoint(around[cell])}
    chosen, rest = list(unknown - inland), []
    for cell in sorted(inland) if heuristics & Heuristic.INLAND else ():
        near = unknown.intersection(around[cell])
        sheltered = len(near & inland) <= policy.MOST_INLAND_NEIGHBORS
        if sheltered and (near - inland or flip_chances.get(cell, 0) > 0):
            chosen.append(cell)
        else:
            rest.append((len(near), cell))
    return [*chosen, min(rest)[1]] if rest else chosen


def score(analysis: Analysis, cell: int) -> float:
    """Sum, over the numbers that a cell could show, the chance times the outcome's value."""
    outcomes = [Analysis(analysis.knowledge.assuming({cell: number}, {})) for number in range(9)]
    outcomes = [outcome for outcome in outcomes if outcome.layouts]
    return sum(
        outcome.layouts / analysis.layouts * evaluate_outcome(outcome) for outcome in outcomes
    )


def evaluate_outcome(analysis: Analysis) -> float:
    """Value an outcome as `policy.PROGRESS` describes."""
    risks, knowledge = analysis.risks, analysis.knowledge
    if analysis.layouts == 1:
        return policy.PROGRESS[-1]
    useful = sum(
        any(0 < risks[near] < 1 for near in knowledge.around[cell])
        for cell, risk in enumerate(risks)
        if risk == 0 and cell not in knowledge.numbers
    )
    if useful:
        return policy.PROGRESS[min(useful, len(policy.PROGRESS)) - 1]
    return 1 - min(risk for risk in risks if risk > 0)
