"""The entry point that shows the look-ahead's features, from which its weights are fitted."""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int32_t, int64_t

from .counting.analysis cimport Analysis
from .counting.knowledge cimport unwalled
from .counting.pool cimport acquire_analysis, release_analysis
from .playing.guess cimport Guesser
from .playing.settings cimport CELL_FEATURES, FEATURES, RISK
from .queries cimport first_safe_cell

from fastmines._support.topology import PLANE
from fastmines.solver._kernels.policy import STRATEGIES


def describe_guesses(const int8_t[:, ::1] view not None, int32_t mines, int64_t max_work):
    """Return the cells that "best" would choose from, and a row of `policy.FEATURES` for each."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], PLANE, max_work)
    cdef Guesser guesser = Guesser(analysis, STRATEGIES["best"])
    analysis.start(&view[0, 0], mines, False)
    if first_safe_cell(analysis) or not analysis.knowledge.unknown:
        raise ValueError("the view needs no guess")
    analysis.recount()
    analysis.write_risks()

    cdef int32_t k, cell, move = guesser.find_sure_move()
    cdef int32_t count = 1 if move else guesser.rank_candidates()
    features = np.zeros((count, FEATURES))
    cdef double[:, ::1] rows = features
    cells = []
    for k in range(count):
        cell = move or guesser.candidates[k].cell
        cells.append(unwalled(analysis.knowledge, cell))
        rows[k, RISK] = analysis.risks[cell]
        if not move:
            guesser.describe_cell(cell, &rows[k, 0])
            guesser.look_ahead(cell, INFINITY, &rows[k, CELL_FEATURES])
    release_analysis(analysis)
    return cells, features
