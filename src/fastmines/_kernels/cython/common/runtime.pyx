"""What every kernel learns at run time: what the CPU can run, a board's topology, and Ctrl-C."""

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ..lanes.avx512 cimport avx512_build
from .adjacency cimport MOST_STEPS, Adjacency, Holes, Step, make_flat

from fastmines._support.interrupt import checkpoint
from fastmines._support.topology import PLANE, check_topology, is_flat, steps_on


cdef extern from "build.h":
    bint HAS_NEON "FM_HAS_NEON"
    bint HAS_LANES "FM_HAS_LANES"
    const void* narrow_build "&fm_this_build"
    bint cpu_has_avx2 "fm_cpu_has_avx2"()
    bint cpu_has_avx512 "fm_cpu_has_avx512"()

cdef enum:
    MOST_TABLES = 64  # that a topology keeps

cdef object plane = PLANE  # which is quicker to reach than a module's global


def choose_vector_path(str widest):
    """Take the fastest path that this CPU runs, up to "portable", "avx2" or "avx512"; name it."""
    global use_avx2, narrow_lanes, wide_lanes
    use_avx2 = widest != "portable" and cpu_has_avx2()
    cdef bint use_avx512 = widest == "avx512" and use_avx2 and cpu_has_avx512()
    cdef bint use_neon = widest != "portable" and HAS_NEON
    narrow_lanes = narrow_build if HAS_LANES and (use_avx2 or use_neon) else NULL
    wide_lanes = avx512_build() if use_avx512 else NULL
    return "avx512" if use_avx512 else "avx2" if use_avx2 else "neon" if use_neon else "portable"


cdef int check_interrupt() except -1 nogil:
    """Take the GIL for a moment, and raise if the work should end."""
    with gil:
        checkpoint()
    return 0


cdef int read_adjacency(
    Adjacency* adjacency, topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) except -1:
    """Convert a Topology, which must outlive the result. Refuse it if it cannot fit."""
    if topology is plane:
        make_flat(adjacency, rows, cols, connectivity)
    else:
        table = adjacency_table(topology, rows, cols, connectivity)
        memcpy(adjacency, <const char*>table, sizeof(Adjacency))
    return 0


cdef bytes adjacency_table(topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity):
    """Return the bytes of that Adjacency. The topology keeps them, as they take long to make."""
    cdef dict tables = topology._tables
    key = (<uint64_t>rows << 32) | (<uint64_t>cols << 1) | (connectivity == 8)
    table = tables.get(key)
    if table is None:
        if len(tables) >= MOST_TABLES:
            tables.clear()
        table = tables[key] = make_table(topology, rows, cols, connectivity)
    return table


cdef bytes make_table(topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity):
    cdef const uint8_t[:, ::1] holes = check_topology(topology, rows, cols).holes
    cdef Adjacency adjacency
    cdef Step step
    cdef int parity, k
    both = steps_on(topology, rows, cols, connectivity)
    memset(&adjacency, 0, sizeof(Adjacency))
    adjacency.rows, adjacency.cols, adjacency.is_flat = rows, cols, is_flat(topology)
    if holes is not None:
        adjacency.holes = Holes(<const int8_t*>&holes[0, 0], 1)
    # A wrapped board that is nothing but edges is past putting right.
    adjacency.has_square_cells = adjacency.is_flat or (
        topology.neighbors == "square" and min(rows, cols) > 2
    )
    adjacency.wraps_down, adjacency.wraps_right = topology.wrap
    adjacency.has_runs = (0, 1) in both[0]
    for parity in range(2):
        adjacency.step_counts[parity] = <int>min(len(both[parity]), MOST_STEPS)
        for k in range(adjacency.step_counts[parity]):
            step.down, step.right = both[parity][k]
            adjacency.steps[parity][k] = step
            adjacency.above = max(adjacency.above, step.down)  # Each step has its opposite.
            adjacency.beside = max(adjacency.beside, step.right)
    return (<const char*>&adjacency)[:sizeof(Adjacency)]
