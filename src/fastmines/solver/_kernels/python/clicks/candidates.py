"""What chording each number would do, and which numbers are worth considering."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fastmines._support.cells import MINE, Board
from fastmines._support.topology import neighbors


@dataclass(frozen=True)
class Number:
    cell: int
    block: frozenset[int]  # itself and its neighbours
    mines: frozenset[int]  # in its block
    lone_numbers: frozenset[int]  # in its block
    openings: frozenset[int]  # those that it borders, each named by its first cell

    @property
    def marks(self) -> frozenset[int]:
        """What chording it flags or opens, but for openings."""
        return self.mines | self.lone_numbers

    def is_linked(self, other: "Number") -> bool:
        """Whether chording either opens the other."""
        return other.cell in self.block or not self.openings.isdisjoint(other.openings)


def describe_numbers(board: Board, units: dict[int, int]) -> dict[int, Number]:
    shown: list[int] = board.reshape(-1).tolist()
    numbers = {}
    for cell, number in enumerate(shown):
        if 0 < number < MINE:
            block = frozenset([cell, *neighbors(cell, *board.shape)])
            numbers[cell] = Number(
                cell,
                block,
                frozenset(near for near in block if shown[near] == MINE),
                frozenset(near for near in block if shown[near] and near in units),
                frozenset(units[near] for near in block if shown[near] == 0),
            )
    return numbers


def drop_dominated(
    candidates: dict[int, Number], shape: tuple[int, ...], spend: Callable[[int], None]
) -> None:
    """Remove numbers that some shortest solution does without, until there are no more."""
    before = None
    while len(candidates) != before:
        before = len(candidates)
        for cell in list(candidates):
            spend(4)
            if _is_dominated(cell, candidates, shape):
                del candidates[cell]


def _is_dominated(cell: int, candidates: dict[int, Number], shape: tuple[int, ...]) -> bool:
    """Whether leaving it out, or swapping it for a neighbour, never costs more clicks."""
    number = candidates[cell]
    beside = [
        candidates[near] for near in neighbors(cell, shape[0], shape[1]) if near in candidates
    ]
    own_mines = sum(
        all(near == cell or near not in candidates for near in neighbors(mine, shape[0], shape[1]))
        for mine in number.mines
    )

    def losses(chorded: list[Number]) -> Iterator[int]:
        """Without it, each of these chords and each of its openings may need its own reveal."""
        unopened = number.lone_numbers.difference(*(each.lone_numbers for each in chorded))
        flagged = number.mines.union(*(each.mines for each in chorded))
        yield len(chorded) + len(number.openings) + len(unopened) - 2
        for other in beside:
            parts = sum(not other.is_linked(each) for each in chorded)
            parts += len(number.openings - other.openings)
            yield parts + len(unopened - other.lone_numbers) + len(other.mines - flagged)

    sets: list[list[Number]] = [[]]  # the sets of neighbours of which no two are linked
    for other in beside:
        if number.openings.isdisjoint(other.openings):
            sets += [[*some, other] for some in sets if not any(map(other.is_linked, some))]
    return all(any(loss <= own_mines for loss in losses(chorded)) for chorded in sets)
