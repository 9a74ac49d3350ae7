# Counting work against `max_work`, which bounds both time and memory, and polling for Ctrl-C.
#
# A step is some hundreds of nanoseconds of any stage's work.


cdef enum:
    STEP_CELLS = 256  # a step takes about as long as the engine's kernels take for so many cells


@cython.final
cdef class Budget:
    cdef int64_t max_work  # the steps allowed
    cdef int64_t spent  # the steps taken
    cdef Py_ssize_t unpolled  # the work since the last poll for Ctrl-C

    def __cinit__(self, int64_t max_work):
        self.max_work = max_work

    cdef inline int spend(self, int64_t steps) except -1 nogil:
        self.spent += steps
        if self.spent > self.max_work:
            with gil:
                raise too_many_chord_sets(self.max_work)
        return poll_after(&self.unpolled, steps * STEP_CELLS, check_interrupt)
