"""Finding the boards of a piece that are too hard for the solver, or that cause an error."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._support.errors import LimitError
from ..._support.interrupt import StoppedError, checkpoint
from .tally import check_names

Columns: TypeAlias = dict[str, NDArray[Any]]
_Measure: TypeAlias = Callable[[range], Columns]


def decide(measure: _Measure, indices: range, where: str) -> tuple[Columns, list[int]]:
    """Return the values of the boards that meet no limit, and the indices of the others.

    Any other error gets a note that says `where` it was, and at which index.
    """
    parts, undecided, todo = [], [], [indices]
    while todo:
        checkpoint()
        piece = todo.pop()
        try:
            parts.append(measure(piece))
        except LimitError as error:
            if len(piece) == 1:
                undecided.append(piece.start)
                continue
            # The error's index is only a hint, as the solver may have got just some of the boards.
            cuts = {0, len(piece) // 2, len(piece)}
            if error.index is not None and 0 <= error.index < len(piece):
                cuts |= {error.index, error.index + 1}
            todo += [piece[start:stop] for start, stop in pairwise(sorted(cuts))][::-1]
        except (StoppedError, MemoryError):
            raise
        except Exception as error:
            bad = _narrow(measure, piece, type(error))
            place = f"index {bad[0]}" if len(bad) == 1 else f"indices {bad[0]} to {bad[-1]}"
            error.add_note(f"{where}, at {place}")
            raise
    if len(parts) < 2:
        return parts[0] if parts else {}, undecided
    for part in parts:
        check_names(parts[0], part)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, undecided


def _narrow(measure: _Measure, piece: range, kind: type[Exception]) -> range:
    """Halve a piece for as long as one half alone raises that kind of error."""
    middle = len(piece) // 2
    for half in (piece[:middle], piece[middle:]) if middle else ():
        try:
            measure(half)
        except Exception as error:
            if type(error) is kind:
                return _narrow(measure, half, kind)
    return piece
