# Polling for Ctrl-C between the boards of a batch. A count polls by itself, but a finished game
# needs no count, and a batch may hold nothing else.

from fastmines._kernels.cython.interrupt cimport check_interrupt


cdef enum:
    POLL_BATCH_CELLS = 1 << 20  # tens of milliseconds of play that needs no count


cdef inline int poll_after(Py_ssize_t* unpolled, Py_ssize_t cells) except -1 nogil:
    """Add a board's cells to those since the last poll, and poll if they are many."""
    unpolled[0] += cells
    if unpolled[0] >= POLL_BATCH_CELLS:
        unpolled[0] = 0
        check_interrupt()
    return 0
