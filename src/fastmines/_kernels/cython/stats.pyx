"""3BV, openings and islands, on bitmaps.

A group of cells is counted as its runs along rows, joined by union-find where runs in
adjacent rows touch. Runs are numbered in row order, so a popcount finds a run's number.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc

from .bitmap cimport (
    above, beyond_reach, nth_plane, on_left, pack_grid, release_planes, reserve_planes,
)
from .cpu cimport popcount, use_avx2
from .interrupt cimport POLL_WORDS, check_interrupt


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(join_runs)"""
    int join_runs_avx2(void* job)

cdef enum:
    MERGES = 256

cdef struct Sweep:
    const uint64_t* plane
    const Planes* planes
    uint64_t* starts  # the first cell of each run
    uint64_t* spans  # each run, a cell longer, so that runs that touch diagonally overlap
    int32_t* parents
    Py_ssize_t word
    int32_t runs, upper_runs, last_run  # so far: in the plane, one row up, and the last joined
    int32_t cells, groups


cdef inline int32_t root(int32_t* parents, int32_t run) noexcept nogil:
    cdef int32_t parent = parents[parents[run]]
    while parents[parent] != parent:
        parents[run] = parents[parent]
        run, parent = parent, parents[parents[parent]]
    return parent


cdef inline int join_runs "join_runs"(void* job) noexcept nogil:
    """Sweep some more of the plane; return whether any of it is left."""
    cdef Sweep s = (<Sweep*>job)[0]
    cdef Py_ssize_t w, k, merges = 0, cols = s.planes.cols
    cdef Py_ssize_t stop = min(s.word + POLL_WORDS, s.planes.words)
    cdef int32_t[MERGES + 64] to_merge
    cdef int32_t upper, lower
    cdef uint64_t left, upper_starts, contacts, upto
    for w in range(s.word, stop):
        left = on_left(s.plane, w, s.planes.row_starts)
        s.starts[w], s.spans[w] = s.plane[w] & ~left, s.plane[w] | left
        s.cells += popcount(s.plane[w])
        for k in range(64):
            s.parents[s.runs + k] = s.runs + <int32_t>k

        # Two runs that touch overlap from where the later one starts: one bit for each pair.
        upper_starts = contacts = 0
        if w >= cols >> 6:
            upper_starts = above(s.starts, w, cols)
            contacts = upper_starts & s.spans[w] | s.starts[w] & above(s.spans, w, cols)
        s.groups += popcount(s.starts[w]) - popcount(contacts)
        while contacts:
            upto = contacts ^ (contacts - 1)
            contacts &= contacts - 1
            upper = s.upper_runs + popcount(upper_starts & upto) - 1
            lower = s.runs + popcount(s.starts[w] & upto) - 1
            # A run's first contact needs no search. Any other is put off, to spare a branch.
            s.parents[lower] = s.parents[upper]
            to_merge[merges] = upper
            merges += lower == s.last_run
            s.last_run = lower
        s.runs += popcount(s.starts[w])
        s.upper_runs += popcount(upper_starts)

        if merges >= MERGES or w == stop - 1:
            for k in range(merges):  # each joins an upper run to the one before it
                upper, lower = root(s.parents, to_merge[k] - 1), root(s.parents, to_merge[k])
                s.parents[max(upper, lower)] = min(upper, lower)
                s.groups += upper == lower  # that contact closed a loop, and joined nothing
            merges = 0
    s.word = stop
    (<Sweep*>job)[0] = s
    return stop < s.planes.words


cdef int32_t count_groups(
    Scorer* scorer, const uint64_t* plane, int32_t* cells, Poll poll
) except -1 nogil:
    """Return how many 8-connected groups a plane has, and add its population to `cells`."""
    cdef Sweep sweep = Sweep(
        plane, &scorer.planes, nth_plane(&scorer.planes, 2), nth_plane(&scorer.planes, 3),
        scorer.parents, 0, 0, 0, -1, 0, 0,
    )
    while join_runs_avx2(&sweep) if use_avx2 else join_runs(&sweep):
        poll()
    cells[0] += sweep.cells
    return sweep.groups


cdef int score(Scorer* scorer, const uint8_t* grid, Score* out, Poll poll) except -1 nogil:
    """Score a grid; return whether it was all 0 or 1."""
    cdef Planes* planes = &scorer.planes
    cdef uint64_t* mines = nth_plane(planes, 0)
    cdef uint64_t* cells = nth_plane(planes, 1)
    cdef int32_t zeros = 0, lone_numbers = 0
    cdef Py_ssize_t w
    if not pack_grid(planes, grid, mines, poll):
        return False
    beyond_reach(planes, mines, nth_plane(planes, 2), cells, poll)
    out.openings = count_groups(scorer, cells, &zeros, poll)
    beyond_reach(planes, cells, nth_plane(planes, 2), cells, poll)
    for w in range(planes.words):
        cells[w] &= ~mines[w]
    out.islands = count_groups(scorer, cells, &lone_numbers, poll)
    out.bbbv = out.openings + lone_numbers
    return True


cdef bint reserve_scorer(Scorer* scorer, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    """Allocate scratch space; return whether there was memory."""
    cdef Py_ssize_t most_runs
    scorer.parents = NULL
    if reserve_planes(&scorer.planes, rows, cols, 4):
        most_runs = rows * cols // scorer.planes.cols * ((scorer.planes.cols + 1) // 2)
        scorer.parents = <int32_t*>malloc((most_runs + 64) * sizeof(int32_t))
    if scorer.parents == NULL:
        release_scorer(scorer)
        return False
    return True


cdef void release_scorer(Scorer* scorer) noexcept nogil:
    release_planes(&scorer.planes)
    free(scorer.parents)
    scorer.parents = NULL


def score_grids(const uint8_t[:, :, ::1] grids not None, int32_t[:, ::1] out not None):
    """Write each grid's (3BV, openings, islands); return whether all held only 0 and 1."""
    cdef Scorer scorer
    cdef Py_ssize_t k
    cdef bint binary = True
    if not reserve_scorer(&scorer, grids.shape[1], grids.shape[2]):
        raise MemoryError("no memory for the statistics")
    try:
        with nogil:
            for k in range(grids.shape[0]):
                binary &= score(&scorer, &grids[k, 0, 0], <Score*>&out[k, 0], check_interrupt)
    finally:
        release_scorer(&scorer)
    return binary
