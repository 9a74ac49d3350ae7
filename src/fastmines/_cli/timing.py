"""Timing on a noisy machine, for `fastmines bench` and the benchmark suite."""

import os
import platform
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from .. import __version__, _kernels


def take_turns(
    contenders: Mapping[str, Callable[[], object]], seconds: float, rounds: int = 3
) -> dict[str, list[float]]:
    """Time each contender in turn, for about `seconds` in all but at least `rounds` times.

    Taking turns gives each the same share of the machine's slow moments. Each is called
    once beforehand, to warm it up.
    """
    for run in contenders.values():
        run()
    times: dict[str, list[float]] = {name: [] for name in contenders}
    deadline = time.perf_counter() + seconds
    while rounds > 0 or time.perf_counter() < deadline:
        rounds -= 1
        for name, run in contenders.items():
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    return times


def duration(seconds: float) -> str:
    """Write a time to three figures, in the unit that suits it."""
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def environment() -> dict[str, str]:
    """Describe what a timing depends on."""
    return {
        "version": __version__,
        "backend": _kernels.BACKEND,
        "vector path": _kernels.VECTOR_PATH,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "cpu": f"{_cpu_name()}, {os.cpu_count()} cores",
    }


def _cpu_name() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    for line in cpuinfo.read_text().splitlines() if cpuinfo.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
