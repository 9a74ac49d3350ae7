# A quick proof that a known layout needs a guess: it has a coin flip.
#
# The unknown cells A and B differ, and each guard g is a mine or off the board. So swapping A and B
# changes neither the total nor any other cell's number, and no logic can tell which is which.
# These are the patterns of `policy.COIN_FLIP_PATTERNS`, tried at all the cells of a word at once:
#
#     g . . g      g g g      g . . g
#     g A B g      . A .      . A B .
#     g . . g      . B .      . B A .
#                  g g g      g . . g


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(has_coin_flip)"""
    int has_coin_flip_avx2(void* job)


cdef inline bint needs_guess(Bitboards* bits) noexcept nogil:
    """Return True only if no level of logic can clear the board. False proves nothing."""
    return has_coin_flip_avx2(bits) if use_avx2 else has_coin_flip(bits)


cdef inline int has_coin_flip "has_coin_flip"(void* job) noexcept nogil:
    cdef const Bitboards* bits = <Bitboards*>job
    cdef const uint64_t* safe = bits.safe
    cdef const uint64_t* unknown = bits.unknown
    cdef uint64_t across, next_across  # where a cell differs from the next, in two rows
    cdef uint64_t down  # where it differs from the one below
    cdef uint64_t sides, ends  # the columns that have a safe cell in the rows of the guards
    cdef uint64_t found
    cdef Py_ssize_t strip, w
    for strip in range(bits.strips):
        found = 0  # the top left member of each match
        for w in range(word_at(bits, strip, 0), word_at(bits, strip, bits.rows)):
            across = differ(safe[w], unknown[w], safe[w] >> 1, unknown[w] >> 1)
            next_across = differ(safe[w + 1], unknown[w + 1], safe[w + 1] >> 1, unknown[w + 1] >> 1)
            down = differ(safe[w], unknown[w], safe[w + 1], unknown[w + 1])
            sides, ends = three_rows(safe, w), safe[w - 1] | safe[w + 2]
            found |= across & ~((sides << 1) | (sides >> 2))
            found |= down & ~widen(ends)
            found |= across & next_across & down & ~((ends << 1) | (ends >> 2))
        if found & inner_columns(bits, strip, 2):
            return True
    return False


cdef inline uint64_t differ(
    uint64_t safe, uint64_t unknown, uint64_t other_safe, uint64_t other_unknown
) noexcept nogil:
    """Return where two words both have an unknown cell, and just one of those is safe."""
    return (safe ^ other_safe) & unknown & other_unknown
