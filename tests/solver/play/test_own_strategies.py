"""A strategy of the caller's own, in `play`, `win_rate` and `compare`."""

from functools import partial

import numpy as np
import pytest

import fastmines as fm
from brute_force import fitting_boards
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")
plain_and_batched = pytest.mark.parametrize("batched", [False, True])
H = fm.HIDDEN


def last_hidden(views, mines):
    """It takes one view or a batch."""
    assert type(mines) is int
    if views.ndim == 3:
        return [last_hidden(view, mines) for view in views]
    return np.argwhere(views == H)[-1]


@plain_and_batched
@pytest.mark.parametrize(
    "run",
    [
        partial(solver.win_rate, 4, 4, 2, 10, seed=1),
        lambda strategy, batched: solver.compare(4, 4, 2, 10, "safest", strategy, batched=batched),
        partial(solver.play, fm.place_mines(4, 4, 2, seed=1, size=10)),
    ],
)
def test_the_views_are_the_strategys_to_keep_or_change(run, batched):
    kept = []

    def keep(views, mines):
        move = last_hidden(views, mines)
        views += 50
        kept.append((views, views.copy()))
        return move

    run(strategy=keep, batched=batched)
    assert kept
    assert all(np.array_equal(*pair) for pair in kept)


@plain_and_batched
def test_play_wins_the_games_that_win_rate_does(batched):
    grids = fm.place_mines(4, 4, 2, seed=1, size=60, safe=(1, 2))
    how = {"strategy": last_hidden, "batched": batched, "start": (1, 2)}
    wins = [solver.win_rate(4, 4, 2, 1, seed=1, index=k, **how).wins for k in range(60)]
    assert solver.play(grids, **how).won.tolist() == wins
    assert 0 < sum(wins) < 60


@plain_and_batched
@pytest.mark.parametrize("max_guesses", [0, 1, None])
def test_a_guess_is_a_move_that_some_layout_loses_whatever_the_strategy_says(batched, max_guesses):
    def boast(views, mines):
        return solver.Move(*np.transpose(last_hidden(views, mines)), 0.0)

    for grid in fm.place_mines(3, 3, 2, seed=2, size=20, safe=(0, 0)):
        game, guesses = fm.Game.from_grid(grid), 0
        game.reveal(0, 0)
        while game.status == fm.Status.PLAYING:
            row, col = last_hidden(game.view, 2)
            is_guess = (fitting_boards(game.view, 2)[:, row, col] == fm.MINE).any()
            if is_guess and guesses == max_guesses:
                break
            guesses += is_guess
            game.reveal(row, col)
        how = {"start": (0, 0), "batched": batched, "max_guesses": max_guesses}
        result = solver.play(grid, strategy=boast, **how)
        assert result == solver.PlayResult(game.status == fm.Status.WON, guesses, game.view)


@plain_and_batched
def test_a_limit_names_its_board_and_a_bad_move_is_refused(batched):
    grids, views = [[[0, 0], [0, 0]], [[0, 1], [0, 0]]], [[[0, 0], [0, 0]], [[1, H], [H, H]]]
    play = partial(solver.play, grids, views=views, batched=batched)
    with pytest.raises(solver.LimitError, match=r"^board 1: this position"):
        play(strategy=last_hidden, max_work=1)
    with pytest.raises(ValueError, match=r"the open cell \(0, 0\)"):
        play(strategy=lambda views, _: np.zeros((*views.shape[:-2], 2), int))


@pytest.mark.parametrize(
    ("run", "name"),
    [
        (partial(solver.win_rate, 3, 3, 1, 2, batched=True), "batched"),
        (partial(solver.compare, 3, 3, 1, 2, "best", "safest", batched=True), "batched"),
        (partial(solver.play, [[0, 1]], batched=True), "batched"),
        (partial(solver.win_rate, 3, 3, 1, 2, strategy=last_hidden, max_work=99), "max_work"),
        (partial(solver.compare, 3, 3, 1, 2, last_hidden, last_hidden, max_work=99), "max_work"),
    ],
)
def test_an_argument_that_could_have_no_effect_is_refused(run, name):
    with pytest.raises(ValueError, match=name):
        run()
