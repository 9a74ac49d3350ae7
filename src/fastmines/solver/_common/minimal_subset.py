"""Finding a minimal set of clues, or of anything else, that has some property."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, TypeVar

from numpy.typing import NDArray

Items = TypeVar("Items", list[int], NDArray[Any])


def minimal_subset(
    items: Items,
    suffice: Callable[[list[int], Items], bool],
    *,
    most: int | None = None,
    arrange: Callable[[int, Items], Items] | None = None,
) -> list[int]:
    """Return some items that suffice, though without any one of them the rest do not.

    ``suffice(found, more)`` judges two lots of items together, and must stay true as they grow.
    The first item found is the first that suffices with those before it. Each of the others is
    sought in the same way among those, so early items are preferred, and a few cost few trials.

    ``arrange(first, rest)`` may reorder the candidates, given the first item found. The result
    falls short if it would have over `most` items, or if all the items together do not suffice.
    """
    found: list[int] = []
    while len(found) != most and not suffice(found, items[:0]):
        last = _last_needed(suffice, found, items)
        if last == len(items):
            break
        found.append(int(items[last]))
        items = arrange(found[0], items[:last]) if arrange else items[:last]
    return found


def _last_needed(suffice: Callable[[list[int], Items], bool], found: list[int], rest: Items) -> int:
    """Return how many of `rest` can be added to `found` before they suffice: a galloping search."""

    def suffice_up_to(last: int) -> bool:
        return suffice(found, rest[: last + 1])

    low, high = 0, 1
    while high < len(rest) and not suffice_up_to(high):
        low, high = high + 1, 4 * high
    return bisect_left(range(len(rest)), True, low, min(high, len(rest)), key=suffice_up_to)
