"""Copy on write: handing out an array without a copy, and knowing whether it is still in use."""

import weakref
from typing import Any

from numpy.typing import NDArray

from .arrays import read_only


class Readers(dict[str, "weakref.ref[NDArray[Any]]"]):
    """The arrays that an owner has handed out, by name.

    Before it writes, the owner must go on in copies of those in use, and then `clear` this. Every
    slice or view of an array keeps that array alive, so a weak reference tells if it is in use.
    """

    def share(self, name: str, array: NDArray[Any]) -> NDArray[Any]:
        """Return a read-only view of the array of this name."""
        shared = self[name]() if name in self else None
        if shared is None:
            shared = read_only(array)
            self[name] = weakref.ref(shared)
        return shared

    def holding(self) -> list[str]:
        """Name the arrays that are still in use."""
        return [name for name, shared in self.copy().items() if shared() is not None]
