"""What is known of a board, and reading that from a view."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse
from typing import Self

from fastmines._support.cells import FLAG, HOLE, View
from fastmines._support.topology import Topology, neighbors, with_holes

from ...records import NO_CLUE


@dataclass(frozen=True)
class Knowledge:
    """What is known of a board, or assumed. Cells are numbered ``row * cols + col``."""

    rows: int
    cols: int
    topology: Topology  # with the holes
    around: "Neighbors"
    mines: int  # on the whole board, or NO_TOTAL
    max_work: int  # the most steps that a count may take
    numbers: dict[int, int]  # of the open cells
    known: dict[int, int]  # 1 or 0, for hidden cells taken to be mined or clear

    @property
    def cells(self) -> Iterator[int]:
        """All but the holes."""
        return filterfalse(self.is_hole, range(self.rows * self.cols))

    def is_hole(self, cell: int) -> bool:
        return self.topology.holes is not None and bool(self.topology.holes.flat[cell])

    def assuming(self, numbers: dict[int, int], known: dict[int, int]) -> Self:
        return replace(self, numbers=self.numbers | numbers, known=self.known | known)


class Neighbors(dict[int, list[int]]):
    """The neighbours of each cell, listed when they are first wanted.

    Lists for all of a huge board would take Python seconds to free, in which Ctrl-C must wait.
    """

    def __init__(self, rows: int, cols: int, topology: Topology) -> None:
        self.shape, self.topology = (rows, cols), topology

    def __missing__(self, cell: int) -> list[int]:
        return self.setdefault(cell, neighbors(cell, *self.shape, topology=self.topology))


neighbors_on = lru_cache(maxsize=1)(Neighbors)


def knowledge_of(
    view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
) -> Knowledge:
    rows, cols = view.shape
    cells = view.ravel().data  # Making a list of a huge view would hold up Ctrl-C.
    numbers = {cell: shown for cell, shown in enumerate(cells) if 0 <= shown < NO_CLUE}
    flags = {cell: 1 for cell, shown in enumerate(cells) if trust_flags and shown == FLAG}
    safe = {cell: 0 for cell, shown in enumerate(cells) if shown == NO_CLUE}
    if HOLE in view:
        topology = with_holes(topology, view == HOLE)
    around = neighbors_on(rows, cols, topology)
    return Knowledge(rows, cols, topology, around, mines, max_work, numbers, flags | safe)
