# Union-find, on an array that holds the parent of each item. A root is its own parent.

from libc.stdint cimport int32_t


cdef inline int32_t find_root(int32_t* parents, int32_t item) noexcept nogil:
    """The find of union-find, which shortens the path as it goes, two links at a time."""
    cdef int32_t parent = parents[parents[item]]
    while parents[parent] != parent:
        parents[item] = parents[parent]
        item, parent = parent, parents[parents[parent]]
    return parent
