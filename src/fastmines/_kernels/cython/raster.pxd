# Raster scans for the flood fill. raster.pyx explains the method.

from libc.stdint cimport uint64_t

from .bitmap cimport Planes
from .interrupt cimport Poll


cdef int raster_scan(
    const Planes* planes, uint64_t* zeros, uint64_t* reached, bint diagonal, Poll poll
) except -1 nogil


cdef inline bint suits_raster(const Planes* planes) noexcept nogil:
    """Whether a row has enough words to fill a few vectors."""
    return planes.cols >= 8 * 64
