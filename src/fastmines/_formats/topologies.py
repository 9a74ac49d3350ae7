"""A board's shape in a file: a field in JSON, or the comment above what a command prints."""

import re
from typing import Any

from .._support.checks import brief_repr
from .._support.topology import NAMED, PLANE, Topology, as_topology, name_of

FIELD = "topology"
# As we write it, with any name. As a person may type it, only with a name that we know.
_TYPED = rb"[ \t]*+#[ \t]*+(?i:topology[ \t]*+:(?=[ \t]*+(?:%b)\b))" % "|".join(NAMED).encode()
COMMENT = re.compile(
    rb"^(?:# topology:|%b)[ \t]*+(\S*+)[ \t]*+(?:\r?\n|\r|\Z)" % _TYPED, re.MULTILINE
)
_ROW = re.compile(rb"^( *+)\S(?: \S)++ *+\r?$", re.MULTILINE)  # as `render` draws one
_UNNAMED = "custom"  # in the comment, so that such text is refused and not read as a flat board
_PARTS = ("neighbors", "wrap", "holes")


def to_json(topology: Topology) -> dict[str, Any]:
    """Return the field to add to a JSON object. A flat board has none."""
    if topology is PLANE:
        return {}
    if (name := name_of(topology)) in NAMED:
        return {FIELD: name}
    holes = None if topology.holes is None else topology.holes.view("u1")
    parts = zip(_PARTS, (topology.neighbors, topology.wrap, holes), strict=True)
    return {FIELD: {name: part for name, part in parts if part is not None}}


def from_json(value: object) -> Topology:
    if isinstance(value, dict) and (extra := [name for name in value if name not in _PARTS]):
        raise ValueError(f"a topology has {', '.join(_PARTS)}, but no {brief_repr(extra[0])}")
    try:
        return as_topology(Topology(**value) if isinstance(value, dict) else value)
    except TypeError as error:  # It is the file that is wrong, and not an argument.
        raise ValueError(str(error)) from None


def to_comment(topology: Topology) -> str:
    """Return the line to put above some text."""
    name = name_of(topology)
    return "" if topology is PLANE else f"# topology: {name if name in NAMED else _UNNAMED}\n"


def from_comments(data: bytes) -> list[Topology]:
    names = {match[1].lower() for match in COMMENT.finditer(data)} if b"#" in data else ()
    if _UNNAMED.encode() in names:
        raise ValueError(
            f"its topology is {_UNNAMED}, which text cannot hold: use .json, "
            "or delete that line and give the topology"
        )
    return [as_topology(name.decode(errors="replace")) for name in sorted(names)]


def from_repr(text: str) -> Topology | None:
    """Return the topology at the end of a `TopologyArray`'s `repr`."""
    if not (found := re.search(r"\btopology=(?:'(\w++)')?", text)):
        return None
    if not found[1]:
        raise ValueError("its topology has no name, so text cannot hold it: save it as .json")
    return as_topology(found[1])


def refuse_staggered(data: bytes) -> None:
    """Refuse text of no stated shape that is drawn as hexagons, as it would be read as squares."""
    indents = list(map(len, _ROW.findall(data))) if b"\n " in data else []
    # Two such rows may be a careless paste, whose first line lost its indent.
    if len(indents) > 2 and all(each == indents[0] + k % 2 for k, each in enumerate(indents)):
        raise ValueError(
            'its rows are staggered, as hexagons are drawn: give the topology, "hex" or "plane"'
        )


def agree(given: Topology | None, stated: Topology, is_view: bool) -> Topology:
    """Return the shape that a file states, if the caller has not given another.

    A view shows its holes, so either may leave those out.
    """
    if given is None or given == stated:
        return stated
    is_alike = (given.neighbors, given.wrap) == (stated.neighbors, stated.wrap)
    if is_view and is_alike and (given.holes is None or stated.holes is None):
        return stated if given.holes is None else given
    raise ValueError(f"its topology is {name_of(stated)}, and not {name_of(given)}")
