"""Standard output and error, which may be closed, full, or a pipe that nobody reads any more."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO, cast


class _Stream:
    """Stands in for a standard stream, to know its failures from those of other files."""

    def __init__(self, stream: TextIO | None, *, is_needed: bool) -> None:
        self._stream = stream  # None if it was closed before the start
        self._is_needed = is_needed  # a result is; a seed or a progress bar is not

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        try:
            if self._stream is None:
                raise OSError(errno.EBADF, "it is closed")
            self._stream.write(text)
        except OSError as error:
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            if self._stream is not None:
                self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        if self._stream is not None:
            # Python flushes once more at exit, and would report the same failure again.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._is_needed:
            raise OutputError(error) from None


class OutputError(Exception):
    """Standard output failed. This is no OSError, as argparse would pass over that in silence."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"standard output: {cause.strerror or cause}")
        self.was_closed = cause.errno == errno.EBADF
        self.is_broken_pipe = cause.errno in (errno.EPIPE, errno.EINVAL)  # Windows says EINVAL


@contextmanager
def guarded() -> Iterator[None]:
    """Let a failure of standard output raise `OutputError`, and one of standard error pass."""
    streams = sys.stdout, sys.stderr
    sys.stdout = cast(TextIO, _Stream(sys.stdout, is_needed=True))
    sys.stderr = cast(TextIO, _Stream(sys.stderr, is_needed=False))
    try:
        yield
    finally:
        sys.stderr.flush()
        sys.stdout, sys.stderr = streams


def one_line(message: str) -> str:
    """Escape control characters, or a file's name could break the line or steer a terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)
