"""Running out of memory, and not leaking it."""

import gc
import mmap
import os
import pickle
import sys
import weakref
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from helpers import EXPERT
from isolation import hard_position, isolated

MB = 2**20
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and RLIMIT_AS")


def address_space():
    return int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE


@contextmanager
def room_for(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (address_space() + size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def capped(function):
    """Run it with glibc and AddressSanitizer told to give back at once what is freed."""
    options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
    isolated(function, ASAN_OPTIONS=options, MALLOC_MMAP_THRESHOLD_=str(MB))


def ask_for_too_much():
    huge = (40_000, 40_000, 10)
    grid = np.zeros((20_000, 20_000), np.uint8)
    expected = fm.sample_stats(9, 9, 10, 20, seed=1)
    with room_for(100 * MB):
        for call in [
            partial(fm.place_mines, *huge),
            partial(fm.generate_board, *EXPERT, size=10**7, workers=2),
            partial(fm.generate_board, *EXPERT, size=2**63),
            partial(fm.generate_grid, *huge),
            partial(fm.neighbor_counts, grid),
            partial(fm.make_board, grid.T),
            partial(fm.flood_fill, grid, 0, 0),
            partial(fm.board_stats, grid),
            partial(fm.board_stats, grid.reshape(2, -1, 20_000), workers=2),
            partial(fm.sample_stats, *huge, 4, workers=2),
            partial(fm.zini, grid),
            partial(fm.openings, grid),
            partial(fm.openings, grid, topology="hex"),
            partial(fm.board_stats, grid, topology="torus"),
            partial(fm.sample_stats, *huge, 4, topology="hex"),
            partial(fm.Game, *huge),
            partial(fm.Game.from_grid, grid),
            partial(fm.GameBatch, 10**7, *EXPERT),
        ]:
            with pytest.raises(MemoryError):
                call()
            assert fm.sample_stats(9, 9, 10, 20, seed=1) == expected


@linux_only
@pytest.mark.usefixtures("backend")
def test_too_large_a_request_is_a_memory_error():
    capped(ask_for_too_much)


class Wrapped:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


def refuse_huge_arguments():
    side, small = 40_000, [[0, 0], [0, 0]]
    array = np.broadcast_to(np.int8(0), (side, side))
    many = np.broadcast_to(np.int8(0), (side * side // 4, 2, 2))
    batch = fm.GameBatch.from_grids([small])
    with room_for(50 * MB):  # so that a copy would be a MemoryError
        for huge in (array, Wrapped(array), [[0] * side] * side, [array[0]] * side):
            for call in [
                partial(solver.probabilities, huge, 1),
                partial(solver.probabilities, [huge], 1),
                partial(solver.mine_range, huge),
                partial(solver.best_move, huge, 1),
                partial(solver.sample_grids, huge, 1, 1),
                partial(solver.win_chances, huge, 1),
                partial(solver.fewest_clicks, huge),
                partial(solver.is_solvable, huge, 0, 0),
                partial(solver.grade, huge, 0, 0),
                partial(solver.deductions, huge, 1),
                partial(solver.explain, huge, 1, 0, 0),
                partial(solver.judge, huge, 1, 0, 0),
                partial(solver.play, huge),
            ]:
                with pytest.raises(ValueError, match=r"at most 2\*\*24"):
                    call()
            for call in [
                partial(fm.Game.from_grid, small, view=huge),
                partial(fm.Game.from_grid, huge, view=small),
                partial(fm.GameBatch.from_grids, [small], views=huge),
                partial(fm.GameBatch.from_grids, many, views=[[0]]),
                partial(batch.reset, views=huge),
                partial(solver.play, small, views=huge),
                partial(solver.play, small, views=many),
                partial(solver.play, many, views=[small]),
            ]:
                with pytest.raises(ValueError, match=r"views? must have shape"):
                    call()


@linux_only
@pytest.mark.usefixtures("backend")
def test_a_huge_argument_is_refused_before_it_is_copied():
    capped(refuse_huge_arguments)


def starve_the_fill():
    """Its bitmaps take 12 MB at this size, and then its stack takes 6 MB."""
    rows, cols = 2**12, 2**13
    grid = np.zeros((rows, cols), np.uint8)
    game, batch = fm.Game(rows, cols, 0), fm.GameBatch(1, rows, cols, 0)
    for call, mask in [
        (lambda: game.reveal(0, 0), 0),
        (lambda: batch.step([0]).opened[0], 0),
        (lambda: np.count_nonzero(fm.flood_fill(grid, 0, 0)), grid.size),
    ]:
        with room_for(mask + 6 * MB), pytest.raises(MemoryError, match="flood fill"):
            call()
        with room_for(mask + 15 * MB):
            with pytest.raises(MemoryError, match="flood fill"):
                call()
            np.empty(mask + 12 * MB, np.uint8)  # so the bitmaps did fit, and have been freed
        assert call() == grid.size


@linux_only
@pytest.mark.usefixtures("compiled")
def test_a_fill_with_no_room_for_its_stack_changes_nothing():
    capped(starve_the_fill)


def starve_the_listings():
    grid = np.zeros((2**11, 2**12), np.uint8)
    with room_for(4 * grid.size + 2 * MB), pytest.raises(MemoryError, match="openings"):
        fm.openings(grid)
    game = fm.Game.from_grid(grid)
    game.reveal(0, 0)
    for room in (1, 20):  # too little for the list of words, and then for that of cells
        with room_for(room * MB), pytest.raises(MemoryError):
            _ = game.last_opened
    assert len(game.last_opened) == grid.size


@linux_only
@pytest.mark.usefixtures("compiled")
def test_a_listing_with_no_room_loses_nothing():
    capped(starve_the_listings)


def starve_the_solver():
    hopeless, easy = hard_position(100), hard_position(9)
    expected = solver.probabilities(*easy)
    for room in (5, 11, 23, 47):  # so that different allocations fail
        with room_for(room * MB), pytest.raises(MemoryError):
            solver.probabilities(*hopeless, max_work=2**30)
        with room_for(room * MB), pytest.raises(MemoryError):
            solver.win_chances(np.full((100, 100), fm.HIDDEN), 1, max_work=2**30)
        assert np.array_equal(solver.probabilities(*easy), expected)
    grid = fm.place_mines(700, 700, 100_000, seed=1)
    for room in (5, 15, 25, 35):
        with room_for(room * MB), pytest.raises(MemoryError):
            solver.fewest_clicks(grid)
        assert solver.fewest_clicks([[0, 1, 0]]).clicks == 2


@linux_only
@pytest.mark.usefixtures("compiled")
def test_the_solver_survives_a_failed_growth():
    capped(starve_the_solver)


def assert_steady(work, rounds):
    """Allocators grow now and then, but a leak would show in every run of half the rounds."""

    def usage_after(part):
        for k in part:
            work(k)
        gc.collect()
        return np.array([address_space(), sys.getallocatedblocks()])

    before, half = usage_after(range(100)), rounds // 2
    for run in range(6):
        after = usage_after(range(run * half, (run + 1) * half))
        size, blocks = after - before
        if run and size < 4 * rounds and blocks < 500:  # the smallest allocation is 16 bytes
            return
        before = after
    pytest.fail(f"the last run added {size} bytes and {blocks} blocks")


def play_a_million_games():
    batch = fm.GameBatch(2, *EXPERT, seed=1)

    def play(k):
        game = fm.Game(9, 9, 10, seed=1, index=k)
        game.reveal(4, 4), game.flag(0, 0), game.chord(4, 4)

    def do_the_rest(k):
        grid = fm.place_mines(*EXPERT, seed=k)
        fm.generate_board(9, 9, 10, seed=k), fm.flood_fill(grid, 0, 0), fm.board_stats(grid)
        fm.Game.from_grid(grid).copy().reveal(0, 0)
        batch.step([k % 480] * 2), batch.reset()
        fm.sample_stats(*EXPERT, 1, seed=k), fm.zini(grid), fm.openings(grid)
        game = fm.Game(40, 40, 0)
        assert game.reveal(0, 0) == len(game.last_opened)
        fm.neighbor_counts(fm.generate_grid(9, 9, 10)), fm.make_board(grid.T * 1.0)
        fm.one_hot(fm.GameBatch.from_grids([grid]).view)
        on_topology = {"topology": ("torus", "hex")[k % 2]}
        fm.flood_fill(grid, 0, 0, **on_topology), fm.openings(grid, **on_topology)
        fm.sample_stats(4, 4, 2, 33, opening=(0, 0), **on_topology)
        fm.Game(9, 9, 5, **on_topology).reveal(0, 0)

    assert_steady(play, 1_000_000)
    assert_steady(do_the_rest, 5000)


def fail_a_million_calls():
    game, batch = fm.Game(9, 9, 10), fm.GameBatch(2, 9, 9, 10)
    bad = np.full((64, 64), 2, np.uint8)
    cheap = [
        partial(game.reveal, 9, 0),
        partial(game.flag, 0, None),
        partial(fm.generate_board, 9, 9, 81, seed=1, safe=(0, 0)),
        partial(fm.Game, 9, 9, 82),
    ]
    costly = [  # most of these fail in a kernel that has its scratch space
        partial(fm.make_board, bad),
        partial(fm.make_board, [[0, 1.0], [1, 2**70]]),
        partial(fm.flood_fill, bad, 0, 0),
        partial(fm.board_stats, bad),
        partial(fm.zini, bad),
        partial(fm.openings, bad),
        partial(fm.openings, bad, topology="hex"),
        partial(fm.flood_fill, bad, 0, 0, topology="torus"),
        partial(fm.board_stats, bad, topology="hex"),
        partial(batch.step, [0, 81]),
        partial(fm.sample_stats, 9, 9, 10, 0),
        partial(pickle.loads, pickle.dumps(game).replace(b"\xff", b"\x01")),
    ]

    def fail(calls, k):
        try:
            calls[k % len(calls)]()
        except (IndexError, TypeError, ValueError):
            return
        pytest.fail("the call succeeded")

    assert_steady(partial(fail, cheap), 1_000_000)
    assert_steady(partial(fail, costly), 12_000)


def solve_and_give_up():
    view, mines = hard_position(7)

    def solve(k):
        solver.best_move(view, mines), solver.sample_grids(view, mines, 1, seed=k)
        solver.win_rate(5, 5, 5, 1, seed=k), solver.no_guess_grid(5, 5, 3, opening=(0, 0), seed=k)
        solver.no_guess_grid(5, 5, 9, opening=(0, 0), method="repair", seed=k)
        with pytest.raises(solver.LimitError):
            solver.probabilities(view, mines, max_work=10)
        solver.deductions(solver.puzzle(5, 5, 6, seed=k)), solver.explain(view, mines, 0, 0)
        solver.judge(view, mines, 0, 1), solver.judge([view], mines, 0, 1, action=["flag"])
        solver.mine_range(view), solver.probabilities(view, None)
        solver.win_rate(4, 5, 4, 1, seed=k, topology="torus" if k % 2 else "hex")
        with pytest.raises(solver.LimitError):
            solver.win_chances([[fm.HIDDEN] * 3] * 3, 2, max_work=50)
        with suppress(solver.LimitError):  # in any of its stages, or in none
            solver.fewest_clicks(fm.place_mines(5, 5, 4, seed=k), max_work=1 + k % 400)

    assert_steady(solve, 2000)


@linux_only
@pytest.mark.unsanitized
@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("work", [play_a_million_games, fail_a_million_calls, solve_and_give_up])
def test_nothing_leaks(work):
    isolated(work)


@pytest.mark.usefixtures("compiled")
def test_a_failure_on_a_worker_frees_the_arrays_without_a_collection():
    grid = np.full((3000, 3000), 2, np.uint8)
    alive = weakref.ref(grid)
    gc.disable()
    try:
        with suppress(ValueError):
            fm.make_board(grid, workers=2)
        del grid
        assert alive() is None
    finally:
        gc.enable()
