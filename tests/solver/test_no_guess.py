import hashlib
import json
from itertools import count

import numpy as np
import pytest

import fastmines as fm
from brute_force import all_boards, fitting_boards
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver._coin_flips import has_coin_flip
from helpers import ROOT, grid_of

pytestmark = pytest.mark.usefixtures("backend")


def cleared_by_logic(grid, cell, risks_of=solver.probabilities):
    game = fm.Game.from_grid(grid)
    clicks = [cell]
    while len(clicks) and game.status == fm.Status.PLAYING:
        for click in clicks:
            game.reveal(*click)
        if game.status == fm.Status.PLAYING:
            clicks = np.argwhere((risks_of(game.view, game.mines) == 0) & (game.view < 0))
    return game.status == fm.Status.WON


@pytest.mark.parametrize("case", json.loads((ROOT / "tests/golden/no_guess.json").read_text()))
def test_golden_grids(case):
    """If this fails, mend the code. The file never changes, except to gain a case."""
    arguments = case["arguments"]
    grid = solver.no_guess_grid(**arguments)
    assert hashlib.sha256(grid).hexdigest().startswith(case["sha256"])
    assert fm.make_board(grid)[*arguments["opening"]] == 0
    assert cleared_by_logic(grid, arguments["opening"])


def test_is_solvable_against_brute_force():
    def risks_of(view, mines):
        return (fitting_boards(view, mines) == fm.MINE).mean(axis=0)

    grids = all_boards((3, 4), 3) == fm.MINE
    answers = [solver.is_solvable(grid, 0, 0) for grid in grids]
    assert answers == [cleared_by_logic(grid, (0, 0), risks_of) for grid in grids]
    assert any(answers)


def test_the_mine_count_is_part_of_the_logic():
    assert solver.is_solvable(grid_of("..*.."), 0, 0)
    assert not solver.is_solvable(grid_of("..*.*"), 0, 0)


@pytest.mark.parametrize("index", range(4))
def test_it_is_the_first_solvable_candidate_whatever_max_tries_is(index):
    size, key = (6, 6, 11), (9).to_bytes(16, "little") + index.to_bytes(8, "little")
    seed = int.from_bytes(hashlib.sha256(key).digest()[:16], "little")
    candidates = (fm.place_mines(*size, seed=seed, index=k, opening=(0, 0)) for k in count())
    tries, expected = next(c for c in enumerate(candidates, 1) if cleared_by_logic(c[1], (0, 0)))

    def make(max_tries):
        return solver.no_guess_grid(*size, opening=(0, 0), seed=9, index=index, max_tries=max_tries)

    assert np.array_equal(make(tries), expected)
    assert np.array_equal(make(10**30), expected)
    with pytest.raises((solver.LimitError, ValueError), match="max_tries"):
        make(tries - 1)


def test_it_never_gives_up_silently(backend):
    fewer = {"max_tries": 500} if backend == "python" else {}
    with pytest.raises(solver.LimitError, match="needs a guess"):
        solver.no_guess_grid(2, 3, 1, opening=(0, 0), **fewer)


def test_bad_arguments():
    with pytest.raises(ValueError, match="mines must be from 0 to 16"):
        solver.no_guess_grid(5, 5, 17, opening=(2, 2))
    with pytest.raises(TypeError, match="opening"):
        solver.no_guess_grid(5, 5, 1, opening=None)
    with pytest.raises(IndexError, match="off the board"):
        solver.is_solvable([[0, 1]], 0, 2)
    with pytest.raises(ValueError, match="board == MINE"):
        solver.is_solvable([[1, 9]], 0, 0)


@pytest.mark.parametrize(("shape", "mines"), [((1, 5), 2), ((2, 5), 2), ((4, 4), 4), ((3, 4), 6)])
def test_a_grid_with_a_coin_flip_is_solvable_from_no_opening(shape, mines):
    boards = all_boards(shape, mines).astype(np.uint8)
    flips = [board for board in boards if has_coin_flip(board)]
    assert 0 < len(flips) < len(boards)
    for board in flips:
        for cell in np.argwhere(board == 0):
            assert not solver.is_solvable(board == fm.MINE, *cell)


@using("cython")
def test_a_large_grid_is_the_first_solvable_candidate_too():
    size, tries = (70, 120, 1500), []
    for index in range(5):
        key = (9).to_bytes(16, "little") + index.to_bytes(8, "little")
        seed = int.from_bytes(hashlib.sha256(key).digest()[:16], "little")
        candidates = fm.place_mines(*size, seed=seed, size=60, opening=(9, 9))
        tries.append(np.flatnonzero(solver.is_solvable(candidates, 9, 9))[0])
        grid = solver.no_guess_grid(*size, opening=(9, 9), seed=9, index=index)
        assert np.array_equal(grid, candidates[tries[-1]])
    assert sum(tries) > 10
    with pytest.raises(solver.LimitError, match='method="repair"'):
        solver.no_guess_grid(200, 200, 8000, opening=(9, 9), seed=1, max_tries=100)
