"""How a kernel that has released the GIL hears of Ctrl-C: by polling."""

from fastmines._support.interrupt import checkpoint


cdef int check_interrupt() except -1 nogil:
    """Take the GIL for a moment, and raise if the work should end."""
    with gil:
        checkpoint()
    return 0


cdef int never_interrupt() except -1 nogil:
    """Do nothing, for callers on threads that must not take the GIL."""
    return 0
