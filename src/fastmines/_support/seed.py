"""Every kind of seed, as one 128-bit integer."""

import os
from typing import SupportsIndex, TypeAlias, Union

import numpy as np

from .checks import brief_repr, check_int

# In quotes, because naming numpy.random would import it.
Seed: TypeAlias = Union[SupportsIndex, "np.random.SeedSequence", "np.random.Generator", None]


def resolve_seed(seed: object) -> int:
    """Return the integer for a seed. Call it last, so that a refusal advances no Generator."""
    if seed is None:
        return int.from_bytes(os.urandom(16), "little")
    if hasattr(seed, "__index__"):
        number = check_int("seed", seed)
        if not 0 <= number < 2**128:
            raise ValueError(f"seed must be from 0 to 2**128 - 1, got {brief_repr(number)}")
        return number
    if isinstance(seed, np.random.SeedSequence):
        low, high = seed.generate_state(2, np.uint64)
        return (int(high) << 64) | int(low)
    if isinstance(seed, np.random.Generator):
        return int.from_bytes(seed.bytes(16), "little")
    raise TypeError(
        f"seed must be an integer, a SeedSequence, a Generator or None, got {brief_repr(seed)}"
    )
