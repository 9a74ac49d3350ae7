"""`probabilities`, `best_move` and `is_solvable` on a batch."""

import pickle

import numpy as np
import pytest

import fastmines as fm
from brute_force import fitting_boards
from fastmines import solver
from fastmines.solver._common.batches import run_boards
from isolation import hard_position

pytestmark = pytest.mark.usefixtures("backend")
H = fm.HIDDEN
QUERIES = [solver.probabilities, solver.best_move]


def scattered(count):
    """Views with any cells open or flagged and at least one safe cell left, and their mines."""
    rng = np.random.default_rng(1)
    mines = rng.integers(0, 5, count)
    boards = np.array([fm.generate_board(3, 4, n, seed=rng, safe=(0, 0)) for n in mines], np.int8)
    is_open = (rng.random(boards.shape) < 0.3) & (boards != fm.MINE)
    is_open[:, 0, 0] = False
    return np.where(is_open, boards, rng.choice([H, H, H, fm.FLAG], boards.shape)), mines


@pytest.mark.parametrize("workers", [1, 3])
def test_risks_are_those_of_brute_force(workers):
    views, mines = scattered(50)
    out = np.empty(views.shape)
    assert solver.probabilities(views, mines, workers=workers, out=out) is out
    for view, total, risks in zip(views, mines, out, strict=True):
        np.testing.assert_allclose(risks, (fitting_boards(view, total) == fm.MINE).mean(axis=0))


@pytest.mark.parametrize("strategy", ["best", "safest"])
@pytest.mark.parametrize("workers", [1, 3])
def test_moves_are_those_of_single_views(strategy, workers):
    views, mines = scattered(40)
    moves = solver.best_move(views, mines, strategy=strategy, workers=workers)
    singles = [
        solver.best_move(*each, strategy=strategy) for each in zip(views, mines, strict=True)
    ]
    assert list(map(solver.Move, moves.row, moves.col, moves.risk)) == singles


def test_flags_can_be_trusted_and_one_view_can_have_an_out():
    view, out = [[fm.FLAG, 1, H]], np.empty((1, 3))
    assert solver.probabilities([view], 1, trust_flags=True).tolist() == [[[1, 0, 0]]]
    assert solver.probabilities(view, 1, out=out) is out
    assert out.tolist() == [[0.5, 0, 0.5]]


def test_the_view_of_a_game_batch_can_be_passed_as_it_is():
    batch = fm.GameBatch(30, 4, 4, 3, seed=1)
    while (batch.status == fm.Status.PLAYING).any():
        moves = solver.best_move(batch.view, 3, strategy="safest")
        batch.step(np.maximum(moves.row * 4 + moves.col, 0))
        over, lost = batch.status != fm.Status.PLAYING, batch.status == fm.Status.LOST
        moves, risks = (
            solver.best_move(batch.view, 3, strategy="safest"),
            solver.probabilities(batch.view, 3),
        )
        for is_marked in (moves.row == -1, moves.col == -1, np.isnan(moves.risk)):
            assert np.array_equal(is_marked, over)
        assert np.isnan(risks[lost]).all()
        np.testing.assert_allclose(risks[~lost].sum(axis=(1, 2)), 3)
    assert 0 < lost.sum() < 30


def test_moves_compare_and_pickle_and_a_single_one_hashes():
    views = [[[H, 1, H]], [[H, 1, 0]]]
    moves, single = solver.best_move(views, 1), solver.best_move(views[0], 1)
    assert moves == pickle.loads(pickle.dumps(moves))
    assert moves not in (solver.best_move(views[::-1], 1), single, None)
    assert solver.best_move(views[:1], 1) != single
    assert {single} == {solver.Move(0, 0, 0.5)}
    assert b"solver._" not in pickle.dumps(moves)
    with pytest.raises(TypeError, match="unhashable"):
        hash(moves)


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize("workers", [1, 2, 8])
def test_the_first_bad_board_is_named(query, workers):
    hard, mines = hard_position(9)
    views = np.full((64, 9, 9), fm.MINE)
    views[23] = hard
    views[24:] = 8
    with pytest.raises(solver.LimitError, match=r"^board 23: .*max_work=100 "):
        query(views, mines, workers=workers, max_work=100)
    with pytest.raises(ValueError, match=r"^board 1: no layout"):
        query(np.roll(views, 2, axis=0)[[2, *range(63)]], mines, workers=workers, max_work=100)


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize(
    ("mines", "error", "message"),
    [
        ([1, 3], ValueError, "board 1: mines must be from 0 to 2"),
        ([1, -(10**30)], ValueError, "board 1: mines must be from 0 to 2"),
        (np.uint64([2**63, 1]), ValueError, "board 0: mines must be from 0 to 2"),
        (3, ValueError, "^mines must be from 0 to 2"),
        (10**30, ValueError, "^mines must be from 0 to 2"),
        ([1], ValueError, r"shape \(2,\), got shape \(1,\)"),
        ([], ValueError, "shape"),
        ([[1], 1], ValueError, "ragged"),
        (np.ma.array([1, 1], mask=[0, 1]), ValueError, "masked"),
        *((bad, TypeError, "mines must be an integer") for bad in (True, "1", [1.0, 1.0])),
    ],
)
def test_bad_mines(query, mines, error, message):
    with pytest.raises(error, match=message):
        query([[[H, H]]] * 2, mines)


@pytest.mark.parametrize("view", [[[H, H]], [[[H, H]]]])
def test_bad_workers_and_out(view):
    for query in QUERIES:
        with pytest.raises(ValueError, match="workers"):
            query(view, 1, workers=0)
    with pytest.raises(TypeError, match="float64"):
        solver.probabilities(view, 1, out=np.empty(np.shape(view), np.float32))
    with pytest.raises(ValueError, match="shape"):
        solver.probabilities(view, 1, out=np.empty((2, 1, 2)))


@pytest.mark.unsanitized
def test_running_out_of_memory_in_numpy_names_the_board():
    with pytest.raises(MemoryError) as caught:
        np.empty(2**62, np.uint8)
    with pytest.raises(MemoryError, match="board 1: "):
        run_boards(lambda start, stop: (1, caught.value), (2, 3, 3), 1)


@pytest.mark.parametrize("workers", [1, 3])
def test_solvable_grids_are_those_of_single_calls(workers):
    rng = np.random.default_rng(1)
    grids, (rows, cols) = rng.random((60, 4, 5)) < 0.15, rng.integers(0, 4, (2, 60))
    grids[0], grids[1] = 1, 0
    expected = list(map(solver.is_solvable, grids, rows, cols))
    assert 5 < sum(expected) < 55
    assert solver.is_solvable(grids, rows, cols, workers=workers).tolist() == expected
    assert solver.is_solvable(grids, 1, 2).tolist() == [solver.is_solvable(g, 1, 2) for g in grids]
    with pytest.raises(IndexError, match=r"board 1: cell \(0, 5\) is off"):
        solver.is_solvable(grids[:2], 0, [4, 5])
