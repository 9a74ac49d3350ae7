"""The vector lanes as built for AVX-512."""

cdef extern from *:
    """
    #define FM_WANT_AVX512
    #include "build.h"
    """
    const void* this_build "&fm_this_build"


cdef const void* avx512_build() noexcept:
    return this_build
