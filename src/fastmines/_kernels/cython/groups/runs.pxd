# 3BV, openings and islands, by run-based connected-component labelling on bitboards.
#
# A run is a stretch of cells along a row. Each run starts as a group of its own, and each contact
# between runs in adjacent rows joins two groups, unless it closes a loop. Union-find tells which.
# So the groups are the runs, less the contacts, plus the loops.
#
# Contacts are found 64 cells at a time. A run's span is the run and the cell on its right, so that
# runs which touch only diagonally overlap too. Two runs touch if one starts within the other's
# span, which gives one bit for each contact. With bit 0 on the left, as in bitmap.pxd:
#
#     upper row   xx..xx..x     starts   x...x...x     spans   xxx.xxx.x    runs 0, 1 and 2
#     lower row   ..xxx..x.     starts   ..x....x.     spans   ..xxxx.xx    runs 3 and 4
#     contacts    ..x.x...x     0 with 3, 1 with 3, and 2 with 4: five runs make two groups
#
# Runs are numbered in row order, so counting the starts up to a contact gives its runs' numbers.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc

from ..common.bitmap cimport (
    Bitmaps, above, find_distant, nth_bitmap, on_left, pack_grid, release_bitmaps, reserve_bitmaps,
)
from ..common.cpu cimport popcount
from ..common.interrupt cimport POLL_WORDS, Poll
from ..common.runtime cimport check_interrupt, use_avx2
from .score cimport Score
from .union_find cimport find_root


cdef struct Scorer:  # scratch for scoring any number of grids of one shape
    Bitmaps bitmaps  # the board's shape, and the memory of the next four
    uint64_t* mines  # the grid, packed
    uint64_t* cells  # those whose groups are being counted: the zeros, and then the lone numbers
    uint64_t* starts  # the first cell of each of their runs
    uint64_t* spans  # each run, and the cell on its right
    int32_t* parents  # the union-find forest, with an entry for each run

cdef struct Labelling:  # how far the count of one bitmap's groups has come
    const Scorer* scorer  # whose `cells` is that bitmap
    Py_ssize_t word  # the next to scan
    int32_t runs  # how many start before that word
    int32_t upper_runs  # how many start before the cell a row above that word's first
    int32_t last_lower  # the lower run of the latest contact
    int32_t cells  # so far
    int32_t groups  # so far


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(join_runs)"""
    int join_runs_avx2(void* job)

cdef enum:
    UNIONS = 256  # how many unions are put off before they are all made


cdef inline int join_runs "join_runs"(void* job) noexcept nogil:
    """Scan the bitmap until a poll is due; return whether any of it is left.

    At a run's first contact it is still alone, so it can take the upper run's parent with no
    search. A later contact, such as 1 with 3 above, really joins that upper run to the one before
    it. Those unions are put off and made together, which keeps a branch out of the loop.
    """
    cdef Labelling done = (<Labelling*>job)[0]  # a copy, which the compiler can keep in registers
    cdef const Bitmaps* bitmaps = &done.scorer.bitmaps
    cdef const uint64_t* bitmap = done.scorer.cells
    cdef uint64_t* starts = done.scorer.starts
    cdef uint64_t* spans = done.scorer.spans
    cdef int32_t* parents = done.scorer.parents
    cdef Py_ssize_t w, k, unions = 0, cols = bitmaps.cols
    cdef Py_ssize_t stop = min(done.word + POLL_WORDS, bitmaps.words)
    cdef int32_t[UNIONS + 64] put_off  # runs that are to be joined to the run before them
    cdef int32_t upper, lower, first, second
    cdef uint64_t left, upper_starts, contacts, up_to
    for w in range(done.word, stop):
        left = on_left(bitmap, w, bitmaps.row_starts)
        starts[w], spans[w] = bitmap[w] & ~left, bitmap[w] | left
        done.cells += popcount(bitmap[w])
        for k in range(64):  # more than the word's runs, as a fixed length is vectorised
            parents[done.runs + k] = done.runs + <int32_t>k

        upper_starts = contacts = 0
        if w >= (cols >> 6):
            upper_starts = above(starts, w, cols)
            contacts = (upper_starts & spans[w]) | (starts[w] & above(spans, w, cols))
        done.groups += popcount(starts[w]) - popcount(contacts)
        while contacts:
            up_to = contacts ^ (contacts - 1)  # the first contact, and every cell before it
            contacts &= contacts - 1  # which drops that contact
            upper = done.upper_runs + popcount(upper_starts & up_to) - 1
            lower = done.runs + popcount(starts[w] & up_to) - 1
            parents[lower] = parents[upper]
            put_off[unions] = upper
            unions += lower == done.last_lower
            done.last_lower = lower
        done.runs += popcount(starts[w])
        done.upper_runs += popcount(upper_starts)

        if unions >= UNIONS or w == stop - 1:
            for k in range(unions):
                first, second = find_root(parents, put_off[k] - 1), find_root(parents, put_off[k])
                parents[max(first, second)] = min(first, second)
                done.groups += first == second  # that contact closed a loop, and joined nothing
            unions = 0
    done.word = stop
    (<Labelling*>job)[0] = done
    return stop < bitmaps.words


cdef inline int label_groups(Scorer* scorer, Labelling* out, Poll poll) except -1 nogil:
    """Count the cells of `scorer.cells`, and their 8-connected groups.

    This leaves the forest in `scorer.parents`, where no run comes before its parent.
    """
    out[0] = Labelling(scorer, word=0, runs=0, upper_runs=0, last_lower=-1, cells=0, groups=0)
    while join_runs_avx2(out) if use_avx2 else join_runs(out):
        poll()
    return 0


cdef inline int score_flat(
    Scorer* scorer, const uint8_t* grid, Score* out, Poll poll
) except -1 nogil:
    """Score a grid; return whether it was all 0 or 1."""
    cdef Bitmaps* bitmaps = &scorer.bitmaps
    cdef uint64_t* mines = scorer.mines
    cdef uint64_t* cells = scorer.cells
    cdef Labelling zeros, lone_numbers
    cdef Py_ssize_t w
    if not pack_grid(bitmaps, grid, mines, poll):
        return False
    find_distant(bitmaps, mines, scorer.starts, cells, poll)
    label_groups(scorer, &zeros, poll)
    find_distant(bitmaps, cells, scorer.starts, cells, poll)
    for w in range(bitmaps.words):
        cells[w] &= ~mines[w]
    label_groups(scorer, &lone_numbers, poll)
    out.bbbv = zeros.groups + lone_numbers.cells
    out.openings, out.islands = zeros.groups, lone_numbers.groups
    return True


cdef inline bint reserve_scorer(Scorer* scorer, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    """Allocate scratch space; return whether there was memory."""
    cdef Py_ssize_t most_runs
    scorer.parents = NULL
    if reserve_bitmaps(&scorer.bitmaps, rows, cols, 4):
        most_runs = rows * cols // scorer.bitmaps.cols * ((scorer.bitmaps.cols + 1) // 2)
        scorer.parents = <int32_t*>malloc((most_runs + 64) * sizeof(int32_t))
    if scorer.parents == NULL:
        release_scorer(scorer)
        return False
    scorer.mines, scorer.cells = nth_bitmap(&scorer.bitmaps, 0), nth_bitmap(&scorer.bitmaps, 1)
    scorer.starts, scorer.spans = nth_bitmap(&scorer.bitmaps, 2), nth_bitmap(&scorer.bitmaps, 3)
    return True


cdef inline void release_scorer(Scorer* scorer) noexcept nogil:
    release_bitmaps(&scorer.bitmaps)
    free(scorer.parents)
    scorer.parents = NULL


cdef inline int score_by_runs(
    const uint8_t* grids, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, Score* out
) except -1 nogil:
    """Score grids that lie end to end; return whether all held only 0 and 1."""
    cdef Scorer scorer
    cdef Py_ssize_t k
    cdef bint binary = True
    if not reserve_scorer(&scorer, rows, cols):
        raise MemoryError("no memory for the statistics")
    try:
        for k in range(size):
            binary &= score_flat(&scorer, grids + k * rows * cols, out + k, check_interrupt)
    finally:
        release_scorer(&scorer)
    return binary
