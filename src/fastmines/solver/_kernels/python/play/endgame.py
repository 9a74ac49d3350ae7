"""Exact play, by searching the game over every layout that is still possible.

This is expectimax with branch and bound, memoised on the set of layouts. At best one layout of
each group is won (see `layouts`), so the search minimises the *losses*: the groups in which none
is. A click loses at once the groups that have only mines there, which is its lower bound.
"""

from collections import defaultdict
from dataclasses import dataclass
from operator import itemgetter

from fastmines._support.cells import MINE

from ... import policy
from ..risks.analysis import Analysis
from .layouts import group_layouts, list_layouts

Layouts = tuple[int, ...]  # a set of them, as ascending indices

# The budget is in moves of one layout from a set to a part of it. The rest is priced to match.
ENTRY_COST = 16  # of remembering a set
CELLS_PER_COST = 256  # a layout costs one more for each so many cells
LAYOUTS_PER_COST = 4096  # listing a layout's cell costs one, and one more for each so many layouts
MOST_DEPTH = 200  # in a row; a deeper search could overflow the stack, so it counts as too costly


class OverBudgetError(Exception):
    """The search has spent its budget."""


@dataclass
class Entry:
    """What is known of a set in which the player must guess."""

    losses: int  # with the best play there are at least these
    exact: bool  # whether there are no more


class Endgame:
    """One search. Its cells are numbered by their place in `cells`."""

    def __init__(self, analysis: Analysis, cells: list[int], budget: int) -> None:
        self.budget = budget
        self.spend(analysis.layouts * len(cells) * (1 + analysis.layouts // LAYOUTS_PER_COST))
        groups = group_layouts(list_layouts(analysis, cells))
        self.group_of = [k for k, group in enumerate(groups) for _ in group]
        self.columns = list(zip(*(layout for group in groups for layout in group), strict=True))
        self.everything = tuple(range(analysis.layouts))
        self.weight = 1 + len(cells) // CELLS_PER_COST
        self.table: dict[Layouts, Entry] = {}

    def spend(self, cost: int) -> None:
        self.budget -= cost
        if self.budget < 0:
            raise OverBudgetError

    def count_groups(self, layouts: Layouts) -> int:
        return len({self.group_of[k] for k in layouts})

    def survivors(self, cell: int, layouts: Layouts) -> int:
        """Count the groups that have a layout in which the cell is safe."""
        column = self.columns[cell]
        return len({self.group_of[k] for k in layouts if column[k] != MINE})

    def free_cell(self, layouts: Layouts) -> int | None:
        """Return the first cell that is safe and tells something. No move is better than that."""
        for cell, shown in enumerate(map(itemgetter(*layouts), self.columns)):
            if MINE not in shown and len(set(shown)) > 1:
                return cell
        return None

    def guesses(self, layouts: Layouts) -> list[tuple[int, int]]:
        """List (losses at once, cell) in order. A cell that can show one number only is no use."""
        groups = self.count_groups(layouts)
        return sorted(
            (groups - self.survivors(cell, layouts), cell)
            for cell, shown in enumerate(map(itemgetter(*layouts), self.columns))
            if len(set(shown) - {MINE}) > 1
        )

    def look_up(self, layouts: Layouts) -> Entry:
        if layouts not in self.table:
            self.spend(ENTRY_COST * self.weight)
            groups, guesses = self.count_groups(layouts), self.guesses(layouts)
            losses = guesses[0][0] if guesses else groups - 1
            # One layout can always be won, and two if a cell can tell them apart.
            self.table[layouts] = Entry(losses, exact=groups - losses <= 2)
        return self.table[layouts]

    def solve(self, layouts: Layouts, limit: int, depth: int) -> int:
        """Return the losses of the best play, or a lower bound on them that is `limit` or more."""
        if depth >= MOST_DEPTH:
            raise OverBudgetError
        best = self.count_groups(layouts) - 1
        for losses, cell in self.guesses(layouts):
            if losses >= min(best, limit):
                return min(best, losses)
            best = min(best, self.click(cell, layouts, losses, min(best, limit), depth))
        return best

    def click(self, cell: int, layouts: Layouts, losses: int, limit: int, depth: int) -> int:
        """Like `solve`, for play that begins with a click that has these losses at once."""
        # First open all that is free, as the bounds of the sets that remain often reach the limit.
        clicks, unsolved = [(cell, layouts)], []
        while clicks and losses < limit:
            for part in self.split(*clicks.pop()):
                if self.group_of[part[0]] == self.group_of[part[-1]]:
                    continue  # one layout of a lone group is always won
                if (free := self.free_cell(part)) is not None:
                    if len(part) > 2:  # or else both are won
                        clicks.append((free, part))
                elif len(part) == 2:
                    losses += 1
                else:
                    entry = self.look_up(part)
                    losses += entry.losses
                    if not entry.exact:
                        unsolved.append((part, entry))
        for part, entry in unsolved:
            if losses >= limit:
                break
            others = losses - entry.losses
            entry.losses = self.solve(part, limit - others, depth + 1)
            losses = others + entry.losses
            entry.exact = losses < limit
        return losses

    def split(self, cell: int, layouts: Layouts) -> list[Layouts]:
        """Divide the layouts that survive a click by the number that it shows."""
        self.spend(len(layouts) * self.weight)
        parts = defaultdict(list)
        for k in layouts:
            parts[self.columns[cell][k]].append(k)
        return [tuple(parts[number]) for number in sorted(parts) if number != MINE]

    def wins(self, cell: int) -> int:
        """Return how many layouts are won by clicking a cell and then playing perfectly."""
        survivors = self.survivors(cell, self.everything)
        return survivors - self.click(cell, self.everything, 0, survivors, 0)


def best_endgame_move(analysis: Analysis, cells: list[int]) -> int | None:
    """Return the best of the unknown cells, none of which is safe; None if that is out of reach."""
    if analysis.layouts > policy.ENDGAME_LAYOUTS or len(cells) > policy.ENDGAME_CELLS:
        return None
    move = 0  # if no cell can show two numbers, any will do
    try:
        endgame = Endgame(analysis, cells, policy.ENDGAME_BUDGET)
        best = endgame.count_groups(endgame.everything) - 1
        for losses, cell in endgame.guesses(endgame.everything):
            if (total := endgame.click(cell, endgame.everything, losses, best, 0)) < best:
                best, move = total, cell
    except OverBudgetError:
        return None
    return cells[move]
