"""Optional dependencies, and the error that names the extra that brings one."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed. It comes with the '{extra}' extra of fastmines: "
            f'run `pip install ".[{extra}]"` in the clone.',
            name=error.name,
        ) from error
