"""The solver's kernels, on the backend that the engine chose."""

from typing import TYPE_CHECKING

from ..._kernels import select

if TYPE_CHECKING:
    from . import python

    active = python
else:
    active = select(__name__)
