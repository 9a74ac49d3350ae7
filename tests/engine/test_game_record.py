"""A game's moves, taking them back, and a game as JSON."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastmines as fm

pytestmark = pytest.mark.usefixtures("backend")
GOLDEN = Path(__file__).parents[1] / "golden" / "games_0.4.jsonl"

LAKE = fm.Topology("hex", holes=np.arange(20).reshape(4, 5) == 7)
GRID = fm.place_mines(4, 5, 3, seed=1, opening=(0, 0))


def from_a_view():
    game = fm.Game.from_grid(GRID)
    game.reveal(3, 0), game.flag(3, 4)
    return fm.Game.from_grid(GRID, view=game.view)


def from_an_old_pickle():
    game = fm.Game(4, 5, 3, seed=5)
    game.reveal(1, 1)
    state = {key: value for key, value in game.__getstate__().items() if key != "moves"}
    game.__setstate__(state | {"version": 1})
    return game


STARTS = {
    "random": lambda: fm.Game(4, 5, 3, seed=2**127 + 1, index=2**63 + 1),
    "any": lambda: fm.Game(4, 5, 9, seed=1, first_click="any", connectivity=4),
    "torus": lambda: fm.Game(4, 5, 3, seed=1, first_click="opening", topology="torus"),
    "holes": lambda: fm.Game(4, 5, 3, seed=1, topology=LAKE),
    "grid": lambda: fm.Game.from_grid(GRID),
    "view": from_a_view,
    "old pickle": from_an_old_pickle,
}
each_start = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
moves = st.lists(
    st.tuples(st.sampled_from(["reveal", "flag", "chord"]), st.integers(0, 3), st.integers(0, 4)),
    max_size=12,
)


def state_of(game):
    grid = None if game.grid is None else game.grid.tolist()
    return game.view.tolist(), grid, game.status, game.mines_left, game.moves, game.topology


@each_start
@settings(max_examples=25)
@given(moves)
def test_undo_goes_back_through_every_state(start, moves):
    game, states, made = start(), [], []
    assert game.moves == ()
    for move in moves:
        if game.status == fm.Status.PLAYING:
            states.append(state_of(game)), made.append(move)
        getattr(game, move[0])(*move[1:])
        assert game.moves == tuple(made)
    stored = fm.Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))
    for each in (*stored, game.copy(), copy.deepcopy(game), game):
        assert state_of(each) == state_of(game)
        assert (each.seed, each.index, each.shape) == (game.seed, game.index, (4, 5))
        for state, move in zip(states[::-1], made[::-1], strict=True):
            assert each.undo() == move
            assert state_of(each) == state
            assert len(each.last_opened) == 0
        assert each.undo() is None


def test_a_first_click_that_is_taken_back_is_protected_again():
    game = fm.Game(3, 3, 8, seed=1)
    game.reveal(0, 0)
    view = game.view
    game.undo()
    assert (game.grid, view[0, 0]) == (None, 3)
    assert (game.reveal(2, 2), game.status) == (1, fm.Status.WON)


def test_a_refused_move_is_not_recorded():
    game = fm.Game(3, 3, 1, seed=1)
    with pytest.raises(IndexError):
        game.reveal(3, 0)
    assert game.moves == ()


def played():
    game = fm.Game(4, 5, 5, seed=2**100)
    game.reveal(0, 0), game.flag(3, 4)
    return game


def test_json_keeps_large_numbers_as_strings():
    document = json.loads(played().to_json())
    assert (document["seed"], document["index"]) == (str(2**100), "0")
    assert document["moves"] == [["reveal", 0, 0], ["flag", 3, 4]]
    assert fm.Game.from_json(json.dumps(document, indent=1).encode()).seed == 2**100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "format version 2"),
        ({"seed": 2.0**100}, "string of digits"),
        ({"seed": "9" * 5000}, "seed|digits"),
        ({"seed": "7"}, "grid is not the one"),
        ({"grid": None}, "grid is not the one"),
        ({"status": "won"}, "lead to 'playing'"),
        ({"view": [[0] * 5] * 4}, "view is not what"),
        ({"rows": 40_000, "cols": 40_000}, "view must have shape"),
        ({"mines": "5"}, "must be an integer"),
        ({"moves": [["reveal", 9, 9]]}, "move 0.*off the board"),
        ({"moves": [["copy", 0, 0]]}, "action must be one of"),
        ({"moves": [["reveal", True, 0]]}, "must be an integer"),
        ({"moves": ["abc"]}, r"\[action, row, col\]"),
        ({"moves": 3}, "must be a list"),
        ({"start": [[8] * 5] * 4}, "does not fit"),
        ({"topology": "sphere"}, "topology must be"),
        ({"score": 100}, "no field 'score'"),
    ],
)
def test_json_that_was_tampered_with_is_refused(change, message):
    with pytest.raises(ValueError, match=f"cannot restore this Game: .*({message})"):
        fm.Game.from_json(json.dumps(json.loads(played().to_json()) | change))


@pytest.mark.parametrize("text", ["", "[]", "{}", "[" * 100_000, b"\xff"])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="cannot restore this Game"):
        fm.Game.from_json(text)


@pytest.mark.parametrize(
    "moves", [b"", bytes(8), bytes([3, *[0] * 15]), bytes([80, *[0] * 15]), None]
)
def test_a_damaged_record_in_a_pickle_is_refused(moves):
    with pytest.raises(ValueError, match="its moves"):
        played().__setstate__(played().__getstate__() | {"moves": moves})


def test_the_json_of_a_release_still_opens():
    """If this fails, mend the code: the file never changes."""
    for line in GOLDEN.read_text().splitlines():
        game, document = fm.Game.from_json(line), json.loads(line)
        assert game.view.tolist() == document["view"]
        assert game.moves == tuple(map(tuple, document["moves"]))
