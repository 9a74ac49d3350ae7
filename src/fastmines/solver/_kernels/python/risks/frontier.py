"""The order in which to sweep the boxes: a path decomposition, found greedily.

The cost grows with the clues begun but not finished.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

Box = tuple[int, ...]  # known by the clues that it touches


def sweep_order(boxes: dict[Box, list[int]], cols: int) -> Iterator[Box]:
    """Take each connected component in its narrowest order: as traced, by rows, or by columns."""
    for traced in components(list(boxes)):
        by_rows = sorted(traced, key=lambda box: boxes[box][0])
        by_columns = sorted(by_rows, key=lambda box: boxes[box][0] % cols)
        yield from min(traced, by_rows, by_columns, key=width)


def components(boxes: list[Box]) -> Iterator[list[Box]]:
    """Trace each component, always going on with the clue that is nearest to finished."""
    waiting = defaultdict(list)
    for box in boxes:
        for clue in box:
            waiting[clue].append(box)
    for start in list(waiting):
        component, begun = [], {start}
        while begun := {clue for clue in begun if waiting[clue]}:
            box = waiting[min(begun, key=lambda clue: len(waiting[clue]))][0]
            component.append(box)
            begun.update(box)
            for clue in box:
                waiting[clue].remove(box)
        if component:
            yield component


def width(order: list[Box]) -> int:
    """Return the most clues that are unfinished at once."""
    first_boxes = {clue: k for k, box in reversed(list(enumerate(order))) for clue in box}
    last_boxes = {clue: k for k, box in enumerate(order) for clue in box}
    changes = [0] * len(order)
    for clue, first in first_boxes.items():
        changes[first] += 1
        changes[last_boxes[clue]] -= 1
    return max(accumulate(changes))
