"""Run-time dispatch: the choice between the AVX2 and the portable build of each hot loop."""

cdef extern from "lanes.h":
    bint HAS_LANES "FM_HAS_LANES"

use_avx2 = use_lanes = False


def choose_vector_path(bint portable):
    """Take the fastest path that this CPU runs, or the portable one; return its name."""
    global use_avx2, use_lanes
    use_avx2 = not portable and cpu_has_avx2()
    use_lanes = HAS_LANES and use_avx2
    return "avx2" if use_avx2 else "portable"
