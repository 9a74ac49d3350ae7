"""SFC64, seeded by SplitMix64. docs/reproducibility.md fixes every bit of this."""

from collections.abc import Iterator, Sequence
from math import prod

WORD = 2**64


def splitmix64(word: int) -> int:
    word = (word + 0x9E3779B97F4A7C15) % WORD
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB % WORD
    return word ^ (word >> 31)


def sfc64(a: int, b: int, c: int) -> Iterator[int]:
    counter = 1
    while True:
        word = (a + b + counter) % WORD
        counter += 1
        rotated = (c << 24) | (c >> 40)
        a, b, c = b ^ (b >> 11), (c + (c << 3)) % WORD, (rotated + word) % WORD
        yield word


def open_stream(seed: int, index: int) -> Iterator[int]:
    """Return the 64-bit words that belong to one board."""
    high, low = divmod(seed, WORD)
    first = splitmix64(low)
    second = splitmix64(high ^ first)
    a = splitmix64(index ^ second)
    return sfc64(a, splitmix64(a ^ first), splitmix64(a ^ second))


def draw(stream: Iterator[int], limits: Sequence[int]) -> list[int]:
    """Draw from 0 to each limit out of one word, without bias.

    This is Lemire's multiply and reject, for the product of the ranges.
    """
    while True:
        word, draws = next(stream), []
        for limit in limits:
            high, word = divmod(word * (limit + 1), WORD)
            draws.append(high)
        if word >= WORD % prod(limit + 1 for limit in limits):
            return draws
