"""The features of an outcome: the position that is left when a guess has shown a number."""

from math import log, prod

from ... import policy
from ...policy import OutcomeFeatures
from ..risks.analysis import Analysis


def describe_outcome(before: Analysis, analysis: Analysis, chance: float) -> OutcomeFeatures:
    """`chance` is that of this outcome, if the guess is safe. `policy` defines the features."""
    if analysis.layouts == 1:  # the game is won
        return OutcomeFeatures(chance, 0, 0, 0, 0, 0, 0, 0)
    risks, knowledge, interior = analysis.risks, analysis.knowledge, set(analysis.interior)

    def unknown_around(cell: int) -> list[int]:
        return [near for near in knowledge.around[cell] if 0 < risks[near] < 1]

    def is_live(cell: int) -> bool:
        """Guess whether a cell can show more than one number, which is dear to find exactly.

        If it cannot, the mines expected in it and around it nearly always make a whole number.
        """
        around = unknown_around(cell)
        mines = risks[cell] + sum(risks[near] for near in around)
        is_whole = abs(mines - round(mines)) < policy.TIE
        return bool(around) and not (is_whole and interior.isdisjoint(around))

    def stall_chance(cell: int) -> float:
        """Estimate the chance that a safe cell's number will lead nowhere.

        It surely leads on if all its unknown neighbours are clear, and about half the time if just
        the interior ones are, as the number then tells about the frontier alone.
        """
        around = unknown_around(cell)
        all_clear = prod(1 - risks[near] for near in around)
        interior_clear = prod(1 - risks[near] for near in around if near in interior)
        return 1 - (all_clear + interior_clear) / 2

    cells = list(knowledge.cells)
    hidden = [cell for cell in cells if cell not in knowledge.numbers]
    safe = [cell for cell in hidden if risks[cell] == 0 and is_live(cell)]
    # The guesses that could come next, as (risk, unknown neighbours). The interior offers any
    # number of them, each taken to be a corner. With nothing better, they have a risk of 1/2.
    interior_risk = min([0.5, *(risks[cell] for cell in analysis.interior[:1] if risks[cell])])
    guesses = [(interior_risk, 3)] * 3 + [
        (risks[cell], len(unknown_around(cell)))
        for cell in hidden
        if 0 < risks[cell] < 1 and cell not in interior and is_live(cell)
    ]
    first, second, third = sorted(risk for risk, _ in guesses)[:3]
    cheapest = min(risk + policy.NEIGHBOR_COST * neighbors for risk, neighbors in guesses)
    enough = min(len(safe), policy.ENOUGH_SAFE_CELLS)
    stall = prod(map(stall_chance, safe)) if safe else 0
    density = knowledge.mines / len(cells)
    excess_density = min(max(0, density - policy.SPARSE_DENSITY), policy.MOST_EXCESS_DENSITY)
    return OutcomeFeatures(
        chance=chance,
        shortage=log((1 + policy.ENOUGH_SAFE_CELLS) / (1 + enough)),
        stuck=not safe,
        next_guess=0 if safe else cheapest,
        stall=stall,
        stalled_guess=stall * first,
        later_guesses=(second + third) / 2 * 0.5**enough,
        even_odds=(count_even_odds(analysis) - count_even_odds(before)) * excess_density,
    )


def count_even_odds(analysis: Analysis) -> float:
    """Count the frontier's cells, each as 1 at a risk of 1/2, about 1/3 at 1/4, and 0 at 0."""
    interior = set(analysis.interior)
    risks = [risk for cell, risk in enumerate(analysis.risks) if cell not in interior]
    return sum((4 * risk * (1 - risk)) ** 4 for risk in risks)  # the power narrows the peak
