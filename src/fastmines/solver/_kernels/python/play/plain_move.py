"""A safe cell that single clues show on a flat board, found with no count."""

from fastmines._support.cells import FLAG, HIDDEN, View
from fastmines._support.topology import PLANE

from ...records import NO_CELL
from ..logic.knowledge import neighbors_on


def find_plain_move(view: View) -> int:
    """Return `row * cols + col` of the first safe neighbour of the first clue that is met, or -1.

    A clue is *full* if its number is that of its hidden neighbours, which are then mines. Any other
    clue that has its number of those mines is *met*. Some layout must fit the view.
    """
    shown, around = view.ravel().data, neighbors_on(*view.shape, PLANE)

    def hidden_around(clue: int) -> set[int]:
        return {cell for cell in around[clue] if shown[cell] in (HIDDEN, FLAG)}

    def is_mined(cell: int) -> bool:
        return any(shown[clue] == len(hidden_around(clue)) for clue in around[cell])

    for clue, number in enumerate(shown):
        if number >= 0:
            hidden = hidden_around(clue)
            mined = set(filter(is_mined, hidden))
            if len(mined) == number < len(hidden):
                return min(hidden - mined)
    return NO_CELL
