# cython: language_level=3, boundscheck=False, initializedcheck=False, wraparound=False
# cython: cdivision=True, auto_pickle=False
"""A copy of the solver that also shows the look-ahead's features. fit_weights.py builds it."""

import numpy as np

include "fastmines/solver/_kernels/cython/solver.pyx"

# These are not exported from here, so the C compiler would warn that they are unused.
cdef void* unexported_setup = <void*>prepare_embedding
cdef void* unexported_risks = <void*>find_risks_quietly
cdef void* unexported_logic = <void*>is_solvable_quietly


def describe_guesses(const int8_t[:, ::1] view not None, int32_t mines, int64_t max_work):
    """Return the cells that "best" would choose from, and a row of features for each.

    The view is of the plane. A guess that is known to be the best comes alone, with only its risk.
    """
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], PLANE, max_work)
    cdef Guesser guesser = Guesser(analysis, policy.STRATEGIES["best"])
    analysis.start(&view[0, 0], mines, False)
    if find_safe_cell(analysis, &view[0, 0]) or not analysis.knowledge.unknown:
        raise ValueError("the view needs no guess")
    analysis.recount()
    analysis.write_risks()

    cdef int32_t k, cell, move = guesser.find_sure_move()
    cdef int32_t count = 1 if move else guesser.rank_candidates()
    features = np.zeros((count, CELL_FEATURES + OUTCOME_FEATURES + 1))
    cdef double[:, ::1] rows = features
    cells = []
    for k in range(count):
        cell = move or guesser.candidates[k].cell
        cells.append(from_walled(analysis.knowledge, cell))
        rows[k, RISK] = analysis.risks[cell]
        if not move:
            guesser.describe_cell(cell, &rows[k, 0])
            add_outcomes(guesser, cell, &rows[k, CELL_FEATURES])
    release_analysis(analysis)
    return cells, features


cdef int add_outcomes(Guesser guesser, int32_t cell, double* expected) except -1:
    """Add up the features that `Guesser.look_ahead` weighs, with the stuck mine's last."""
    cdef Analysis analysis = guesser.analysis
    cdef Knowledge knowledge = analysis.knowledge
    cdef Savepoint before = knowledge.savepoint()
    cdef double[OUTCOME_FEATURES] features
    cdef double chance, risk = analysis.risks[cell]
    cdef int k, number
    for number in range(9):
        knowledge.mark(cell, CLEAR)
        if knowledge.add_clue(cell, number) and knowledge.propagate() and analysis.count():
            chance = scaled_ratio(analysis.layouts, guesser.layouts) / (1 - risk)
            guesser.outcomes.describe(&guesser.settings, before.trail_size, chance, features)
            for k in range(OUTCOME_FEATURES):
                expected[k] += chance * features[k]
        knowledge.undo(before)
    knowledge.mark(cell, MINED)
    if knowledge.propagate() and analysis.count():
        guesser.outcomes.describe(&guesser.settings, before.trail_size, 1, features)
        expected[OUTCOME_FEATURES] = risk * features[STUCK]
    knowledge.undo(before)
    return 0
