"""Copying a Topology's steps into a C struct."""

from fastmines._support.topology import is_square_plane, steps_on


cdef int read_adjacency(
    Adjacency* adjacency, topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) except -1:
    """The topology must have passed `check_topology` for this board."""
    cdef int parity, k
    cdef tuple steps, both = steps_on(topology, rows, cols, connectivity)
    adjacency.rows, adjacency.cols, adjacency.is_flat = rows, cols, is_square_plane(topology)
    adjacency.wraps_down, adjacency.wraps_right = topology.wrap
    for parity in range(2):
        steps = both[parity]
        adjacency.counts[parity] = <int>min(len(steps), MOST_STEPS)
        for k in range(adjacency.counts[parity]):
            adjacency.steps[parity][k].down, adjacency.steps[parity][k].right = steps[k]
    return 0
