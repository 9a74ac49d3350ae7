"""`mine_range`, `probabilities` with no total, and the reasons given when nothing fits."""

import re
from functools import cache

import numpy as np
import pytest

import fastmines as fm
import oracles
from fastmines import solver
from helpers import on_both

both = pytest.mark.usefixtures("backend")
H = fm.HIDDEN
SHAPES = [(3, 4), (1, 11), (6, 2)]


def view_of(text):
    symbols = {"-": H, "F": fm.FLAG}
    return np.int8([[symbols.get(cell) or int(cell) for cell in row] for row in text.split("/")])


@cache
def every_board(shape):
    cells = shape[0] * shape[1]
    grids = (np.arange(2**cells)[:, None] >> np.arange(cells)) & 1
    return np.array([oracles.board(grid.reshape(shape).astype(np.uint8)) for grid in grids])


def fitting_grids(view, trust_flags, clues=None):
    """Those of any total, that fit all the numbers or only those in the mask `clues`."""
    boards = every_board(view.shape)
    grids = boards == fm.MINE
    fits = (boards == view) | ~(view >= 0 if clues is None else clues)
    fits &= ~(grids & (view >= 0)) & (grids | (view != fm.FLAG) | (not trust_flags))
    return grids[fits.all(axis=(1, 2))]


def random_views(count):
    """Views of real boards, with one number changed by 1 in every other, and `trust_flags`."""
    rng = np.random.default_rng(1)
    for k in range(count):
        board = rng.choice(every_board(SHAPES[k % 3])).astype(np.int8)
        is_open = (rng.random(board.shape) < 0.7) & (board != fm.MINE)
        view = np.where(is_open, board, rng.choice([H, fm.FLAG], board.shape, p=[0.9, 0.1]))
        if k % 2 and is_open.any():
            cell = tuple(rng.choice(np.argwhere(is_open)))
            view[cell] = np.clip(view[cell] + rng.choice([-1, 1]), 0, 8)
        yield view, k % 5 == 0


def refusal(function, *arguments, **options):
    with pytest.raises(ValueError, match="fit") as caught:
        function(*arguments, **options)
    message, _, assumed = str(caught.value).rpartition(" (topology: ")
    assert assumed == "plane)"
    return message


@both
def test_against_brute_force():
    for view, trust_flags in random_views(150):
        grids = fitting_grids(view, trust_flags)
        if len(grids) == 0:
            continue
        risks = solver.probabilities(view, None, trust_flags=trust_flags)
        np.testing.assert_allclose(risks, grids.mean(axis=0), rtol=0, atol=1e-13)
        assert np.array_equal(risks % 1 == 0, grids.mean(axis=0) % 1 == 0)
        totals = set(grids.sum(axis=(1, 2)).tolist())
        assert solver.mine_range(view, trust_flags=trust_flags) == (min(totals), max(totals))
        for mines in sorted(set(range(view.size + 1)) - totals)[:1]:
            message = refusal(solver.probabilities, view, mines, trust_flags=trust_flags)
            runs = re.findall(r"(\d+)(?: to (\d+))?", message.partition("only")[2])
            assert {n for a, b in runs for n in range(int(a), int(b or a) + 1)} == totals


@pytest.mark.usefixtures("compiled")
def test_the_clues_named_are_a_minimal_conflict_and_the_same_on_both_backends():
    sizes = set()
    for view, trust_flags in random_views(300):
        if len(fitting_grids(view, trust_flags)):
            continue
        message, twins = on_both(
            lambda view=view, trust=trust_flags: refusal(solver.mine_range, view, trust_flags=trust)
        )
        assert message == twins == refusal(solver.probabilities, view, 3, trust_flags=trust_flags)
        named = np.zeros(view.shape, bool)
        for number, row, col in re.findall(r"the (\d) at \((\d+), (\d+)\)", message):
            assert view[int(row), int(col)] == int(number)
            named[int(row), int(col)] = True
        assert len(fitting_grids(view, trust_flags, named)) == 0
        for cell in np.flatnonzero(named):
            others = named & (np.arange(view.size) != cell).reshape(view.shape)
            assert len(fitting_grids(view, trust_flags, others))
        sizes.add(named.sum())
    assert sizes >= {1, 2, 3}


SHARING = "---/-4-/---/-4-/---"  # its two clues share none to three mines
GAPPED = "-11-/2-1-/-4--/---1"  # it holds 4 mines or 6


@both
@pytest.mark.parametrize(
    "function",
    [solver.probabilities, solver.best_move, lambda *position: solver.sample_grids(*position, 1)],
)
@pytest.mark.parametrize(
    ("text", "mines", "reason"),
    [
        ("0000/0111/01-3/0111", 1, "the 3 at (2, 3) has 1 hidden neighbour"),
        ("---/313", 2, "the 3 at (1, 0) has 2 hidden neighbours"),
        ("---/212", 2, "the 2 at (1, 0) and the 1 at (1, 1) cannot all hold"),
        ("3--/--2", 4, "its numbers allow only 3"),
        (SHARING, 2, "its numbers allow only 5 to 8"),
        (GAPPED, 5, "its numbers allow only 4 or 6"),
        ("-32-/---2/-65-/----", 9, "its numbers allow only 7 to 8 or 10"),
    ],
)
def test_reasons(function, text, mines, reason):
    assert refusal(function, view_of(text), mines).endswith(f": {reason}")


@both
def test_a_long_conflict_names_a_few_of_its_clues():
    message = refusal(solver.probabilities, view_of("1" + "-1" * 20), None)
    assert (message.count("the 1 at"), message.endswith(" and others cannot all hold")) == (6, True)


@both
def test_a_reason_that_takes_too_much_work_is_left_out():
    view = np.full((9, 9), H)
    view[1::2, 1::2] = 2
    view[-1, -3:] = 0  # this is soon found wrong, but the clues above it come first in row order
    view[-2, -3:] = H, 4, H
    assert refusal(solver.probabilities, view, 20, max_work=100).endswith("whatever the total")
    assert "cannot all hold" in refusal(solver.probabilities, view, 20)


@pytest.mark.usefixtures("compiled")
def test_a_misread_number_is_found_on_a_large_board():
    grid = fm.place_mines(200, 200, 7000, seed=1, opening=(100, 100))
    view = solver.play(grid, start=(100, 100), max_guesses=0).views
    cell = tuple(np.argwhere(view == 3)[-500].tolist())
    view[cell] = 2
    assert f"the 2 at {cell}" in refusal(solver.probabilities, view, 7000)


@both
@pytest.mark.parametrize("workers", [1, 2])
def test_batches(workers):
    views = np.int8([view_of("-1-1--"), view_of("91----"), view_of("1-2---")])
    risks = solver.probabilities(views, None, workers=workers)
    assert np.isnan(risks[1]).all()
    assert risks[::2, 0].tolist() == [[0.5, 0, 0.5, 0, 0.5, 0.5], [0, 1, 0, 1, 0.5, 0.5]]
    assert np.array_equal(solver.mine_range(views), [[1, -1, 2], [3, -1, 4]])
    expected = "board 2: the total of mines=1 does not fit the view: its numbers allow only 2 to 4"
    for function in (solver.probabilities, solver.best_move):
        assert refusal(function, views, 1, workers=workers) == expected
    views[2, 0, 0] = 2
    assert re.match(r"board 2: .* the 2 at \(0, 0\)", refusal(solver.mine_range, views))


@both
def test_bad_arguments():
    with pytest.raises(ValueError, match="lost game"):
        solver.mine_range([[1, fm.MINE]])
    with pytest.raises(solver.LimitError, match="max_work=1 "):
        solver.mine_range(view_of(GAPPED), max_work=1)
    for view in ([[H]], [[[H]]]):
        with pytest.raises(TypeError, match="mines must be an integer"):
            solver.best_move(view, None)
    with pytest.raises(ValueError, match="mines must be from 0"):
        solver.probabilities([[H]], -1)
