# The first largest byte of an array that keeps changing: a tournament tree over blocks.
#
# A leaf holds the maximum of one block, which a vectorised loop finds in some nanoseconds, and
# every other node holds the larger of its two children. An expert board is a single block.

from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memchr

cdef enum:  # the length of a block, as a power of two
    ONE_BLOCK = 10  # an array this short needs no tree
    MANY_BLOCKS = 6  # a cache line, as a change in a long array should read little else


cdef struct Tournament:
    uint8_t* values  # the array
    Py_ssize_t size  # its length
    int shift  # a block has `1 << shift` values
    Py_ssize_t leaves  # a power of two
    uint8_t* maxima  # the nodes: the root is 1, and the children of n are 2n and 2n + 1
    uint8_t* is_stale  # by block: whether it has changed since its leaf was written
    Py_ssize_t* stale  # those blocks
    Py_ssize_t stale_count  # how many they are


cdef inline bint reserve_tournament(Tournament* tree, Py_ssize_t size) noexcept nogil:
    """Allocate it; return whether there was memory. It needs `release_tournament` either way."""
    tree.size, tree.leaves, tree.stale_count = size, 1, 0
    tree.shift = ONE_BLOCK if size <= (1 << ONE_BLOCK) else MANY_BLOCKS
    while (tree.leaves << tree.shift) < size:
        tree.leaves *= 2
    tree.values = <uint8_t*>malloc(size)
    tree.maxima = <uint8_t*>calloc(2 * tree.leaves, 1)
    tree.is_stale = <uint8_t*>calloc(tree.leaves, 1)
    tree.stale = <Py_ssize_t*>malloc(tree.leaves * sizeof(Py_ssize_t))
    return tree.values and tree.maxima and tree.is_stale and tree.stale


cdef inline void release_tournament(Tournament* tree) noexcept nogil:
    free(tree.values)
    free(tree.maxima)
    free(tree.is_stale)
    free(tree.stale)


cdef inline void note_change(Tournament* tree, size_t index) noexcept nogil:
    cdef size_t block = index >> tree.shift
    if not tree.is_stale[block]:
        tree.is_stale[block], tree.stale[tree.stale_count] = True, block
        tree.stale_count += 1


cdef inline void note_all_changed(Tournament* tree) noexcept nogil:
    cdef Py_ssize_t block
    for block in range(((tree.size - 1) >> tree.shift) + 1):
        note_change(tree, block << tree.shift)


cdef inline Py_ssize_t first_largest(Tournament* tree) noexcept nogil:
    """Bring the tree up to date, and return the index of the first of the largest values."""
    cdef uint8_t* maxima = tree.maxima
    cdef const uint8_t* values
    cdef Py_ssize_t k, block, node
    cdef uint8_t largest
    while tree.stale_count:
        tree.stale_count -= 1
        block = tree.stale[tree.stale_count]
        tree.is_stale[block], values, largest = False, tree.values + (block << tree.shift), 0
        for k in range(min(1 << tree.shift, tree.size - (block << tree.shift))):
            largest = max(largest, values[k])
        node = tree.leaves + block
        while node > 1 and maxima[node] != largest:
            maxima[node], largest = largest, max(largest, maxima[node ^ 1])  # with its sibling
            node //= 2
        maxima[node] = largest

    node = 1
    while node < tree.leaves:
        node = 2 * node + (maxima[2 * node] != maxima[1])
    k = (node - tree.leaves) << tree.shift
    return <uint8_t*>memchr(tree.values + k, maxima[1], tree.size - k) - tree.values
