/* Small boards in vector lanes, so that one instruction works on FM_LANES boards at once.
 *
 * A group of boards is a list of vectors, with a 32-bit lane for each board. Cell k, in row order,
 * is bit k % 32 of word k / 32:
 *
 *                   board 0    board 1    ...
 *     words[0]      0 to 31    0 to 31
 *     words[1]     32 to 63   32 to 63
 *
 * The boards share their shape, so they all take the same steps, and no branch depends on a cell.
 * lanes_place.h puts mines in a group, and lanes_score.h works out its statistics. They use the
 * vector extensions of GCC and Clang, in which an operator applies to each lane, and a comparison
 * gives all ones or all zeros. So only this file knows the instruction set and the width.
 */
#ifndef FASTMINES_LANES_H
#define FASTMINES_LANES_H

#include "cpu.h"

#if defined(__GNUC__) && FM_CAN_AVX2
#define FM_HAS_LANES 1
#define FM_PLACES_IN_LANES 1
#define FM_LANES 8
#define FM_IN_LANES FM_AVX2 static inline
#include <immintrin.h>
#elif defined(__GNUC__) && FM_HAS_NEON
#define FM_HAS_LANES 1
#define FM_PLACES_IN_LANES 0 /* With four lanes it takes more instructions than place.pyx. */
#define FM_LANES 4
#define FM_IN_LANES static inline
#include <arm_neon.h>
#else
#define FM_HAS_LANES 0
#define FM_PLACES_IN_LANES 0
#define FM_LANES 1
#endif

#define FM_LANE_COLS 32 /* the most that a board may have, as a row must fit in a lane */
#define FM_LANE_ROWS 64

#if FM_HAS_LANES
typedef uint32_t fm_lanes __attribute__((vector_size(4 * FM_LANES)));

typedef struct {
    fm_lanes words[FM_LANE_ROWS + 1]; /* What follows a board's last cell is unspecified. */
} fm_group;

typedef uint8_t fm_cells __attribute__((vector_size(4 * FM_LANES)));

#if FM_CAN_AVX2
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

FM_IN_LANES int fm_any(fm_lanes lanes) {
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

#else /* NEON, which never unpacks, as it does not place */
/* There is no movemask. So cell k is shifted to bit k % 8, and three pairwise sums add each 8. */
FM_IN_LANES uint32_t fm_pack_word(const uint8_t *cells, fm_cells *seen) {
    const int8x16_t bit = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    uint8x16_t low = vld1q_u8(cells), high = vld1q_u8(cells + 16);
    uint8x16_t twos = vpaddq_u8(vshlq_u8(low, bit), vshlq_u8(high, bit));
    uint8x16_t fours = vpaddq_u8(twos, twos);
    *seen |= (fm_cells)(low | high);
    return ((fm_lanes)vpaddq_u8(fours, fours))[0];
}

FM_IN_LANES int fm_any(fm_lanes lanes) { return vmaxvq_u32((uint32x4_t)lanes) != 0; }
#endif

/* Return a word with its lowest `count` bits set, for a count from 0 to 32. */
static inline uint32_t fm_low_bits(int count) { return (uint32_t)((1ULL << count) - 1); }

/* Read FM_LANES grids that lie end to end; return whether they were all 0 or 1.
 * A board's last word reads on into the next board, but never past the last. */
FM_IN_LANES int fm_pack_group(fm_group *group, const uint8_t *grids, int cells) {
    fm_cells seen = {0};
    for (int lane = 0; lane < FM_LANES; lane++) {
        for (int k = 0; k < cells; k += 32) {
            const uint8_t *source = grids + lane * cells + k;
            int left = (FM_LANES - lane) * cells - k;
            if (left >= 32) {
                group->words[k / 32][lane] = fm_pack_word(source, &seen);
            } else {
                uint8_t last[32] = {0};
                memcpy(last, source, left);
                group->words[k / 32][lane] = fm_pack_word(last, &seen);
            }
        }
    }
    return !fm_any((fm_lanes)(seen & 0xFE));
}

#else /* Nothing is ever put in lanes, but the callers must compile. */
typedef struct {
    char unused;
} fm_group;
static inline int fm_pack_group(fm_group *group, ...) { return 0; }
#endif

#if FM_PLACES_IN_LANES
/* The reverse of fm_pack_group. What a board's last word spills, the next board overwrites. */
FM_IN_LANES void fm_unpack_group(const fm_group *group, uint8_t *grids, int cells) {
    for (int lane = 0; lane < FM_LANES; lane++) {
        for (int k = 0; k < cells; k += 32) {
            uint8_t *target = grids + lane * cells + k;
            int left = (FM_LANES - lane) * cells - k;
            if (left >= 32) {
                fm_unpack_word(group->words[k / 32][lane], target);
            } else {
                uint8_t last[32];
                fm_unpack_word(group->words[k / 32][lane], last);
                memcpy(target, last, left);
            }
        }
    }
}

#else
#define fm_unpack_group(...) ((void)0)
#endif

#endif
