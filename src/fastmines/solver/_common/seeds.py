"""Seeds derived from the caller's, so that the solver never draws from a game's own stream."""

import hashlib
from collections.abc import Iterator


def derive_seed(seed: int, label: bytes) -> int:
    """Hash a seed and a label into another seed. No-guess grids fix every bit of this."""
    digest = hashlib.sha256(seed.to_bytes(16, "little") + label).digest()
    return int.from_bytes(digest[:16], "little")


def search_seeds(seed: int, index: int, searches: int) -> Iterator[int]:
    """Yield the candidates' seed of each search for one index. Only `exact` needs a second."""
    yield (first := candidates_seed(seed, index))
    for search in range(1, searches):
        yield candidates_seed(first, search)


def candidates_seed(seed: int, index: int) -> int:
    """Return the seed of the grids that are tried for one no-guess grid or puzzle."""
    return derive_seed(seed, index.to_bytes(8, "little"))
