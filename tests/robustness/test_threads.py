"""Calls from several threads and processes at once."""

import multiprocessing
import pickle
import sys
import sysconfig
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from helpers import EXPERT, python
from isolation import isolated
from responsiveness import lets_others_run

FREE_THREADED = sysconfig.get_config_var("Py_GIL_DISABLED")
LARGE = (300, 300, 4000)  # enough for a move to release the GIL


def together(*tasks):
    """Run each task on a thread, switching often; return their results."""
    barrier, interval = threading.Barrier(len(tasks)), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(tasks)) as pool:
            return [*pool.map(lambda task: (barrier.wait(), task())[1], tasks)]
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.usefixtures("compiled")
def test_bulk_work_releases_the_gil():
    grid = fm.place_mines(2000, 2000, 40_000, seed=1, opening=(0, 0))
    game = fm.Game(*LARGE, seed=1)
    assert lets_others_run(lambda: fm.place_mines(2000, 2000, 40_000))
    assert lets_others_run(lambda: fm.generate_board(*EXPERT, size=4000, seed=1))
    assert lets_others_run(lambda: fm.neighbor_counts(grid))
    assert lets_others_run(lambda: fm.flood_fill(grid, 0, 0))
    assert lets_others_run(lambda: fm.board_stats(grid))
    assert lets_others_run(lambda: fm.openings(grid))
    for topology in ("torus", "hex"):
        for call in (
            fm.make_board,
            fm.openings,
            fm.board_stats,
            partial(fm.flood_fill, row=0, col=0),
        ):
            assert lets_others_run(partial(call, grid, topology=topology))
    assert lets_others_run(lambda: fm.zini(grid[:200, :200]))
    assert lets_others_run(lambda: solver.fewest_clicks(grid[:200, :200]))
    assert lets_others_run(lambda: solver.puzzle(20, 20, 80))
    assert lets_others_run(lambda: solver.explain(game, 0, 0))
    assert lets_others_run(lambda: solver.judge(game, 0, 0))
    assert lets_others_run(lambda: fm.one_hot(game.view))
    assert lets_others_run(lambda: fm.GameBatch.from_grids(grid.reshape(-1, 20, 20)))
    assert lets_others_run(lambda: game.copy().reveal(0, 0))
    assert FREE_THREADED or not lets_others_run(lambda: game.flag(9, 9))


@pytest.mark.skipif(not FREE_THREADED, reason="needs a free-threaded Python")
@pytest.mark.usefixtures("compiled")
def test_no_extension_turns_the_gil_on():
    package = Path(fm.__file__).parent
    modules = [
        ".".join(path.relative_to(package.parent).parts).partition(".cp")[0]
        for path in package.rglob("*.cp3*.pyd" if sys.platform == "win32" else "*.so")
    ]
    code = f"import sys, {', '.join(modules)}; print(sys._is_gil_enabled())"
    assert python("-c", code, PYTHON_GIL=None).stdout == "False\n"


@pytest.mark.usefixtures("compiled")
def test_independent_calls_do_not_disturb_each_other():
    def work(seed):
        grid = fm.place_mines(*LARGE, seed=seed, opening=(0, 0))
        batch = fm.GameBatch(500, *EXPERT, seed=seed)
        return (
            fm.make_board(grid).tobytes(),
            fm.flood_fill(grid, 0, 0).tobytes(),
            fm.board_stats(grid),
            fm.openings(grid),
            solver.mine_range(batch.view[0]),
            fm.Game(*LARGE, seed=seed).reveal(0, 0),
            batch.step([0] * 500).opened.tolist(),
            fm.sample_stats(*EXPERT, 5000, seed=seed, workers=2),
            solver.win_rate(9, 9, 10, 200, seed=seed).wins,
            solver.no_guess_grid(9, 9, 30, opening=(4, 4), method="repair", seed=seed).tobytes(),
            solver.deductions(solver.puzzle(15, 15, 50, seed=seed)),
            solver.win_chances(np.full((3, 4), fm.HIDDEN), 1 + seed).tolist(),
        )

    assert together(*(partial(work, seed) for seed in range(4))) == [*map(work, range(4))]


@pytest.mark.parametrize("board", [(20, 20, 30), LARGE])
def test_threads_that_share_a_game_keep_it_whole(backend, board):
    def play(game, seed):
        opened = 0
        for row, col in np.random.default_rng(seed).integers(board[:2], size=(40, 2)).tolist():
            with suppress(RuntimeError):  # another thread is in the middle of a long move
                if game.grid is not None and game.grid[row, col]:
                    game.flag(row, col)
                    pickle.loads(pickle.dumps(game))  # which validates the state
                else:
                    opened += game.reveal(row, col)
                    opened += game.chord(row, col)
            with suppress(RuntimeError):
                listed = game.last_opened
                assert (game.view[*listed.T] >= 0).all()
        return opened

    for seed in range(20 if backend == "cython" else int(board != LARGE)):
        game = fm.Game(*board, seed=seed, first_click="opening")
        opened = together(*(partial(play, game, 4 * seed + k) for k in range(4)))
        assert sum(opened) == ((game.view >= 0) & (game.view != fm.MINE)).sum() > 0
        assert game.mines_left == game.mines - (game.view == fm.FLAG).sum()
        assert pickle.loads(pickle.dumps(game)).status == game.status


def share_a_batch():
    batch = fm.GameBatch(200, 9, 70, 30, seed=1)
    start = batch.snapshot()

    def play(seed):
        rng = np.random.default_rng(seed)
        for _ in range(100):
            batch.step(rng.integers(9 * 70, size=200))
            batch.reset(rng.random(200) < 0.5)

    together(*(partial(play, seed) for seed in range(4)))
    batch.restore(start)
    assert np.array_equal(batch.step([0] * 200).opened, start.step([0] * 200).opened)


def change_the_arrays():
    grid, actions = np.zeros((200, 333), np.uint8), np.zeros(500, np.int64)
    batch, done = fm.GameBatch(500, 9, 9, 10), threading.Event()
    calls = [
        partial(fm.neighbor_counts, grid),
        partial(fm.make_board, grid.T),
        partial(fm.flood_fill, grid, 100, 100),
        partial(fm.board_stats, grid),
        partial(fm.openings, grid),
        partial(fm.zini, grid[:20]),
        partial(solver.fewest_clicks, grid[:3]),
        partial(fm.generate_board, 200, 333, 9000, out=grid),
        lambda: fm.Game.from_grid(grid).reveal(100, 100),
        partial(batch.step, actions),
        lambda: fm.GameBatch.from_grids(grid.reshape(2, 100, 333), views=grid[:100]).step([0, 0]),
    ]

    def scribble():
        rng = np.random.default_rng(1)
        patterns = [rng.random(grid.shape) < density for density in (0, 0.02, 0.3)]
        while not done.is_set():
            for pattern in [*patterns, 255, *patterns]:
                grid[:], actions[:] = pattern, 2**40
                actions[:] = 80

    def call():
        try:
            for each in calls * 100:
                with suppress(ValueError, IndexError):
                    each()
        finally:
            done.set()

    together(scribble, call)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("race", [share_a_batch, change_the_arrays])
def test_a_race_cannot_crash_the_process(race):
    isolated(race)


@pytest.mark.usefixtures("backend")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # for setting a shape
def test_an_array_that_is_reshaped_after_its_check_is_used_as_checked():
    class Meddler:
        """Stands in for another thread: it runs after the arrays have been checked."""

        def __init__(self, array):
            self.array = array

        def __index__(self):
            self.array.shape = (-1, 1)
            return 1

    out = np.empty((9, 9), np.uint8)
    fm.place_mines(9, 9, 10, seed=Meddler(out), opening=(8, 8), out=out)
    grid = fm.place_mines(9, 9, 10, seed=1, opening=(8, 8))
    assert out.tobytes() == grid.tobytes()
    expected = fm.make_board(grid)
    assert np.array_equal(fm.make_board(grid, workers=Meddler(grid)), expected)


@pytest.mark.usefixtures("compiled")
def test_a_system_with_no_more_threads_gives_the_same_result():
    with mock.patch("threading.Thread.start", side_effect=RuntimeError) as start:
        assert on_two_workers() == on_two_workers(workers=1)
    assert start.called


def on_two_workers(workers=2):
    arguments = {"seed": 1, "workers": workers}
    grids = fm.place_mines(*EXPERT, size=10_000, **arguments)
    step = fm.GameBatch(10_000, 9, 9, 10, **arguments).step([0] * 10_000)
    sample = fm.sample_stats(*EXPERT, 10_000, **arguments)
    return fm.board_stats(grids, workers=workers), step.opened.tolist(), sample


def unseeded():
    return fm.place_mines(*EXPERT).tobytes(), fm.Game(*EXPERT).seed, fm.GameBatch(1, *EXPERT).seed


@pytest.mark.usefixtures("compiled")
def test_no_two_unseeded_calls_share_a_board_in_any_threads():
    def draw(_):
        return [fm.place_mines(*EXPERT).tobytes() for _ in range(100)]

    with ThreadPoolExecutor(4) as pool:
        assert len({board for boards in pool.map(draw, range(4)) for board in boards}) == 400


def report(pipe):
    pipe.send((on_two_workers(), unseeded()))


def start_children(method):
    warnings.simplefilter("ignore", DeprecationWarning)  # NumPy's own threads cause one on fork
    expected, drawn = on_two_workers(), [*unseeded()]
    context = multiprocessing.get_context(method)
    for _ in range(2):
        ours, theirs = context.Pipe()
        context.Process(target=report, args=(theirs,), daemon=True).start()
        theirs.close()
        assert ours.poll(120), "the child hung"
        result, fresh = ours.recv()
        assert result == expected
        drawn += fresh + unseeded()  # the parent goes on from where the child was forked
    assert len(set(drawn)) == len(drawn)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_children_can_use_workers_and_get_their_own_boards(method):
    isolated(start_children, method)


def call_while_masked_arrays_are_imported():
    """Hold one thread in the middle of the import, and make calls on the other."""
    started, finish = threading.Event(), threading.Event()

    def pause(event, arguments):
        if event == "import" and arguments[0] == "numpy.ma.core":
            started.set()
            finish.wait(60)

    sys.addaudithook(pause)
    importer = threading.Thread(target=__import__, args=["numpy.ma"])
    importer.start()
    try:
        assert started.wait(60)
        assert fm.make_board([np.array([0, 1])]).tolist() == [[1, 9]]
        assert fm.place_mines(1, 2, np.array(1), safe=np.array([0, 0])).tolist() == [[0, 1]]
    finally:
        finish.set()
        importer.join()


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 1 imports numpy.ma at once")
@pytest.mark.usefixtures("backend")
def test_a_half_imported_module_is_no_error():
    isolated(call_while_masked_arrays_are_imported)
