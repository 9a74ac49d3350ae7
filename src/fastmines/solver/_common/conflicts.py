"""Saying why no layout fits a view: which clues cannot all hold, or which totals would do.

The kernels only find that none fits. The reason is defined here by which sets of clues have a
layout, and not by where a count happened to stop, so it is the same on both backends.
"""

import re
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from ..._display.printing import counted
from ..._engine.grid import neighbor_counts
from ..._support.cells import FLAG, HIDDEN, View
from ..._support.topology import PLANE, Topology, name_of
from .. import _kernels
from .._kernels.errors import LimitError, NoLayoutError, no_layout
from .._kernels.records import NO_CLUE, NO_TOTAL, Totals
from .minimal_subset import minimal_subset

_MOST_CLUES = 6  # to name; each costs a binary search
_MOST_RANGES = 6  # of totals to name
_MOST_TRIAL_WORK = 1_000_000  # for one set of clues
_MOST_GAPPED_PARTS = 10_000  # adding up their totals takes the square of this, over a word's bits

Clues = NDArray[np.intp]  # `row * cols + col` of each


def with_reason(
    error: Exception, view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
) -> Exception:
    """Add the reason to a NoLayoutError, if the limits allow finding it. Others pass unchanged."""
    if not isinstance(error, NoLayoutError):
        return error
    with suppress(LimitError):
        # The copy is in case another thread is changing the view.
        clues_agree, reason = _find_reason(view.copy(), topology, mines, trust_flags, max_work)
        error = no_layout(clues_agree, mines, trust_flags, reason)
    # A plain array may have lost its topology on the way here, so say which was assumed.
    return ValueError(f"{error} (topology: {name_of(topology)})")


def _find_reason(
    view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
) -> tuple[bool, str]:
    """Return whether some other total would fit, and what is at fault."""
    if reason := _impossible_clue(view, topology, trust_flags):
        return False, reason
    list_totals = _kernels.active.list_totals
    if mines != NO_TOTAL and (totals := list_totals(view, topology, trust_flags, max_work)):
        return True, _name_totals(totals, mines)
    return False, _name_conflict(view, topology, trust_flags, min(max_work, _MOST_TRIAL_WORK))


def _hidden_around(view: View, topology: Topology) -> NDArray[np.uint8]:
    return neighbor_counts((view == HIDDEN) | (view == FLAG), topology=topology)


def _impossible_clue(view: View, topology: Topology, trust_flags: bool) -> str:
    """Name the first clue that cannot hold even alone, if there is one."""
    hidden = _hidden_around(view, topology)
    flagged = neighbor_counts((view == FLAG) & trust_flags, topology=topology)
    is_wrong = (view >= 0) & ((view > hidden) | (view < flagged))
    if not is_wrong.any():
        return ""
    cell = divmod(int(is_wrong.argmax()), view.shape[1])
    if view[cell] > hidden[cell]:
        count, kind = hidden[cell], "hidden"
    else:
        count, kind = flagged[cell], "flagged"
    return f"the {view[cell]} at {cell} has {counted(count, f'{kind} neighbour')}"


def _name_conflict(view: View, topology: Topology, trust_flags: bool, max_work: int) -> str:
    """Name some clues that cannot all hold, though without any one of them the rest can.

    That is a minimal unsatisfiable subset. Its first clue is the first in row order that
    contradicts those before it, and the others are sought outwards from it.
    """
    cols = view.shape[1]

    def fail(found: list[int], more: Clues) -> bool:
        clues = np.append(more, found) if found else more
        return len(clues) > 0 and not _can_hold(view, topology, clues, trust_flags, max_work)

    def outwards(first: int, rest: Clues) -> Clues:
        distances = (rest // cols - first // cols) ** 2 + (rest % cols - first % cols) ** 2
        return rest[np.argsort(distances, kind="stable")]

    clues = np.flatnonzero((view >= 0) & (_hidden_around(view, topology) > 0))
    found = minimal_subset(clues, fail, most=_MOST_CLUES, arrange=outwards)
    if not found:  # they all hold, so the view has changed since the kernel saw it
        return ""
    names = [f"the {view.item(clue)} at {divmod(clue, cols)}" for clue in sorted(found)]
    is_whole = fail(found, clues[:0])
    return listed(names if is_whole else [*names, "others"], "and") + " cannot all hold"


def _can_hold(
    view: View, topology: Topology, clues: Clues, trust_flags: bool, max_work: int
) -> bool:
    """Return whether some clues have a layout. The other open cells are safe, but say nothing."""
    rows, cols = np.divmod(clues, view.shape[1])
    (top, left), (bottom, right) = (0, 0), view.shape
    if topology is PLANE:  # where the cells around the clues are enough
        top, left = max(rows.min() - 1, 0), max(cols.min() - 1, 0)
        bottom, right = rows.max() + 2, cols.max() + 2
    window = np.ascontiguousarray(view[top:bottom, left:right])
    trial = np.where(window < 0, window, np.int8(NO_CLUE))
    chosen = rows - top, cols - left
    trial[chosen] = window[chosen]
    return _kernels.active.has_layout(trial, topology, trust_flags, max_work)


def _name_totals(totals: Totals, mines: int) -> str:
    """Say which totals fit, or if they are scattered, which are nearest to `mines`."""
    fewest, most = totals.bounds()
    ranges = _ranges(totals)
    if 0 < len(ranges) <= _MOST_RANGES:
        names = [str(low) if low == high else f"{low} to {high}" for low, high in ranges]
        return f"its numbers allow only {listed(names, 'or')}"
    nearest = [high for _, high in ranges if high < mines][-1:]
    nearest += [low for low, _ in ranges if low > mines][:1]
    examples = f", such as {listed([*map(str, nearest)], 'and')}" if nearest else ""
    return f"its numbers allow only some totals from {fewest} to {most}{examples}"


def _ranges(totals: Totals) -> list[tuple[int, int]]:
    """Return the first and last of each run of totals that fit; none if that is too much work."""
    gapped = [part for part in totals.parts if len(part) <= part[-1] - part[0]]
    if len(gapped) > _MOST_GAPPED_PARTS:
        return []
    fewest, most = totals.bounds()
    # Bit k says whether `fewest + k` fits. The parts without gaps give one run, and then each
    # other part is added: 0b11 and the part (0, 3) give 0b11 | (0b11 << 3) = 0b11011.
    fits = (2 << (most - fewest - sum(part[-1] - part[0] for part in gapped))) - 1
    for part in gapped:
        before = fits
        for total in part[1:]:
            fits |= before << (total - part[0])
    runs = re.finditer("1+", f"{fits:b}"[::-1])
    return [(fewest + run.start(), fewest + run.end() - 1) for run in runs]


def listed(names: list[str], conjunction: str) -> str:
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else names[0]
