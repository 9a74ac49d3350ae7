cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from ..counting.analysis cimport Analysis
from .layouts cimport Layouts
from .settings cimport Settings
from .transpositions cimport Table


cdef struct Subset:  # a set of layouts
    Py_ssize_t first  # where its members begin in `Endgame.stack`
    int32_t size  # how many there are
    int32_t cell  # the one to click next
    int32_t entry  # its place in the table, if it is in `unsolved`

cdef struct Guess:  # a cell that can show two numbers
    int32_t losses  # the groups that have only mines there
    int32_t cell  # its place in a row


@cython.final
cdef class Endgame:
    cdef Analysis analysis  # gives the layouts
    cdef Layouts layouts  # all that are possible
    cdef Table table  # what is known of the sets met so far
    cdef int64_t budget  # what is left to spend; once it is negative, every result is void
    cdef int32_t weight  # the cost of moving one layout
    cdef int32_t depth  # how many calls of `solve` are under way
    cdef int32_t move  # the best cell so far for the first guess
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C

    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    # These three are stacks, with a segment for each depth of the search.
    cdef int32_t* stack  # the members of the sets
    cdef Subset* unsolved  # the sets that a click has led to, where the player must guess again
    cdef Guess* guesses  # the cells still to try
    cdef Py_ssize_t stack_size, unsolved_size, guess_size
    cdef Py_ssize_t stack_capacity, unsolved_capacity, guess_capacity
    # The rest are scratch, and do not outlast a deeper call.
    cdef Subset* clicks  # the sets that have a free cell still to open
    cdef int32_t* parts  # for each code, space for every layout
    cdef uint32_t* key  # of a set: its first layout, and then its safe cells
    cdef int32_t* survivors  # by cell, the groups that have a layout in which it is safe
    cdef uint8_t* telling  # by cell, whether it can show more than one number
    cdef Py_ssize_t click_capacity, part_capacity, key_capacity, survivor_capacity, telling_capacity

    cdef int32_t best_move(
        self, const Settings* settings, const int32_t* cells, int32_t count
    ) except -1 nogil
    cdef bint start(self, const int32_t* cells, int32_t count, int64_t budget) except -1 nogil
    cdef bint count_wins(self, int32_t* wins) except -1 nogil
    cdef int32_t solve(self, Subset subset, int32_t limit) except -1 nogil
    cdef int32_t click(self, Subset subset, int32_t losses, int32_t limit) except -1 nogil
    cdef int32_t open_free_cells(self, Subset subset, int32_t losses, int32_t limit) except -1 nogil
    cdef int32_t look_up(self, const int32_t* members, int32_t size) except -1 nogil
