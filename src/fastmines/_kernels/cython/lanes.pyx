"""The vector lanes as built for AVX2 or NEON, and the record of which builds are in use."""

from .lanes_avx512 cimport avx512_build


cdef extern from "lanes_build.h":
    bint HAS_LANES "FM_HAS_LANES"
    const Lanes this_build "fm_this_build"


cdef void choose_lanes(bint use_narrow, bint use_wide) noexcept:
    global narrow, wide
    narrow = &this_build if use_narrow and HAS_LANES else NULL
    wide = <const Lanes*>avx512_build() if use_wide else NULL
