"""What the dataclasses of results share."""

from dataclasses import fields
from typing import Any

import numpy as np


def same_fields(ours: Any, theirs: Any) -> Any:
    """The `__eq__` of a dataclass that may hold arrays, for which the generated one would raise."""
    if not isinstance(theirs, type(ours)):
        return NotImplemented
    pairs = ((getattr(ours, each.name), getattr(theirs, each.name)) for each in fields(ours))
    return all(_same(*pair) for pair in pairs)


def _same(ours: Any, theirs: Any) -> bool:
    if not isinstance(ours, np.ndarray) and not isinstance(theirs, np.ndarray):
        return bool(ours == theirs)
    return np.array_equal(ours, theirs, equal_nan=True)
