"""A game as JSON. docs/reproducibility.md has the format."""

import json
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _kernels
from .._support.cells import MINE, Status, View
from .._support.checks import brief_repr, check_choice
from .._support.records import ACTIONS
from .._support.topology import topology_from_json, topology_to_json
from .game_record import list_moves, replayed
from .game_state import game_at
from .positions import hidden_view
from .state import read_setup, reading

if TYPE_CHECKING:
    from .._kernels.python import GameCore

_FORMAT_VERSION = 1
_FIELDS = {"version", "rows", "cols", "mines", "topology", "first_click", "connectivity", "seed"}
_FIELDS |= {"index", "grid", "start", "moves", "view", "status"}


def write_json(core: "GameCore") -> str:
    core = core.copy()  # another thread may be playing this one
    setup, start, moves = core.setup, core.start, list_moves(core)
    if not np.array_equal(replayed(core, moves).view, core.view):  # as after an interrupted chord
        start, moves = core.view, ()
    document = {
        "version": _FORMAT_VERSION,
        **setup._asdict(),
        "topology": topology_to_json(setup.topology),
        # JavaScript's numbers would round these two.
        "seed": None if setup.seed is None else str(setup.seed),
        "index": str(setup.index),
        "grid": (core.board == MINE).view(np.uint8) if core.placed else None,
        "start": start,
        "moves": moves,
        "view": core.view,
        "status": Status(core.status).name.lower(),
    }
    return json.dumps(document, separators=(",", ":"), default=np.ndarray.tolist)


def read_json(text: object) -> "GameCore":
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"text must be JSON, in a string or bytes, got {brief_repr(text)}")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"cannot restore this Game: it is not JSON: {error}") from None
    with reading("Game", document, _FORMAT_VERSION) as fields:
        if unknown := fields.keys() - _FIELDS:
            raise ValueError(f"a game has no field {brief_repr(min(unknown))}")
        numbers = {name: _read_number(name, fields[name]) for name in ("seed", "index")}
        topology = topology_from_json(fields["topology"]).__getstate__()
        is_random = fields["grid"] is None
        setup = read_setup(fields | numbers | {"topology": topology}, is_random, has_topology=True)
        # The view comes first, so that a short text cannot ask for a huge board.
        view = _read_cells(fields, "view", setup.rows, setup.cols)
        grid = None if is_random else _read_cells(fields, "grid", *view.shape)
        if fields["start"] is None:
            start = hidden_view(setup.rows, setup.cols, setup.topology)
        else:
            start = _read_cells(fields, "start", *view.shape)
        core = game_at(setup, grid if setup.seed is None or start.max() >= 0 else None, start)
        if fields["start"] is None:
            core.start = None
        _play(core, fields["moves"])
        _check_outcome(core, grid, view, fields["status"])
    return core.copy()  # which has no last move to list


def _read_number(name: str, digits: object) -> int | None:
    if digits is None and name == "seed":
        return None
    if not (isinstance(digits, str) and digits.isascii() and digits.isdigit()):
        raise ValueError(f"its {name} must be a string of digits, got {brief_repr(digits)}")
    return int(digits)


def _read_cells(fields: dict[str, Any], name: str, rows: int, cols: int) -> View:
    cells = _kernels.active.as_view(name, fields[name], batch=False)
    if cells.shape != (rows, cols):
        raise ValueError(f"its {name} must have shape {(rows, cols)}, got {cells.shape}")
    return cells


def _play(core: "GameCore", moves: object) -> None:
    if not isinstance(moves, list):
        raise ValueError(f"its moves must be a list, got {brief_repr(moves)}")
    for k, move in enumerate(moves):
        try:
            if not isinstance(move, list) or len(move) != 3:
                raise ValueError("it must be [action, row, col]")
            if core.status != Status.PLAYING:
                raise ValueError("the game is over by then")
            getattr(core, check_choice("its action", move[0], ACTIONS))(*move[1:])
        except (IndexError, TypeError, ValueError) as error:
            raise ValueError(f"move {k}, {brief_repr(move)}, cannot be made: {error}") from None


def _check_outcome(core: "GameCore", grid: View | None, view: View, status: object) -> None:
    """What the text says of the game's end must be what its moves lead to."""
    if core.placed != (grid is not None) or (core.placed and ((core.board == MINE) != grid).any()):
        raise ValueError("its grid is not the one that its seed and its first click give")
    if (wrong := np.argwhere(core.view != view)).size:
        row, col = wrong[0]
        raise ValueError(f"its view is not what its moves lead to, at cell ({row}, {col})")
    if status != (found := Status(core.status).name.lower()):
        raise ValueError(f"its status is {brief_repr(status)}, but its moves lead to {found!r}")
