# Failing without the GIL; escape.h says how.

ctypedef int (*Task)(void* scratch, void* job) except -1 nogil

cdef enum:  # why a task escaped; what one returns is never negative
    OUT_OF_MEMORY = -2
    OUT_OF_WORK = -3

cdef extern from "escape.h" nogil:
    int prepare_escape "fm_prepare_escape"() noexcept
    int run_with_escape "fm_run_with_escape"(
        Task task, void* scratch, void* job, int if_not_run
    ) noexcept
    void escape "fm_escape"(int code) noexcept
