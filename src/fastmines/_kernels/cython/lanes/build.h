/* The lane kernels at the width that lanes.h has chosen, in a table for other modules to call. */
#ifndef FASTMINES_LANES_BUILD_H
#define FASTMINES_LANES_BUILD_H

#include "place.h"
#include "score.h"

static const fm_build fm_this_build = {
    FM_LANES, FM_PLACED_CELLS, FM_SAMPLED_CELLS,
    fm_pack_group, fm_unpack_group, fm_shuffle_group, fm_insert_clear,
    fm_score_group, fm_score_wide,
};

#endif
