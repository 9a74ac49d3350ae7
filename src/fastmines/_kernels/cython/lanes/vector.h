/* The width of a vector of lanes, and the few operations that differ among instruction sets. */
#ifndef FASTMINES_LANES_VECTOR_H
#define FASTMINES_LANES_VECTOR_H

#include "../common/cpu.h"

/* On a board of more than FM_PLACED_CELLS, place.pyx is as fast as the lanes. A board that is to be
 * scored, and so never leaves its lane, gains up to FM_SAMPLED_CELLS. */
#if defined(FM_WANT_AVX512) && FM_CAN_AVX512
#define FM_LANES 16
#define FM_PLACED_CELLS 384
#define FM_SAMPLED_CELLS 1024
#define FM_IN_LANES FM_AVX512 static inline
#include <immintrin.h>
#elif defined(__GNUC__) && FM_CAN_AVX2
#define FM_LANES 8
#define FM_PLACED_CELLS 224
#define FM_SAMPLED_CELLS 224
#define FM_IN_LANES FM_AVX2 static inline
#include <immintrin.h>
#elif defined(__GNUC__) && FM_HAS_NEON
#define FM_LANES 4
#define FM_PLACED_CELLS 0 /* With four lanes it takes more instructions on any board. */
#define FM_SAMPLED_CELLS 0
#define FM_IN_LANES static inline
#include <arm_neon.h>
#else
#define FM_LANES 1
#define FM_PLACED_CELLS 0
#define FM_SAMPLED_CELLS 0
#endif

#define FM_HAS_LANES (FM_LANES > 1)
#define FM_MOST_LANES 16

#if FM_HAS_LANES
typedef uint32_t fm_lanes __attribute__((vector_size(4 * FM_LANES)));
typedef uint64_t fm_half __attribute__((vector_size(4 * FM_LANES))); /* half as many, of 64 bits */

#if FM_CAN_AVX2
typedef uint8_t fm_cells __attribute__((vector_size(32)));

/* Return the bits of 32 cells, and add the cells to `seen`. */
FM_IN_LANES uint32_t fm_pack_word(const uint8_t *cells, fm_cells *seen) {
    fm_cells bytes;
    memcpy(&bytes, cells, 32);
    *seen |= bytes;
    return (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi64((__m256i)bytes, 7));
}

/* The reverse, by the method of fm_unpack. */
FM_IN_LANES void fm_unpack_word(uint32_t word, uint8_t *cells) {
    const uint64_t each = 0x0101010101010101ULL;
    const __m256i spread = _mm256_set_epi64x(3 * each, 2 * each, each, 0);
    __m256i bits = _mm256_shuffle_epi8(_mm256_set1_epi32((int)word), spread);
    bits = _mm256_and_si256(bits, _mm256_set1_epi64x((int64_t)0x8040201008040201ULL));
    _mm256_storeu_si256((__m256i *)cells, _mm256_min_epu8(bits, _mm256_set1_epi8(1)));
}

FM_IN_LANES int fm_any_cell(fm_cells cells) {
    return !_mm256_testz_si256((__m256i)cells, (__m256i)cells);
}

/* Return 1 << position, or 0 if that is not from 0 to 31, where C's shift is undefined. */
FM_IN_LANES fm_lanes fm_bit_at(fm_lanes position) {
#if FM_LANES == 16
    return (fm_lanes)_mm512_sllv_epi32(_mm512_set1_epi32(1), (__m512i)position);
#else
    return (fm_lanes)_mm256_sllv_epi32(_mm256_set1_epi32(1), (__m256i)position);
#endif
}

#else /* NEON, which never unpacks, as it does not place */
typedef uint8_t fm_cells __attribute__((vector_size(16)));

/* There is no movemask. So cell k is shifted to bit k % 8, and three pairwise sums add each 8. */
FM_IN_LANES uint32_t fm_pack_word(const uint8_t *cells, fm_cells *seen) {
    const int8x16_t bit = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    uint8x16_t low = vld1q_u8(cells), high = vld1q_u8(cells + 16);
    uint8x16_t twos = vpaddq_u8(vshlq_u8(low, bit), vshlq_u8(high, bit));
    uint8x16_t fours = vpaddq_u8(twos, twos);
    *seen |= (fm_cells)(low | high);
    return ((fm_lanes)vpaddq_u8(fours, fours))[0];
}

FM_IN_LANES int fm_any_cell(fm_cells cells) { return vmaxvq_u32((uint32x4_t)cells) != 0; }
#endif

/* A tally is a count of each lane's bits that is cheap to make. Tallies may be added, up to 255
 * bits from each byte of a lane, and fm_total then gives the number. */
#if FM_LANES == 16
FM_IN_LANES fm_lanes fm_tally(fm_lanes bits) {
    return (fm_lanes)_mm512_popcnt_epi32((__m512i)bits);
}
FM_IN_LANES fm_lanes fm_total(fm_lanes tally) { return tally; }
FM_IN_LANES int fm_any(fm_lanes lanes) {
    return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes) != 0;
}

#else /* With no popcount, each byte counts its own bits, as in fm_plain_popcount. */
FM_IN_LANES fm_lanes fm_tally(fm_lanes bits) {
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (bits + (bits >> 4)) & 0x0F0F0F0F;
}
FM_IN_LANES fm_lanes fm_total(fm_lanes tally) {
    fm_lanes pairs = (tally & 0x00FF00FF) + ((tally >> 8) & 0x00FF00FF);
    return (pairs & 0xFFFF) + (pairs >> 16);
}
FM_IN_LANES int fm_any(fm_lanes lanes) { return fm_any_cell((fm_cells)lanes); }
#endif
#endif

#endif
