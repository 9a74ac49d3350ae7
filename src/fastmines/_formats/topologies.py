"""A board's topology in a file: a field in JSON, or the comment above what a command prints."""

import re
from collections import Counter
from typing import Any

from .._support.cells import Grid
from .._support.topology import (
    NAMED,
    PLANE,
    UNNAMED,
    Topology,
    as_topology,
    name_of,
    topology_comment,
    topology_to_json,
)
from .symbols import Notation

FIELD = "topology"
# As we write it, with any name. As a person may type it, only with a name that we know.
_TYPED = rb"[ \t]*+#[ \t]*+(?i:topology[ \t]*+:(?=[ \t]*+(?:%b)\b))" % "|".join(NAMED).encode()
COMMENT = re.compile(rb"^(?:# topology:|%b)[ \t]*+(\S*+)[ \t]*+(?:\n|\Z)" % _TYPED, re.MULTILINE)
_EXTENT = re.compile(rb"^# grids: (\d{1,20}) of (\d{1,10})x(\d{1,10})\s*?$", re.MULTILINE)


def to_json(topology: Topology) -> dict[str, Any]:
    """Return the field to add to a JSON object. A flat board has none."""
    return {} if topology is PLANE else {FIELD: topology_to_json(topology)}


def to_comment(topology: Topology, count: int, shape: tuple[int, ...]) -> str:
    """Return the lines to put above some text, which say how many grids they are for.

    Otherwise flat grids that are printed next would take on the topology. A stagger tells that too.
    """
    is_clear = topology is PLANE or topology.neighbors == "hex"
    extent = "" if is_clear else "# grids: {} of {}x{}\n".format(count, *shape)
    return topology_comment(topology) + extent


def from_comments(data: bytes) -> list[Topology]:
    names = {match[1].lower() for match in COMMENT.finditer(data)} if b"#" in data else ()
    return [from_name(name.decode(errors="replace")) for name in sorted(names)]


def from_name(name: str) -> Topology:
    if name == UNNAMED:
        ways = "use .json, or delete it here and give it as an argument"
        raise ValueError(f"its topology is {UNNAMED}, which text cannot hold: {ways}")
    return as_topology(name)


def check_extent(data: bytes, grids: list[Grid]) -> None:
    """Refuse grids that the comments in some text may not be meant for."""
    left, stated = Counter(grid.shape for grid in grids), _EXTENT.findall(data)
    for count, rows, cols in stated:
        left[int(rows), int(cols)] -= int(count)
    # With no such line, each grid has its own comment, or they are alike and have one on top.
    is_run = COMMENT.match(data) and len({(grid.shape, grid.sum()) for grid in grids}) == 1
    is_covered = is_run or len(grids) <= len(COMMENT.findall(data))
    are_drawn_alike = data.count(b"\n ") not in range(1, sum(len(grid) // 2 for grid in grids))
    if max(left.values()) > 0 if stated else not (is_covered and are_drawn_alike):
        raise ValueError("it states the topology of only some grids: read them apart, or give it")


def agree(notation: Notation, stated: Topology) -> Notation:
    """Take on the topology that a file states. A view shows its holes, so it may leave them out."""
    given = notation.topology or stated
    is_alike = (given.neighbors, given.wrap) == (stated.neighbors, stated.wrap)
    lacks_holes = notation.is_view and (given.holes is None or stated.holes is None)
    if given != stated and not (is_alike and lacks_holes):
        raise ValueError(f"its topology is {name_of(stated)}, and not {name_of(given)}")
    return notation.extended(None, stated if given.holes is None else given)
