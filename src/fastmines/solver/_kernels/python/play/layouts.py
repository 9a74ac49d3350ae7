"""Every layout of a position, in groups of which at most one member can be won.

Two layouts are *indistinguishable* if every cell that is safe in both shows the same number in
both. A player then makes the same clicks in each until one is lost. The groups are a greedy cover
of that relation by cliques.
"""

from collections import defaultdict

from fastmines._support.cells import MINE

from ..risks.analysis import Analysis

Layout = tuple[int, ...]  # what each of the cells would show


def list_layouts(analysis: Analysis, cells: list[int]) -> list[Layout]:
    """Return the layouts in an order that does not depend on how they were counted."""
    around = analysis.knowledge.around
    layouts = [
        tuple(MINE if cell in mined else len(mined.intersection(around[cell])) for cell in cells)
        for mined in map(analysis.layout, range(analysis.layouts))
    ]
    return sorted(layouts, key=lambda layout: [number == MINE for number in layout])


def group_layouts(layouts: list[Layout]) -> list[list[Layout]]:
    """Make each group of the first layout left, and then of every later one that still fits."""
    showing: dict[tuple[int, int], int] = defaultdict(int)  # bit k stands for layout k
    for k, layout in enumerate(layouts):
        for cell, number in enumerate(layout):
            showing[cell, number] |= 1 << k

    groups, left = [], (1 << len(layouts)) - 1
    while fitting := left:
        group = []
        while fitting:
            lowest = fitting & -fitting
            left, fitting = left - lowest, fitting - lowest
            group.append(layouts[lowest.bit_length() - 1])
            for cell, number in enumerate(group[-1]):
                if number != MINE:
                    fitting &= showing[cell, number] | showing[cell, MINE]
        groups.append(group)
    return groups
