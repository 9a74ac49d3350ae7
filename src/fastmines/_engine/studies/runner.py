"""Adding up values over ranges of board indices: on threads or an executor, with a checkpoint."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ... import _kernels
from ..._support import interrupt
from ..._support.checks import brief_repr, check_bool
from ..._support.extras import needs_extra
from ..._support.parallel import check_workers, run_chunks
from ..._support.seed import Seed, resolve_seed
from .tally import Tally, Values

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from .checkpoint import Checkpoint

CheckpointPath: TypeAlias = str | os.PathLike[str] | None

IN_FLIGHT = 256  # enough to keep a cluster busy, and a bound on memory
SHARD_CHUNKS = 128  # the most in one task: big enough to pay for the trip, yet soon over


class Job(NamedTuple):
    """The work on one setting."""

    task: Callable[[int, range], Values]  # of the seed and a chunk; for an executor it must pickle
    chunk: int  # how many boards the task takes at a time
    cells: int  # on each board
    setting: Mapping[str, object]  # all that the values depend on, but for the seed and the code


class _Piece(NamedTuple):
    job: int
    indices: range
    run: Callable[[range], Any]


_Receive: TypeAlias = Callable[[_Piece, Any], None]


@dataclass(frozen=True)
class Runner:
    """Where and how to run. Make it with `check_runner`."""

    workers: int
    executor: "Executor | None"
    progress: bool
    checkpoint: CheckpointPath

    def run(
        self, jobs: Sequence[Job], indices: range, seed: Seed, unit: str = "boards"
    ) -> tuple[list[Tally], int]:
        """Return each job's tally of these boards, and the seed that was used."""
        if self.checkpoint is None:
            seed, totals = resolve_seed(seed), [Tally() for _ in jobs]
            self._fill(jobs, seed, totals, [[indices]] * len(jobs), None, indices, unit)
            return totals, seed

        from .checkpoint import Checkpoint  # These are slow to import, and often not needed.
        from .resume import key_of

        keys, wanted = [key_of(job.setting) for job in jobs], resolve_seed(seed)
        with closing(Checkpoint(self.checkpoint)) as file:
            stored = file.begin(keys, wanted)
            if seed is not None and stored != wanted:
                raise ValueError(
                    f"{file.path} holds a run with seed={stored}, not {wanted}: use another file"
                )
            # Pieces are read before probes, so that any piece of another run comes with its probe.
            loaded = [file.load(k, indices) for k in range(len(jobs))]
            self._probe(jobs, stored, indices, file)
            totals = [total for total, _ in loaded]
            self._fill(jobs, stored, totals, [gaps for _, gaps in loaded], file, indices, unit)
        return totals, stored

    def _probe(self, jobs: Sequence[Job], seed: int, indices: range, file: "Checkpoint") -> None:
        """Refuse a file whose boards now give other values, and store the probes that it lacks."""
        from .resume import digest, key_of, probes_for

        stored, new = [file.probes(k) for k in range(len(jobs))], []
        pieces = [
            _Piece(k, boards, partial(digest, partial(job.task, seed)))
            for k, job in enumerate(jobs)
            for boards in probes_for(indices, job.cells, {boards for boards, _ in stored[k]})
        ]

        def check(piece: _Piece, found: str) -> None:
            before = {each for boards, each in stored[piece.job] if boards == piece.indices}
            if not before:
                new.append((piece.job, piece.indices, found))
            elif before != {found}:
                raise ValueError(
                    f"{file.path} holds other values than these boards now give, so the function "
                    "has changed, or draws random numbers: use another file, or delete this one. "
                    f"The setting is {key_of(jobs[piece.job].setting):.300}"
                )

        if self.executor is None:
            _on_threads(pieces, len(pieces), self.workers, check)
        else:
            _on_executor(pieces, self.executor, check)
        file.add_probes(new)

    def _fill(
        self,
        jobs: Sequence[Job],
        seed: int,
        totals: list[Tally],
        gaps: list[list[range]],
        file: "Checkpoint | None",
        indices: range,
        unit: str,
    ) -> None:
        """Add the boards of each job's gaps to its total."""
        left = sum(_length(gap) for each in gaps for gap in each)

        def pieces() -> Iterator[_Piece]:
            for k, job in enumerate(jobs):
                size, run = job.chunk, partial(_tally, job.task, seed)
                if self.executor is not None:
                    size *= min(max(left // (IN_FLIGHT * job.chunk), 1), SHARD_CHUNKS)
                    run = partial(_run_shard, run, job.chunk, self.workers)
                for gap in gaps[k]:
                    yield from (_Piece(k, each, run) for each in _split(gap, size))

        with _progress_bar(self.progress, len(jobs) * _length(indices), left, unit) as advance:

            def add(piece: _Piece, tally: Tally) -> None:
                totals[piece.job].add(tally)
                if file is not None:
                    file.add(piece.job, piece.indices, tally)
                advance(len(piece.indices))

            if self.executor is None:
                _on_threads(pieces(), left // min(job.chunk for job in jobs), self.workers, add)
            else:
                _on_executor(pieces(), self.executor, add)


def check_runner(
    workers: object, executor: "Executor | None", progress: object, checkpoint: object = None
) -> Runner:
    threads = check_workers(workers)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, got {brief_repr(executor)}"
        )
    if hasattr(executor, "get_executor"):  # it has a submit(), but its futures are of another kind
        raise TypeError("executor must be `client.get_executor()`, got the Dask client itself")
    if checkpoint is not None and not isinstance(checkpoint, str | os.PathLike):
        raise TypeError(f"checkpoint must be a file's path, got {brief_repr(checkpoint)}")
    # Every core means those of the machine that runs a task.
    threads = -1 if workers == -1 else threads
    return Runner(threads, executor, check_bool("progress", progress), checkpoint)


def _tally(task: Callable[[int, range], Values], seed: int, indices: range) -> Tally:
    return Tally.of(task(seed, indices))


def _run_shard(run: Callable[[range], Tally], chunk: int, workers: int, indices: range) -> Tally:
    total, pieces = Tally(), (_Piece(0, each, run) for each in _split(indices, chunk))
    _on_threads(pieces, len(indices) // chunk, workers, lambda _, tally: total.add(tally))
    return total


def _on_threads(pieces: Iterable[_Piece], most: int, workers: int, receive: _Receive) -> None:
    """Run the pieces on at most `most` threads. One at a time calls `receive`."""
    todo, lock = iter(pieces), threading.Lock()

    def work(*_: int) -> None:
        while True:
            interrupt.checkpoint()
            with lock:
                piece = next(todo, None)
            if piece is None:
                return
            result = piece.run(piece.indices)
            with lock:
                receive(piece, result)

    threads = max(min(_kernels.active.check_workers(workers), most), 1)
    run_chunks(work, threads, 1, threads)


def _on_executor(pieces: Iterable[_Piece], executor: "Executor", receive: _Receive) -> None:
    from concurrent.futures import FIRST_COMPLETED, wait  # slow to import, and rarely needed

    todo = iter(pieces)
    pending: dict[Future[Any], tuple[_Piece, bool]] = {}  # and whether it is a second try

    def submit(piece: _Piece, again: bool) -> None:
        pending[executor.submit(_call, os.urandom(16), piece.run, piece.indices)] = piece, again

    try:
        while True:
            for piece in islice(todo, IN_FLIGHT - len(pending)):
                submit(piece, False)
            if not pending:
                return
            # wait() never reports a task that the executor cancelled, nor Ctrl-C on Windows.
            wait(pending, timeout=0.1, return_when=FIRST_COMPLETED)
            done = [future for future in pending if future.done()]
            # Errors come last, so that what was finished is kept.
            for future in sorted(done, key=lambda each: each.exception() is not None):
                piece, again = pending.pop(future)
                # Dask's executor raises one of these if a worker dies as its result is fetched.
                if isinstance(future.exception(), TypeError | ValueError) and not again:
                    submit(piece, True)
                else:
                    receive(piece, future.result())
    finally:
        for future in reversed(pending):  # newest first, or the executor starts them as we go
            future.cancel()


def _call(token: bytes, run: Callable[[range], Any], indices: range) -> Any:
    """`token` sets a task apart. Dask merges equal ones, even with any that it is cancelling."""
    return run(indices)


def _split(indices: range, size: int) -> Iterator[range]:
    return (indices[start : start + size] for start in range(0, _length(indices), size))


def _length(indices: range) -> int:
    return indices.stop - indices.start  # len() stops at 2**63


@contextmanager
def _progress_bar(
    wanted: bool, total: int, left: int, unit: str
) -> Iterator[Callable[[int], object]]:
    if not wanted:
        yield lambda _: None
        return
    with needs_extra("progress"):
        from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm's monitor is a thread that would outlive the call

    with Bar(total=total, initial=total - left, unit=f" {unit}", unit_scale=True) as bar:
        yield bar.update
