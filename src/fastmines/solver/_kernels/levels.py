"""The levels of logic. They are defined by their evidence, so no release can change them."""

from fastmines._support.enums import NamedInt


class Logic(NamedInt):
    """How much evidence it takes to settle a cell.

    A cell is settled at a level if it is the same in every layout that satisfies that level's
    evidence, given the cells settled so far. ``logic=`` takes a member, its value, or its name in
    lower case.

    Attributes
    ----------
    SINGLE
        One clue.
    PAIR
        Any two clues together.
    CLUES
        All the clues, with any number of mines.
    TOTAL
        All the clues, and the mine count.
    GUESS
        No evidence is enough. This is only ever a result.
    """

    __module__ = "fastmines.solver"

    SINGLE = 1
    PAIR = 2
    CLUES = 3
    TOTAL = 4
    GUESS = 5
