"""The solver's one extension. solver/README.md is the map of its parts.

The parts share one namespace, and each uses only those above it. So what they have in common is
imported once, here, and a part imports only what is particular to it.
"""

cimport cython
from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.math cimport INFINITY, M_LN2, NAN, exp2, fabs, floor, log, log2, rint, sqrt
from libc.stdint cimport (
    INT8_MAX, INT32_MAX, UINT64_MAX, int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t,
    uint64_t,
)
from libc.stdlib cimport calloc, free, malloc, qsort
from libc.string cimport memchr, memcmp, memcpy, memset

from fastmines._kernels.cython.common.cells cimport FLAG, HIDDEN, HOLE, LOST, MINE, PLAYING, WON
from fastmines._kernels.cython.common.cpu cimport lowest_bit, pack, popcount, unlikely, unpack
from fastmines._kernels.cython.common.interrupt cimport (
    POLL_CELLS, SMALL_CELLS, Poll, never_interrupt, poll_after, set_bytes,
)
from fastmines._kernels.cython.common.rng cimport Stream, draw, key_of, next_word, open_stream
from fastmines._kernels.cython.common.runtime cimport check_interrupt, read_adjacency, use_avx2
from fastmines.solver._kernels.cython.common.levels cimport CLUES, GUESS, PAIR, SINGLE, TOTAL
from fastmines.solver._kernels.cython.common.memory cimport checked, discard, grow, renew
from fastmines.solver._kernels.cython.common.scaled_float cimport (
    SCALE, SCALE_BITS, ScaledFloat, scaled_add, scaled_div, scaled_exp2, scaled_float, scaled_mul,
    scaled_ratio, to_double,
)

from fastmines._support.topology import PLANE
from fastmines.solver._kernels import policy
from fastmines.solver._kernels.errors import (
    BOARD_ERRORS, no_layout, too_many_chord_sets, too_much_work, too_wide_to_sweep,
)

include "common/buffer.pxi"
include "common/queue.pxi"

include "bitboards/window.pxi"
include "bitboards/bitboards.pxi"
include "bitboards/coin_flips.pxi"

include "logic/neighbor_table.pxi"
include "logic/knowledge.pxi"
include "logic/views.pxi"
include "logic/pairs.pxi"
include "logic/adjacent_pairs.pxi"
include "logic/agenda.pxi"

include "risks/circuit.pxi"
include "risks/frontier.pxi"
include "risks/sweep.pxi"
include "risks/components.pxi"
include "risks/tilting.pxi"
include "risks/convolution.pxi"
include "risks/analysis.pxi"
include "risks/sampling.pxi"
include "risks/pool.pxi"
include "risks/queries.pxi"

include "play/by_logic.pxi"
include "play/on_bitboards.pxi"
include "play/settings.pxi"
include "play/chains.pxi"
include "play/coin_flips.pxi"
include "play/layouts.pxi"
include "play/transpositions.pxi"
include "play/known_endgames.pxi"
include "play/endgame.pxi"
include "play/outcomes.pxi"
include "play/guess.pxi"
include "play/plain_move.pxi"
include "play/moves.pxi"
include "play/win_chances.pxi"
include "play/games.pxi"

include "reasons/reasoner.pxi"
include "reasons/cell_levels.pxi"
include "reasons/verdicts.pxi"

include "boards/movable_layout.pxi"
include "boards/retraction.pxi"
include "boards/repair.pxi"
include "boards/proofs.pxi"
include "boards/second_solution.pxi"
include "boards/puzzles.pxi"

include "clicks/budget.pxi"
include "clicks/candidates.pxi"
include "clicks/cluster.pxi"
include "clicks/order.pxi"
include "clicks/boundary.pxi"
include "clicks/states.pxi"
include "clicks/sweep.pxi"

include "embedding.pxi"
