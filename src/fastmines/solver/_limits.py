"""The limits that the solver's kernels rely on."""

from .._support.checks import check_positive
from ._kernels.errors import MOST_WORK

MAX_WORK = 10_000_000
MOST_CELLS = 2**24


def check_max_work(max_work: object) -> int:
    if max_work is MAX_WORK:  # the default needs no check, and a small position is soon solved
        return MAX_WORK
    return min(check_positive("max_work", max_work), MOST_WORK)


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MOST_CELLS:
        raise ValueError(f"rows x cols must be at most 2**24 for the solver, got {rows} x {cols}")
