# The statistics of one grid.

from libc.stdint cimport int32_t


cdef struct Score:  # an element of the dtype records.SCORE, against which Cython checks it
    int32_t bbbv  # the openings, and the lone numbers: those that touch no zero
    int32_t openings  # groups of zeros
    int32_t islands  # groups of lone numbers
