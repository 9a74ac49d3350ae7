# Each opening's label and size, from the runs and the union-find forest of runs.pxd.
#
# A click opens an opening's zeros and their neighbours: its dilation. Along a row that only widens
# each run by a cell at both ends. A mine keeps three cells in a row from being zeros, so widened
# runs never meet, and each cell of one has a single label. Down a column, each such cell opens the
# cell above it, itself and the cell below. To count none twice, it leaves out those that a cell
# higher up with the same label has counted:
#
#     column   counts
#       .
#       1      3        the cell above, itself, and the cell below
#       1      1        only the cell below
#       .
#       1      2        itself and the cell below
#       2      3        all three again, for another opening
#
# Widened runs in adjacent rows that overlap by two cells touch, and so have the same label. The
# other cells, here called tops, are first taken to count three. That needs only masks of 64 cells
# and a few popcounts for each run. The few tops with a widened run close above then compare their
# labels.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..common.bitmap cimport Bitmaps, above, on_left, on_right
from ..common.cpu cimport lowest_bit, popcount, unpack
from ..common.interrupt cimport POLL_CELLS, POLL_WORDS
from ..common.runtime cimport check_interrupt, use_avx2


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(label_words)"""
    int label_words_avx2(void* job)

cdef enum:
    STRIDE = 24  # labels are written so many at a time, as a fixed length is vectorised

cdef struct Scan:  # how far the pass that labels and counts has come
    const Bitmaps* bitmaps  # the board's shape
    const uint64_t* zeros  # the bitmap of the zeros
    uint64_t* wide  # that of the widened runs, as far as the pass has come
    const int32_t* run_labels  # the label of each run
    int32_t* labels  # that of each cell
    int64_t* zero_counts  # by label, so the first is unused
    int64_t* cell_counts  # likewise
    Py_ssize_t word  # the next to label
    Py_ssize_t run  # the last that starts before that word, or -1


cdef inline int number_runs(int32_t* parents, Py_ssize_t runs) except -1 nogil:
    """Replace each run's parent by its group's label, from 1 in row order.

    A parent comes before its children, so one pass is enough, and a root is its group's first run.
    """
    cdef Py_ssize_t run
    cdef int32_t parent, groups = 0
    parents[0] = 0  # the label for a board that has no run
    for run in range(runs):
        if run % POLL_CELLS == POLL_CELLS - 1:
            check_interrupt()
        parent = parents[run]
        groups += parent == run
        parents[run] = groups  # which a root reads back, with no branch
        parents[run] = parents[parent]
    return 0


cdef inline uint64_t cells_before(Py_ssize_t cell, Py_ssize_t w) noexcept nogil:
    """Return the cells of word w that come before the given one."""
    cdef Py_ssize_t count = max(cell - 64 * w, 0)
    return (1ULL << count) - 1 if count < 64 else ~0ULL


cdef inline uint64_t wide_above(const Scan* scan, Py_ssize_t w, Py_ssize_t rows) noexcept nogil:
    """Return the cells of word w that have a widened run so many rows above them."""
    cdef Py_ssize_t step = rows * scan.bitmaps.cols
    return above(scan.wide, w, step) if w >= (step >> 6) else 0


cdef inline void write_labels(
    int32_t* out, const int32_t* wide_labels, uint64_t zeros, Py_ssize_t cells
) noexcept nogil:
    """Copy the labels of a word's zeros, and give its other cells 0."""
    cdef uint8_t[64] is_zero
    cdef Py_ssize_t k
    unpack(zeros, is_zero)
    for k in range(cells):
        out[k] = wide_labels[k] & -<int32_t>is_zero[k]


cdef inline void drop_repeats(
    Scan* scan, Py_ssize_t w, const int32_t* wide_labels, uint64_t doubtful
) noexcept nogil:
    """Take back what some tops counted, if the run one or two rows up has their label."""
    cdef const uint64_t* row_starts = scan.bitmaps.row_starts
    cdef uint64_t has_left = ~row_starts[w]
    cdef uint64_t has_right = ~((row_starts[w] >> 1) | (row_starts[w + 1] << 63))
    cdef Py_ssize_t k, up, left, right, cols = scan.bitmaps.cols
    cdef const int32_t* near
    cdef int32_t label
    cdef bint one_up, two_up
    while doubtful:
        k = lowest_bit(doubtful)
        doubtful &= doubtful - 1  # which drops that cell
        label, up = wide_labels[k], 64 * w + k - cols
        left, right = (has_left >> k) & 1, (has_right >> k) & 1
        near = scan.labels + up  # three cells in a row hold at most one label
        one_up = (near[-left] | near[0] | near[right]) == label
        near -= cols if up >= cols else 0
        two_up = (near[-left] | near[0] | near[right]) == label
        scan.cell_counts[label] -= one_up + (one_up | two_up)


cdef inline void label_word(Scan* scan, Py_ssize_t w) noexcept nogil:
    """Label the zeros of word w, and add each run's part of it to its opening's counts."""
    cdef const uint64_t* row_starts = scan.bitmaps.row_starts
    cdef Py_ssize_t cols = scan.bitmaps.cols, cells_left = scan.bitmaps.cells - 64 * w
    cdef uint64_t zeros = scan.zeros[w]
    cdef uint64_t wide = (
        zeros | on_left(scan.zeros, w, row_starts) | on_right(scan.zeros, w, row_starts)
    )
    scan.wide[w] = wide
    cdef uint64_t starts = wide & ~on_left(scan.wide, w, row_starts)
    cdef uint64_t overlap = wide & wide_above(scan, w, 1)
    cdef uint64_t pairs = overlap & (overlap << 1) & ~row_starts[w]  # the right cell of each
    cdef uint64_t tops = wide & ~(pairs | (pairs >> 1))
    cdef uint64_t counts_above = tops & ~cells_before(cols, w)
    cdef uint64_t counts_below = wide & cells_before(scan.bitmaps.cells - cols, w)

    cdef int32_t[64 + STRIDE] wide_labels
    cdef int32_t label
    cdef uint64_t before, part, counted = 0
    cdef Py_ssize_t k, stop, start = 0
    while True:
        label = scan.run_labels[max(scan.run, 0)]  # what comes before the first run is empty
        before = (starts - 1) & ~starts  # the cells before the next start, or all 64
        part, stop = before & ~counted, popcount(before)
        scan.zero_counts[label] += popcount(part & zeros)
        scan.cell_counts[label] += (
            popcount(part & counts_above) + popcount(part & tops) + popcount(part & counts_below)
        )
        while True:
            for k in range(STRIDE):  # the next run overwrites any that are too many
                wide_labels[start + k] = label
            start += STRIDE
            if start >= stop:
                break
        if starts == 0:
            break
        starts &= starts - 1  # which drops that start
        start, counted = stop, before
        scan.run += 1

    if cells_left >= 64:  # a constant length lets the compiler unroll the loop
        write_labels(scan.labels + 64 * w, wide_labels, zeros, 64)
    else:
        write_labels(scan.labels + 64 * w, wide_labels, zeros, cells_left)
    drop_repeats(scan, w, wide_labels, tops & (overlap | wide_above(scan, w, 2)))


cdef inline int label_words "label_words"(void* job) noexcept nogil:
    """Label and count until a poll is due; return whether any words are left."""
    cdef Scan scan = (<Scan*>job)[0]  # a copy, which the compiler can keep in registers
    cdef Py_ssize_t w, stop = min(scan.word + POLL_WORDS, scan.bitmaps.words)
    for w in range(scan.word, stop):
        label_word(&scan, w)
    scan.word = stop
    (<Scan*>job)[0] = scan
    return stop < scan.bitmaps.words


cdef inline int label_and_count(Scan* scan) except -1 nogil:
    while label_words_avx2(scan) if use_avx2 else label_words(scan):
        check_interrupt()
    return 0
