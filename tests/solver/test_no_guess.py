import hashlib
import json
from itertools import count

import numpy as np
import pytest

import fastmines as fm
from brute_force import all_boards, fitting_boards
from fastmines import solver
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
