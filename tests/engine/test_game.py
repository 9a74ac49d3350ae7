import copy
import pickle

import numpy as np
import pytest

import fastmines as fm
from fastmines._kernels import using
from helpers import EXPERT, grid_of

pytestmark = pytest.mark.usefixtures("backend")

PLAYING, WON, LOST = fm.Status


def game_of(text, **options):
    return fm.Game.from_grid(grid_of(text), **options)


def lines(text):
    return "\n".join(" ".join(row) for row in text.split("/"))


@pytest.mark.parametrize(
    ("connectivity", "view"),
    [
        (8, "00000/00000/11100/--100/--210/---10/---10"),
        (4, "00000/00000/11100/--100/---10/---10/---10"),
    ],
)
def test_the_worked_example(connectivity, view):
    game = game_of("...../...../...../.*.../...../..*../.....", connectivity=connectivity)
    game.reveal(0, 4)
    assert game.render() == lines(view)
    assert game.render(show_hidden=True) == lines("00000/00000/11100/19100/12210/01910/01110")


@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
def test_the_grid_is_that_of_the_first_cell_revealed(first_click):
    game = fm.Game(*EXPERT, seed=4, index=9, first_click=first_click)
    game.flag(0, 0)
    assert (game.reveal(0, 0), game.chord(1, 1), game.grid) == (0, 0, None)
    assert game.render(show_hidden=True) == game.render()
    game.reveal(5, 29)
    keep = {} if first_click == "any" else {first_click: (5, 29)}
    assert np.array_equal(game.grid, fm.place_mines(*EXPERT, seed=4, index=9, **keep))


@pytest.mark.parametrize(
    ("shape", "first_click", "most"),
    [((5, 5), "any", 25), ((5, 5), "safe", 24), ((5, 5), "opening", 16), ((2, 9), "opening", 12)],
)
def test_the_mines_must_fit_around_any_first_click(shape, first_click, most):
    assert fm.Game(*shape, most, first_click=first_click).mines == most
    with pytest.raises(ValueError, match=f"from 0 to {most} "):
        fm.Game(*shape, most + 1, first_click=first_click)


def test_an_unseeded_game_tells_its_seed():
    game = fm.Game(*EXPERT)
    game.reveal(1, 2)
    assert np.array_equal(game.grid, fm.place_mines(*EXPERT, seed=game.seed, safe=(1, 2)))
    assert game_of("*.").seed is None


def test_a_flag_stops_the_fill():
    game = game_of("....*")
    assert game.flag(0, 1) is True
    assert (game.reveal(0, 1), game.reveal(0, 0), game.mines_left) == (0, 1, 0)
    assert game.flag(0, 1) is False
    assert (game.reveal(0, 0), game.reveal(0, 1), game.status) == (0, 3, WON)


def test_the_fill_does_not_pass_through_zeros_that_were_open():
    game = game_of(".....")
    game.flag(0, 1), game.flag(0, 3), game.reveal(0, 2), game.flag(0, 1), game.flag(0, 3)
    assert (game.reveal(0, 0), game.render()) == (2, "0 0 0 - -")


def test_an_open_cell_takes_no_flag():
    game = game_of("*..")
    game.reveal(0, 1)
    assert (game.flag(0, 1), game.mines_left) == (False, 1)


def test_a_loss_is_final():
    game = game_of(".*.")
    assert [game.reveal(0, col) for col in range(3)] == [1, 0, 0]
    assert (game.flag(0, 2), game.chord(0, 0)) == (False, 0)
    assert (game.status, game.render()) == (LOST, "1 9 -")


def test_a_win_is_final():
    game = game_of(".*")
    assert (game.reveal(0, 0), game.reveal(0, 1), game.flag(0, 1)) == (1, 0, False)
    assert game.status is WON


def test_a_board_with_no_safe_cell_is_won():
    assert game_of("**").status is WON


@pytest.mark.parametrize(
    ("flags", "opened", "status"),
    [([], 0, PLAYING), ([(0, 0)], 7, WON), ([(0, 1)], 6, LOST), ([(0, 0), (0, 1)], 0, PLAYING)],
)
def test_chord(flags, opened, status):
    game = game_of("*../.../...")
    game.reveal(1, 1)
    for cell in flags:
        game.flag(*cell)
    assert (game.chord(1, 1), game.status) == (opened, status)


def test_a_chord_on_a_hidden_or_flagged_cell_does_nothing():
    game = game_of("*../.../...")
    game.flag(2, 2)
    assert (game.chord(0, 2), game.chord(2, 2), game.render().count("-")) == (0, 0, 8)


def test_view_and_grid_are_private_and_read_only():
    grid = grid_of("*..")
    game = fm.Game.from_grid(grid)
    grid[0, 1] = 1
    game.reveal(0, 1)
    view = game.view
    assert (view.dtype, view.tolist(), game.grid.tolist()) == (np.int8, [[-1, 1, -1]], [[1, 0, 0]])
    for array in (view, game.grid):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 0
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True


@pytest.mark.parametrize("move", ["reveal", "flag", "chord"])
@pytest.mark.parametrize(
    ("cell", "error"),
    [
        *(((row, 0), IndexError) for row in (-1, 3, 2**32, 2**64, np.int8(-1))),
        *(((0, col), TypeError) for col in (0.0, "0", None, True)),
        ((0, 3), IndexError),
    ],
)
def test_a_bad_move_changes_nothing(move, cell, error):
    game = fm.Game(3, 3, 1)
    with pytest.raises(error, match=r"row|col"):
        getattr(game, move)(*cell)
    assert game.grid is None
    assert (game.view == fm.HIDDEN).all()


def through_pickle_to(backend):
    return lambda game: using(backend)(pickle.loads)(pickle.dumps(game))


@pytest.mark.parametrize(
    "clone",
    [fm.Game.copy, copy.copy, copy.deepcopy, *map(through_pickle_to, ("cython", "python"))],
)
@pytest.mark.parametrize("started", [False, True])
def test_a_clone_is_equal_and_independent(clone, started):
    game = fm.Game(9, 9, 10, seed=2**100, index=5, first_click="opening", connectivity=4)
    game.flag(8, 8)
    if started:
        game.reveal(0, 0)
    other, before = clone(game), game.view.copy()
    assert (repr(other), other.mines_left) == (repr(game), 9)
    moves = list(np.ndindex(9, 9))
    opened = [other.reveal(*cell) for cell in moves]
    assert np.array_equal(game.view, before)
    assert [game.reveal(*cell) for cell in moves] == opened
    assert (game.render(), game.status) == (other.render(), other.status)


@pytest.mark.parametrize(("clicks", "status"), [([0], PLAYING), ([0, 2], WON), ([0, 1], LOST)])
def test_a_pickle_keeps_the_outcome_and_names_only_public_paths(clicks, status):
    game = game_of(".*.")
    for col in clicks:
        game.reveal(0, col)
    stored = pickle.dumps((game, game.status))
    assert b"fastmines." not in stored
    assert b"numpy" not in stored
    assert pickle.loads(stored)[0].status is status


def test_repr():
    game = fm.Game(1, 3, 0, seed=7)
    assert repr(game) == "<Game 1x3, 0 mines, seed=7, index=0: playing, 0 of 3 safe cells open>"
    game = game_of("*..")
    game.reveal(0, 2)
    assert repr(game) == "<Game 1x3, 1 mine, from a grid: won, 2 of 2 safe cells open>"
