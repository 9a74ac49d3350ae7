"""Ctrl-C ends a call soon, leaves no thread, and leaves no move half made."""

import faulthandler
import inspect
import itertools
import pickle
import signal
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from unittest import mock

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from fastmines._support.interrupt import this_thread
from fastmines._support.parallel import run_chunks
from helpers import EXPERT
from isolation import hard_position, isolated
from responsiveness import seconds_to_stop


def interrupt_long_calls(side):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    thin = np.zeros((2, side * side // 2, 2), np.uint8)
    calls = [
        partial(fm.flood_fill, thin[0], 0, 0),
        partial(fm.openings, thin[0]),
        partial(fm.GameBatch.from_grids, thin.reshape(-1, 4, 4)[: side * side // 64]),
        partial(fm.neighbor_counts, [[0] * side] * side),
        partial(fm.neighbor_counts, np.broadcast_to(0.0, (side, side))),
        partial(solver.probabilities, *hard_position(100), max_work=2**30),
        partial(solver.fewest_clicks, fm.place_mines(45, 45, 400, seed=1), max_work=2**30),
        partial(fm.zini, fm.place_mines(side // 8, side // 8, side * side // 320, seed=1)),
        partial(solver.mine_range, hard_position(100)[0], max_work=2**30),
        partial(solver.win_chances, np.full((5, 5), fm.HIDDEN), 6, max_work=2**30),
        partial(solver.no_guess_grid, 2, 3, 1, opening=(0, 0), max_tries=10**15),
        partial(solver.sample_grids, fm.Game(*EXPERT).view, 99, 100 * side),
        partial(solver.is_solvable, np.zeros((side // 5, side // 5), np.uint8), 0, 0),
        partial(solver.grade, np.zeros((side // 5, side // 5), np.uint8), 0, 0),
        partial(solver.deductions, *hard_position(100), max_work=2**30),
        partial(solver.puzzle, side // 10, side // 10, side * side // 900),
        partial(solver.puzzle, 3, 3, 9, logic="pair", max_tries=10**15),
        lambda: fm.Game(side, side, side * side // 3).reveal(0, 0),
    ]
    for topology in ("torus", "hex"):
        grid = thin.reshape(-1, 2 * side)[: side // 4]
        calls += [
            partial(fm.flood_fill, grid, 0, 0, topology=topology),
            partial(fm.openings, grid, topology=topology),
            partial(fm.board_stats, grid.reshape(-1, 4), topology=topology),
            partial(fm.sample_stats, *EXPERT, 10**15, topology=topology),
        ]
    hidden, mines = np.full((4096, 4096), fm.HIDDEN, np.int8), 4096**2 // 6
    calls += [
        partial(solver.probabilities, hidden, mines),
        partial(solver.probabilities, hidden, mines, topology="torus"),
        partial(solver.win_rate, *EXPERT, 10**15, topology="hex", workers=2),
        partial(solver.no_guess_grid, 3, 4, 1, opening=(0, 0), topology="torus", max_tries=10**15),
        partial(solver.sample_grids, hidden, mines, 1),
        partial(solver.no_guess_grid, *hidden.shape, mines, opening=(0, 0), method="repair"),
    ]
    impossible = partial(solver.no_guess_grid, 2, 3, 1, opening=(0, 0), size=8, max_tries=10**15)
    for workers in (1, 2, 8):
        batch = partial(fm.GameBatch, 2, side // 2, side // 2, side * side // 9, workers=workers)
        calls += [
            partial(fm.generate_board, side, side, side * side // 3, size=2, workers=workers),
            partial(fm.make_board, thin, workers=workers),
            partial(fm.board_stats, thin, workers=workers),
            partial(fm.sample_stats, *EXPERT, 10**15, workers=workers),
            partial(solver.win_rate, *EXPERT, 10**15, workers=workers),
            partial(impossible, method="uniform", workers=workers),
            partial(impossible, method="repair", workers=workers),
            partial(lambda batch: batch().step([0, 0]), batch),
        ]
    for call in calls:  # a busy machine can make some tries late, but only a fault makes all
        assert any(seconds_to_stop(call) < 0.5 for _ in range(5)), call


@pytest.mark.unsanitized
def test_ctrl_c_ends_a_long_call_within_half_a_second(backend):
    isolated(interrupt_long_calls, 20_000 if backend == "cython" else 2000)


@pytest.mark.usefixtures("compiled")
@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "call",
    [
        lambda view: solver.probabilities(view, view.size // 6),
        lambda view: solver.sample_grids(view, view.size // 6, 1),
        lambda view: solver.best_move(view, 0),
        lambda view: solver.explain(view, view.size // 6, 0, 0, trust_flags=True),
        lambda view: solver.best_move(view, 0, topology="torus"),
        lambda view: solver.no_guess_grid(*view.shape, 0, opening=(0, 0), method="repair"),
    ],
)
def test_the_solver_polls_throughout_a_large_board_and_unwinds(call):
    """Counted and not timed: the passes over the board must be cut into slices."""
    view, stop = np.full((1024, 1024), fm.HIDDEN, np.int8), mock.Mock(**{"is_set.return_value": 0})
    with mock.patch.object(this_thread, "stop", stop):
        call(view)
    assert stop.is_set.call_count > 30
    for n in range(0, stop.is_set.call_count, 7):
        with pytest.raises(KeyboardInterrupt), at_poll(n):
            call(view)


def interrupt_the_wait_for_a_worker():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    both_began, finished = threading.Barrier(2), []

    def task(start, stop):
        both_began.wait()
        if threading.current_thread() is not threading.main_thread():
            time.sleep(0.1)
            signal.raise_signal(signal.SIGINT)
            time.sleep(0.3)
            finished.append(start)

    with pytest.raises(KeyboardInterrupt):
        run_chunks(task, 2, 1, workers=2)
    assert finished


def test_an_interrupted_caller_still_waits_for_its_workers():
    isolated(interrupt_the_wait_for_a_worker)


def interrupt_the_wait_at_each_call():
    faulthandler.dump_traceback_later(20, exit=True)
    for n in range(16):
        both_began, returns = threading.Barrier(2), itertools.count()

        def profile(frame, event, _, n=n, returns=returns):
            if event == "c_return" and next(returns) == n:
                raise KeyboardInterrupt  # which also ends the profiling

        def task(start, stop, both_began=both_began, profile=profile):
            both_began.wait()
            if threading.current_thread() is threading.main_thread():
                sys.setprofile(profile)
            else:
                time.sleep(0.02)

        with suppress(KeyboardInterrupt):
            run_chunks(task, 2, 1, workers=2)
            sys.setprofile(None)


def test_an_interrupted_wait_leaves_no_lock_held():
    isolated(interrupt_the_wait_at_each_call)


@contextmanager
def at_poll(n):
    """Interrupt a compiled kernel when it asks for the nth time."""
    answers = itertools.chain([False] * n, [KeyboardInterrupt])
    with mock.patch.object(this_thread, "stop", mock.Mock(**{"is_set.side_effect": answers})):
        yield


@contextmanager
def at_call(n, within="fastmines._kernels.python"):
    """Interrupt at the nth of the calls at which Python would run a signal's handler."""
    calls = itertools.count()

    def profile(frame, event, _):
        ours = frame.f_globals["__name__"].startswith(within)
        closing = frame.f_code.co_flags & inspect.CO_GENERATOR  # may be, and would swallow it
        if ours and not closing and event in ("call", "c_return") and next(calls) == n:
            raise KeyboardInterrupt

    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("batched", [False, True])
def test_an_interrupted_click_is_made_whole_or_not_at_all(backend, batched):
    board, interrupt = ((2100, 2100, 9), at_poll) if backend == "cython" else ((2, 3, 0), at_call)
    start = partial(fm.GameBatch, 1) if batched else fm.Game

    def click(game):
        game.step([0]) if batched else game.reveal(0, 0)
        return game.view.tobytes(), np.sum(game.status), pickle.dumps(game)

    expected = click(start(*board, seed=2, first_click="opening"))
    for n in itertools.count():
        game = start(*board, seed=2, first_click="opening")
        with suppress(KeyboardInterrupt), interrupt(n):
            game.step([0]) if batched else game.reveal(0, 0)
            break
        assert batched or np.array_equal(game.last_opened, np.argwhere(game.view >= 0))
        assert click(game) == expected
    assert n >= 3


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    "call",
    [
        lambda grid: fm.place_mines(*grid.shape, 9),
        lambda grid: fm.make_board(grid.reshape(2, -1, grid.shape[1])),
        lambda grid: fm.flood_fill(grid, 0, 0),
        fm.board_stats,
        fm.openings,
        lambda grid: fm.make_board(grid.T),
        lambda grid: fm.make_board(grid.reshape(-1, 100, 100)),
        lambda grid: fm.one_hot(grid.view(np.int8)),
        lambda grid: fm.GameBatch.from_grids(grid.reshape(-1, 3, 30)),
        lambda grid: fm.Game(*grid.shape, 9),
        lambda grid: fm.generate_board(*grid.shape, 9, opening=(0, 0), topology="hex"),
        lambda grid: fm.flood_fill(grid, 0, 0, topology="torus"),
        lambda grid: fm.flood_fill(grid, 0, 0, topology="hex"),
        lambda grid: fm.openings(grid[:1500], topology="torus"),
        lambda grid: fm.openings(grid[:200], topology=fm.Topology("hex", wrap=True)),
        lambda grid: fm.board_stats(grid[:1400], topology="hex"),
    ],
)
def test_each_kernel_unwinds_from_each_of_its_polls(call):
    grid = np.zeros((3000, 3000), np.uint8)
    for n in itertools.count():
        with suppress(KeyboardInterrupt), at_poll(n):
            call(grid)
            break
    assert n >= 2


@pytest.mark.usefixtures("compiled")
def test_an_interrupted_listing_can_be_asked_for_again():
    game = fm.Game(2100, 2100, 9, seed=1, first_click="opening")
    game.reveal(0, 0)
    with pytest.raises(KeyboardInterrupt), at_poll(0):
        _ = game.last_opened
    assert np.array_equal(game.last_opened, np.argwhere(game.view >= 0))


@pytest.mark.usefixtures("compiled")
def test_a_large_copy_can_be_interrupted():
    game = fm.Game(3000, 3000, 9, seed=1)
    game.reveal(0, 0)
    with pytest.raises(KeyboardInterrupt), at_poll(1):
        game.copy()
    assert np.array_equal(game.copy().view, game.view)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("shape", [(2, 2100, 2100), (500, 100, 100)])
def test_passes_that_are_made_in_slices_miss_no_cell(shape):
    size, rows, cols = shape
    batch = fm.GameBatch(*shape, 500, seed=1, first_click="any")
    assert (batch.view == fm.HIDDEN).all()
    batch.step([0] * size)
    batch.reset([size - 2])
    grids = fm.place_mines(rows, cols, 500, seed=1, size=size)
    assert np.array_equal(fm.Game.from_grid(grids[0]).grid, grids[0])
    grids[size - 2] = 0
    assert np.array_equal(batch.grids, grids)
    assert np.array_equal(batch.snapshot().view, batch.view)
    legal = (batch.view == fm.HIDDEN) & (batch.status == fm.Status.PLAYING)[:, None, None]
    assert np.array_equal(batch.legal_moves(), legal.reshape(size, -1))


@pytest.mark.usefixtures("backend")
def test_an_interrupted_restore_is_done_or_undone():
    snapshot = fm.GameBatch(4, 5, 5, 5, seed=1)
    batch = snapshot.snapshot()
    batch.reset(), batch.step([0, 6, 12, 18])
    before, after = pickle.dumps(batch), pickle.dumps(snapshot)
    for n in itertools.count(1):
        with suppress(KeyboardInterrupt), at_call(n, within="fastmines"):
            batch.restore(snapshot)
        assert pickle.dumps(batch) in (before, after)
        if pickle.dumps(batch) == after:
            break
    assert n > 5
