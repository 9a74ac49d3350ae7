"""The limits that the solver's kernels rely on, and the reading of boards within them."""

from .. import _kernels as engine_kernels
from .._support.cells import Grid
from .._support.checks import check_positive
from .._support.shapes import Shape, claimed_shape, is_large
from ._kernels.errors import MOST_WORK

MAX_WORK = 10_000_000
MOST_CELLS = 2**24
# The steps of a game's search are this much quicker than those of a count, which `max_work` is in.
SEARCH_STEPS = 10


def check_max_work(max_work: object) -> int:
    if max_work is MAX_WORK:  # the default needs no check, and a small position is soon solved
        return MAX_WORK
    return min(check_positive("max_work", max_work), MOST_WORK)


def check_size(shape: Shape) -> None:
    """Check the size of a board, or of each in a batch."""
    if shape and shape[-2] * shape[-1] > MOST_CELLS:
        raise ValueError(
            f"rows x cols must be at most 2**24 for the solver, got {shape[-2]} x {shape[-1]}"
        )


def read_grid(grid: object, *, batch: bool) -> Grid:
    """Return a mine grid, copied only if it needs converting, and not if it is too large."""
    if is_large(grid):
        check_size(claimed_shape(grid))
    cells = engine_kernels.active.as_grid(grid, batch=batch)
    if cells.size > MOST_CELLS:
        check_size(cells.shape)
    return cells
