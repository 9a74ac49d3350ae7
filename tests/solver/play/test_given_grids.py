"""`play`, against games that `best_move` drives from outside."""

import pickle
from functools import partial

import numpy as np
import pytest

import fastmines as fm
from brute_force import all_boards, most_wins
from fastmines import solver
from helpers import EXPERT

pytestmark = pytest.mark.usefixtures("backend")
H = fm.HIDDEN


def from_outside(grid, view, start, max_guesses, strategy):
    game, guesses = fm.Game.from_grid(grid, view=np.maximum(view, H)), 0
    if start is not None:
        game.reveal(*start)
    while game.status == fm.Status.PLAYING:
        move = solver.best_move(game.view, game.mines, strategy=strategy)
        if move.risk > 0 and guesses == max_guesses:
            break
        guesses += move.risk > 0
        game.reveal(move.row, move.col)
    return solver.PlayResult(game.status == fm.Status.WON, guesses, game.view)


def each_game(result):
    return list(map(solver.PlayResult, result.won, result.guesses, result.views))


@pytest.mark.parametrize("strategy", ["best", "safest"])
@pytest.mark.parametrize("shape", [(3, 4), (1, 7), (6, 2), (1, 1)])
@pytest.mark.parametrize("has_start", [False, True])
def test_any_position_is_played_as_from_outside(backend, strategy, shape, has_start):
    """The views have flags, zeros that have not spread, and games that are won or lost."""
    rng, count = np.random.default_rng(1), 400 if backend == "cython" else 25

    def cells(*chances):
        return rng.random((count, *shape)) < rng.choice(chances, (count, 1, 1))

    grids = cells(0, 0.15, 0.2, 0.3, 0.5, 1)
    is_open = cells(0, 0.1, 0.3, 1) & (~grids | cells(0, 0, 0, 0.5))
    views = np.where(is_open, fm.make_board(grids).view(np.int8), H - cells(0, 0.2))
    starts = rng.integers(0, shape, (count, 2)) if has_start else [None] * count
    limits = rng.choice([0, 1, 2, 10**12], count)
    expected = list(map(from_outside, grids, views, starts, limits, [strategy] * count))
    given = views.copy()
    for workers in (1, 3):
        rules = {"strategy": strategy, "max_guesses": limits, "workers": workers}
        result = solver.play(grids, views=given, start=starts if has_start else None, **rules)
        assert each_game(result) == expected
    rules["strategy"] = partial(solver.best_move, strategy=strategy)
    for batched in (False, True) if backend == "cython" or strategy == "safest" else ():
        start = starts if has_start else None
        assert solver.play(grids, views=given, start=start, batched=batched, **rules) == result
    assert np.array_equal(given, views)


@pytest.mark.parametrize("strategy", ["best", "safest"])
def test_whole_games_and_rollouts_are_played_as_from_outside(backend, strategy):
    size, count = (EXPERT, 40) if backend == "cython" else ((5, 6, 8), 4)
    grids = fm.place_mines(*size, seed=1, size=count, opening=(3, 3))
    result = solver.play(grids, start=(3, 3), strategy=strategy)
    hidden = np.full(size[:2], H)
    assert each_game(result) == [from_outside(g, hidden, (3, 3), None, strategy) for g in grids]
    rate = solver.win_rate(
        *size, count, seed=1, first_click="opening", start=(3, 3), strategy=strategy
    )
    assert rate.wins == result.won.sum()

    logic = solver.play(grids, start=(3, 3), max_guesses=0)
    assert np.array_equal(logic.won, solver.is_solvable(grids, 3, 3))
    view = logic.views[logic.won.argmin()]
    grids = solver.sample_grids(view, size[2], count, seed=1)
    result = solver.play(grids, views=view, strategy=strategy, workers=2)
    assert each_game(result) == [from_outside(g, view, None, None, strategy) for g in grids]


@pytest.mark.parametrize(("shape", "mines"), [((3, 3), 2), ((2, 5), 3)])
def test_with_no_start_tiny_games_are_played_perfectly(shape, mines):
    boards = all_boards(shape, mines)
    result = solver.play(boards == fm.MINE)
    assert result.won.sum() == most_wins(frozenset(tuple(b.ravel().tolist()) for b in boards))
    assert result.guesses.min() == 1


def test_one_grid_gives_plain_values_and_a_start_on_a_mine_loses():
    result = solver.play([[0, 1]], start=(0, 1), max_guesses=10**30)
    assert (result.won, result.guesses, result.views.tolist()) == (False, 0, [[H, fm.MINE]])
    assert (type(result.won), type(result.guesses)) == (bool, int)
    assert pickle.loads(pickle.dumps(result)) == result != solver.play([[0, 1]], start=(0, 0))
    assert b"solver._" not in pickle.dumps(result)


@pytest.mark.parametrize("workers", [1, 4])
def test_the_limit_names_the_first_board_that_reaches_it(workers):
    view, grids = [[1, H], [H, H]], np.array([[[0, 0], [0, 1]]] * 40)
    views = fm.make_board(grids).view(np.int8)
    views[[13, 14, 30]] = view
    with pytest.raises(solver.LimitError, match=r"^board 13: this position"):
        solver.play(grids, views=views, max_work=1, workers=workers)
    with pytest.raises(solver.LimitError, match=r"^this position"):
        solver.play(grids[0], views=view, max_work=1)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"grids": [[[0, 1]], [[0, 2]]]}, ValueError, "of board 1"),
        ({"grids": [[0, 1]], "max_guesses": [1]}, TypeError, "max_guesses"),
        ({"views": [[1, H]]}, ValueError, r"cell \(0, 0\) of board 1"),
        ({"views": [[H]]}, ValueError, "views must have shape"),
        ({"start": (0, 2)}, IndexError, "off the board"),
        ({"start": [(0, 0), (-1, 0)]}, IndexError, "board 1: start cell"),
        ({"start": [(0, 0)] * 3}, ValueError, "one for each board"),
        ({"start": 0}, TypeError, "pair"),
        ({"start": (0.0, 0)}, TypeError, "start"),
        ({"max_guesses": -1}, ValueError, "^max_guesses must be at least 0"),
        ({"max_guesses": np.int8([0, -1])}, ValueError, "board 1: max_guesses"),
        ({"max_guesses": 1.0}, TypeError, "max_guesses"),
        ({"strategy": None}, TypeError, "strategy"),
        ({"workers": 0}, ValueError, "workers"),
        ({"max_work": 0}, ValueError, "max_work"),
    ],
)
def test_bad_arguments(change, error, message):
    with pytest.raises(error, match=message):
        solver.play(**{"grids": [[[0, 1]], [[1, 0]]]} | change)
