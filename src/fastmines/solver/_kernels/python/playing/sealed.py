"""Playing a sealed region as a game of its own.

A region is a connected component of the unknown cells, joined by adjacency or by a shared clue.
It is sealed if it has the same number of mines in every layout. Nothing elsewhere can then tell
anything about it, so the chance of winning is a product, and playing it now loses nothing.
"""

from collections.abc import Iterator
from itertools import islice

from ... import policy
from ..counting.analysis import Analysis
from .endgame import best_endgame_move


def best_sealed_move(analysis: Analysis, cells: list[int]) -> int | None:
    """Return the best move of the first sealed region that can be searched, or None."""
    likely = (
        region
        for region in regions(analysis, cells)
        if len(region) <= min(policy.ENDGAME_CELLS, len(cells) - 1)
        and is_whole(sum(analysis.risks[cell] for cell in region))
    )
    for region in islice(likely, policy.MOST_REGIONS):
        # Fix first the region, and then the rest, as they are in any one layout. The product of
        # the counts is the layouts that have that many mines in the region.
        mined = analysis.layout(analysis.layouts // 2)
        outside, inside = (
            Analysis(analysis.knowledge.assuming({}, {cell: int(cell in mined) for cell in fixed}))
            for fixed in (region, set(cells).difference(region))
        )
        is_sealed = outside.layouts * inside.layouts / analysis.layouts > 1 - policy.TIE
        if is_sealed and (move := best_endgame_move(inside, region)) is not None:
            return move
    return None


def is_whole(mines: float) -> bool:
    return abs(mines - round(mines)) < policy.TIE


def regions(analysis: Analysis, cells: list[int]) -> Iterator[list[int]]:
    """Yield the regions by flood fill, in row order."""
    around, clues = analysis.knowledge.around, analysis.knowledge.numbers
    unseen = set(cells)
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            region = [start]
            for cell in region:
                beyond = [far for near in around[cell] if near in clues for far in around[near]]
                joined = unseen.intersection(around[cell] + beyond)
                unseen -= joined
                region += joined
            yield sorted(region)
