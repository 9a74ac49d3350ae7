# A safe cell that single clues show on a flat board, found with no count and no Knowledge.
#
# A clue is *full* if its number is that of its hidden neighbours, which are then mines. Any other
# clue that has its number of those mines is *met*, and the rest of its neighbours are safe:
#
#     1 a 1 b      The first 1 is full, so a is a mine. The second is then met, and b is safe.
#
# Each of the three steps is a loop over walled cells that can be vectorised. They go down the board
# in bands, each step a row behind the last, and stop at the first clue that is met.


cdef enum:
    BAND_CELLS = 512  # about how many a step takes at a time


def find_plain_move(const int8_t[:, ::1] view not None):
    """Return `row * cols + col` of the first safe neighbour of the first clue that is met, or -1.

    Some layout must fit the view.
    """
    if view.shape[0] * view.shape[1] <= SMALL_CELLS:
        return plain_move(&view[0, 0], view.shape[0], view.shape[1])
    cdef Py_ssize_t cell
    with nogil:
        cell = plain_move(&view[0, 0], view.shape[0], view.shape[1])
    return cell


cdef Py_ssize_t plain_move(const int8_t* view, Py_ssize_t rows, Py_ssize_t cols) except -2 nogil:
    # Rows share one cell of wall, and there is a row and a cell of it above and below the board.
    cdef Py_ssize_t stride = cols + 1, size = ((rows + 2) * stride) + 2
    cdef uint8_t* memory = <uint8_t*>checked(malloc(4 * size))
    cdef Py_ssize_t cell = scan_bands(view, rows, cols, memory + stride + 1, size)
    free(memory)
    return cell - (cell // stride) if cell >= 0 else -1  # less a cell of wall for each row above


cdef Py_ssize_t scan_bands(
    const int8_t* view, Py_ssize_t rows, Py_ssize_t cols, uint8_t* planes, Py_ssize_t size
) noexcept nogil:
    """Return the safe cell as `row * (cols + 1) + col`, or -1.

    `planes` has four arrays, `size` apart, with a byte for each cell: the view and the three steps.
    """
    cdef int8_t* shown = <int8_t*>planes
    cdef uint8_t* full = planes + size
    cdef uint8_t* mined = full + size
    cdef uint8_t* met = mined + size
    cdef Py_ssize_t k, row, cell, stride = cols + 1, end = rows * stride, margin = stride + 1
    cdef Py_ssize_t band = (BAND_CELLS // stride) + 1, first = 0
    cdef Py_ssize_t[4] done = [0, 0, 0, 0]  # how many cells of each plane are written
    cdef Py_ssize_t[4] due  # and how many will be after this band
    cdef const uint8_t* found
    for k in range(3):  # The wall above and below. No step reads that of the last plane.
        memset(planes + (k * size) - margin, 0 if k else INT8_MAX, margin)
        memset(planes + (k * size) + end, 0 if k else INT8_MAX, margin)
    while done[3] < end:
        for row in range(first, min(first + band, rows)):
            memcpy(shown + (row * stride), view + (row * cols), cols)
            shown[(row * stride) + cols] = INT8_MAX
        first += band
        for k in range(4):
            due[k] = end if first >= rows else max((first * stride) - (k * margin), 0)
        find_full(shown, stride, done[1], due[1], full)
        find_mined(shown, full, stride, done[2], due[2], mined)
        find_met(shown, full, mined, stride, done[3], due[3], met)
        found = <const uint8_t*>memchr(met + done[3], 1, due[3] - done[3])
        if found != NULL:
            for k in range(9):
                cell = (found - met) + (((k // 3) - 1) * stride) + (k % 3) - 1
                if hides(shown[cell]) and not mined[cell]:
                    return cell
        done = due
    return -1


cdef inline void find_full(
    const int8_t* shown, Py_ssize_t stride, Py_ssize_t first, Py_ssize_t end, uint8_t* out
) noexcept nogil:
    cdef Py_ssize_t cell
    cdef uint8_t hidden
    for cell in range(first, end):  # The middle of the nine adds nothing if it is a clue.
        hidden = (
            hidden_of_three(shown + cell - stride - 1)
            + hidden_of_three(shown + cell - 1)
            + hidden_of_three(shown + cell + stride - 1)
        )
        out[cell] = <uint8_t>shown[cell] == hidden


cdef inline void find_mined(
    const int8_t* shown, const uint8_t* full, Py_ssize_t stride, Py_ssize_t first, Py_ssize_t end,
    uint8_t* out,
) noexcept nogil:
    cdef Py_ssize_t cell
    for cell in range(first, end):
        out[cell] = hides(shown[cell]) & (sum_around(full + cell, stride) != 0)


cdef inline void find_met(
    const int8_t* shown, const uint8_t* full, const uint8_t* mined, Py_ssize_t stride,
    Py_ssize_t first, Py_ssize_t end, uint8_t* out,
) noexcept nogil:
    cdef Py_ssize_t cell
    for cell in range(first, end):
        out[cell] = (<uint8_t>shown[cell] == sum_around(mined + cell, stride)) & (full[cell] == 0)


cdef inline uint8_t sum_around(const uint8_t* cell, Py_ssize_t stride) noexcept nogil:
    cdef const uint8_t* up = cell - stride - 1
    cdef const uint8_t* left = cell - 1
    cdef const uint8_t* down = cell + stride - 1
    return up[0] + up[1] + up[2] + left[0] + left[2] + down[0] + down[1] + down[2]
