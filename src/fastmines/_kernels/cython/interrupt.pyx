"""How a kernel that has released the GIL hears of Ctrl-C."""

from fastmines._support.interrupt import checkpoint


cdef int check_interrupt() except -1 nogil:
    with gil:
        checkpoint()
    return 0


cdef int never_interrupt() except -1 nogil:
    """For callers on threads that must not take the GIL."""
    return 0
