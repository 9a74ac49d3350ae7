# The few instructions that Cython cannot write. cpu.h defines and explains them.

from libc.stdint cimport uint8_t, uint64_t

from .runtime cimport use_avx2


cdef extern from "cpu.h" nogil:
    void prefetch "fm_prefetch"(const void* address)
    bint unlikely "fm_unlikely"(bint condition)
    int checked_popcount "fm_popcount"(uint64_t word, bint has_popcnt)
    int lowest_bit "fm_lowest_bit"(uint64_t word)
    uint64_t multiply "fm_multiply"(uint64_t* word, uint64_t factor)
    uint64_t pack "fm_pack"(const uint8_t* cells)
    void unpack "fm_unpack"(uint64_t word, uint8_t* cells)


cdef inline int popcount(uint64_t word) noexcept nogil:
    return checked_popcount(word, use_avx2)  # the check for AVX2 covers POPCNT
