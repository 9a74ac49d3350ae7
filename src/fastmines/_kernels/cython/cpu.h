/* What Cython cannot say: run-time dispatch and a few single instructions. */
#ifndef FASTMINES_CPU_H
#define FASTMINES_CPU_H

#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the bitmap kernels need a little-endian CPU"
#endif

#if defined(_MSC_VER) && defined(_M_X64) && !defined(__GNUC__)
#define FM_MSVC_X64
#include <intrin.h>
#endif

/* Count the bits of each pair, each nibble and each byte in parallel, then sum the bytes. */
static inline int fm_plain_popcount(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555ULL;
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL;
    return (int)((word * 0x0101010101010101ULL) >> 56);
}

/* fm_lowest_bit takes a word that is not 0. */
#if defined(__GNUC__)
#define fm_prefetch(address) __builtin_prefetch(address, 1)
#define fm_prefetch_read(address) __builtin_prefetch(address, 0)
#define fm_unlikely(condition) __builtin_expect(!!(condition), 0)
#define fm_popcount(word, has_popcnt) __builtin_popcountll(word)
#define fm_lowest_bit(word) __builtin_ctzll(word)
#elif defined(FM_MSVC_X64)
#define fm_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#define fm_prefetch_read(address) fm_prefetch(address)
#define fm_unlikely(condition) (condition)
/* __popcnt64 is always the POPCNT instruction, which the first x86-64 CPUs lack. */
static inline int fm_popcount(uint64_t word, int has_popcnt) {
    return has_popcnt ? (int)__popcnt64(word) : fm_plain_popcount(word);
}
static inline int fm_lowest_bit(uint64_t word) {
    unsigned long position;
    _BitScanForward64(&position, word);
    return (int)position;
}
#else
#define fm_prefetch(address) ((void)(address))
#define fm_prefetch_read(address) ((void)(address))
#define fm_unlikely(condition) (condition)
#define fm_popcount(word, has_popcnt) fm_plain_popcount(word)
/* The bits below the lowest set one are as many as its position. */
static inline int fm_lowest_bit(uint64_t word) { return fm_plain_popcount(~word & (word - 1)); }
#endif

/* Multiply by a factor below 2**32: leave the low half in *word, and return the high half. */
static inline uint64_t fm_multiply(uint64_t *word, uint64_t factor) {
#if defined(__GNUC__) && defined(__x86_64__) /* GCC would spill a 128-bit integer */
    uint64_t high;
    __asm__("mulq %2" : "+a"(*word), "=d"(high) : "r"(factor) : "cc");
    return high;
#elif defined(FM_MSVC_X64)
    uint64_t high;
    *word = _umul128(*word, factor, &high);
    return high;
#elif defined(__SIZEOF_INT128__)
    __uint128_t product = (__uint128_t)*word * factor;
    *word = (uint64_t)product;
    return (uint64_t)(product >> 64);
#else
    uint64_t high = ((*word >> 32) * factor + (((*word & 0xFFFFFFFF) * factor) >> 32)) >> 32;
    *word *= factor;
    return high;
#endif
}

/* fm_pack turns 64 bytes of 0 or 1 into the bits of a word, and fm_unpack turns them back.
 *
 * To unpack, each byte of the word is copied eight times, and copy k keeps only bit k:
 *     0x05  ->  05 05 05 05 05 05 05 05  ->  01 00 04 00 00 00 00 00  ->  01 00 01 00 00 00 00 00
 *
 * Every x86-64 has SSE2, whose movemask gathers the top bit of each byte. */
#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>
static inline uint64_t fm_pack(const uint8_t *cells) {
    uint64_t word = 0;
    for (int k = 0; k < 64; k += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(cells + k));
        word |= (uint64_t)_mm_movemask_epi8(_mm_slli_epi64(bytes, 7)) << k;
    }
    return word;
}
static inline void fm_unpack(uint64_t word, uint8_t *cells) {
    const __m128i bit = _mm_set1_epi64x((int64_t)0x8040201008040201ULL), one = _mm_set1_epi8(1);
    __m128i twice = _mm_unpacklo_epi8(_mm_cvtsi64_si128(word), _mm_cvtsi64_si128(word));
    for (int k = 0; k < 64; k += 32) {
        __m128i four = k ? _mm_unpackhi_epi16(twice, twice) : _mm_unpacklo_epi16(twice, twice);
        __m128i low = _mm_and_si128(_mm_unpacklo_epi32(four, four), bit);
        __m128i high = _mm_and_si128(_mm_unpackhi_epi32(four, four), bit);
        _mm_storeu_si128((__m128i *)(cells + k), _mm_min_epu8(low, one));
        _mm_storeu_si128((__m128i *)(cells + k + 16), _mm_min_epu8(high, one));
    }
}
#else
static inline uint64_t fm_pack(const uint8_t *cells) {
    uint64_t eight, word = 0;
    for (int k = 0; k < 64; k += 8) {
        memcpy(&eight, cells + k, 8);
        /* The product moves bit 8 * n to bit 56 + n, and no two of its terms meet. */
        word |= ((eight * 0x0102040810204080ULL) >> 56) << k;
    }
    return word;
}
static inline void fm_unpack(uint64_t word, uint8_t *cells) {
    for (int k = 0; k < 64; k += 8) {
        uint64_t eight = (((word >> k) & 0xFF) * 0x0101010101010101ULL) & 0x8040201008040201ULL;
        /* Adding 0x7F carries into the top bit of each byte that is not zero. */
        eight = ((eight + 0x7F7F7F7F7F7F7F7FULL) >> 7) & 0x0101010101010101ULL;
        memcpy(cells + k, &eight, 8);
    }
}
#endif

/* FM_AVX2 marks a function that uses AVX2 intrinsics, and FM_RETARGET one for which the compiler
 * is to choose newer instructions itself. target_clones would be shorter, but it needs ifunc, which
 * musl and macOS lack. MinGW is left out, as it does not align the stack for AVX2. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define FM_CAN_AVX2 1
#define FM_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#define FM_RETARGET FM_AVX2
#define fm_cpu_has_avx2()                                                \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && \
     __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
#elif defined(FM_MSVC_X64) /* which allows any intrinsic anywhere, but cannot retarget a function */
#define FM_CAN_AVX2 1
#ifdef __clang__
#define FM_AVX2 __attribute__((target("avx2")))
#else
#define FM_AVX2
#endif
#define FM_RETARGET
static inline int fm_cpu_has_avx2(void) {
    enum { EAX, EBX, ECX, EDX };
    const int needed = (1 << 23) | (1 << 27) | (1 << 28); /* POPCNT, OSXSAVE and AVX */
    int highest[4], features[4], extended[4];
    __cpuid(highest, 0);
    __cpuid(features, 1);
    if (highest[EAX] < 7 || (features[ECX] & needed) != needed) {
        return 0;
    }
    __cpuidex(extended, 7, 0);
    /* The CPU must have AVX2, and the system must save the SSE and AVX registers. */
    return (extended[EBX] & (1 << 5)) && (_xgetbv(0) & 6) == 6;
}
#else
#define FM_CAN_AVX2 0
#define FM_RETARGET
#define fm_cpu_has_avx2() 0
#endif

/* AVX-512 serves only the vector lanes. They need its popcount, which also leaves out the first
 * CPUs that had AVX-512, whose clock it slows. */
#if defined(__GNUC__) && FM_CAN_AVX2
#define FM_CAN_AVX512 1
#define FM_AVX512 \
    __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq,bmi,bmi2"), flatten))
#define fm_cpu_has_avx512()                                                      \
    (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&  \
     __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") && \
     __builtin_cpu_supports("avx512vpopcntdq"))
#else
#define FM_CAN_AVX512 0
#define fm_cpu_has_avx512() 0
#endif

/* NEON needs no check at run time, as the compiler already uses it wherever it likes. */
#if defined(__aarch64__) && defined(__ARM_NEON)
#define FM_HAS_NEON 1
#else
#define FM_HAS_NEON 0
#endif

/* Compile the Cython function `int name(void *job)` a second time, as name_avx2. `flatten`
 * inlines the function and all that it calls, so the whole loop gets the newer instructions. */
#define FM_ALSO_AVX2(name)       \
    static int name(void *job); \
    FM_RETARGET static int name##_avx2(void *job) { return name(job); }

/* Clang's `flatten` goes only one call deep, so there each inline function must ask for itself. */
#if defined(__clang__) && defined(CYTHON_INLINE)
#undef CYTHON_INLINE
#define CYTHON_INLINE __inline__ __attribute__((always_inline, unused))
#endif

#endif
