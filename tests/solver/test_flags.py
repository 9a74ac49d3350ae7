"""`best_move` never names a flagged cell, as a click there would do nothing."""

import re

import numpy as np
import pytest
from hypothesis import given

import fastmines as fm
from brute_force import fitting_boards, positions
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")
H, F = fm.HIDDEN, fm.FLAG


@pytest.mark.parametrize("strategy", ["best", "safest"])
@pytest.mark.parametrize("flags", [1, 5, 25])
def test_a_loop_of_moves_ends_whatever_the_flags(strategy, flags):
    for seed in range(6):
        game = fm.Game(5, 5, 4, seed=seed)
        for cell in np.random.default_rng(seed).choice(25, flags, replace=False):
            game.flag(*divmod(cell, 5))
        while game.status == fm.Status.PLAYING:
            try:
                move = solver.best_move(game, strategy=strategy)
            except ValueError as error:
                row, col = map(int, re.findall(r"\d+", str(error)))
                assert game.view[row, col] == F
                game.flag(row, col)
            else:
                assert game.reveal(move.row, move.col) or game.status == fm.Status.LOST


@given(positions())
def test_the_safest_unflagged_cell_against_brute_force(position):
    view, mines = position
    risks = (fitting_boards(view, mines) == fm.MINE).mean(axis=0)
    least, least_flagged = (risks[view == kind].min(initial=1) for kind in (H, F))
    if least == 1 or least_flagged == 0 < least:
        with pytest.raises(ValueError, match="lift the one" if least_flagged < 1 else "won"):
            solver.best_move(view, mines, strategy="safest")
        return
    move, moves = (solver.best_move(each, mines, strategy="safest") for each in (view, [view]))
    assert view[move.row, move.col] == H
    assert move.risk == pytest.approx(least) == risks[move.row, move.col]
    assert move == solver.Move(moves.row[0], moves.col[0], moves.risk[0])


def test_a_flag_on_the_only_safe_cell_is_named_and_not_played_around():
    stuck = [[1, H, F, H]], [[1, H, 1, F, H, H]]
    assert solver.best_move(stuck[0], 2) == solver.Move(0, 3, 0.5)
    with pytest.raises(ValueError, match=r"that is safe is flagged.* at \(0, 3\)"):
        solver.best_move(stuck[1], 2)
    with pytest.raises(ValueError, match=r"^board 1: .* may be safe is flagged"):
        solver.best_move([[[H, 1, H]], [[F, 1, F]]], 1)


def test_a_game_that_is_over_has_no_move_whatever_its_flags():
    assert solver.best_move([[[fm.MINE, F]], [[1, F]]], 1).row.tolist() == [-1, -1]
