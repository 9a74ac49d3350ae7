"""Run-time dispatch: the choice between AVX2 or NEON and the portable build of each hot loop."""

cdef extern from "lanes.h":
    bint HAS_LANES "FM_HAS_LANES"
    bint HAS_NEON "FM_HAS_NEON"

use_avx2 = use_lanes = False


def choose_vector_path(bint portable):
    """Take the fastest path that this CPU runs, or the portable one; return its name."""
    global use_avx2, use_lanes
    use_avx2 = not portable and cpu_has_avx2()
    use_lanes = not portable and HAS_LANES and (use_avx2 or HAS_NEON)
    return "avx2" if use_avx2 else "neon" if use_lanes else "portable"
