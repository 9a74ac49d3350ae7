"""What the calls that take a batch share: arguments with a value for each board, and threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import as_integers
from .._support.cells import View
from .._support.checks import check_cell, check_int
from .._support.parallel import run_chunks
from .._support.rules import check_mines
from .._support.topology import Topology
from ._conflicts import with_reason
from ._kernels.errors import Failure, name_board

_CHUNK_CELLS = 1 << 15  # enough to pay for a thread's scratch memory
_CHUNKS_A_THREAD = 4  # at the least, as some boards take far longer than others


def run_boards(
    task: Callable[[int, int], Failure | None], shape: tuple[int, ...], workers: int
) -> None:
    """Call ``task(start, stop)`` over a batch, and raise the error of the first board that fails.

    A failure does not stop the chunks before it, so the error does not depend on `workers`.
    With the `shape` of a single board, the error names none.
    """
    count = shape[0] if len(shape) == 3 else 1
    chunk = count
    if workers > 1:
        chunk = min(_CHUNK_CELLS // (shape[-2] * shape[-1]), count // (_CHUNKS_A_THREAD * workers))
    failures: list[Failure] = []

    def run(start: int, stop: int) -> None:
        if all(board > start for board, _ in failures) and (failure := task(start, stop)):
            failures.append((start + failure[0], failure[1]))

    run_chunks(run, count, chunk, workers)
    if failures:
        board, error = min(failures, key=lambda failure: failure[0])
        raise name_board(board, error) if len(shape) == 3 else error


def per_board(name: str, values: object, shape: tuple[int, ...]) -> NDArray[Any]:
    """Return one integer with no dimension, or one for each board if `shape` is a batch's."""
    array = as_integers(name, values if len(shape) == 3 else check_int(name, values))
    if array.shape not in ((), shape[:1]):
        raise ValueError(
            f"{name} must be an integer, or one for each board with shape {shape[:1]}, "
            f"got shape {array.shape}"
        )
    return array


@contextmanager
def first_bad(is_bad: NDArray[np.bool_]) -> Iterator[tuple[int, ...]]:
    """Give the index of the first bad value, and name its board in the error that follows."""
    index = (int(is_bad.argmax()),) if is_bad.ndim else ()
    try:
        yield index
    except (ValueError, IndexError) as error:
        raise (name_board(index[0], error) if index else error) from None


def check_batch_mines(mines: object, shape: tuple[int, ...]) -> NDArray[np.int32]:
    """Return the mine count of each board."""
    count, rows, cols = shape
    totals = per_board("mines", mines, shape)
    is_bad = np.asarray((totals < 0) | (totals > rows * cols))
    if is_bad.any():
        with first_bad(is_bad) as index:
            check_mines(totals[index], rows, cols)
    return np.full(count, totals, np.int32)


def flat_cells(
    row: NDArray[Any], col: NDArray[Any], rows: int, cols: int, of: str = ""
) -> NDArray[np.int32]:
    """Return `row * cols + col` of cells on the board. `of` prefixes the names in a message."""
    row, col = np.broadcast_arrays(row, col)
    is_bad = np.asarray((row < 0) | (row >= rows) | (col < 0) | (col >= cols))
    if is_bad.any():
        with first_bad(is_bad) as index:
            check_cell(row[index], col[index], rows, cols, of)
    return np.asarray(row.astype(np.int32) * cols + col.astype(np.int32))


def solve_batch(
    kernel: Callable[..., Failure | None],
    cells: View,
    topology: Topology,
    mines: NDArray[np.int32],
    option: int,
    max_work: int,
    out: NDArray[Any],
    workers: int,
    trust_flags: bool = False,
) -> None:
    """Run a kernel, whose one `option` is `trust_flags` for risks and the heuristics for moves."""

    def solve(start: int, stop: int) -> Failure | None:
        views, totals = cells[start:stop], mines[start:stop]
        failure = kernel(views, topology, totals, option, max_work, out[start:stop])
        if failure is None:
            return None
        k, error = failure
        return k, with_reason(error, views[k], topology, int(totals[k]), trust_flags, max_work)

    run_boards(solve, cells.shape, workers)
