"""The solver's one extension. solver/README.md is the map of its parts.

The parts share one namespace, and each uses only those above it.
"""

include "common/buffer.pxi"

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
include "play/settings.pxi"
include "play/chains.pxi"
include "play/coin_flips.pxi"
include "play/layouts.pxi"
include "play/transpositions.pxi"
include "play/endgame.pxi"
include "play/outcomes.pxi"
include "play/guess.pxi"
include "play/moves.pxi"
include "play/win_chances.pxi"
include "play/games.pxi"

include "reasons/reasoner.pxi"

include "boards/movable_layout.pxi"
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
