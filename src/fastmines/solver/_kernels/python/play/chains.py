"""Finding a 50/50 of any length which no number could resolve, by two-colouring a graph.

A clue with just two unknown neighbours links them: one is a mine, and the other is not. So a chain
of links has two states. Here the mines are the two cells a, or the two cells b:

    1 * 2 a . .
    1 1 2 b . .
    0 0 1 3 . .
    0 1 2 a . .
    0 1 * b . .

If both states have the same total, and look the same from every cell that could be opened, then
waiting cannot help.
"""

from collections import Counter

from ..risks.analysis import Analysis


def find_forced_chain(analysis: Analysis, cells: list[int]) -> int | None:
    """Return the first cell of a chain whose states look the same. No cell may be certain."""
    around, unknown, seen = analysis.knowledge.around, set(cells), set[int]()
    for first in cells:
        if first in seen:
            continue
        signs, chain = {first: 1}, [first]  # 1 for the mines of one state, and -1 for the other's
        for cell in chain:  # which grows
            for clue in analysis.knowledge.numbers.keys() & around[cell]:
                if len(link := unknown.intersection(around[clue])) == 2:
                    for other in link.difference(signs):
                        signs[other] = -signs[cell]
                        chain.append(other)
        seen.update(chain)
        changes = Counter[int]()  # in each cell's number, from one state to the other
        for cell in chain:
            changes.update(dict.fromkeys(around[cell], signs[cell]))
        witnesses = [near for near in changes if near not in signs and analysis.risks[near] < 1]
        if sum(signs.values()) == 0 and not any(changes[near] for near in witnesses):
            return first
    return None
