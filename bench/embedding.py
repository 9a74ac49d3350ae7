"""Statistics and environments, against the alternatives."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np

import fastmines as fm

from . import environments
from .engine import EXPERT
from .harness import TWIN, Contender, Race, Scale, benchmark, twin


@benchmark
def sample_stats(scale: Scale) -> Iterator[Race]:
    def sampling(size: int, run: Callable[[], np.ndarray]) -> Contender:
        def check(histogram: np.ndarray) -> bool:
            mean = np.average(np.arange(len(histogram)), weights=histogram)
            # Loose, because the peer's mean is 175.7 where ours, checked by SciPy, is 173.9.
            return sum(histogram) == size and abs(mean - 174) < 2 + 100 / size**0.5

        return Contender(run, check, size)

    def ours(size: int) -> Contender:
        return sampling(
            size, lambda: fm.sample_stats(*EXPERT, size, seed=1, safe=(0, 0), workers=-1).bbbv
        )

    def toollib() -> Contender:
        import ms_toollib

        return sampling(64_000, lambda: ms_toollib.sample_bbbvs_exp(0, 0, 64_000))

    title = "3BV of 64,000 expert boards, every core"
    others = {"ms_toollib": toollib, TWIN: lambda: twin(ours(20))}
    yield Race(title, "board", ours(scale(64_000, 5)), others, ("ms_toollib",), 20, 50, seconds=8)


@benchmark
def env_step(scale: Scale) -> Iterator[Race]:
    """Time whole steps of a vector environment, resets included.

    The peers do less in a step: a click opens one cell, and never spreads. Their episodes are
    shorter, as a click on an open cell ends one. Jumanji resets on the same step, and EnvPool,
    like our default, on the next.
    """
    if find_spec("gymnasium") is None:
        return
    size, small = scale(1024, 16), (10, 10, 10)
    ours = partial(environments.ours, size, steps=scale(200, 20))
    peers = {
        "Jumanji": partial(environments.jumanji, size, *small),
        "EnvPool, 1 thread": partial(environments.envpool, size, threads=1),
        "EnvPool, every core": partial(environments.envpool, size, threads=0),
    }
    others = peers | {
        "Jumanji, sharded on cores": partial(environments.jumanji, size, *small, sharded=True),
        "fastmines, same-step reset": partial(ours, *small, mode="SameStep"),
        TWIN: lambda: twin(environments.ours(16, *small, steps=20)),
    }
    title = "Step 1,024 environments, 10x10 with 10 mines"
    yield Race(title, "step", ours(*small), others, tuple(peers), 100, 400, seconds=10)

    peers = {"Jumanji": partial(environments.jumanji, size, *EXPERT)}  # EnvPool has only 10x10
    yield Race("Step 1,024 environments, expert", "step", ours(*EXPERT), peers, tuple(peers))
