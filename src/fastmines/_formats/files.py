"""Getting bytes in and out: the size limit, encodings, and saving all or nothing."""

import codecs
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .._support.checks import brief_repr

MAX_BYTES = 2**29  # room for a million expert grids, or 4096x4096 from numpy.savetxt
MAX_JSON_BYTES = 2**26  # lower, since Python's lists take many times the text
BLOCK = 2**16  # bytes at a time: the temporaries stay in cache, and Ctrl-C gets its turn
_READ_BYTES = 2**20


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


def check_size(size: int, limit: int, kind: str = "a file") -> None:
    if size > limit:
        raise ValueError(f"too large: the limit for {kind} is {limit >> 20} MiB")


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


def read(path: object) -> Source:
    file = check_path(path)
    with file.open("rb") as stream:
        size = os.fstat(stream.fileno()).st_size
        if file.name.lower().endswith(".json"):
            with prefix_errors(file):
                check_size(size, MAX_JSON_BYTES, "JSON")
        return read_stream(str(file), stream, size)


def read_stream(name: str, stream: BinaryIO, size: int = 0) -> Source:
    """Read to the end. A pipe does not tell its `size`, so that is checked on the way too."""
    with prefix_errors(name):
        check_size(size, MAX_BYTES)
        pieces, total = [], 0
        while piece := stream.read(max(size - total, _READ_BYTES)):
            total += len(piece)
            check_size(total, MAX_BYTES)
            pieces.append(piece)
        if not pieces:
            raise ValueError("it is empty")
    return Source(name, b"".join(pieces))


def decode(data: bytes) -> Iterator[str]:
    """Decode UTF-8, -16 or -32, in parts. A title in a legacy encoding does no harm."""
    parts = (data[k : k + BLOCK] for k in range(0, len(data), BLOCK))
    for text in codecs.iterdecode(parts, json.detect_encoding(data), "replace"):
        yield text.replace("\ufeff", "")  # Files that were joined or converted repeat their mark.


def blocks(
    text: bytes | bytearray, start: int, end: int, boundary: re.Pattern[bytes]
) -> Iterator[bytes]:
    """Cut a span of text into blocks, each of which ends with a match of `boundary`."""
    while start < end:
        found = boundary.search(text, start + BLOCK, end)
        stop = found.end() if found else end
        yield bytes(text[start:stop])
        start = stop


def write(path: Path, data: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the file as it was."""
    target = Path(os.path.realpath(path))  # a link stays a link
    if target.exists() and not target.is_file():  # a rename would destroy a pipe or a device
        path.write_bytes(data)
        return
    temporary = target.with_name(f".fastmines-{os.urandom(8).hex()}")
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # a rename would ignore that it is read-only
                shutil.copymode(target, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # with the caller's name
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()
