"""The solver's errors, worded once for both backends."""

from typing import TypeAlias

from ..._support.errors import LimitError as LimitError

MOST_WORK = 2**30  # the kernels number their steps in 32 bits


class NoLayoutError(ValueError):
    """A kernel found that nothing fits. The façade makes it a ValueError that says why."""


# What one board can cause. A batch kernel returns it with the board's index, and does not raise it.
BOARD_ERRORS = (ValueError, LimitError, MemoryError)
Failure: TypeAlias = tuple[int, Exception]


def name_board(board: int, error: Exception) -> Exception:
    """Return the error, with the index of the board in a batch that caused it."""
    # NumPy's subclass of MemoryError cannot be made from a message.
    kind = MemoryError if isinstance(error, MemoryError) else type(error)
    named = kind(f"board {board}: {error}")
    if isinstance(named, LimitError):
        named.index = board
    return named


def _advice(max_work: int) -> str:
    if max_work >= MOST_WORK:
        return "max_work cannot be raised further"
    return "raise max_work to allow more time and memory"


def too_much_work(max_work: int) -> LimitError:
    return LimitError(
        f"this position needs more than max_work={max_work} steps to solve exactly; "
        f"{_advice(max_work)}"
    )


def no_layout(clues_agree: bool, mines: int, trust_flags: bool, reason: str = "") -> NoLayoutError:
    if clues_agree:
        fault = f"the total of mines={mines} does not fit the view"
    else:
        fault = "no layout of mines fits the numbers of the view, whatever the total"
    doubt = "; with trust_flags=True, a wrong flag can be the cause" if trust_flags else ""
    return NoLayoutError(f"{fault}{reason and ': '}{reason}{doubt}")


def too_many_chord_sets(max_work: int) -> LimitError:
    return LimitError(
        f"this board needs more than max_work={max_work} steps to find its fewest clicks; "
        f"{_advice(max_work)}; zini gives an estimate"
    )


def too_wide_to_sweep() -> LimitError:
    return LimitError(
        "too many chords affect each other across this board to find its fewest clicks, "
        "whatever max_work is; estimate them with zini"
    )
