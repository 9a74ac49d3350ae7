"""A single game's state from a grid, to a pickle, and back."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _kernels
from .._support.cells import HOLE, MINE, Status
from .._support.checks import check_positive
from .._support.records import ACTIONS, Setup
from .._support.rules import cells_on, check_connectivity
from .._support.slices import equal_to
from .._support.topology import PLANE, with_holes
from .._support.topology_array import topology_of
from .positions import check_position
from .state import read_array, read_setup, reading, store_setup

if TYPE_CHECKING:
    from .._kernels.python import GameCore

# Version 1 has no topology, and version 2 no record. Each is still written if it is enough.
_FORMAT_VERSION = 3
_LOW_BITS = bytes(byte % 4 for byte in range(256))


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
    core = _kernels.active.resume_game(setup, board, shown, (True, status, safe_left, flags))
    if view is not None:
        core.start = shown.copy()
    return core


def game_at(setup: Setup, grid: object, view: object) -> "GameCore":
    """Begin a record at a view, which must fit the setup. The grid is None if it is not placed."""
    cells = np.zeros((setup.rows, setup.cols), np.uint8) if grid is None else grid
    board, shown, standing = check_position(cells, view, setup.topology)
    mines, present, safe_left, status, flags = standing
    if present != cells_on(setup.rows, setup.cols, setup.topology):
        raise ValueError("its view has a hole that its topology lacks")
    if grid is None:
        if safe_left < present:
            raise ValueError("its view has an open cell, though its mines are not placed")
        safe_left -= setup.mines
        status = Status.PLAYING if safe_left else Status.WON
    elif mines != setup.mines:
        raise ValueError(f"its grid does not hold {setup.mines} mines")
    progress = grid is not None, status, safe_left, flags
    core = _kernels.active.resume_game(setup, board, shown, progress)
    core.start = shown.copy()
    return core


def store_game(core: "GameCore") -> dict[str, Any]:
    """Return the stored form, which holds only built-in types."""
    still = core.copy()  # another thread may be playing this one
    stored = {
        "version": 1 if still.setup.topology is PLANE else 2,
        **store_setup(still.setup),
        "grid": equal_to(still.board, MINE).tobytes() if still.placed else None,
        "view": still.view.tobytes(),
    }
    if not still.moves:
        return stored
    return stored | {
        "version": _FORMAT_VERSION,
        "topology": stored.get("topology"),
        "start": None if still.start is None else still.start.tobytes(),
        "move_count": len(still.moves) // 8,
        "moves": np.frombuffer(still.moves, np.uint64).astype("<u8").tobytes(),
    }


def restore_game(stored: object) -> "GameCore":
    with reading("Game", stored, _FORMAT_VERSION) as fields:
        version, placed = fields["version"], fields["grid"] is not None
        has_topology = version == 2 or (version > 2 and fields["topology"] is not None)
        setup = read_setup(fields, needs_seed=not placed, has_topology=has_topology)
        view = read_array(fields, "view", "i1", setup.rows, setup.cols)
        grid = read_array(fields, "grid", "u1", *view.shape) if placed else None
        core = game_at(setup, grid, view)
        if version > 2:
            core.moves, core.start = _read_moves(fields, view.size), None
            if fields["start"] is not None:
                start = read_array(fields, "start", "i1", *view.shape)
                core.start = game_at(setup, grid, start).start
    return core


def _read_moves(fields: dict[str, Any], cells: int) -> bytes:
    moves = read_array(fields, "moves", "<u8", check_positive("move_count", fields["move_count"]))
    actions = fields["moves"][::8].translate(_LOW_BITS)  # each in the low bits of its first byte
    if moves.item(moves.argmax()) >= 4 * cells or len(ACTIONS) in actions:
        raise ValueError("its moves are not all moves on its board")
    return moves.astype(np.uint64, copy=False).tobytes()
