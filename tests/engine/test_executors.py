"""Sharding a range over executors, and the progress bar."""

import multiprocessing
import os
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

import numpy as np
import pytest

import fastmines as fm
from fastmines._engine import shards, stats
from fastmines._support.parallel import check_workers
from helpers import EXPERT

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
        if len(self.futures) == shards.IN_FLIGHT:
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
            if len(futures) == shards.IN_FLIGHT:
                full.set()
            uncounted.append(len(futures) - len(counted))
            return futures[-1]

    def task(indices):
        assert full.wait(60)
        counted.append(indices)
        return np.array([len(indices), sum(indices)])

    futures, counted, uncounted, full = [], [], [], threading.Event()
    indices = range(5, 5 + 3 * shards.IN_FLIGHT * 7 + 1)
    with Watching(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_CHUNKS", 1)
        total = shards.check_runner(1, pool, False).add_up(task, indices, 7, "boards")
    assert total.tolist() == [len(indices), sum(indices)]
    assert max(uncounted) == shards.IN_FLIGHT < len(futures)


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
    assert [future.cancelled() for future in executor.futures] == [True] * shards.IN_FLIGHT


@compiled
def test_dask(tmp_path):
    distributed = pytest.importorskip("distributed")
    died = tmp_path / "died"

    # Local functions, which Dask sends by value: its workers cannot import this module.
    def die_once(task, *arguments):
        if not died.exists():
            died.touch()
            os._exit(1)
        return task(*arguments)

    def fail_there(*task):
        raise ZeroDivisionError("from a task")

    with (
        # Dask keeps asking a dead worker for its results for this long: 30 s by default.
        pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "5s"}),
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # else it takes port 8787 anyway
            local_directory=tmp_path,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        expected = sample()
        assert sample(executor=client.get_executor()) == expected
        # A worker dies on its first task, so that it holds no result. Dask's executor has a race,
        # and raises ValueError, if a result is lost just as it is fetched.
        assert sample(executor=Rerouted(client.get_executor(), None, die_once)) == expected
        assert died.exists()
        client.wait_for_workers(2)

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
