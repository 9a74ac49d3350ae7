"""The short cuts of `best_move`, of the endgame search and of counting guesses change no result."""

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from helpers import on_both


def moves_of(game):
    """Play with `best_move`, and hold each move to the exact risks and to that of the bare view."""
    moves = []
    while game.status == fm.Status.PLAYING:
        move = solver.best_move(game, strategy="safest")
        if moves:
            risks = np.where(game.view == fm.HIDDEN, solver.probabilities(game), 2)
            assert move == solver.best_move(game.view, game.mines, strategy="safest")
            assert (risks[move.row, move.col] == 0) == (move.risk == 0) == (risks.min() == 0)
        moves.append((move.row, move.col))
        game.reveal(move.row, move.col)
    return moves


@pytest.mark.parametrize("board", [(1, 9, 2), (9, 1, 2), (7, 8, 9)])
@pytest.mark.parametrize("connectivity", [4, 8])
def test_a_game_gets_the_move_of_its_view_on_both_backends(board, connectivity):
    for seed in range(4):
        first, second = on_both(
            lambda seed=seed: moves_of(fm.Game(*board, seed=seed, connectivity=connectivity))
        )
        assert first == second


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("board", [(40, 45, 250), (3, 600, 90), (600, 2, 40)])
def test_a_large_game_gets_the_move_of_its_view(board):
    games = [fm.Game(*board, seed=seed, first_click="opening") for seed in range(3)]
    assert max(len(moves_of(game)) for game in games) > 20


@pytest.mark.usefixtures("compiled")
def test_no_endgame_depends_on_those_before():
    grids = np.concatenate([fm.place_mines(3, 4, n, seed=n, size=100, safe=(0, 0)) for n in (3, 4)])
    together = solver.play(grids, start=(0, 0))
    for grid, view in zip(grids, together.views, strict=True):
        solver.probabilities([[-1]], 0)  # Another size makes the solver drop what it has kept.
        assert np.array_equal(solver.play(grid, start=(0, 0)).views, view)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("batched", [False, True])
def test_an_own_strategy_has_the_guesses_of_the_built_in(batched):
    def choose(view, mines):
        return solver.best_move(view, mines, strategy="safest")

    grids = fm.place_mines(9, 9, 15, seed=1, size=40, safe=(0, 0))
    own = solver.play(grids, start=(0, 0), strategy=choose, batched=batched)
    built_in = solver.play(grids, start=(0, 0), strategy="safest")
    assert own.guesses.tolist() == built_in.guesses.tolist()
