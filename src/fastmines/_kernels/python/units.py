"""The 3BV units of a board: its openings, and its lone numbers, which touch no zero."""

from ..._support.cells import MINE, Board
from ..._support.topology import neighbors


def find_units(board: Board) -> dict[int, int]:
    """Map each zero and each lone number to the first cell of its unit, in row order."""
    shown: list[int] = board.reshape(-1).tolist()
    units: dict[int, int] = {}
    for first, number in enumerate(shown):
        if number == 0 and first not in units:
            units[first], stack = first, [first]
            while stack:
                for near in neighbors(stack.pop(), *board.shape):
                    if shown[near] == 0 and near not in units:
                        units[near] = first
                        stack.append(near)
        elif 0 < number < MINE and all(shown[near] for near in neighbors(first, *board.shape)):
            units[first] = first
    return units
