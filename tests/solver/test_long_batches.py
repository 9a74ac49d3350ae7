"""A long batch lets other threads run, and ends soon after Ctrl-C."""

import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from unittest import mock

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from fastmines._support.interrupt import this_thread
from fastmines.solver import _kernels
from helpers import EXPERT
from isolation import isolated


def seconds_to_stop(call):
    """Send SIGINT during an endless repeat of a call, once its checks are likely to be over."""
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    due = time.monotonic() + 0.1
    with suppress(KeyboardInterrupt):
        timer.start()
        while True:
            call()
    late = time.monotonic() - due
    assert not [thread for thread in threading.enumerate() if thread.name == "fastmines"]
    timer.join()
    return late


def interrupt_batches(workers):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    calls = [partial(solver.win_rate, *EXPERT, 10**15, strategy=solver.best_move, batched=True)]
    for size, count in [((2, 2, 1), 10**6), (EXPERT, 20_000)]:
        grids = fm.place_mines(*size, seed=1, opening=(0, 0) if size == EXPERT else None)
        grids = grids[np.newaxis].repeat(count, axis=0)
        views = np.full(grids.shape, fm.HIDDEN, np.int8)
        calls += [
            partial(solver.probabilities, views, size[2]),
            partial(solver.best_move, views, size[2]),
            partial(solver.is_solvable, grids, 0, 0),
            partial(solver.play, grids),
        ]
    for call in calls:  # a busy machine can make some tries late, but only a fault makes all
        assert any(seconds_to_stop(partial(call, workers=workers)) < 0.5 for _ in range(5)), call


@pytest.mark.unsanitized
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_ends_a_batch_within_half_a_second(backend, workers):
    isolated(interrupt_batches, workers)


def kernel_calls(count, shown):
    """Each batch kernel, with a public call that reaches it, on views that show one value."""
    views = np.full((count, 3, 3), shown, np.int8)
    return {
        "find_batch_risks": partial(solver.probabilities, views, 2),
        "choose_batch_moves": partial(solver.best_move, views, 2),
        "play_games": partial(solver.play, views == fm.MINE, views=views),
    }


def arguments_of(name, call):
    with mock.patch.object(_kernels.active, name, return_value=None) as kernel:
        call()
    return kernel.call_args.args


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("name", kernel_calls(1, fm.MINE))
def test_a_kernel_polls_among_games_that_need_no_count(name):
    arguments = arguments_of(name, kernel_calls(400_000, fm.MINE)[name])
    stop = mock.Mock(**{"is_set.side_effect": KeyboardInterrupt})
    with mock.patch.object(this_thread, "stop", stop), pytest.raises(KeyboardInterrupt):
        getattr(_kernels.active, name)(*arguments)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("name", kernel_calls(1, fm.HIDDEN))
def test_a_kernel_releases_the_gil(name):
    """The kernel is called bare, as the checks before it release the GIL too."""
    arguments = arguments_of(name, kernel_calls(100, fm.HIDDEN)[name])
    interval, seen, ended = sys.getswitchinterval(), [], []

    def repeat():
        deadline = time.monotonic() + 10
        while not seen and time.monotonic() < deadline:
            getattr(_kernels.active, name)(*arguments)
        ended.append(True)

    sys.setswitchinterval(1000)  # so that Python never forces a turn
    try:
        thread = threading.Thread(target=repeat)
        thread.start()
        seen.append(not ended)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen == [True]
