"""Sharding a range over executors, and the progress bar."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import suppress
from functools import partial

import numpy as np
import pytest

import fastmines as fm
from fastmines._engine import stats
from fastmines._engine.studies import runner, tally
from fastmines._support.parallel import check_workers
from helpers import EXPERT, dask_client

compiled = pytest.mark.usefixtures("compiled")


def sample(size=50_000, **options):
    return fm.sample_stats(*EXPERT, size, seed=1, index=2**64 - size, safe=(3, 4), **options)


def process_pool():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


class Rerouted(Executor):
    """Has the task with a given number, or with None every task, call something else."""

    def __init__(self, executor, number, *call):
        self.executor, self.number, self.call, self.futures = executor, number, call, []

    def submit(self, *task):
        call = self.call if self.number in (None, len(self.futures)) else ()
        self.futures.append(self.executor.submit(*call, *task))
        return self.futures[-1]


class Stalled(Executor):
    """Runs nothing, and calls back once it holds as many tasks as may be in flight."""

    def __init__(self, when_full):
        self.when_full, self.futures = when_full, []

    def submit(self, *task):
        self.futures.append(Future())
        if len(self.futures) == runner.IN_FLIGHT:
            self.when_full(self.futures)
        return self.futures[-1]


@pytest.mark.usefixtures("backend")
def test_a_process_pool_changes_nothing(monkeypatch):
    monkeypatch.setattr(stats, "SCORE_CHUNK_CELLS", 480 * 7)
    with process_pool() as pool:
        assert sample(100, executor=pool, workers=-1) == sample(100)
        assert sample(1, executor=pool) == sample(1)


@compiled
def test_threads_change_nothing():
    with ThreadPoolExecutor(3) as pool:
        assert sample(executor=pool) == sample(workers=3) == sample()


def test_tasks_in_flight_are_bounded_and_cover_the_range():
    class Watching(ThreadPoolExecutor):
        def submit(self, *task):
            futures.append(super().submit(*task))
            if len(futures) == runner.IN_FLIGHT:
                full.set()
            uncounted.append(len(futures) - len(counted))
            return futures[-1]

    def task(seed, indices):
        assert full.wait(60)
        counted.append(indices)
        return tally.Values({"index": np.array(indices)}, {})

    futures, counted, uncounted, full = [], [], [], threading.Event()
    indices = range(5, 5 + 3 * runner.IN_FLIGHT * 7 + 1)
    with Watching(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "SHARD_CHUNKS", 1)
        job = runner.Job(task, 7, 1, {})
        (total,), _ = runner.check_runner(1, pool, False).run([job], indices, 1)
    assert total.summaries["index"].sums[:2] == (len(indices), sum(indices))
    assert max(uncounted) == runner.IN_FLIGHT < len(futures)


def fail(*task):
    raise ZeroDivisionError("from a task")


def die(*task):
    os._exit(1)


@compiled
@pytest.mark.parametrize(("fault", "error"), [(fail, ZeroDivisionError), (die, BrokenExecutor)])
def test_a_fault_in_a_process_reaches_the_caller(fault, error):
    with process_pool() as pool:
        executor = Rerouted(pool, 1, fault)
        with pytest.raises(error):
            sample(2**64, executor=executor)


def test_an_error_cancels_what_is_pending():
    executor = Stalled(lambda futures: futures[0].set_exception(ZeroDivisionError()))
    with pytest.raises(ZeroDivisionError):
        sample(2**64, executor=executor)
    assert [future.cancelled() for future in executor.futures] == [False] + [True] * 255


def test_an_executor_that_drops_a_task_causes_no_hang():
    with pytest.raises(CancelledError):
        sample(2**64, executor=Stalled(lambda futures: futures[9].cancel()))


def test_ctrl_c_cancels_what_is_pending():
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    executor = Stalled(lambda futures: ctrl_c.start())
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a runner may ignore it
    try:
        with pytest.raises(KeyboardInterrupt):
            sample(2**64, executor=executor)
    finally:
        signal.signal(signal.SIGINT, handler)
        ctrl_c.join()
    assert [future.cancelled() for future in executor.futures] == [True] * runner.IN_FLIGHT


@compiled
def test_dask(tmp_path):
    # A local function, which Dask sends by value: its workers cannot import this module.
    def fail_there(*task):
        raise ZeroDivisionError("from a task")

    with dask_client(tmp_path) as client:
        expected = sample()
        assert sample(executor=client.get_executor()) == expected
        with pytest.raises(ZeroDivisionError, match="from a task"):
            sample(200_000, executor=Rerouted(client.get_executor(), 0, fail_there))
        # Trying again at once submits the very tasks that Dask is still cancelling.
        assert sample(200_000, executor=client.get_executor()) == sample(200_000)

        endless = Rerouted(client.get_executor(), 0, fail_there)
        with pytest.raises(ZeroDivisionError):
            sample(2**64, executor=endless)
        assert all(future.done() for future in endless.futures)
        with pytest.raises(TypeError, match=r"client\.get_executor\(\)"):
            sample(executor=client)


@compiled
def test_a_study_outlives_a_dask_worker_that_is_killed_halfway(tmp_path):
    settings = [{"rows": 9, "cols": 9, "mines": mines} for mines in (10, 11)]
    killed, here = tmp_path / "killed", os.getpid()

    def measure(grids, setting):
        if setting["mines"] == 11 and os.getpid() != here:
            with suppress(FileExistsError):
                killed.touch(exist_ok=False)
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return {"root": np.sqrt(fm.board_stats(grids).bbbv)}

    run = partial(fm.study, measure, settings, 2000, seed=1)
    with dask_client(tmp_path) as client:
        assert run(executor=client.get_executor(), checkpoint=tmp_path / "run.sqlite") == run()
    assert killed.exists()
    assert run(checkpoint=tmp_path / "run.sqlite") == run()


@compiled
def test_a_result_that_is_lost_on_its_way_is_asked_for_once_more():
    def lose(*task):
        raise TypeError("cannot unpack non-iterable NoneType object")  # as Dask's executor does

    with ThreadPoolExecutor(1) as pool:
        assert sample(executor=Rerouted(pool, 3, lose)) == sample()
        with pytest.raises(TypeError, match="cannot unpack"):
            sample(executor=Rerouted(pool, None, lose))


@compiled
def test_no_boards_travel():
    class Weighing(ThreadPoolExecutor):
        def submit(self, *task):
            sizes.append(len(pickle.dumps(task)))
            return super().submit(*task)

    sizes, settings = [], [{"rows": 16, "cols": 30, "mines": 99}]
    with Weighing(1) as pool:
        fm.study(corner, settings, 100_000, executor=pool)
    assert 0 < max(sizes) < 2000


def corner(grids, setting):
    return {"corner": grids[:, 0, 0]}


@compiled
@pytest.mark.parametrize("way", ["alone", "threads", "executor"])
def test_the_progress_bar_ends_full(way, capsys):
    pytest.importorskip("tqdm")
    threads = threading.active_count()
    with ThreadPoolExecutor(2) as pool:
        options = {"alone": {}, "threads": {"workers": 2}, "executor": {"executor": pool}}[way]
        assert sample(progress=True, **options) == sample()
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "100%" in printed.err
    assert "50.0k/50.0k" in printed.err
    assert threading.active_count() <= threads


def test_no_bar_unless_asked_and_no_tqdm_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    sample(1)
    assert capsys.readouterr().err == ""
    with pytest.raises(ModuleNotFoundError, match="'progress' extra"):
        sample(1, progress=True)


def test_every_core_means_those_that_python_may_use(monkeypatch):
    monkeypatch.setattr("os.process_cpu_count", lambda: 5, raising=False)
    assert check_workers(-1) == 5
