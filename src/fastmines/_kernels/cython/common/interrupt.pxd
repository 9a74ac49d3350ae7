# Polling for Ctrl-C. A kernel calls its Poll now and then on a huge board, and unwinds if that
# raises. The usual Poll is `check_interrupt`, in runtime.pyx.

from libc.string cimport memset


ctypedef int (*Poll)() except -1 nogil

cdef enum:
    POLL_CELLS = 1 << 22  # cells between polls: milliseconds of work
    POLL_WORDS = 1 << 16  # the same, in bitmap words
    SMALL_CELLS = 1 << 14  # up to here a call keeps the GIL: releasing it costs more than it gives


cdef inline int never_interrupt() except -1 nogil:
    """Do nothing, for callers on threads that must not take the GIL."""
    return 0


cdef inline int poll_after(Py_ssize_t* unpolled, Py_ssize_t cells, Poll poll) except -1 nogil:
    """Add some cells to the work since the last poll, and poll if that is due."""
    unpolled[0] += cells + 16  # going on to another row or board takes time too
    if unpolled[0] >= POLL_CELLS:
        unpolled[0] = 0
        poll()
    return 0


cdef inline int set_bytes(void* memory, int value, Py_ssize_t size, Poll poll) except -1 nogil:
    """Like `memset`, in slices with a poll between them."""
    cdef char* rest = <char*>memory
    while size > POLL_CELLS:
        memset(rest, value, POLL_CELLS)
        rest += POLL_CELLS
        size -= POLL_CELLS
        poll()
    memset(rest, value, size)
    return 0
