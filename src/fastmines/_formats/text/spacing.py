"""What the spaces in a table's rows may mean: cells that were left blank, or a stagger."""

import re
from collections.abc import Sequence

import numpy as np

from ..._support.cells import HIDDEN, MINE
from ..._support.topology import PLANE
from ..symbols import Cells, Codes
from .lines import BARS, Lines


def may_be_cells(lines: Lines, indices: Sequence[int], codes: Codes, has_side: bool) -> bool:
    """Whether spaces, or a frame of bars, may be cells too: those that no symbol stands for."""
    notation, first, width = lines.notation, indices[0], codes.shape[1]
    if " " in notation.own and not lines.separator:  # Evenly spread cells may have gaps between.
        is_filled = codes != notation.code(" ")
        step = np.gcd.reduce([*np.flatnonzero(is_filled.any(axis=0)), width - 1])
        return bool(step > 1 and (notation.is_view or not is_filled[:, ::step].all()))
    # An edge 0, 1 may be labels, so its 0 does not show that zeros are written.
    top, side = (edge[:3].tolist() == [0, 1] for edge in (codes[0], codes[:, 0]))
    blanks, values = notation.unwritten(codes[top:, side:]), notation.values(codes)
    # The cells beside which a blank may lie. No zero touches a mine, or in a game a hidden cell.
    is_free = (values != HIDDEN) & (values != MINE) & bool(blanks) | (HIDDEN in blanks)
    if lines.separator not in " " and not lines.is_spaced(first):
        is_padded = all(lines.frame) and re.match(r" *+\S .* \S$", lines[first])
        is_sure = is_padded or lines.rules or not any(lines.frame)
        edges = is_free[:, [0, -1]][:, lines.frame]
        return not is_sure and bool("" in notation.own or edges.all())
    for k, row in ((first - 1, 0), (indices[-1] + 1, -1)):  # A row of blanks is a blank line.
        line = lines[k] if 0 <= k < len(lines) else ""
        if set(line) == {" "} and len(line) >= width - 1 and is_free[row].all():
            return True
    if not blanks:
        return False
    # Count the spare spaces before each cell and after the last. Each row must have room.
    room = np.zeros((len(indices), width + 1), int)
    for spare, k in zip(room, indices, strict=True):
        line = re.sub(rf"^ *+[{BARS}]( ?)(.*)\1[{BARS}] *+$", r"\2", lines[k])  # It is a frame.
        line = re.sub(rf" ?[{BARS}] ?", " ", line)
        *gaps, last = (gap.count(" ") for gap in re.split(r"\S++", line))
        gaps[1:] = [gap - 1 - bool(lines.rules) for gap in gaps[1:]]  # `tabulate` puts two.
        gaps = gaps[has_side:][:width]
        spare[: len(gaps)], spare[-1] = gaps, last
    if len({tuple(m.end() for m in re.finditer(r"\S++", lines[k])) for k in indices}) == 1:
        room = room.min(axis=0)  # The columns are aligned, so a short symbol has more spaces.
    is_free = np.pad(is_free, ((0, 0), (1, 1)), constant_values=True)
    return bool(((room > 0) & is_free[:, 1:] & is_free[:, :-1]).any(axis=1).all())


def check_stagger(lines: Lines, indices: Sequence[int], cells: Cells, has_side: bool) -> None:
    """Allow only the stagger of `render`, on hexagons. With `has_side`, `cells` has the labels."""
    rows, firsts = [lines[k] for k in indices], cells[:, int(has_side)]
    if "" in firsts or not (has_side or any(row[0].isspace() for row in rows)):
        return
    starts, widths, spaces = np.zeros((3, len(rows)), int)
    for r, (row, label, first) in enumerate(zip(rows, cells[:, 0], firsts, strict=True)):
        starts[r] = row.find(first, row.find(label) + len(label) if has_side else 0)
        widths[r], spaces[r] = len(first), row.count(" ", 0, starts[r])
    if " " in firsts:  # A space does not show where it starts, but the row shows where it ends.
        starts = spaces = np.array([len(row) - len(rows[0]) for row in rows])
    # The first cells may be centred, aligned to either side, or follow labels of any length.
    is_centred = np.ptp(widths) and len(set(map(len, rows))) == 1
    if is_centred or not all(map(np.ptp, (starts, starts + widths, spaces))):
        return
    topology, moves = lines.notation.topology, np.diff(starts)
    is_hex = topology is not None and topology.neighbors == "hex"
    # A paste may have a stray space, or a first line that lost an indent of a cell or more.
    is_half = abs(moves[0]) * (cells.shape[1] - has_side) < len(rows[0]) - starts[0]
    if is_hex or (is_half if len(rows) == 2 else 2 * np.count_nonzero(moves) > len(moves)):
        fault = f"line {indices[np.flatnonzero(moves)[0] + 1] + 1}: its rows are staggered"
        if not any(at[1] > at[0] and (at[2:] == at[:-2]).all() for at in (starts, starts + widths)):
            raise ValueError(f"{fault}, and not as hexagons are, with every second one indented")
        if not (is_hex or topology is PLANE):
            raise ValueError(f'{fault}, as hexagons are: give the topology, "hex" or "plane"')
