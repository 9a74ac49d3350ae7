"""Running a range of work in chunks, on threads that live for one call.

A lasting pool, or OpenMP, would hang a forked child.

A second thread starts only when there are two full chunks. That is about 4 million cells to place
or count, 2 million to score, 130,000 for ZiNi and 16,000 for a win rate. A step of a batch needs
8,192 games or 4 million cells, and the solver's other batches two boards. Only the count shares one
board between threads. Apart from all this, a kernel releases the GIL for work on more than 16,384
cells.
"""

import os
import threading
from collections.abc import Callable
from typing import TypeAlias

from .checks import brief_repr, check_int
from .interrupt import this_thread

CHUNK_CELLS = 1 << 21  # some hundreds of microseconds: more than it costs to start a thread
SCORE_CHUNK_CELLS = CHUNK_CELLS // 2  # a cell takes longer to score than to place
MAX_THREADS = 256

# Each thread, and a lock that is held until its work is over. An Event would not do: Ctrl-C can
# land within its Python code, and leave it locked for good.
_Threads: TypeAlias = dict[threading.Thread, "threading.Lock"]


def check_workers(workers: object) -> int:
    """Return the number of threads that `workers` allows."""
    count = check_int("workers", workers)
    if count < 1 and count != -1:
        raise ValueError(f"workers must be positive, or -1 for every core, got {brief_repr(count)}")
    if count == -1:
        count = usable_cores()
    return min(count, MAX_THREADS)


def usable_cores() -> int:
    if hasattr(os, "process_cpu_count"):  # from Python 3.13 on; it obeys PYTHON_CPU_COUNT
        return os.process_cpu_count() or 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_chunks(task: Callable[[int, int], object], total: int, chunk: int, workers: int) -> None:
    """Call ``task(start, stop)`` over ``range(total)``, at most `chunk` items at a time.

    The caller works too. When this returns or raises, every thread has ended.
    """
    chunk = max(chunk, 1)
    starts = iter(range(0, total, chunk))
    helpers = min(workers, total // chunk) - 1
    if helpers < 1:
        for start in starts:
            task(start, min(start + chunk, total))
        return

    lock, stop = threading.Lock(), threading.Event()
    errors: list[BaseException] = []

    def work() -> None:
        outer, this_thread.stop = this_thread.stop, stop
        try:
            while not stop.is_set():
                with lock:
                    start = next(starts, None)
                if start is None:
                    break
                task(start, min(start + chunk, total))
        except BaseException as error:
            errors.append(error)
            stop.set()
        finally:
            this_thread.stop = outer

    def assist(busy: "threading.Lock") -> None:
        work()
        busy.release()

    threads: _Threads = {}
    try:
        for _ in range(helpers):
            busy = threading.Lock()
            busy.acquire()
            thread = threading.Thread(target=assist, args=(busy,), name="fastmines")
            threads[thread] = busy
            try:
                thread.start()
            except RuntimeError:  # the system has no more threads: fewer give the same result
                del threads[thread]
                break
        work()
        _join(threads)
        if errors:
            raise errors[0]
    finally:
        stop.set()
        _join(threads)
        errors.clear()  # their tracebacks lead back here, and the cycle would keep the arrays


def _join(threads: _Threads) -> None:
    # Not by Thread.join alone: before Python 3.13, Ctrl-C in it marks a running thread as ended.
    for thread, busy in threads.items():
        while busy.locked():
            if busy.acquire(timeout=0.05):  # Ctrl-C on Windows needs the timeout.
                busy.release()
            elif not thread.is_alive():
                break
        if thread.is_alive():
            thread.join()
