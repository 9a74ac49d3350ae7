# Polling for Ctrl-C. A kernel calls its Poll now and then on a huge board, and unwinds if that
# raises.

ctypedef int (*Poll)() except -1 nogil

cdef enum:
    POLL_CELLS = 1 << 22  # cells between polls: milliseconds of work
    POLL_WORDS = 1 << 16  # the same, in bitmap words
    SMALL_CELLS = 1 << 14  # up to here a call keeps the GIL: releasing it costs more than it gives

cdef int check_interrupt() except -1 nogil
cdef int never_interrupt() except -1 nogil
