"""The best set of chords, by dynamic programming over the candidates, one at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmines._kernels.python.count import count
from fastmines._kernels.python.units import find_units
from fastmines._support.cells import Grid, neighbors

from ...errors import too_many_chord_sets
from .candidates import Number, describe_numbers, drop_dominated

COMPARISONS_PER_STEP = 16


class State(NamedTuple):
    """All that the undecided candidates need to know of a set of chords."""

    clicks: int  # so far, less a constant; a group is paid for at once, and a merger refunded
    marks: frozenset[int]  # the mines that are flagged, and the lone numbers that are open
    groups: tuple[frozenset[int], ...]  # each as its ports: the candidates and openings it reaches
    chords: tuple[int, ...]


def choose_chords(grid: Grid, max_work: int, units: NDArray[np.int32]) -> list[int]:
    """Return the best cells to chord, and write the first cell of each cell's unit, or -1."""
    spent = 0

    def spend(steps: int) -> None:
        nonlocal spent
        spent += steps
        if spent > max_work:
            raise too_many_chord_sets(max_work)

    board = np.empty_like(grid)
    count(grid, board, mark_mines=True)
    found = find_units(board)
    units.fill(-1)
    units.put(list(found), list(found.values()))
    candidates = describe_numbers(board, found)
    drop_dominated(candidates, grid.shape, spend)

    # How many undecided candidates touch each mine, lone number and opening.
    waiting = Counter(thing for number in candidates.values() for thing in _touched(number))
    met: set[int] = set()  # the openings that a decided candidate borders
    states = [State(0, frozenset(), (), ())]
    for cell in _in_order(candidates, *grid.shape):
        number = candidates.pop(cell)
        waiting.subtract(_touched(number))
        final = {thing for thing in _touched(number) if not waiting[thing]}
        reaches = number.openings.union(near for near in number.block if near in candidates)
        # An opening is a group from the start, as it must be opened somehow.
        new_groups = tuple(frozenset([opening]) for opening in number.openings - met)
        met |= number.openings
        children = [
            _forget(child, {cell} | (final & number.openings), final - number.openings, number)
            for state in states
            for parent in [state._replace(groups=state.groups + new_groups)]
            for child in (parent, _chord(parent, cell, number, reaches))
        ]
        states = _undominated(children, spend)
    return list(states[0].chords)


def _touched(number: Number) -> frozenset[int]:
    return number.mines | number.lone_numbers | number.openings


def _in_order(candidates: dict[int, Number], rows: int, cols: int) -> Iterator[int]:
    """Take one cluster of candidates after another, each along the board's longer side."""

    def place(cell: int) -> tuple[int, int]:
        return (cell % cols if cols >= rows else 0), cell

    unseen = set(candidates)
    for first in sorted(candidates, key=place):
        cluster = [first] if first in unseen else []
        unseen.discard(first)
        for cell in cluster:
            number = candidates[cell]
            shared = number.mines | number.lone_numbers | {cell}
            joined = unseen & {near for thing in shared for near in neighbors(thing, rows, cols)}
            unseen -= joined
            cluster += joined
        yield from sorted(cluster, key=place)


def _chord(state: State, cell: int, number: Number, reaches: frozenset[int]) -> State:
    """It takes a click, its flags, and a reveal, unless a group that it joins has paid for one."""
    joined = [group for group in state.groups if cell in group or group & number.openings]
    apart = [group for group in state.groups if group not in joined]
    return State(
        state.clicks + 2 + len(number.mines - state.marks) - len(joined),
        state.marks | number.mines | number.lone_numbers,
        (*apart, reaches.union(*joined)),
        (*state.chords, cell),
    )


def _forget(state: State, ports: set[int], marks: set[int], number: Number) -> State:
    """Drop what no later candidate touches. A lone number that is still hidden takes a click."""
    return State(
        state.clicks + len((number.lone_numbers & marks) - state.marks),
        state.marks - marks,
        tuple(group - ports for group in state.groups if group - ports),
        state.chords,
    )


def _undominated(states: list[State], spend: Callable[[int], None]) -> list[State]:
    """Return those that no other dominates, the cheapest first."""
    kept: list[State] = []
    for state in sorted(states, key=lambda state: (state.clicks, -len(state.marks))):
        spend(1 + len(kept) // COMPARISONS_PER_STEP)
        if not any(_dominates(leader, state) for leader in reversed(kept)):
            kept.append(state)
    return kept


def _dominates(leader: State, other: State) -> bool:
    """Whether its lead pays for each mark and each port that the other has and it lacks."""
    lead = other.clicks - leader.clicks - len(other.marks - leader.marks)
    unmatched = list(leader.groups)
    for group in other.groups:
        if lead < 0:
            return False
        match = max(unmatched, key=lambda ours: len(ours & group), default=frozenset())
        if match & group:
            unmatched.remove(match)
        lead -= len(group - match)
    return lead >= 0
