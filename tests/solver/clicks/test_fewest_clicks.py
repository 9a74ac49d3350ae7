import pickle

import numpy as np
import pytest

import fastmines as fm
from click_oracles import integer_programme, shortest_game, symmetries
from fastmines import solver
from helpers import EXPERT, grid_of, on_both


def replayed(grid):
    """Return the fewest clicks, having checked that the last of their moves wins."""
    best, game = solver.fewest_clicks(grid), fm.Game.from_grid(grid)
    for action, row, col in best.moves:
        assert game.status == fm.Status.PLAYING
        assert getattr(game, action)(row, col)
    assert game.status == fm.Status.WON
    assert best.clicks == len(best.moves)
    return best.clicks


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize(
    ("text", "clicks"),
    [("*", 0), ("**/**", 0), (".", 1), ("..../....", 1), ("./*/.", 2), (".../.*./...", 5)],
)
def test_small_boards(text, clicks):
    assert replayed(grid_of(text)) == clicks


def test_no_real_game_is_shorter():
    saved = 0
    for seed, board in enumerate([(3, 4, 2), (3, 4, 1), (2, 6, 2), (3, 3, 1), (3, 5, 2)] * 3):
        grid = fm.place_mines(*board, seed=seed)
        clicks = shortest_game(grid)
        assert on_both(lambda grid=grid: replayed(grid)) == (clicks, clicks)
        saved += clicks < fm.board_stats(grid).bbbv
    assert saved >= 3


@pytest.mark.usefixtures("backend")
def test_a_wrong_flag_does_not_help():
    grid = grid_of(".*./...")
    assert replayed(grid) == shortest_game(grid, wrong_flags=True) == 3


@pytest.mark.parametrize("board", [(5, 6, 5), (4, 6, 3), (6, 6, 4), (5, 5, 7)])
def test_an_integer_programme_agrees(board):
    for grid in fm.place_mines(*board, seed=1, size=2):
        clicks = integer_programme(grid)
        assert on_both(lambda grid=grid: replayed(grid)) == (clicks, clicks)


@pytest.mark.unsanitized
@pytest.mark.parametrize("board", [(8, 8, 12), (20, 5, 20), (14, 14, 14), (8, 8, 28), (2, 70, 25)])
def test_the_twin_agrees(board):
    for grid in fm.place_mines(*board, seed=2, size=4):
        ours, twins = on_both(lambda grid=grid: replayed(grid))
        assert ours == twins


@pytest.mark.usefixtures("compiled", "vector_path")
def test_every_symmetry_gives_the_same_and_none_is_above_zini():
    """Each drops other candidates and is swept in another order, so an unsound rule would show."""
    grids = [*fm.place_mines(*EXPERT, seed=3, size=3), *fm.place_mines(12, 14, 26, seed=3, size=20)]
    saved = 0
    for grid in grids:
        (clicks,) = {replayed(each) for each in symmetries(grid)}
        assert clicks <= fm.zini(grid) <= fm.board_stats(grid).bbbv
        saved += fm.zini(grid) - clicks
    assert saved > 10


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("board", [(200, 200, 2000), (3000, 4, 2400), (60, 60, 2900)])
def test_a_large_board_is_solved_if_it_is_sparse_narrow_or_dense(board):
    grid = fm.place_mines(*board, seed=4)
    assert replayed(grid) == replayed(grid.T[::-1]) <= fm.zini(grid)


@pytest.mark.usefixtures("backend")
def test_any_limit_gives_the_exact_answer_or_an_error():
    grid, outcomes = fm.place_mines(7, 7, 10, seed=5), set()
    for max_work in [*(2**k for k in range(16)), 10**30]:
        try:
            outcomes.add(solver.fewest_clicks(grid, max_work=max_work))
        except solver.LimitError as error:
            outcomes.add(f"max_work={max_work} " in str(error))
    assert outcomes == {True, solver.fewest_clicks(grid)}


def test_the_limit_counts_the_matching_of_groups(backend):
    """A lattice of mines leaves many groups of chords. The other work is within this limit."""
    rows, cols, max_work = (12, 20, 58_000) if backend == "cython" else (9, 12, 26_000)
    grid = np.zeros((rows, cols), np.uint8)
    grid[::3, ::3] = 1
    with pytest.raises(solver.LimitError, match="max_work="):
        solver.fewest_clicks(grid, max_work=max_work)
    assert replayed(grid) <= fm.zini(grid)


@pytest.mark.usefixtures("compiled")
def test_a_boundary_that_outgrows_its_word_is_refused():
    with pytest.raises(solver.LimitError, match="whatever max_work is"):
        solver.fewest_clicks(fm.place_mines(100, 100, 6000, seed=1))


@pytest.mark.usefixtures("backend")
def test_bad_arguments():
    for grid, max_work, error, message in [
        (np.zeros((2, 2, 2)), 1, ValueError, "2 dimensions"),
        (np.zeros((1, 2**24 + 1), np.uint8), 1, ValueError, r"2\*\*24"),
        ([[0]], 0, ValueError, "max_work"),
        ([[0]], 1.0, TypeError, "max_work"),
    ]:
        with pytest.raises(error, match=message):
            solver.fewest_clicks(grid, max_work=max_work)


def test_the_result_pickles_under_its_public_name():
    best = solver.fewest_clicks([[0, 1, 0]])
    assert best.moves == (("reveal", 0, 0), ("reveal", 0, 2))
    assert pickle.loads(pickle.dumps(best)) == best
    assert b"._" not in pickle.dumps(best)
