"""A game that has yet to begin is solved under its own rule for the first click."""

import pickle
from functools import partial

import numpy as np
import pytest

import fastmines as fm
from brute_force import wins_after
from fastmines import solver
from helpers import EXPERT
from shaped_positions import all_boards

pytestmark = pytest.mark.usefixtures("backend")
PROTECTED = ["safe", "opening"]


def chances_by_brute_force(rows, cols, topology, mines, rule):
    """Play perfectly on every board that the rule can deal for each click."""
    boards = all_boards(rows, cols, topology, mines).reshape(-1, rows * cols)
    chances = np.full(rows * cols, np.nan)
    for cell in np.flatnonzero(boards[0] != fm.HOLE):
        most = {"any": fm.MINE, "safe": 8, "opening": 0}[rule]
        dealt = list(map(tuple, boards[boards[:, cell] <= most].tolist()))
        chances[cell] = wins_after(dealt, cell) / len(dealt)
    return chances.reshape(rows, cols)


@pytest.mark.parametrize("rule", ["any", *PROTECTED])
@pytest.mark.parametrize(
    ("rows", "cols", "topology", "mines"),
    [
        (3, 4, fm.Topology(), 2),
        (2, 5, fm.Topology(), 3),
        (1, 7, fm.Topology(), 2),
        (2, 2, fm.Topology(), 0),
        (3, 4, fm.Topology("hex"), 2),
        (2, 5, fm.Topology(wrap=(False, True)), 2),
        (1, 7, fm.Topology(holes=[[0, 1, 0, 0, 0, 0, 0]]), 2),
        (1, 5, fm.Topology(holes=[[0, 1, 0, 1, 0]]), 2),
    ],
)
def test_chances_and_the_best_move_against_brute_force(rows, cols, topology, mines, rule):
    game = fm.Game(rows, cols, mines, first_click=rule, topology=topology)
    expected = chances_by_brute_force(rows, cols, topology, mines, rule)
    assert np.allclose(solver.win_chances(game), expected, rtol=0, atol=1e-12, equal_nan=True)
    move = solver.best_move(game)
    assert expected[move.row, move.col] == np.nanmax(expected)
    assert (move.risk == 0) == (rule != "any" or mines == 0)


def test_the_chance_of_an_opening_is_how_often_its_games_are_won(compiled):
    chance = solver.win_chances(fm.Game(4, 4, 3, first_click="opening"))[0, 0]
    low, high = solver.win_rate(4, 4, 3, 4000, seed=1, first_click="opening").interval
    assert 0.95 < low < chance < high


@pytest.mark.parametrize("rule", PROTECTED)
def test_no_cell_is_a_risk_until_the_mines_are_placed(rule):
    game, out = fm.Game(9, 9, 10, seed=1, first_click=rule), np.ones((9, 9))
    for same in (game, game.copy(), pickle.loads(pickle.dumps(game))):
        assert not solver.probabilities(same).any()
        assert solver.best_move(same, strategy="safest") == solver.Move(0, 0, 0.0)
    assert solver.probabilities(game, None, out=out) is out
    assert not out.any()
    assert solver.deductions(game) == []
    assert np.allclose(solver.probabilities(game.view, 10), 10 / 81)
    game.flag(0, 0)
    assert np.argwhere(solver.probabilities(game, trust_flags=True)).tolist() == [[0, 0]]
    assert solver.best_move(game, strategy="safest") == solver.Move(0, 1, 0.0)
    game.reveal(4, 4)
    assert np.array_equal(solver.probabilities(game), solver.probabilities(game.view, 10))


def test_a_click_that_is_not_protected_has_its_risk():
    grid = fm.place_mines(9, 9, 10, seed=1)
    for game in (fm.Game(9, 9, 10, first_click="any"), fm.Game.from_grid(grid)):
        assert np.allclose(solver.probabilities(game), 10 / 81)
        assert solver.sample_grids(game, size=2).sum() == 20


@pytest.mark.parametrize("rule", ["any", *PROTECTED])
@pytest.mark.parametrize("strategy", ["best", "safest"])
def test_each_game_of_a_batch_has_its_own_rule(rule, strategy):
    """Game 0 has been reset, 1 has begun, and 2 has been given a grid."""
    size, grid = (6, 7, 7), fm.place_mines(6, 7, 5, seed=1)
    batch = fm.GameBatch(3, *size, seed=3, first_click=rule)
    batch.step([0, 0, 0])
    batch.reset([0])
    batch.reset([2], grids=grid)
    games = [fm.Game(*size, seed=3, index=k, first_click=rule) for k in (3, 1)]
    games[1].reveal(0, 0)
    games.append(fm.Game.from_grid(grid))
    assert np.array_equal(solver.probabilities(batch), [*map(solver.probabilities, games)])
    moves = solver.best_move(batch, strategy=strategy)
    for k, game in enumerate(games):
        move = solver.Move(moves.row[k], moves.col[k], moves.risk[k])
        assert move == solver.best_move(game, strategy=strategy)


def test_best_begins_an_opening_away_from_the_corner(compiled):
    assert solver.best_move(fm.Game(*EXPERT, first_click="opening")) == solver.Move(3, 3, 0.0)
    rate = partial(solver.win_rate, 16, 16, 50, 200, seed=1, first_click="opening")
    assert rate(start=None) == rate(start=(3, 3)) != rate(start=(0, 0))


def test_an_opening_is_never_sought_in_a_hole():
    lake = fm.Topology(holes=np.pad(np.ones((3, 3), bool), 3))
    game = fm.Game(9, 9, 10, first_click="opening", topology=lake)
    move = solver.best_move(game)
    assert game.reveal(move.row, move.col) > 1


@pytest.mark.parametrize("rule", PROTECTED)
def test_what_cannot_be_answered_before_the_first_click_is_refused(rule):
    with pytest.raises(ValueError, match=rf"place_mines\(9, 9, 10, {rule}=\(row, col\)"):
        solver.sample_grids(fm.Game(9, 9, 10, first_click=rule), size=5)
    for size in ((9, 9, 10), (120, 120, 1)):
        with pytest.raises(solver.LimitError, match="max_work"):
            solver.win_chances(fm.Game(*size, first_click=rule))
