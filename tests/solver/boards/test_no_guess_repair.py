"""No-guess grids by repair, and what the two methods share: batches, threads and limits."""

import hashlib
import json
import math
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from repair_reference import repaired_grid

import fastmines as fm
from brute_force import all_boards
from fastmines import solver
from helpers import ROOT, cells_of, indices, on_both, seeds

GOLDEN = json.loads((ROOT / "tests/golden/no_guess_repair.json").read_text())
TWIN_CELLS = 100  # the twin takes seconds over a larger dense board
each_method = pytest.mark.parametrize("method", ["uniform", "repair"])
repair = partial(solver.no_guess_grid, method="repair")


def test_golden_grids(backend):
    """If this fails, mend the code. The file never changes, except to gain a case."""
    for case in GOLDEN:
        arguments = case["arguments"]
        cells = arguments["rows"] * arguments["cols"] * arguments.get("size", 1)
        if backend == "cython" or cells <= TWIN_CELLS:
            grids = repair(**arguments)
            assert hashlib.sha256(grids).hexdigest().startswith(case["sha256"]), arguments


@pytest.mark.parametrize(
    ("size", "opening", "seed", "passes"),
    [((8, 8, 28), (4, 4), 2, 2), ((4, 5, 8), (0, 0), 230, 18)],
)
def test_it_is_the_documented_method_whatever_max_tries_is(backend, size, opening, seed, passes):
    expected, events = repaired_grid(*size, opening, seed, index=0)
    assert events.pop("passes") >= passes
    assert set(events) == {"undecided slides", "known slides", "pushes"}
    make, tries = partial(repair, *size, opening=opening, seed=seed), 1 + events.total()
    assert np.array_equal(make(max_tries=tries), expected)
    with pytest.raises(solver.LimitError, match=f"max_tries={tries - 1} "):
        make(max_tries=tries - 1)


@pytest.mark.usefixtures("compiled")
def test_a_try_is_a_move_for_every_256_cells():
    expected, events = repaired_grid(16, 33, 140, (8, 15), seed=1, index=0)
    tries = math.ceil((1 + events.total() - events["passes"]) / 3)
    make = partial(repair, 16, 33, 140, opening=(8, 15), seed=1)
    assert np.array_equal(make(max_tries=tries), expected)
    with pytest.raises(solver.LimitError, match="max_tries"):
        make(max_tries=tries - 1)


@given(st.data(), st.integers(1, 6), st.integers(1, 7), seeds, indices)
def test_the_backends_agree_on_any_small_board(data, rows, cols, seed, index):
    opening = data.draw(cells_of(rows, cols))
    mines = data.draw(st.integers(0, max(rows * cols - 9, 0)))

    def outcome():
        try:
            grid = repair(rows, cols, mines, opening=opening, seed=seed, index=index, max_tries=60)
        except solver.LimitError as error:
            return str(error)
        return grid.tolist()

    compiled, twin = on_both(outcome)
    assert compiled == twin


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("rows", "cols", "mines", "size"),
    [(9, 9, 35, 50), (16, 16, 99, 10), (30, 30, 240, 5), (100, 100, 2000, 2), (16, 30, 400, 2)],
)
def test_dense_and_large_grids_need_no_guess(rows, cols, mines, size):
    for opening in [(rows // 2, cols // 2), (0, cols - 1)]:
        grids = repair(rows, cols, mines, opening=opening, seed=5, size=size)
        assert solver.is_solvable(grids, *opening).all()
        assert (grids.sum(axis=(1, 2)) == mines).all()
        assert not fm.make_board(grids)[:, *opening].any()


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("shape", [(2, 5), (3, 4), (1, 8)])
def test_it_finds_a_grid_exactly_when_there_is_one(shape):
    for mines in range(1, 7):
        boards = all_boards(shape, mines)
        exists = solver.is_solvable(boards[boards[:, 0, 0] == 0] == fm.MINE, 0, 0).any()
        try:
            repair(*shape, mines, opening=(0, 0), seed=1, size=20, max_tries=1000)
        except solver.LimitError:
            assert not exists
        else:
            assert exists


@pytest.mark.usefixtures("compiled")
def test_dense_grids_are_as_hard_as_uniform_ones():
    repaired, uniform = (
        solver.no_guess_grid(9, 9, 24, opening=(4, 4), method=method, seed=1, size=500)
        for method in ("repair", "uniform")
    )
    means = [fm.board_stats(grids).bbbv.mean() for grids in (repaired, uniform)]
    assert means[0] == pytest.approx(means[1], rel=0.05)


def test_an_impossible_request_ends(backend):
    """The two cells of a column look alike, so an odd count of mines always needs a guess."""
    fewer = {"max_tries": 200} if backend == "python" else {}
    with pytest.raises(solver.LimitError, match=r"needs a guess .* or use fewer mines$"):
        repair(2, 20, 7, opening=(0, 0), seed=1, **fewer)


@pytest.mark.usefixtures("backend")
def test_the_uniform_method_points_to_repair():
    with pytest.raises(solver.LimitError, match='method="repair"'):
        solver.no_guess_grid(9, 9, 40, opening=(4, 4), seed=1, max_tries=3)


@pytest.mark.usefixtures("backend")
@each_method
def test_max_work_never_changes_the_grid(method):
    make = partial(solver.no_guess_grid, 5, 6, 9, opening=(0, 0), method=method, seed=4)
    expected, errors = make(max_tries=10**30), []
    limits = [3**power for power in range(8)]
    for max_work in limits:
        try:
            assert np.array_equal(make(max_work=max_work), expected)
        except solver.LimitError as error:
            errors.append(str(error))
    assert 0 < len(errors) < len(limits)
    assert all("max_work" in error for error in errors)


@pytest.mark.usefixtures("backend")
@each_method
@pytest.mark.parametrize("workers", [1, 3])
def test_a_batch_is_the_grids_of_its_indices(method, workers):
    make = partial(solver.no_guess_grid, 5, 5, 6, opening=(0, 0), method=method, seed=3)
    indices = range(2**64 - 5, 2**64)
    batch = make(index=indices[0], size=5, workers=workers)
    assert batch.dtype == np.uint8
    assert np.array_equal(batch, [make(index=index) for index in indices])
    assert make(size=1).shape == (1, 5, 5)


@pytest.mark.usefixtures("compiled")
@each_method
@pytest.mark.parametrize("workers", [1, 3])
def test_a_batch_names_the_first_board_that_fails(method, workers):
    make = partial(solver.no_guess_grid, 9, 9, 10, opening=(4, 4), seed=5)
    first = next(
        k for k in range(60) if not np.array_equal(make(index=k), make(index=k, method="repair"))
    )
    assert first > 0
    with pytest.raises(solver.LimitError, match=f"^board {first}: .* max_tries=1 "):
        make(method=method, size=60, workers=workers, max_tries=1)


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"method": "swap"}, ValueError),
        ({"method": None}, TypeError),
        ({"size": 0}, ValueError),
        ({"size": 2.0}, TypeError),
        ({"index": 2**64 - 1, "size": 2}, ValueError),
        ({"workers": 0}, ValueError),
        ({"max_tries": 0}, ValueError),
    ],
)
def test_a_bad_argument_is_named(change, error):
    with pytest.raises(error, match=next(iter(change))):
        repair(5, 5, 3, opening=(0, 0), **change)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("logic", "sha256"),
    [
        ("single", "8c1dcee9d61c3c37"),
        ("pair", "9c703a55d6bf5494"),
        ("clues", "1dee6ce0087c8172"),
        ("total", "041aaa0a84675124"),
    ],
)
def test_a_large_grid_is_as_if_all_were_deduced_anew(logic, sha256):
    """The hashes are from release 0.3.0, which took back every deduction after each move."""
    grids = repair(60, 75, 1100, opening=(9, 9), logic=logic, seed=1, size=3)
    assert hashlib.sha256(grids).hexdigest().startswith(sha256)
