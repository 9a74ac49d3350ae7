"""Run-time dispatch: the choice among the builds of each hot loop, by what the CPU can run."""

from .lanes cimport choose_lanes


cdef extern from "cpu.h":
    bint HAS_NEON "FM_HAS_NEON"

use_avx2 = False


def choose_vector_path(str widest):
    """Take the fastest path that this CPU runs, up to "portable", "avx2" or "avx512"; name it."""
    global use_avx2
    use_avx2 = widest != "portable" and cpu_has_avx2()
    cdef bint use_avx512 = widest == "avx512" and use_avx2 and cpu_has_avx512()
    cdef bint use_neon = widest != "portable" and HAS_NEON
    choose_lanes(use_avx2 or use_neon, use_avx512)
    return "avx512" if use_avx512 else "avx2" if use_avx2 else "neon" if use_neon else "portable"
