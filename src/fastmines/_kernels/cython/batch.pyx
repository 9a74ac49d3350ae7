"""One click in each of many games."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t

from .flood cimport release_fill, reserve_fill
from .interrupt cimport check_interrupt
from .place cimport make_placement
from .rules cimport GameState, Rules, reveal


def step_games(
    uint8_t[:, :, ::1] boards not None,
    int8_t[:, :, ::1] views not None,
    const uint64_t[::1] indices not None,
    int8_t[::1] status not None,
    int32_t[::1] safe_left not None,
    const int64_t[::1] cells not None,
    int32_t[::1] opened not None,
    Py_ssize_t mines,
    seed,
    int clear_side,
    int connectivity,
):
    """Reveal `cells[k]` in game k. A game with nothing open has yet to place its mines."""
    cdef Py_ssize_t k, rows = views.shape[1], cols = views.shape[2]
    cdef Rules rules
    cdef GameState game
    rules.placement = make_placement(rows, cols, mines, seed, (0, 0, 0))
    rules.clear_side, rules.poll = clear_side, check_interrupt
    if not reserve_fill(&rules.fill, rows, cols, connectivity):
        raise MemoryError("no memory for the flood fill")
    try:
        with nogil:
            for k in range(views.shape[0]):
                game.board, game.view, game.index = &boards[k, 0, 0], &views[k, 0, 0], indices[k]
                game.status, game.safe_left = status[k], safe_left[k]
                game.placed = game.safe_left < rows * cols - mines
                opened[k] = <int32_t>reveal(&rules, &game, cells[k])
                status[k], safe_left[k] = <int8_t>game.status, <int32_t>game.safe_left
    finally:
        release_fill(&rules.fill)
