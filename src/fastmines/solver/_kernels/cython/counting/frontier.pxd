cimport cython
from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.stdint cimport int8_t, int32_t, uint32_t

from .circuit cimport Circuit
from .knowledge cimport Knowledge


cdef struct Link:  # from a box to one of the clues that it touches
    int32_t slot  # where the sweep keeps the number of mines that the clue still needs
    int8_t initial_need  # that number if this is the clue's first box, and otherwise 0
    int8_t cells_left  # how many of the clue's cells lie in later boxes

cdef struct Box:  # unknown cells that touch the same clues, and so have the same risk
    int32_t first, size  # its cells, as a range of `Frontier.members`; skip a box with none
    int32_t first_leaf, leaves  # its nodes in the circuit, one for each count of its mines
    double risk  # the chance of a mine in each of its cells
    int32_t sort_key  # its place in the order that `reorder` is trying
    int link_count  # how many clues it touches
    Link[8] links  # one for each of them

cdef struct Traced:  # what tracing has recorded of a cell
    uint32_t epoch  # the frontier's epoch if this count has reached it; if not, the rest is stale
    int32_t slot  # of a clue
    int32_t cells_left  # of a clue: its unknown neighbours that are in no box yet


@cython.final
cdef class Frontier:
    cdef Knowledge knowledge  # whose frontier this is
    cdef Circuit circuit  # which is charged for the work
    cdef Box* boxes  # a dynamic array, in sweep order; box 0 is empty
    cdef Py_ssize_t box_count, box_capacity  # in use, and allocated
    cdef int32_t[::1] members  # the cells of the boxes, box after box
    cdef int32_t member_count  # how much of `members` is in use, not counting the inland
    cdef Traced[::1] traced  # by walled index
    cdef uint32_t epoch  # goes up with each count, so that `traced` needs no clearing
    cdef int32_t[::1] slots  # the clue in each slot, or 0 if it is free
    cdef int32_t slot_count  # the most slots that this stretch has needed at once: its width

    cdef int clear(self) except -1 nogil
    cdef void rewind(self, int32_t boxes, int32_t members) noexcept nogil
    cdef Box* add_box(self, int32_t size) except NULL nogil
    cdef int trace(self, int32_t clue) except -1 nogil
    cdef int reorder(self, Py_ssize_t first) except -1 nogil
    cdef int box_neighbors(self, int32_t clue) except -1 nogil
    cdef int link_clues(self, Box* box) except -1 nogil
    cdef int list_inland(self) except -1 nogil


cdef inline bint is_untraced(Frontier frontier, int32_t clue) noexcept nogil:
    """Return whether an open cell has an unknown neighbour, and this count has not reached it."""
    cdef bint is_unfinished = frontier.knowledge.cells[clue].unknown != 0
    return is_unfinished and frontier.traced[clue].epoch != frontier.epoch


cdef inline double uncertain(double risk) noexcept nogil:
    """Keep rounding from making a risk look certain."""
    return max(DBL_MIN, min(risk, 1 - DBL_EPSILON))
