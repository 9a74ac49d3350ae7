"""A long batch lets other threads run, and ends soon after Ctrl-C."""

import signal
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
from responsiveness import lets_others_run, seconds_to_stop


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
        threaded = partial(call, workers=workers)
        # The signal comes once the checks are likely to be over.
        assert any(seconds_to_stop(threaded, delay=0.1) < 0.5 for _ in range(5)), call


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
    assert lets_others_run(partial(getattr(_kernels.active, name), *arguments))
