from libc.float cimport DBL_EPSILON
from libc.stdint cimport int32_t, uint8_t

from fastmines._kernels.cython.common.rng cimport Stream, next_word

from .frontier cimport Box, Frontier


cdef struct Chooser:  # makes the choices that lead to one layout
    double fraction  # from 0 to 1: how far the layout lies through those still possible
    Stream* stream  # if not NULL, this gives a fresh fraction for each choice
    uint8_t* mined  # the layout, by walled index

cdef int walk(Frontier frontier, int32_t node, Chooser* chooser) except -1 nogil
cdef int spread(Frontier frontier, const Box* box, int32_t mines, Chooser* chooser) except -1 nogil


cdef inline double next_fraction(Chooser* chooser) noexcept nogil:
    """Return the fraction for the next choice. A fresh one is made of 53 random bits."""
    if chooser.stream != NULL:
        chooser.fraction = (next_word(chooser.stream) >> 11) * (DBL_EPSILON / 2)
    return chooser.fraction
