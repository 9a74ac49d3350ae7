"""Seeds derived from the caller's, so that the solver never draws from a game's own stream."""

import hashlib


def derive_seed(seed: int, label: bytes) -> int:
    """Hash a seed and a label into another seed. No-guess grids fix every bit of this."""
    digest = hashlib.sha256(seed.to_bytes(16, "little") + label).digest()
    return int.from_bytes(digest[:16], "little")


def candidates_seed(seed: int, index: int) -> int:
    """Return the seed of the grids that are tried for one no-guess grid or puzzle."""
    return derive_seed(seed, index.to_bytes(8, "little"))
