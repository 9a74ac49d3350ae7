"""Whole games, win rates and no-guess grids on boards that are not flat."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

import fastmines as fm
import shape_oracles
from brute_force import most_wins
from fastmines import solver
from helpers import on_both
from shape_oracles import KNIGHT
from shaped_positions import TINY, all_boards, fitting_boards

both = pytest.mark.usefixtures("backend")
compiled = pytest.mark.usefixtures("compiled")
H = fm.HIDDEN
HOLES = np.isin(np.arange(64), [7, 18, 19, 27, 45, 56, 62]).reshape(8, 8)
SHAPES = {  # for 8x8
    "torus": fm.Topology(wrap=True),
    "joined sides": fm.Topology(wrap=(False, True)),
    "hex": fm.Topology("hex"),
    "wrapped hex with holes": fm.Topology("hex", wrap=True, holes=HOLES),
    "knight": fm.Topology(KNIGHT),
    "holes": fm.Topology(holes=HOLES),
}
each_shape = pytest.mark.parametrize("topology", SHAPES.values(), ids=SHAPES)
each_tiny = pytest.mark.parametrize(("rows", "cols", "topology"), TINY.values(), ids=TINY)


def logic_clears(board, mines, topology):
    """Whether opening (0, 0), and then what is safe in every layout that fits, opens all."""
    view, safe = np.full(board.shape, H), np.zeros(board.shape, bool)
    safe[0, 0] = board[0, 0] != fm.MINE
    while (safe & (view != board)).any():
        view[safe] = board[safe]
        safe = (fitting_boards(view, mines, topology) != fm.MINE).all(axis=0)
    return np.array_equal(safe, board != fm.MINE)


@both
@each_tiny
def test_solvable_grids_are_those_that_brute_force_clears(rows, cols, topology):
    boards = np.random.default_rng(1).choice(all_boards(rows, cols, topology, 2), 30)
    expected = [logic_clears(board, 2, topology) for board in boards]
    solvable = partial(solver.is_solvable, row=0, col=0, topology=topology)
    assert solvable(boards == fm.MINE).tolist() == expected
    assert [solvable(board == fm.MINE) for board in boards] == expected


@compiled
@each_tiny
def test_whole_tiny_games_are_played_perfectly(rows, cols, topology):
    boards = all_boards(rows, cols, topology, 1)
    result = solver.play(boards == fm.MINE, topology=topology)
    flat_boards = boards.reshape(len(boards), -1).tolist()
    assert result.won.sum() == most_wins(frozenset(map(tuple, flat_boards)))
    assert np.all((result.views == boards) | (result.views == H) & (boards != fm.HOLE))


@each_shape
@pytest.mark.parametrize("strategy", ["best", "safest"])
def test_the_backends_play_alike(topology, strategy):
    grids = fm.place_mines(8, 8, 8, seed=1, size=3, safe=(0, 0), topology=topology)
    ours, twins = on_both(
        lambda: solver.play(grids, start=(0, 0), topology=topology, strategy=strategy)
    )
    assert ours == twins


@compiled
@each_shape
@pytest.mark.parametrize("batched", [False, True])
def test_a_strategy_that_calls_the_solver_gets_the_games_shape(topology, batched):
    grids = fm.place_mines(8, 8, 10, seed=1, size=25, safe=(0, 0), topology=topology)
    play = partial(solver.play, grids, start=(0, 0), topology=topology, workers=2)
    built_in, own = play(), play(strategy=solver.best_move, batched=batched)
    assert np.array_equal([own.won, own.guesses], [built_in.won, built_in.guesses])
    paired = solver.compare(
        8, 8, 10, 25, "best", solver.best_move, seed=1, topology=topology, batched=batched
    )
    assert paired.first.wins == paired.second.wins == built_in.won.sum()
    assert solver.probabilities([[1, H, H, H]], 1).tolist() == [[0, 1, 0, 0]]


@compiled
@each_shape
def test_best_wins_more_than_safest(topology):
    paired = solver.compare(8, 8, 12, 1500, "best", "safest", seed=1, topology=topology)
    assert paired.difference > 0


@both
def test_best_begins_in_a_corner_and_not_in_a_dead_end():
    view = np.full((8, 8), H)
    view[0, 1] = view[1, 0] = fm.HOLE  # which leaves (0, 0) one neighbour
    move = solver.best_move(view, 8)
    assert (move.row, move.col) in [(0, 7), (7, 0), (7, 7)]


@compiled
def test_a_board_padded_with_holes_has_the_small_boards_games():
    holes = np.pad(np.zeros((8, 9), bool), ((0, 3), (0, 2)), constant_values=True)
    padded = solver.win_rate(11, 11, 16, 200, seed=1, start=None, topology=fm.Topology(holes=holes))
    assert padded.wins == solver.win_rate(8, 9, 16, 200, seed=1, start=None).wins


@compiled
@pytest.mark.parametrize("topology", ["torus", "hex", SHAPES["knight"]])
def test_a_large_game_stops_only_where_nothing_is_certain(topology):
    """With so many clues, a game counts only near what has changed."""
    grid = fm.place_mines(150, 150, 4400, seed=3, opening=(75, 75), topology=topology)
    view = solver.play(grid, start=(75, 75), max_guesses=0, topology=topology).views
    assert (view >= 0).mean() > 0.5
    assert np.array_equal(view[view >= 0], fm.make_board(grid, topology=topology)[view >= 0])
    assert solver.probabilities(view, 4400, topology=topology)[view == H].min() > 0


@both
def test_play_goes_on_from_a_game():
    game = fm.Game(6, 6, 8, seed=2, topology="hex")
    game.reveal(0, 0)
    grids = solver.sample_grids(game, size=3, seed=1)
    result = solver.play(grids, views=game, strategy="safest")
    assert result == solver.play(grids, views=game.view, topology="hex", strategy="safest")
    assert pickle.loads(pickle.dumps(result)).topology == game.topology
    with pytest.raises(ValueError, match="left out or be the Game's"):
        solver.play(grids, views=game, topology="plane")
    with pytest.raises(ValueError, match="the Game's 8 mines, got 9"):
        solver.play(solver.sample_grids(game.view, 9, 3, topology="hex"), views=game)


@compiled
@pytest.mark.parametrize("topology", ["plane", SHAPES["wrapped hex with holes"]])
def test_win_rates_keep_their_shape_across_processes(topology):
    rate = partial(solver.win_rate, 8, 8, 10, seed=1, topology=topology)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        stored = pickle.dumps(rate(20, index=10, executor=pool))
    assert b"._" not in stored
    total = rate(10) + pickle.loads(stored)
    assert (total, total.topology) == (rate(30), fm.Game(8, 8, 1, topology=topology).topology)
    with pytest.raises(ValueError, match="same topology"):
        rate(10, topology="torus") + pickle.loads(stored)


@each_shape
def test_a_no_guess_grid_is_solvable_and_the_same_on_both_backends(topology):
    make = partial(solver.no_guess_grid, 8, 8, 9, opening=(0, 0), seed=1, topology=topology)
    grids, twins = on_both(partial(make, size=3, workers=2))
    assert np.array_equal(grids, twins)
    assert np.array_equal(make(index=2), grids[2])
    for grid in grids:
        game = fm.Game.from_grid(grid, topology=topology)
        assert (game.mines, shape_oracles.counts(grid, topology)[0, 0]) == (9, 0)
        game.reveal(0, 0)
        while game.status == fm.Status.PLAYING:
            move = solver.best_move(game)
            assert move.risk == 0
            game.reveal(move.row, move.col)


@both
def test_a_board_with_a_mine_in_every_cell_is_won():
    topology = fm.Topology(holes=[[1, 0, 0]])
    assert solver.is_solvable([[0, 1, 1]], 0, 1, topology=topology)
    assert solver.win_rate(1, 3, 2, 4, first_click="any", start=None, topology=topology).wins == 4


EMPTY = np.zeros((8, 8), np.uint8)
NO_GUESS = partial(solver.no_guess_grid, 8, 8, opening=(0, 0))


@both
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(solver.play, EMPTY, start=(0, 7)), r"\(0, 7\) is a hole"),
        (partial(solver.play, [EMPTY] * 2, start=[(0, 0), (0, 7)]), "board 1: .* is a hole"),
        (partial(solver.play, EMPTY, strategy=lambda *_: (0, 7)), r"got the hole \(0, 7\)"),
        (partial(solver.play, EMPTY, strategy=lambda *_: [(0, 7)], batched=True), "got the hole"),
        (partial(solver.play, HOLES), "mine in the hole"),
        (partial(solver.is_solvable, HOLES, 0, 0), "mine in the hole"),
        (partial(solver.is_solvable, EMPTY, 0, 7), "is a hole"),
        (partial(solver.is_solvable, [EMPTY] * 2, 0, [0, 7]), "board 1: .* is a hole"),
        (partial(solver.is_solvable, EMPTY[1:], 0, 0), "board's shape"),
        (partial(solver.win_rate, 8, 8, 9, 1, start=(0, 7)), "is a hole.*start=None"),
        (partial(solver.win_rate, 8, 8, 57, 1), "from 0 to 56"),
        (partial(NO_GUESS, 9, opening=(0, 7)), "is a hole"),
        (partial(NO_GUESS, 54), "from 0 to 53"),
        (partial(NO_GUESS, 9, method="repair"), "only for flat boards"),
    ],
)
def test_what_does_not_suit_the_holes_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call(topology=SHAPES["holes"])


@both
def test_what_takes_only_flat_boards_refuses_others():
    with pytest.raises(ValueError, match="only for flat boards"):
        NO_GUESS(9, method="repair", topology="torus")
    for call in (fm.zini, solver.fewest_clicks):
        with pytest.raises(ValueError, match="only for flat boards"):
            call(EMPTY, topology="torus")
        for shaped in (fm.Game(8, 8, 9, topology="torus"), np.where(HOLES, fm.HOLE, 0)):
            with pytest.raises((TypeError, ValueError), match="grid must"):
                call(shaped)
