/* The inner loop of box_filter.pxd for CPUs with AVX2, 32 cells at a time.
 *
 * A compiler vectorises that loop with nine unaligned loads a vector, and the loads are the limit.
 * This one sums each column of three cells once, and shifts the sums within registers to line up
 * a cell's three columns. With vectors of 4 cells, where s0 is the column before the first cell:
 *
 *     left     s0 s1 s2 s3     next   s4 s5 s6 s7
 *     middle   s1 s2 s3 s4
 *     right    s2 s3 s4 s5     count = left + middle + right, less the cell itself
 */
#ifndef FASTMINES_BOX_FILTER_AVX2_H
#define FASTMINES_BOX_FILTER_AVX2_H

#include <stddef.h>

#include "../common/cpu.h"

typedef struct { /* box_filter.pxd explains the fields */
    const uint8_t *above, *here, *below, *has_left, *has_above, *has_below;
    uint8_t *out;
    ptrdiff_t length, ahead;
    int mark_mines;
} fm_block;

#if FM_CAN_AVX2
#include <immintrin.h>

#define FM_LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

FM_AVX2 static inline __m256i fm_sum_columns(const fm_block *block, ptrdiff_t k) {
    __m256i above = FM_LOAD(block->above + k), below = FM_LOAD(block->below + k);
    if (block->has_above) {
        above = _mm256_and_si256(above, FM_LOAD(block->has_above + k));
        below = _mm256_and_si256(below, FM_LOAD(block->has_below + k));
    }
    return _mm256_add_epi8(_mm256_add_epi8(above, below), FM_LOAD(block->here + k));
}

/* Count the block's whole vectors; return whether their cells were all 0 or 1. */
FM_AVX2 static inline int fm_sum_vectors(const fm_block *given) {
    const fm_block block = *given; /* a copy, which no store to `out` can be thought to change */
    const __m256i one = _mm256_set1_epi8(1), nine = _mm256_set1_epi8(9);
    __m256i left = fm_sum_columns(&block, 0), seen = _mm256_setzero_si256();
    for (ptrdiff_t k = 0; k + 32 <= block.length; k += 32) {
        __m256i next = fm_sum_columns(&block, k + 32), mine = FM_LOAD(block.here + k + 1);
        /* alignr shifts each half of a vector on its own, so give it the half that follows each. */
        __m256i following = _mm256_permute2x128_si256(left, next, 0x21);
        __m256i middle = _mm256_alignr_epi8(following, left, 1);
        __m256i right = _mm256_alignr_epi8(following, left, 2);
        __m256i sides = _mm256_add_epi8(_mm256_and_si256(left, FM_LOAD(block.has_left + k)),
                                        _mm256_and_si256(right, FM_LOAD(block.has_left + k + 1)));
        __m256i total = _mm256_add_epi8(sides, _mm256_sub_epi8(middle, mine));
        if (block.mark_mines) { /* no count is above MINE, which is 9 */
            total = _mm256_max_epu8(total, _mm256_and_si256(nine, _mm256_cmpeq_epi8(mine, one)));
        }
        _mm256_storeu_si256((__m256i *)(block.out + k), total);
        fm_prefetch_read((const void *)((uintptr_t)block.below + k + block.ahead));
        fm_prefetch((const void *)((uintptr_t)block.out + k + block.ahead));
        seen = _mm256_or_si256(seen, mine);
        left = next;
    }
    int binary = _mm256_testc_si256(one, seen); /* whether `seen` has no bit that `one` lacks */
    _mm256_zeroupper(); /* or SSE code would be slow afterwards, and MSVC may not add it itself */
    return binary;
}
#else
#define fm_sum_vectors(block) 0 /* never called, as fm_cpu_has_avx2() is false */
#endif

#endif
