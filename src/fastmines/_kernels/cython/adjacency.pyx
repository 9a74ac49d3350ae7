"""Copying a Topology's steps into a C struct."""

from libc.string cimport memcpy, memset

from functools import lru_cache

from fastmines._support.topology import Topology, is_square_plane, steps_on


cdef int read_adjacency(
    Adjacency* adjacency, topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) except -1:
    """The topology must have passed `check_topology` for this board."""
    cdef bytes table = cached_table(topology.neighbors, topology.wrap, rows, cols, connectivity)
    memcpy(adjacency, <const char*>table, sizeof(Adjacency))
    return 0


def make_table(neighbors, wrap, Py_ssize_t rows, Py_ssize_t cols, int connectivity):
    """Return the bytes of an Adjacency. That takes longer than most calls on a small board."""
    cdef Adjacency adjacency
    cdef Step step
    cdef int parity, k
    topology = Topology(neighbors, wrap=wrap)
    both = steps_on(topology, rows, cols, connectivity)
    memset(&adjacency, 0, sizeof(Adjacency))
    adjacency.rows, adjacency.cols, adjacency.is_flat = rows, cols, is_square_plane(topology)
    adjacency.is_square = neighbors == "square" and min(rows, cols) > 2
    adjacency.wraps_down, adjacency.wraps_right = wrap
    adjacency.has_runs = (0, 1) in both[0]
    for parity in range(2):
        adjacency.counts[parity] = <int>min(len(both[parity]), MOST_STEPS)
        for k in range(adjacency.counts[parity]):
            step.down, step.right = both[parity][k]
            adjacency.steps[parity][k] = step
            adjacency.above = max(adjacency.above, step.down)  # Each step has its opposite.
            adjacency.beside = max(adjacency.beside, step.right)
    return (<const char*>&adjacency)[:sizeof(Adjacency)]


cdef object cached_table = lru_cache(maxsize=64)(make_table)
