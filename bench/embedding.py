"""Statistics and environments, against the alternatives."""

from collections.abc import Callable, Iterator

import numpy as np

import fastmines as fm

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
