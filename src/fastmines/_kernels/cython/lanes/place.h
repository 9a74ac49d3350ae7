/* The placement of place.pyx for a group of boards, with the same draws and the same result.
 *
 * A step of that shuffle moves cell j to i, and puts a mine at j. On a bitmap that is Floyd's
 * sampling: mark j, and if it was marked already, mark i too. Each lane has its own j, so every
 * word up to i is offered the mark, and takes it only in the lanes whose j lies in that word.
 * So a step needs no branch, but its time grows with the board.
 */
#ifndef FASTMINES_LANES_PLACE_H
#define FASTMINES_LANES_PLACE_H

#include "lanes.h"

#if FM_PLACED_CELLS
/* The Stream of rng.pxd. Its words have 64 bits, so one serves the even lanes and one the odd. */
typedef struct {
    fm_half a, b, c;
    uint64_t counter;
} fm_streams;

FM_IN_LANES fm_half fm_splitmix64(fm_half word) {
    word += 0x9E3779B97F4A7C15ULL;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL;
    return word ^ (word >> 31);
}

/* Start the streams of every second board from `index` on. */
FM_IN_LANES fm_streams fm_open_streams(uint64_t first, uint64_t second, uint64_t index) {
    fm_half offsets = {0};
    for (int k = 0; k < FM_LANES / 2; k++) {
        offsets[k] = 2 * k;
    }
    fm_half a = fm_splitmix64((index + offsets) ^ second);
    return (fm_streams){a, fm_splitmix64(a ^ first), fm_splitmix64(a ^ second), 1};
}

FM_IN_LANES fm_half fm_next_words(fm_streams *streams) {
    fm_half word = streams->a + streams->b + streams->counter++;
    streams->a = streams->b ^ (streams->b >> 11);
    streams->b = streams->c + (streams->c << 3);
    streams->c = ((streams->c << 24) | (streams->c >> 40)) + word;
    return word;
}

/* A random word for each lane, as four digits in base 2**16, the lowest first. */
typedef struct {
    fm_lanes digits[4];
} fm_fraction;

FM_IN_LANES fm_fraction fm_next_fraction(fm_streams *even, fm_streams *odd) {
    fm_half evens = fm_next_words(even), odds = fm_next_words(odd);
    fm_fraction fraction;
    for (int k = 0; k < 4; k++) {
        fm_half both = ((evens >> (16 * k)) & 0xFFFF) | (((odds >> (16 * k)) & 0xFFFF) << 32);
        fraction.digits[k] = (fm_lanes)both;
    }
    return fraction;
}

/* Long multiplication: keep the fraction that is left, and return the whole part, a draw. */
FM_IN_LANES fm_lanes fm_draw(fm_fraction *fraction, uint32_t range) {
    fm_lanes carry = {0};
    for (int k = 0; k < 4; k++) {
        fm_lanes product = fraction->digits[k] * range + carry;
        fraction->digits[k] = product & 0xFFFF;
        carry = product >> 16;
    }
    return carry;
}

/* Mark cell j, and in the lanes where it was marked already, cell i. */
FM_IN_LANES void fm_mark(fm_group *group, fm_lanes j, uint32_t i) {
    fm_lanes taken = {0};
    for (fm_lanes *cells = group->words; cells <= &group->words[i / 32]; cells++, j -= 32) {
        fm_lanes mark = fm_bit_at(j);
        taken |= *cells & mark;
        *cells |= mark;
    }
    group->words[i / 32] |= (fm_lanes)(taken != 0) & (1U << (i % 32));
}

/* Write the grids from `index` on, as if their `free` cells were all that they had.
 *
 * Return false if Lemire's method may reject some draw, for the caller to place that group a board
 * at a time. It can only if the fraction left is below the product of four ranges. That is under
 * 2**48, so it is enough to see whether the top digit is 0, as it is for one word in 65,536. */
FM_IN_LANES int fm_shuffle_group(
    fm_group *group, int free, int mines, uint64_t first, uint64_t second, uint64_t index
) {
    fm_streams even = fm_open_streams(first, second, index);
    fm_streams odd = fm_open_streams(first, second, index + 1);
    fm_lanes doubtful = {0};
    int dense = mines > free / 2;
    for (int k = 0; k <= free / 32; k++) {
        group->words[k] = (fm_lanes){0};
    }
    for (int start = dense ? mines : free - mines; start < free; start += 4) {
        fm_fraction fraction = fm_next_fraction(&even, &odd);
        for (int i = start; i < start + 4 && i < free; i++) {
            fm_mark(group, fm_draw(&fraction, i + 1), i);
        }
        doubtful |= (fm_lanes)(fraction.digits[3] == 0);
    }
    for (int k = 0; dense && k <= free / 32; k++) { /* Then the marks were the gaps. */
        group->words[k] = ~group->words[k];
    }
    return !fm_any(doubtful);
}

/* Insert from 1 to 3 cells with no mine at `start`, among the `cells` that there are so far. */
FM_IN_LANES void fm_insert_clear(fm_group *group, int cells, int start, int width) {
    fm_lanes *word = &group->words[start / 32];
    fm_lanes before = *word & fm_low_bits(start % 32);
    *word ^= before;
    for (fm_lanes *later = &group->words[(cells + width - 1) / 32]; later > word; later--) {
        later[0] = (later[0] << width) | (later[-1] >> (32 - width));
    }
    *word = before | (*word << width);
}

#else
#define fm_shuffle_group NULL
#define fm_insert_clear NULL
#endif

#endif
