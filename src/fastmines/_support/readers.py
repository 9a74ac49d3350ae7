"""Copy on write: handing out an array without a copy, and knowing whether it is still in use."""

import weakref
from typing import Any

from numpy.typing import NDArray

from .arrays import read_only


class Readers:
    """Who still reads an owner's arrays. Before it writes, the owner must copy those in use.

    Every slice or view of a shared array keeps that array alive, so a weak reference can tell.
    """

    def __init__(self) -> None:
        self._shared: dict[str, weakref.ref[NDArray[Any]]] = {}

    def share(self, name: str, array: NDArray[Any]) -> NDArray[Any]:
        """Return a read-only view of the array of this name."""
        shared = self._shared[name]() if name in self._shared else None
        if shared is None:
            shared = read_only(array)
            self._shared[name] = weakref.ref(shared)
        return shared

    def holding(self) -> list[str]:
        """Name the arrays that are still in use."""
        return [name for name, shared in self._shared.copy().items() if shared() is not None]

    def forget(self) -> None:
        """Note that the owner has moved on to copies."""
        self._shared = {}
