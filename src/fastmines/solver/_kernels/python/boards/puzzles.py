"""Making a puzzle, by dropping each clue that logic can do without.

docs/reproducibility.md fixes every choice. A clue that is needed stays so when others go, so one
pass leaves none to spare.
"""

import numpy as np

from fastmines._kernels.python.rng import draw, open_stream
from fastmines._support.cells import HIDDEN, View
from fastmines._support.topology import Topology

from ...levels import Logic
from ...records import CHOICES_INDEX
from ..logic.knowledge import knowledge_of
from ..risks.settling import settled


def drop_clues(view: View, topology: Topology, seed: int, logic: int, max_work: int) -> int:
    """Make a puzzle of a view that hides only its mines; return the level that it needs.

    If `logic` does not solve even the whole view, return GUESS.
    """
    mines = int(np.count_nonzero(view == HIDDEN))

    def is_solved(level: int) -> bool:
        knowledge = knowledge_of(view, topology, mines, False, max_work)
        return len(settled(knowledge, level)) == int(np.count_nonzero(view == HIDDEN))

    if not is_solved(logic):
        return Logic.GUESS
    clues, choices = np.flatnonzero(view >= 0).tolist(), open_stream(seed, CHOICES_INDEX)
    while clues:
        (k,) = draw(choices, [len(clues) - 1])
        clues[k], clues[-1] = clues[-1], clues[k]
        clue = clues.pop()
        number, view.flat[clue] = view.flat[clue], HIDDEN
        if not is_solved(logic):
            view.flat[clue] = number
    return next(filter(is_solved, Logic))
