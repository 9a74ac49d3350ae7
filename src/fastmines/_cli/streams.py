"""What commands read and write: files or standard input, JSON and pictures."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .._formats import files, json, reading
from .._support.arrays import stacked
from .._support.cells import Grid
from .._support.extras import needs_extra
from .._support.topology import Topology

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PICTURES = (".png", ".svg", ".pdf")


def read(name: str | None) -> files.Source:
    """Read a file, or standard input for "-" or None. Only "-" waits for someone to type."""
    if name not in (None, "-"):
        return files.read(name)
    if sys.stdin is None or (name is None and sys.stdin.isatty()):
        raise ValueError("no board was given, as a file, on standard input or by options")
    return files.read_stream("standard input", sys.stdin.buffer)


def read_one_grid(name: str | None, symbols: object, topology: object) -> tuple[Grid, Topology]:
    source = read(name)
    (grid, *others), _, topology = reading.grids(source, symbols, topology)
    if others or grid.ndim == 3:
        raise ValueError(f"{source.name}: it holds a batch, and this command takes one grid")
    return grid, topology


def each_grid(found: list[Grid]) -> Iterator[Grid]:
    """Take apart what `reading.grids` gives."""
    for batch in found:
        yield from stacked(batch)


def print_json(document: object) -> None:
    print(json.encode(document), flush=True)


def check_folder(name: str) -> None:
    """Find out before a long run that its file would have nowhere to go."""
    if not Path(name).parent.is_dir():
        raise ValueError(f"{name}: there is no such folder")
    if Path(name).is_dir():
        raise ValueError(f"{name or '.'}: it is a folder, and a file is needed")


def check_picture(name: str | None) -> None:
    """Find out before a long run that its picture could not be made."""
    if name is None:
        return
    if Path(name).suffix.lower() not in _PICTURES:
        raise ValueError(f"{name}: the name of a picture must end in {', '.join(_PICTURES)}")
    check_folder(name)
    with needs_extra("plot"):
        import matplotlib  # noqa: F401


@contextmanager
def picture(name: str, inches: tuple[float, float]) -> Iterator["Figure"]:
    """Give a figure to draw on, and save it afterwards."""
    from matplotlib.figure import Figure

    figure, image = Figure(inches, layout="constrained"), io.BytesIO()
    yield figure
    figure.savefig(image, format=Path(name).suffix[1:].lower(), dpi=120, bbox_inches="tight")
    files.write(Path(name), image.getvalue())
