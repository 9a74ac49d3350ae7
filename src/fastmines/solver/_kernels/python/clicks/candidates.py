"""What chording each number would do, and which numbers are worth considering."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fastmines._support.cells import MINE, Board, neighbors


@dataclass(frozen=True)
class Number:
    block: frozenset[int]  # itself and its neighbours
    mines: frozenset[int]  # in its block
    lone_numbers: frozenset[int]  # in its block
    openings: frozenset[int]  # those that it borders, each named by its first cell


def describe_numbers(board: Board, units: dict[int, int]) -> dict[int, Number]:
    shown: list[int] = board.reshape(-1).tolist()
    numbers = {}
    for cell, number in enumerate(shown):
        if 0 < number < MINE:
            block = frozenset([cell, *neighbors(cell, *board.shape)])
            numbers[cell] = Number(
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
    beside = [near for near in number.block if near in candidates and near != cell]
    own_mines = sum(
        all(near == cell or near not in candidates for near in neighbors(mine, *shape))
        for mine in number.mines
    )

    def linked(first: int, second: int) -> bool:
        one, other = candidates[first], candidates[second]
        return second in one.block or bool(one.openings & other.openings)

    def losses(company: list[int]) -> Iterator[int]:
        """Without it, each of these chords and each of its openings may need its own reveal."""
        unopened = number.lone_numbers.difference(*(candidates[k].lone_numbers for k in company))
        flagged = number.mines.union(*(candidates[k].mines for k in company))
        yield len(company) + len(number.openings) + len(unopened) - 2
        for near in beside:
            other = candidates[near]
            parts = sum(not linked(near, k) for k in company)
            parts += len(number.openings - other.openings)
            yield parts + len(unopened - other.lone_numbers) + len(other.mines - flagged)

    companies: list[list[int]] = [[]]  # the sets of neighbours of which no two are linked
    for near in beside:
        if not number.openings & candidates[near].openings:
            companies += [[*c, near] for c in companies if not any(linked(near, k) for k in c)]
    return all(any(loss <= own_mines for loss in losses(company)) for company in companies)
