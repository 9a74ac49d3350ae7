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
 * place.h puts mines in a group, and score.h works out its statistics. They use the
 * vector extensions of GCC and Clang, in which an operator applies to each lane, and a comparison
 * gives all ones or all zeros. So only vector.h knows the instruction set and the width.
 *
 * The headers are compiled twice: by runtime.pyx for AVX2 or NEON, and by avx512.pyx.
 */
#ifndef FASTMINES_LANES_H
#define FASTMINES_LANES_H

#include "vector.h"

#define FM_LANE_COLS 32 /* the most that a board may have, as a row must fit in a lane */
#define FM_LANE_ROWS 64

#if FM_HAS_LANES
/* A group has the size and alignment of the widest build, so that any build can fill it.
 * What follows a board's last cell is unspecified. */
typedef struct __attribute__((aligned(4 * FM_MOST_LANES))) {
    fm_lanes words[(FM_LANE_ROWS + 1) * FM_MOST_LANES / FM_LANES];
} fm_group;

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
    return !fm_any_cell(seen & 0xFE);
}

#else /* Nothing is ever put in lanes, but the callers must compile. */
typedef struct {
    char unused;
} fm_group;
#define fm_pack_group NULL
#endif

#if FM_PLACED_CELLS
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
#define fm_unpack_group NULL
#endif

/* One build of the headers. The functions that it lacks are NULL. */
typedef struct {
    int width, placed_cells, sampled_cells;
    int (*pack_group)(fm_group *group, const uint8_t *grids, int cells);
    void (*unpack_group)(const fm_group *group, uint8_t *grids, int cells);
    int (*shuffle_group)(
        fm_group *group, int free, int mines, uint64_t first, uint64_t second, uint64_t index
    );
    void (*insert_clear)(fm_group *group, int cells, int start, int width);
    void (*score_group)(const fm_group *group, int rows, int cols, int32_t *out);
    int (*score_wide)(const uint8_t *grids, int rows, int cols, int32_t *out);
} fm_build;

#endif
