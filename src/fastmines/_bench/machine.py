"""The software and the machine that a timing depends on."""

import os
import platform
from pathlib import Path

import numpy as np

from .. import __version__, _kernels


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
