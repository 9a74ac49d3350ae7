"""Getting bytes in and out: the limits, files that are not for us, and saving all or nothing."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from .._support.checks import brief_repr

MAX_BYTES = 2**29  # room for a million expert grids
MAX_TEXT_BYTES = 2**26  # for what is read through Python's lists, which take many times its size
# Only `.npy`, links, `.mine` files and rows as we write them may pass the lower limit. Their start:
_MAY_BE_LARGE = re.compile(rb"\x93NUMPY|\?b=|\d++x\d++x|(?:\d[ ,\t\r\n]++)++\d?$|[.*\r\n]++$")
# What a board's text looks like, when it is given in place of a path.
_BOARD_TEXT = re.compile(r'.*\n|\[\[|\{"|[-0-9.*?FH]++(?:[ ,;\t][-0-9.*?FH]++)+$|[.*]{3,}$')

_SPREADSHEET = "a spreadsheet: save the sheet as .csv"
_MATLAB = "a MATLAB file: open it with scipy.io.loadmat, or write it with writematrix"
_REPLAY = "a replay of a game: read it with a program such as ms_toollib, and save it as .mbf"
_BY_SUFFIX = {
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], _SPREADSHEET),
    **dict.fromkeys([".avf", ".rmv", ".mvf", ".evf", ".rawvf"], _REPLAY),
    **dict.fromkeys([".pkl", ".pickle"], "a pickle, which is never opened: save it as .npy"),
    ".npz": "a NumPy archive of several arrays: open it with numpy.load, and save one as .npy",
    ".mat": _MATLAB,
}
_BY_MAGIC = {
    b"PK\3\4": "a zip archive, as .xlsx and .npz are: unpack it, or save it as .csv or .npy",
    b"\xd0\xcf\x11\xe0": _SPREADSHEET,
    b"\x1f\x8b": "compressed with gzip: unpack it first, as with gunzip",
    b"BZh91AY&SY": "compressed with bzip2: unpack it first, as with bunzip2",
    b"\xfd7zXZ\0": "compressed with xz: unpack it first, as with unxz",
    **dict.fromkeys([b"\x89PNG", b"\xff\xd8\xff"], "a picture: type its cells as text"),
    **dict.fromkeys([b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT"], _MATLAB),
}


class Source(NamedTuple):
    """The content of a file or stream, and what to call it in a message."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        # A file may be named just ".mbf", which pathlib takes to have no suffix.
        return "".join(self.name.lower().rpartition(".")[1:])


def check_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a string or a path, got {brief_repr(path)}")
    return Path(os.fsdecode(path))


def check_size(size: int, is_text: bool = False) -> None:
    if size > (limit := MAX_TEXT_BYTES if is_text else MAX_BYTES):
        what, way = ("JSON and most text", "; use .npy") if is_text else ("a file", "")
        raise ValueError(f"too large: the limit for {what} is {limit >> 20} MiB{way}")


def check_length(found: int, expected: int, claim: str) -> None:
    """Compare a binary file's length with its header's `claim`, such as "3 mines take"."""
    if found != expected:
        fault = "truncated" if found < expected else "too long"
        raise ValueError(f"{fault}: {claim} {brief_repr(expected)} bytes, and it has {found}")


@contextmanager
def prefix_errors(name: object) -> Iterator[None]:
    """Put a file's name before the message of a ValueError."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


@contextmanager
def naming_foreign(source: Source) -> Iterator[None]:
    """Say what a file is, if its kind is one that is not read, such as a spreadsheet.

    Its first bytes refuse it at once. A suffix can lie, so that only explains a failure to read it.
    """
    by_name = _BY_SUFFIX.get(source.suffix)
    for magic, kind in _BY_MAGIC.items():
        if source.data.startswith(magic):
            raise ValueError(f"it is {by_name or kind}")
    try:
        yield
    except ValueError as error:
        raise ValueError(f"it is {by_name}" if by_name else str(error)) from None


def read(file: Any) -> Source:
    """Read an open file or a path. A link that names no file is its own content."""
    if hasattr(file, "read"):
        name = getattr(file, "name", None)
        return read_stream(name if isinstance(name, str) else "the file", file)
    if isinstance(file, str) and not os.path.lexists(file):
        if "b=" in file and "m=" in file and "&" in file:
            return Source("the link", _encode(file))
        if re.match("https?://", file):
            raise ValueError(f"{brief_repr(file)} is no link ?b=SIZE&m=CELLS, and is not fetched")
        if _BOARD_TEXT.match(file):
            ways = "`loads`, `loads_position` or a command's standard input"
            raise ValueError(f"{brief_repr(file)} is no file; give a board's text to {ways}")
    path = check_path(file)
    with path.open("rb") as stream:
        return read_stream(str(path), stream, os.fstat(stream.fileno()).st_size)


def read_stream(name: str, stream: IO[Any], size: int = 0) -> Source:
    """Read to the end. A pipe does not tell its `size`, so that is checked on the way too."""
    pieces: list[bytes] = []
    total = 0
    with prefix_errors(name):
        while piece := stream.read(2**20):
            if isinstance(piece, str) and name.lower().endswith((".npy", ".mbf", ".abf")):
                raise ValueError('it is binary: open it in the mode "rb"')
            pieces.append(_encode(piece) if isinstance(piece, str) else piece)
            total += len(pieces[-1])
            size = max(size, total)
            check_size(size, size > MAX_TEXT_BYTES and not _MAY_BE_LARGE.match(pieces[0][:4096]))
        if not pieces:
            raise ValueError("it is empty")
    return Source(name, b"".join(pieces))


def read_text(text: object) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, got {brief_repr(text)}")
    return Source("the text", _encode(text))


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogatepass")  # "replace" would give "?", which is a hidden cell


def decode(data: bytes) -> str:
    """Decode UTF-8, -16 or -32. A title in a legacy encoding does no harm."""
    # Files that were joined repeat their byte order mark, and 0x1A ends a DOS file.
    return data.decode(json.detect_encoding(data), "replace").replace("\ufeff", "").rstrip("\x1a")


def split_lines(text: str) -> list[str]:
    """Python's csv writes CR CR LF to a text file on Windows, and some programs write LF CR."""
    return text.replace("\r\r\n", "\n").replace("\n\r", "\n").splitlines() or [""]


def write(path: Path, data: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the file as it was."""
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    if target.exists() and not target.is_file():  # a rename would destroy a pipe or a device
        path.write_bytes(data)
        return
    temporary = target.with_name(f".fastmines-{os.urandom(8).hex()}")
    if target.exists():
        path.open("ab").close()  # a rename would ignore that it is read-only
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    except OSError as error:
        # It is the folder that forbids a new file. Other faults get the caller's name for the file.
        is_folder = isinstance(error, PermissionError) and not os.path.lexists(temporary)
        name = target.parent if is_folder else path
        raise OSError(error.errno, error.strerror, str(name)) from None
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()
