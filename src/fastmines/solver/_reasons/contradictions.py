"""Proof by contradiction: assume the opposite of a cell, and follow easy steps until a clue fails.

An easy step takes one clue or two. The count of mines may serve as one more clue, which touches
every hidden cell. Cells are numbered ``row * cols + col``.
"""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple, Protocol

COUNT = -1  # in place of a clue's cell: the count of mines
_MOST_TRIED = 32  # kinds of cell, in one search for a proof
_SHORT = 2  # A proof of so few steps ends the search.


class Sheet(Protocol):
    """A view, and what is known of its hidden cells."""

    def number(self, clue: int) -> int: ...
    def hidden_around(self, clue: int) -> list[int]: ...
    def clues_around(self, cell: int) -> list[int]: ...
    def is_mine(self, cell: int) -> bool | None: ...  # None if that is not known


class EasyStep(NamedTuple):
    """What some clues settle. If that is no cell, they cannot hold."""

    clues: tuple[int, ...]
    safe: list[int]
    mines: list[int]
    premises: list[int]  # the known cells that it needs


def find_proof(
    sheet: Sheet, safe: list[int], mines: list[int], evidence: Iterable[Collection[int]]
) -> tuple[list[int], list[int], list[EasyStep]] | None:
    """Return some of these safe cells or mines, and the shortest proof of the first; or None.

    Cells that touch the same clues can change places, so one proof serves for them all. It rests on
    the first set of clues in `evidence` that gives any.
    """
    alike: dict[tuple[bool, frozenset[int]], list[int]] = {}
    for is_mine, cells in (False, safe), (True, mines):
        for cell in cells:
            alike.setdefault((is_mine, frozenset(sheet.clues_around(cell))), []).append(cell)
    for allowed in evidence:
        clues = _Clues(sheet, allowed)
        proofs: list[tuple[list[int], list[int], list[EasyStep]]] = []
        for (is_mine, _), cells in islice(alike.items(), _MOST_TRIED):
            if steps := _refute(clues, cells[0], not is_mine):
                proofs.append(([], cells, steps) if is_mine else (cells, [], steps))
                if len(steps) <= _SHORT:
                    break
        if proofs:
            return min(proofs, key=lambda proof: len(proof[2]))
    return None


def _refute(clues: "_Clues", cell: int, is_mine: bool) -> list[EasyStep] | None:
    """Return the steps from an assumption to a contradiction, or None if they reach none."""
    trial, steps = _Trial(clues), []
    trial.assume([cell], is_mine)
    while step := trial.next_step():
        steps.append(step)
        if not (step.safe or step.mines):
            return _needed(steps)
        trial.assume(step.safe, False)
        trial.assume(step.mines, True)
    return None


def _needed(steps: list[EasyStep]) -> list[EasyStep]:
    """Go back from the contradiction, and keep only the steps and the cells that lead to it."""
    kept, wanted = [steps[-1]], set(steps[-1].premises)
    for step in reversed(steps[:-1]):
        safe, mines = ([cell for cell in cells if cell in wanted] for cells in step[1:3])
        if safe or mines:
            kept.append(step._replace(safe=safe, mines=mines))
            wanted.update(step.premises)
    return kept[::-1]


class _Clues:
    """The allowed clues of a sheet. A set of cells is an int, with a bit for each one met."""

    def __init__(self, sheet: Sheet, allowed: Collection[int]) -> None:
        self.sheet, self.allowed = sheet, allowed
        self.cells: list[int] = []  # by bit
        self.mines = self.safe = 0  # those of them that are known
        self.bit, self.around, self.read = cache(self._bit), cache(self._around), cache(self._read)

    def listed(self, cells: int) -> list[int]:
        found = []
        while cells:
            found.append(self.cells[last := cells.bit_length() - 1])
            cells ^= 1 << last
        return sorted(found)

    def _bit(self, cell: int) -> int:
        bit, is_mine = 1 << len(self.cells), self.sheet.is_mine(cell)
        self.cells.append(cell)
        self.mines |= bit * (is_mine is True)
        self.safe |= bit * (is_mine is False)
        return bit

    def _around(self, cell: int) -> list[int]:
        return [clue for clue in (*self.sheet.clues_around(cell), COUNT) if clue in self.allowed]

    def _read(self, clue: int | None) -> tuple[int, int]:
        """Return a clue's number and its hidden cells. None is a clue of 0 that touches nothing."""
        if clue is None:
            return 0, 0
        return self.sheet.number(clue), sum(map(self.bit, self.sheet.hidden_around(clue)))


class _Trial:
    """What follows from an assumption, on top of what is known."""

    def __init__(self, clues: _Clues) -> None:
        self.clues, self.mines, self.safe = clues, 0, 0
        # The clues that have news, and have yet to be tried alone, or with others.
        self.for_singles: dict[int, None] = {}
        self.for_pairs: dict[int, None] = {}

    def assume(self, cells: list[int], is_mine: bool) -> None:
        for cell in cells:
            self.mines |= self.clues.bit(cell) * is_mine
            self.safe |= self.clues.bit(cell) * (not is_mine)
            for clue in self.clues.around(cell):
                self.for_singles[clue] = self.for_pairs[clue] = None

    def next_step(self) -> EasyStep | None:
        """Return a step of one clue if there is one, and else of two."""
        for waiting in self.for_singles, self.for_pairs:
            for clue in list(waiting):
                for other in [None] if waiting is self.for_singles else self.partners(clue):
                    if step := self.compare(clue, other) or self.compare(other, clue):
                        return step
                del waiting[clue]
        return None

    def compare(self, first: int | None, second: int | None) -> EasyStep | None:
        """Apply the one rule of easy logic, to two clues or to one and None.

        The first number, less the second, is the mines that only the first touches, less those that
        only the second touches. If that takes every cell of the first's that can be a mine, those
        are mines, and the second has no others. If it takes more, the two cannot hold.
        """
        clues = self.clues
        (our_number, ours), (their_number, theirs) = clues.read(first), clues.read(second)
        ours, theirs = ours & ~theirs, theirs & ~ours
        mines, safe = self.mines | clues.mines, self.safe | clues.safe
        spare = (
            (ours & ~safe).bit_count() - (theirs & mines).bit_count() - our_number + their_number
        )
        unknown = ~(mines | safe) if spare == 0 else 0
        if spare > 0 or (spare == 0 and not (ours | theirs) & unknown):
            return None
        premises = (ours & safe) | (theirs & mines)
        used = tuple(clue for clue in (first, second) if clue is not None)
        return EasyStep(used, *map(clues.listed, (theirs & unknown, ours & unknown, premises)))

    def partners(self, clue: int) -> Iterable[int | None]:
        """Return the clues that share an unknown cell with one."""
        clues, cells = self.clues, self.clues.read(clue)[1]
        unknown = clues.listed(cells & ~(self.mines | self.safe | clues.mines | clues.safe))
        return {other: None for cell in unknown for other in clues.around(cell) if other != clue}
