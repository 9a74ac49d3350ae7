"""Copying a Topology's steps into a C struct."""

from fastmines._support.topology import is_square_plane, steps_on


cdef int read_adjacency(
    Adjacency* adjacency, topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) except -1:
    """The topology must have passed `check_topology` for this board."""
    cdef int parity, k
    cdef Step step
    cdef tuple steps, both = steps_on(topology, rows, cols, connectivity)
    adjacency.rows, adjacency.cols, adjacency.is_flat = rows, cols, is_square_plane(topology)
    adjacency.is_square = topology.neighbors == "square" and min(rows, cols) > 2
    adjacency.wraps_down, adjacency.wraps_right = topology.wrap
    adjacency.has_runs, adjacency.above, adjacency.beside = (0, 1) in both[0], 0, 0
    for parity in range(2):
        steps = both[parity]
        adjacency.counts[parity] = <int>min(len(steps), MOST_STEPS)
        for k in range(adjacency.counts[parity]):
            step.down, step.right = steps[k]
            adjacency.steps[parity][k] = step
            adjacency.above = max(adjacency.above, step.down)  # Each step has its opposite.
            adjacency.beside = max(adjacency.beside, step.right)
    return 0
