"""Choosing a guess, when no cell is certainly safe."""

from ... import policy
from ...policy import TIE, Heuristic
from ..counting.analysis import Analysis
from .coin_flips import find_coin_flips
from .endgame import best_endgame_move


def guess(analysis: Analysis, ideas: int) -> int:
    risks = analysis.risks
    cells = [cell for cell, risk in enumerate(risks) if 0 < risk < 1]

    small = analysis.layouts <= policy.ENDGAME_LAYOUTS and len(cells) <= policy.ENDGAME_CELLS
    if (
        ideas & Heuristic.ENDGAME
        and small
        and (move := best_endgame_move(analysis, cells)) is not None
    ):
        return move

    parts: dict[int, float] = {}
    forced = None
    if ideas & (Heuristic.FORCED | Heuristic.COIN_FLIPS):
        parts, forced = find_coin_flips(analysis, cells)
    if ideas & Heuristic.FORCED and forced is not None:
        return forced
    parts = parts if ideas & Heuristic.COIN_FLIPS else {}

    scores, best = {}, 0.0
    if ideas & Heuristic.LOOK_AHEAD:
        weights = {cell: 1 + policy.COIN_FLIP_CREDIT * parts.get(cell, 0) for cell in cells}
        bounds = {cell: weights[cell] * (1 - risks[cell]) for cell in cells}
        hopeful_first = sorted(
            candidates(analysis, cells, parts, ideas),
            key=lambda cell: (-int(bounds[cell] / TIE + policy.RANK_OFFSET), cell),
        )
        for cell in hopeful_first[: policy.MOST_CANDIDATES]:
            if bounds[cell] * policy.PROGRESS[-1] >= best - 2 * TIE:
                scores[cell] = weights[cell] * look_ahead(analysis, cell)
                best = max(best, scores[cell])
    if best == 0:
        scores = {cell: 1 - risks[cell] for cell in cells}
        best = max(scores.values())
    return min(cell for cell, score in scores.items() if score >= best - TIE)


def candidates(
    analysis: Analysis, cells: list[int], parts: dict[int, float], ideas: int
) -> list[int]:
    """The frontier; sheltered cells just off it; and of the rest, the most like a corner."""
    around, unknown = analysis.position.around, set(cells)
    inland = {cell for cell in cells if analysis.position.numbers.keys().isdisjoint(around[cell])}
    chosen, rest = list(unknown - inland), []
    for cell in sorted(inland) if ideas & Heuristic.INLAND else ():
        near = unknown.intersection(around[cell])
        sheltered = len(near & inland) <= policy.MOST_INLAND_NEIGHBORS
        if sheltered and (near - inland or parts.get(cell, 0) > 0):
            chosen.append(cell)
        else:
            rest.append((len(near), cell))
    return [*chosen, min(rest)[1]] if rest else chosen


def look_ahead(analysis: Analysis, cell: int) -> float:
    """Sum, over the numbers that a cell could show, the chance times what it would leave."""
    outcomes = [Analysis(analysis.position.assuming({cell: number}, {})) for number in range(9)]
    outcomes = [outcome for outcome in outcomes if outcome.layouts]
    return sum(outcome.layouts / analysis.layouts * outlook(outcome) for outcome in outcomes)


def outlook(analysis: Analysis) -> float:
    risks, position = analysis.risks, analysis.position
    if analysis.layouts == 1:
        return policy.PROGRESS[-1]
    useful = sum(
        any(0 < risks[near] < 1 for near in position.around[cell])
        for cell, risk in enumerate(risks)
        if risk == 0 and cell not in position.numbers
    )
    if useful:
        return policy.PROGRESS[min(useful, len(policy.PROGRESS)) - 1]
    return 1 - min(risk for risk in risks if risk > 0)
