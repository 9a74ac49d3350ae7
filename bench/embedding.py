"""Statistics and environments, against the alternatives."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np

import fastmines as fm
from fastmines._bench import work
from fastmines._bench.work import EXPERT, SMALL_ENV
from fastmines._kernels import using

from . import environments
from .harness import TWIN, Contender, Race, Scale, benchmark, checked, twin

Makers = dict[str, Callable[[], Contender]]


@benchmark
def sample_stats(scale: Scale) -> Iterator[Race]:
    def ours(size: int) -> Contender:
        def check(sample: fm.SampleStats) -> bool:
            histogram = sample.bbbv
            if find_spec("ms_toollib") is None:  # A tiny run needs no peer installed.
                return histogram.sum() == size
            from ms_toollib import cal_bbbv

            cells = fm.generate_board(*EXPERT, size=size, seed=1, safe=(0, 0)).view(np.int8)
            cells[cells == fm.MINE] = -1
            scores = [cal_bbbv(board.tolist()) for board in cells]
            return np.array_equal(histogram, np.bincount(scores, minlength=len(histogram)))

        return checked(work.sample_stats(EXPERT, size, workers=-1), check)

    def toollib(size: int = 64_000) -> Contender:
        from ms_toollib import sample_bbbvs_exp

        def check(histogram: list[int]) -> bool:
            # The true mean is 173.9, by its own `cal_bbbv` too. Its sampler gives 175.7, because
            # it never merges the branches of one opening, and so counts some openings twice.
            mean = np.average(np.arange(len(histogram)), weights=histogram)
            return sum(histogram) == size and 173.4 < mean < 176.2

        return Contender(lambda: sample_bbbvs_exp(0, 0, size), check, size)

    title = "3BV of 64,000 expert boards, every core"
    others = {"ms_toollib": toollib, TWIN: lambda: twin(ours(20))}
    yield Race(title, "board", ours(scale(64_000, 5)), others, ("ms_toollib",), 20, 50, seconds=8)


@benchmark
def env_step(scale: Scale) -> Iterator[Race]:
    """Time whole steps of a vector environment, resets included.

    Jumanji does less in a step, as its click opens one cell; EnvPool's spreads, like ours. In
    both, a click on an open cell ends the episode. Jumanji resets on the same step, and EnvPool,
    like our default, on the next.

    We use one core, so the ratio is against peers that are held to one. Their times on every core
    are shown beside it.
    """
    if find_spec("gymnasium") is None:
        return
    size = scale(1024, 16)
    ours = partial(environments.ours, size, steps=scale(200, 20))

    def jumanjis(board: tuple[int, int, int]) -> tuple[Makers, Makers]:
        make = partial(environments.jumanji, size, *board)
        return {"Jumanji, one CPU core": make}, {
            "Jumanji, every CPU core": make,
            "Jumanji, sharded on CPU cores": partial(make, sharded=True),
        }

    one_core, every_core = jumanjis(SMALL_ENV)
    one_core["EnvPool, one core"] = partial(environments.envpool, size, threads=1)
    every_core["EnvPool, 1 worker + caller"] = partial(environments.envpool, size, threads=1)
    every_core["EnvPool, every core"] = partial(environments.envpool, size, threads=0)
    others, peers = _core_for_core(one_core, every_core)
    others["fastmines, same-step reset"] = partial(ours, SMALL_ENV, autoreset_mode="SameStep")
    # An environment keeps the backend that it was made on.
    others[TWIN] = using("python")(lambda: twin(environments.ours(16, SMALL_ENV, steps=20)))
    title = "Step 1,024 environments, 10x10 with 10 mines"
    yield Race(title, "step", ours(SMALL_ENV), others, peers, 100, 400, seconds=10)

    others, peers = _core_for_core(*jumanjis(EXPERT))  # EnvPool has only 10x10
    yield Race("Step 1,024 environments, expert", "step", ours(EXPERT), others, peers)


@benchmark
def env_copy(scale: Scale) -> Iterator[Race]:
    """Steps that reuse their arrays, against the default."""
    if find_spec("gymnasium") is None:
        return
    cases = {"10x10 with 10 mines": (SMALL_ENV, False), "expert with one_hot": (EXPERT, True)}
    for name, (board, one_hot) in cases.items():
        make = partial(environments.ours, scale(1024, 16), board, steps=50, one_hot=one_hot)
        title, others = f"Step 1,024 environments with copy=False, {name}", {"copy=True": make}
        yield Race(title, "step", make(copy=False), others, ("copy=True",))


def _core_for_core(one_core: Makers, every_core: Makers) -> tuple[Makers, tuple[str, ...]]:
    """Return all the contenders, and the names of those that the ratio is against."""
    if not environments.CAN_PIN:  # The peers then keep the advantage of their extra cores.
        return every_core, tuple(every_core)
    pinned = {name: partial(environments.on_one_core, make) for name, make in one_core.items()}
    return pinned | every_core, tuple(pinned)
