# The first largest byte of an array that keeps changing: a tournament tree with 64 children a node.
#
# Level 0 is the array. Each further level holds the maxima of the blocks of the one below, which a
# vectorised loop finds in a few instructions. The top level is short enough to scan whole, so an
# expert board needs no other.

from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memchr


cdef enum:
    FAN_OUT = 64  # the length of a block
    LONGEST_TOP = 1024
    MOST_LEVELS = 8  # enough for 2**52 values


cdef struct Tournament:
    uint8_t* values  # the array
    Py_ssize_t size  # its length, a multiple of FAN_OUT
    (uint8_t*)[MOST_LEVELS] levels  # which lie end to end, each padded with zeros to whole blocks
    int top  # the last of them
    Py_ssize_t top_size  # its length
    uint8_t* is_stale  # by block of the array: whether it has changed since its maximum was found
    Py_ssize_t* stale  # those blocks
    Py_ssize_t stale_count  # how many they are


cdef inline bint reserve_tournament(Tournament* tree, Py_ssize_t size) noexcept nogil:
    """Allocate it; return whether there was memory. It needs `release_tournament` either way."""
    cdef Py_ssize_t blocks = size // FAN_OUT
    tree.values = <uint8_t*>calloc(size + 2 * blocks + MOST_LEVELS * FAN_OUT, 1)
    tree.is_stale = <uint8_t*>calloc(blocks, 1)
    tree.stale = <Py_ssize_t*>malloc(blocks * sizeof(Py_ssize_t))
    if not (tree.values and tree.is_stale and tree.stale):
        return False
    tree.levels[0], tree.size, tree.top_size = tree.values, size, size
    tree.top = tree.stale_count = 0
    while tree.top_size > LONGEST_TOP:
        tree.levels[tree.top + 1] = tree.levels[tree.top] + tree.top_size
        tree.top += 1
        tree.top_size = (tree.top_size // FAN_OUT + FAN_OUT - 1) // FAN_OUT * FAN_OUT
    return True


cdef inline void release_tournament(Tournament* tree) noexcept nogil:
    free(tree.values)
    free(tree.is_stale)
    free(tree.stale)


cdef inline void note_change(Tournament* tree, size_t index) noexcept nogil:
    cdef size_t block = index // FAN_OUT
    if tree.top and not tree.is_stale[block]:
        tree.is_stale[block], tree.stale[tree.stale_count] = True, block
        tree.stale_count += 1


cdef inline void note_all_changed(Tournament* tree) noexcept nogil:
    cdef Py_ssize_t block
    for block in range(tree.size // FAN_OUT):
        note_change(tree, block * FAN_OUT)


cdef inline uint8_t largest_of(const uint8_t* values, Py_ssize_t count) noexcept nogil:
    cdef uint8_t largest = 0
    cdef Py_ssize_t k
    for k in range(count):
        largest = max(largest, values[k])
    return largest


cdef inline Py_ssize_t first_largest(Tournament* tree) noexcept nogil:
    """Bring the tree up to date, and return the index of the first of the largest values."""
    cdef size_t index
    cdef uint8_t* values
    cdef uint8_t largest
    cdef int level
    while tree.stale_count:
        tree.stale_count -= 1
        index = tree.stale[tree.stale_count]
        tree.is_stale[index] = False
        for level in range(tree.top):
            largest = largest_of(tree.levels[level] + index * FAN_OUT, FAN_OUT)
            if tree.levels[level + 1][index] == largest:
                break
            tree.levels[level + 1][index] = largest
            index //= FAN_OUT

    values = tree.levels[tree.top]
    largest = largest_of(values, tree.top_size)
    index = <uint8_t*>memchr(values, largest, tree.top_size) - values
    for level in range(tree.top - 1, -1, -1):
        values = tree.levels[level]
        index = <uint8_t*>memchr(values + index * FAN_OUT, largest, FAN_OUT) - values
    return index
