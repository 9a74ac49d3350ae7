"""Adding up counts over a range of board indices, on threads or on an executor."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.checks import brief_repr, check_bool
from .._support.extras import needs_extra
from .._support.parallel import check_workers, run_chunks

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Counts: TypeAlias = NDArray[np.int64]  # along its first axis, trailing zeros may be left off
CountRange: TypeAlias = Callable[[range], Counts]

IN_FLIGHT = 256  # enough to keep a cluster busy, and a bound on memory
SHARD_CHUNKS = 128  # the most in one task: big enough to pay for the trip, yet soon over


@dataclass(frozen=True)
class Runner:
    """Where and how to run. Make it with `check_runner`."""

    workers: int
    executor: "Executor | None"
    progress: bool

    def add_up(self, task: CountRange, indices: range, chunk: int, unit: str) -> Counts:
        """Sum `task` over pieces of `indices`. A `chunk` should take a millisecond or two.

        On an executor, `task` must pickle.
        """
        chunk = max(chunk, 1)
        with _progress_bar(self.progress, _length(indices), unit) as advance:
            if self.executor is None:
                return _on_threads(task, chunk, self.workers, indices, advance)
            shard = min(max(_length(indices) // IN_FLIGHT, chunk), chunk * SHARD_CHUNKS)
            remote = partial(_run_shard, os.urandom(16), task, chunk, self.workers)
            return _on_executor(remote, shard, self.executor, indices, advance)


def check_runner(workers: object, executor: "Executor | None", progress: object) -> Runner:
    threads = check_workers(workers)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, got {brief_repr(executor)}"
        )
    if hasattr(executor, "get_executor"):  # it has a submit(), but its futures are of another kind
        raise TypeError("executor must be `client.get_executor()`, got the Dask client itself")
    # Every core means those of the machine that runs a task.
    return Runner(-1 if workers == -1 else threads, executor, check_bool("progress", progress))


def _on_threads(
    task: CountRange,
    chunk: int,
    workers: int,
    indices: range,
    advance: Callable[[int], object] | None = None,
) -> Counts:
    total, lock = _Total(), threading.Lock()

    def add(start: int, stop: int) -> None:
        counts = task(indices[start:stop])
        with lock:
            total.add(counts)
            if advance is not None:
                advance(stop - start)

    run_chunks(add, _length(indices), chunk, _kernels.active.check_workers(workers))
    return total.counts


def _run_shard(run: bytes, task: CountRange, chunk: int, workers: int, indices: range) -> Counts:
    """`run` sets this run's tasks apart. Dask merges equal ones, even with any it is cancelling."""
    return _on_threads(task, chunk, workers, indices)


def _on_executor(
    task: CountRange,
    shard: int,
    executor: "Executor",
    indices: range,
    advance: Callable[[int], object] | None,
) -> Counts:
    from concurrent.futures import FIRST_COMPLETED, wait  # slow to import, and rarely needed

    shards = (indices[start : start + shard] for start in range(0, _length(indices), shard))
    pending: dict[Future[Counts], int] = {}
    total = _Total()
    try:
        while True:
            for piece in islice(shards, IN_FLIGHT - len(pending)):
                pending[executor.submit(task, piece)] = len(piece)
            if not pending:
                return total.counts
            # wait() never reports a task that the executor cancelled, nor Ctrl-C on Windows.
            wait(pending, timeout=0.1, return_when=FIRST_COMPLETED)
            for future in [future for future in pending if future.done()]:
                total.add(future.result())
                if advance is not None:
                    advance(pending[future])
                del pending[future]
    finally:
        for future in reversed(pending):  # newest first, or the executor starts them as we go
            future.cancel()


class _Total:
    def __init__(self) -> None:
        self.counts: Counts = np.zeros(0, np.int64)

    def add(self, counts: Counts) -> None:
        if len(counts) > len(self.counts):
            self.counts, counts = counts.copy(), self.counts
        if len(counts):
            self.counts[: len(counts)] += counts


def _length(indices: range) -> int:
    return indices.stop - indices.start  # len() stops at 2**63


@contextmanager
def _progress_bar(wanted: bool, total: int, unit: str) -> Iterator[Callable[[int], object] | None]:
    if not wanted:
        yield None
        return
    with needs_extra("progress"):
        from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm's monitor is a thread that would outlive the call

    with Bar(total=total, unit=f" {unit}", unit_scale=True) as bar:
        yield bar.update
