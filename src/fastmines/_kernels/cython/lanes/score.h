/* The statistics of groups/runs.pxd for a group of boards, with a vector for each row.
 *
 * Union-find would take each lane its own way. So groups of cells are counted by shrinking them,
 * as in S. Levialdi, "On shrinking binary picture patterns" (1972), but a whole run at a time.
 * A step makes one row out of each two adjacent rows. Their union falls into runs. Of each run
 * it keeps the cells from where both rows have appeared, and so none if only one row has.
 * With bit 0 on the left, as in bitmap.pxd:
 *
 *     upper    x...x..xx..xx.
 *     lower    .xxx......xx..
 *     union    xxxxx..xx.xxx.
 *     kept     .xxxx......xx.
 *
 * Two kept runs touch just if their rows were connected, so no step joins or splits a group. Each
 * group loses one row of its height, until it is a single run that touches nothing. It is counted
 * as the next step drops it. So a board takes at most as many steps as it has rows:
 *
 *     x...x..x          .xxxx..x          .xxxx...          ........
 *     .xxx...x    ->    .xxx....    ->    ........    ->    ........
 *     .x......          ........     1    ........     1    ........
 */
#ifndef FASTMINES_LANES_SCORE_H
#define FASTMINES_LANES_SCORE_H

#include "lanes.h"

#if FM_HAS_LANES
/* A row of 33 to 64 cells is `wide`, and takes a pair of lanes. Only these three operations carry
 * bits from one to the other. `wide` is a constant, so that each case gets its own loops. */
FM_IN_LANES fm_lanes fm_add(fm_lanes a, fm_lanes b, int wide) {
    return wide ? (fm_lanes)((fm_half)a + (fm_half)b) : a + b;
}
FM_IN_LANES fm_lanes fm_to_left(fm_lanes cells, int wide) {
    return wide ? (fm_lanes)((fm_half)cells >> 1) : cells >> 1;
}
FM_IN_LANES fm_lanes fm_to_right(fm_lanes cells, int wide) { return fm_add(cells, cells, wide); }

/* Return the cells of each run that come before its first seed. Adding a seed sends a carry to the
 * run's end, which clears every cell on the way that is not a seed itself:
 *
 *     runs           xxxxx.xx.
 *     seeds          ..x.x....
 *     runs + seeds   xx..xxxx.
 *     result         xx....xx.
 */
FM_IN_LANES fm_lanes fm_before_seeds(fm_lanes runs, fm_lanes seeds, int wide) {
    return fm_add(runs, seeds, wide) & runs & ~seeds;
}

/* Shrink a row with the one below it; return the last cell of each of its runs that was alone.
 * `open_above` has the last cell of each run that touches nothing above, and moves on a row. */
FM_IN_LANES fm_lanes fm_shrink_row(fm_lanes *row, fm_lanes *open_above, int wide) {
    fm_lanes upper = row[0], lower = row[1], both = upper | lower;
    fm_lanes ends = both & ~fm_to_left(both, wide);
    fm_lanes only_upper = fm_before_seeds(both, lower, wide);
    fm_lanes only_lower = fm_before_seeds(both, upper, wide);
    fm_lanes alone = *open_above & only_upper & ends;
    *open_above = only_lower & ends;
    row[0] = both & ~(only_upper | only_lower);
    return alone;
}

/* Count the 8-connected groups of some rows, which are used up. Two empty rows must follow them. */
FM_IN_LANES fm_lanes fm_count_groups(fm_lanes *rows, int height, int wide) {
    fm_lanes groups = {0};
    for (; height > 0; height--) {
        fm_lanes open_above = ~(fm_lanes){0}, counts = {0}, left = {0};
        for (int r = 0; r < height; r += 2) {
            /* Runs that are alone never lie one above another, so two rows share one count. */
            fm_lanes alone = fm_shrink_row(&rows[r], &open_above, wide);
            alone |= fm_shrink_row(&rows[r + 1], &open_above, wide);
            counts += fm_tally(alone);
            left |= rows[r] | rows[r + 1];
        }
        groups += fm_total(counts);
        if (!fm_any(left)) {
            break;
        }
    }
    return groups;
}

/* Write the cells that are neither in a bitmap nor next to it, and then two empty rows. */
FM_IN_LANES void fm_find_distant(
    const fm_lanes *bitmap, int rows, fm_lanes whole_row, int wide, fm_lanes *out
) {
    fm_lanes above = {0};
    for (int r = 0; r < rows; r++) {
        fm_lanes column = above | bitmap[r] | bitmap[r + 1];
        out[r] = ~(column | fm_to_left(column, wide) | fm_to_right(column, wide)) & whole_row;
        above = bitmap[r];
    }
    out[rows] = out[rows + 1] = (fm_lanes){0};
}

/* Write the 3BV, the openings and the islands of one board after another, from their rows. */
FM_IN_LANES void fm_score_rows(
    fm_lanes *mines, int rows, fm_lanes whole_row, int wide, int32_t *out
) {
    fm_lanes zeros[FM_LANE_ROWS + 2], lone_numbers[FM_LANE_ROWS + 2], bbbv = {0};
    mines[rows] = (fm_lanes){0};
    fm_find_distant(mines, rows, whole_row, wide, zeros);
    fm_find_distant(zeros, rows, whole_row, wide, lone_numbers);
    for (int r = 0; r < rows; r++) {
        lone_numbers[r] &= ~mines[r];
        bbbv += fm_total(fm_tally(lone_numbers[r]));
    }
    fm_lanes openings = fm_count_groups(zeros, rows, wide);
    fm_lanes islands = fm_count_groups(lone_numbers, rows, wide);
    bbbv += openings;
    for (int lane = 0; lane < FM_LANES; lane += 1 + wide, out += 3) {
        out[0] = (int32_t)(bbbv[lane] + wide * bbbv[lane + wide]);
        out[1] = (int32_t)(openings[lane] + wide * openings[lane + wide]);
        out[2] = (int32_t)(islands[lane] + wide * islands[lane + wide]);
    }
}

/* Score a group of boards with up to 32 columns. */
FM_IN_LANES void fm_score_group(const fm_group *group, int rows, int cols, int32_t *out) {
    fm_lanes mines[FM_LANE_ROWS + 1], whole_row = (fm_lanes){0} + fm_low_bits(cols);
    for (int r = 0, start = 0; r < rows; r++, start += cols) {
        /* A row may straddle two words. C leaves a shift by 32 undefined, so that takes two. */
        const fm_lanes *word = &group->words[start / 32];
        fm_lanes rest = (word[1] << 1) << (31 - start % 32);
        mines[r] = ((word[0] >> (start % 32)) | rest) & whole_row;
    }
    fm_score_rows(mines, rows, whole_row, 0, out);
}

/* Score half as many grids with 33 to 64 columns; return whether they were all 0 or 1. */
FM_IN_LANES int fm_score_wide(const uint8_t *grids, int rows, int cols, int32_t *out) {
    fm_lanes mines[FM_LANE_ROWS + 1];
    fm_cells seen = {0};
    for (int lane = 0; lane < FM_LANES; lane += 2) {
        for (int r = 0; r < rows; r++, grids += cols) { /* The two reads of a row overlap. */
            mines[r][lane] = fm_pack_word(grids, &seen);
            mines[r][lane + 1] = fm_pack_word(grids + cols - 32, &seen) >> (64 - cols);
        }
    }
    fm_score_rows(mines, rows, (fm_lanes)((fm_half){0} + (~0ULL >> (64 - cols))), 1, out);
    return !fm_any_cell(seen & 0xFE);
}

#else
#define fm_score_group NULL
#define fm_score_wide NULL
#endif

#endif
