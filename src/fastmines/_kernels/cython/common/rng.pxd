# Random numbers: the SFC64 generator, seeded by SplitMix64, and Lemire's method for bounded
# integers. docs/reproducibility.md fixes every bit of this.

from cpython.long cimport PyLong_AsUnsignedLongLongMask
from libc.stdint cimport uint64_t

from .cpu cimport multiply, unlikely


cdef struct Key:  # a seed, hashed once for all of its boards
    uint64_t first  # the hash of its low word
    uint64_t second  # the hash of both its words

cdef struct Stream:  # the state of SFC64, under its usual names
    uint64_t a, b, c  # the chaotic part
    uint64_t counter  # of the words drawn, which ensures a period of at least 2**64


cdef inline uint64_t splitmix64(uint64_t word) noexcept nogil:
    word += 0x9E3779B97F4A7C15ULL
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t next_word(Stream* stream) noexcept nogil:
    cdef uint64_t word = stream.a + stream.b + stream.counter
    stream.counter += 1
    stream.a = stream.b ^ (stream.b >> 11)
    stream.b = stream.c + (stream.c << 3)
    stream.c = ((stream.c << 24) | (stream.c >> 40)) + word
    return word


cdef inline Key make_key(uint64_t seed_low, uint64_t seed_high) noexcept nogil:
    return Key(splitmix64(seed_low), splitmix64(seed_high ^ splitmix64(seed_low)))


cdef inline Key key_of(object seed) except *:
    """Hash a Python int of up to 128 bits."""
    # Masking reads the digits directly, where a checked conversion goes byte by byte.
    return make_key(PyLong_AsUnsignedLongLongMask(seed), PyLong_AsUnsignedLongLongMask(seed >> 64))


cdef inline Stream open_stream(Key key, uint64_t index) noexcept nogil:
    """Start the stream that belongs to one board."""
    cdef uint64_t a = splitmix64(index ^ key.second)
    return Stream(a, splitmix64(a ^ key.first), splitmix64(a ^ key.second), 1)


cdef inline void draw(
    Stream* stream, uint64_t first, Py_ssize_t count, uint64_t ceiling, uint64_t* out
) noexcept nogil:
    """Draw from 0 to `first`, 0 to `first + 1` and so on, out of one word, without bias.

    This is Lemire's multiply and reject, batched. Read the word as a fraction from 0 to 1:
    multiplying it by a range gives a draw as the whole part, and leaves a fraction for the next.
    In decimal, 0.73 * 4 = 2.92 draws 2 of 4, and then 0.92 * 5 = 4.60 draws 4 of 5.

    To be exact, it starts again if what is left is below 2**64 modulo the product of the ranges.
    `ceiling` is at least that product, which spares nearly every call the division.
    """
    cdef uint64_t word, product
    cdef Py_ssize_t k
    while True:
        word = next_word(stream)
        for k in range(count):
            out[k] = multiply(&word, first + k + 1)
        if not unlikely(word < ceiling):
            return
        product = 1
        for k in range(count):
            product *= first + k + 1
        if word >= (0ULL - product) % product:  # 2**64 % product, in 64 bits
            return
