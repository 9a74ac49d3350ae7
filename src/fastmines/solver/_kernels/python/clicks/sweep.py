"""The best set of chords, by dynamic programming over the candidates, one at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmines._kernels.python.count import count
from fastmines._kernels.python.units import find_units
from fastmines._support.cells import Grid, neighbors

from ...errors import too_many_chord_sets
from .candidates import Number, describe_numbers, drop_dominated

COMPARISONS_PER_STEP = 4


class State(NamedTuple):
    """All that the undecided candidates need to know of a set of chords."""

    clicks: int  # so far, less a constant; a group is paid for at once, and a merger refunded
    marks: frozenset[int]  # the mines that are flagged, and the lone numbers that are open
    groups: tuple[frozenset[int], ...]  # each as its ports: the undecided candidates it reaches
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

    borders = defaultdict(set)  # of the openings that the sweep has not come to yet
    for cell, number in candidates.items():
        for opening in number.openings:
            borders[opening].add(cell)
    # How many undecided candidates touch each mine and each lone number.
    waiting = Counter(mark for each in candidates.values() for mark in each.marks)

    states = [State(0, frozenset(), (), ())]
    for cell in _in_order(candidates, *grid.shape):
        number = candidates.pop(cell)
        waiting.subtract(number.marks)
        final = {mark for mark in number.marks if not waiting[mark]}
        # An opening is a group from the start, as it must be opened somehow.
        openings = [frozenset(borders.pop(each)) for each in number.openings if each in borders]
        parents = [state._replace(groups=(*state.groups, *openings)) for state in states]
        reaches = frozenset(near for near in number.block if near in candidates)
        children = parents + [_chord(parent, number, reaches) for parent in parents]
        children = [_forget(child, number, final) for child in children]
        states = _undominated(children, candidates, spend)
    return list(states[0].chords)


def _in_order(candidates: dict[int, Number], rows: int, cols: int) -> Iterator[int]:
    """Take one cluster of candidates after another, each along the board's longer side."""

    def place(cell: int) -> tuple[int, int]:
        return (cell % cols if cols >= rows else 0), cell

    unseen = set(candidates)
    for first in sorted(candidates, key=place):
        cluster = [first] if first in unseen else []
        unseen.discard(first)
        for cell in cluster:
            shared = candidates[cell].marks | {cell}
            joined = unseen & {near for thing in shared for near in neighbors(thing, rows, cols)}
            unseen -= joined
            cluster += joined
        yield from sorted(cluster, key=place)


def _chord(state: State, number: Number, reaches: frozenset[int]) -> State:
    """It takes a click, its flags, and a reveal, unless a group that it joins has paid for one."""
    joined = [group for group in state.groups if number.cell in group]
    apart = [group for group in state.groups if number.cell not in group]
    return State(
        state.clicks + 2 + len(number.mines - state.marks) - len(joined),
        state.marks | number.marks,
        (*apart, reaches.union(*joined)),
        (*state.chords, number.cell),
    )


def _forget(state: State, number: Number, final: set[int]) -> State:
    """Drop what no later candidate touches. A lone number that is still hidden takes a click."""
    groups = (group - {number.cell} for group in state.groups)
    return State(
        state.clicks + len((number.lone_numbers & final) - state.marks),
        state.marks - final,
        tuple(group for group in groups if group),
        state.chords,
    )


def _undominated(
    states: list[State], candidates: dict[int, Number], spend: Callable[[int], None]
) -> list[State]:
    """Return those that no other dominates, the cheapest first."""

    def promise(state: State) -> tuple[int, int]:
        return state.clicks, -len(state.marks) - sum(map(len, state.groups))

    kept: list[State] = []
    for state in sorted(states, key=promise):
        spend(1 + len(kept) // COMPARISONS_PER_STEP)
        for leader in reversed(kept):  # each mark that it lacks could cost it a click
            lead = state.clicks - leader.clicks - len(state.marks - leader.marks)
            if lead < 0:
                continue
            spend(len(state.groups) * (1 + len(leader.groups) // COMPARISONS_PER_STEP))
            if _groups_make_up(leader, state, lead, candidates):
                break
        else:
            kept.append(state)
    return kept


def _groups_make_up(leader: State, other: State, lead: int, candidates: dict[int, Number]) -> bool:
    """Whether the other's groups can save at most `lead` clicks more than the leader's can.

    Each of them is built from those of the leader's that are still unused. Each clique of the
    ports that are then missing could be worth a click.
    """
    unused = list(leader.groups)
    for missing in other.groups:
        for ours in sorted(unused, key=missing.issubset, reverse=True):
            if missing & ours:
                missing -= ours
                unused.remove(ours)
        cliques: list[list[Number]] = []
        for port in map(candidates.__getitem__, missing):
            clique = next((each for each in cliques if all(map(port.is_linked, each))), None)
            if clique is None:
                cliques.append([port])
            else:
                clique.append(port)
        lead -= len(cliques)
        if lead < 0:
            return False
    return True
