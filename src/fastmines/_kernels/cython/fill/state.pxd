# The state of a flood fill on bitboards, and how a cell is reached. bitboard.pxd has the method.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..common.adjacency cimport Adjacency
from ..common.bitmap cimport Bitmaps, nth_bitmap, release_bitmaps, reserve_bitmaps
from ..common.cells cimport HIDDEN
from ..common.cpu cimport pack


cdef struct Fill:  # scratch for any number of fills on boards of one shape
    Bitmaps bitmaps  # the board's shape, and the memory of the next two
    uint64_t* zeros  # the zeros that the fill has yet to spread from, reached or not
    uint64_t* reached  # the cells that the click opens, so far
    bint diagonal  # whether the fill steps diagonally too
    const Adjacency* adjacency  # the steps that it takes instead; NULL on a flat board
    int32_t* stack  # the words that have a cell in both bitmaps, each once
    int32_t* top  # the first free place on the stack
    int32_t* round  # the previous round's stack, which is being worked off
    Py_ssize_t budget  # how many words to pop before pausing, at the end of a round
    # Only a game's fill has the rest. It reads a word's zeros when it first reaches that word.
    const uint8_t* board  # the game's numbers
    int8_t* view  # what its player sees; NULL if the fill is not a game's
    int32_t* visited  # the words that have been read
    Py_ssize_t visits  # how many they are


cdef inline void reach(Fill* fill, Py_ssize_t w, uint64_t cells, bint game) noexcept nogil:
    """Mark some cells of word w, and push it if that gives it a zero to spread from."""
    # As an unsigned number, a word before the first is too large as well.
    if <size_t>w >= <size_t>fill.bitmaps.words or (game and cells == 0):
        return
    cdef uint64_t before = fill.reached[w]
    if game and before == 0:
        visit(fill, w)
    cdef uint64_t zeros = fill.zeros[w]
    fill.reached[w] = before | cells
    # A branch would mispredict, so always write the entry, and keep it only if it is needed.
    # A word that had a reached zero before is on the stack already.
    fill.top[0] = <int32_t>w
    fill.top += ((before & zeros) == 0) & ((cells & zeros) != 0)


cdef inline int overhang(const Fill* fill, Py_ssize_t w) noexcept nogil:
    """Return how far word w reaches past the board's last cell.

    A loop over the 64 cells that begin so much earlier has a constant length, which is faster.
    """
    return <int>max(64 * (w + 1) - fill.bitmaps.cells, 0)


cdef inline uint64_t hidden_zeros(
    const Fill* fill, Py_ssize_t start, Py_ssize_t cells
) noexcept nogil:
    cdef uint8_t[64] is_zero
    cdef const uint8_t* board = fill.board + start
    cdef const int8_t* view = fill.view + start
    cdef Py_ssize_t k
    memset(is_zero, 0, 64)
    for k in range(cells):
        is_zero[k] = (board[k] == 0) & (view[k] == HIDDEN)
    return pack(is_zero)


cdef inline void visit(Fill* fill, Py_ssize_t w) noexcept nogil:
    """Read the hidden zeros of word w from the game."""
    cdef int back = overhang(fill, w)
    if fill.bitmaps.cells < 64:
        fill.zeros[w] = hidden_zeros(fill, 0, fill.bitmaps.cells)
    else:
        fill.zeros[w] = hidden_zeros(fill, 64 * w - back, 64) >> back
    fill.visited[fill.visits] = <int32_t>w
    fill.visits += 1


cdef inline bint reserve_fill(
    Fill* fill, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) noexcept nogil:
    """Allocate scratch space, 0.6 bytes a cell; return whether there was memory."""
    cdef size_t list_size
    memset(fill, 0, sizeof(Fill))
    if reserve_bitmaps(&fill.bitmaps, rows, cols, 2):
        list_size = (fill.bitmaps.words + 1) * sizeof(int32_t)  # `reach` writes past the top
        fill.stack = <int32_t*>malloc(list_size)
        fill.round = <int32_t*>malloc(list_size)
        fill.visited = <int32_t*>malloc(list_size)
    if fill.stack == NULL or fill.round == NULL or fill.visited == NULL:
        release_fill(fill)
        return False
    fill.diagonal = connectivity == 8
    fill.zeros, fill.reached = nth_bitmap(&fill.bitmaps, 0), nth_bitmap(&fill.bitmaps, 1)
    return True


cdef inline void release_fill(Fill* fill) noexcept nogil:
    release_bitmaps(&fill.bitmaps)
    free(fill.stack)
    free(fill.round)
    free(fill.visited)
    fill.stack = fill.round = fill.visited = NULL
