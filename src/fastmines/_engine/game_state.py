"""A single game's state from a grid, to a pickle, and back."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _kernels
from .._support.cells import HOLE, MINE, Status
from .._support.rules import cells_on, check_connectivity
from .._support.slices import equal_to
from .._support.topology import PLANE, with_holes
from .._support.topology_array import topology_of
from .positions import check_position
from .state import read_array, read_setup, reading, store_setup

if TYPE_CHECKING:
    from .._kernels.python import GameCore

_FORMAT_VERSION = 2  # A flat game keeps to version 1, which has no topology.


def game_from_grid(
    grid: object, view: object, connectivity: object, topology: object
) -> "GameCore":
    """Do the work of `Game.from_grid`."""
    topology = topology_of(topology, grid, view)
    connectivity = check_connectivity(connectivity, topology)
    board, shown, (mines, present, safe_left, status, flags) = check_position(grid, view, topology)
    if present < board.size:
        topology = with_holes(topology, shown == HOLE)
    setup = *board.shape, mines, "any", connectivity, 0, None, topology
    return _kernels.active.resume_game(setup, board, shown, (True, status, safe_left, flags))


def store_game(core: "GameCore") -> dict[str, Any]:
    """Return the stored form, which holds only built-in types."""
    still = core.copy()  # another thread may be playing this one
    return {
        "version": 1 if still.setup.topology is PLANE else _FORMAT_VERSION,
        **store_setup(still.setup),
        "grid": equal_to(still.board, MINE).tobytes() if still.placed else None,
        "view": still.view.tobytes(),
    }


def restore_game(stored: object) -> "GameCore":
    with reading("Game", stored, _FORMAT_VERSION) as fields:
        placed = fields["grid"] is not None
        setup = read_setup(fields, needs_seed=not placed, has_topology=fields["version"] > 1)
        rows, cols, mines, *_, topology = setup
        view = read_array(fields, "view", "i1", rows, cols)
        grid = read_array(fields, "grid", "u1", rows, cols) if placed else np.zeros_like(view)
        board, view, (found, present, safe_left, status, flags) = check_position(
            grid, view, topology
        )
        if present != cells_on(rows, cols, topology):
            raise ValueError("its view has a hole that its topology lacks")
        if placed and found != mines:
            raise ValueError(f"its grid does not hold {mines} mines")
        if not placed:
            if safe_left < present:
                raise ValueError("its view has an open cell, though its mines are not placed")
            safe_left -= mines
            status = Status.PLAYING if safe_left else Status.WON
    return _kernels.active.resume_game(setup, board, view, (placed, status, safe_left, flags))
