"""`openings` against OpenCV, and `Game.last_opened` against comparing views."""

from collections.abc import Callable, Iterator

import numpy as np

import fastmines as fm

from . import checks
from .harness import Contender, Race, Scale, benchmark


def opencv_openings(grid: np.ndarray, labels: np.ndarray, algorithm: str) -> Contender:
    """It gives the zeros and the bounding boxes, and so the spans, but not what a click opens."""
    import cv2

    cv2.setNumThreads(1)
    method = getattr(cv2, algorithm)

    def run() -> tuple[np.ndarray, np.ndarray]:
        zeros = cv2.dilate(grid, checks.SQUARE)
        zeros ^= 1
        return cv2.connectedComponentsWithStatsWithAlgorithm(zeros, 8, cv2.CV_32S, method)[1:3]

    def check(result: tuple[np.ndarray, np.ndarray]) -> bool:
        theirs, stats = result
        renamed = np.zeros(labels.max() + 1, np.int32)  # its labels need not be in row order
        renamed[labels] = theirs
        areas = stats[renamed, cv2.CC_STAT_AREA]
        return np.array_equal(renamed[labels], theirs) and np.array_equal(
            areas, np.bincount(labels.ravel())
        )

    return Contender(run, check, grid.size)


@benchmark
def label_openings(scale: Scale) -> Iterator[Race]:
    side = scale(4096, 20)
    grid = fm.place_mines(side, side, side**2 // 10, seed=1)
    labels = checks.label_openings(grid)

    def check(found: fm.Openings) -> bool:
        largest = checks.opened_by(grid, checks.in_largest_opening(grid))
        return (
            np.array_equal(found.labels, labels)
            and np.array_equal(found.zeros, np.bincount(labels.ravel())[1:])
            and found.cells[found.zeros.argmax()] == largest.sum()
        )

    others = {
        f"OpenCV, {name}": lambda name=name: opencv_openings(grid, labels, f"CCL_{name.upper()}")
        for name in ("Spaghetti", "BBDT", "SAUF")
    }
    ours = Contender(lambda: fm.openings(grid), check, grid.size)
    yield Race("Openings of 4096x4096 at 10% mines", "cell", ours, others, tuple(others), 3, 6)


def by_asking(game: fm.Game, row: int, col: int) -> np.ndarray:
    game.reveal(row, col)
    return game.last_opened


def by_comparing(game: fm.Game, row: int, col: int) -> np.ndarray:
    before = game.view.copy()
    game.reveal(row, col)
    return np.transpose(np.divmod(np.flatnonzero(game.view != before), before.shape[1]))


def listing_race(rows: int, cols: int, clicks: int) -> Race:
    start = fm.Game.from_grid(fm.place_mines(rows, cols, rows * cols * 99 // 480, seed=1))
    end, safe = start.copy(), np.argwhere(start.grid == 0)
    cells = np.random.default_rng(1).permutation(safe)[:clicks].tolist()
    plan = [cell for cell in cells if end.reveal(*cell)]

    def playing(click: Callable[..., object], check: Callable[[list], bool]) -> Contender:
        def run() -> list:
            game = start.copy()
            return [click(game, row, col) for row, col in plan]

        return Contender(run, check, len(plan))

    def lists_all(moves: list[np.ndarray]) -> bool:
        return sorted(np.concatenate(moves).tolist()) == np.argwhere(end.view >= 0).tolist()

    def opens_all(counts: list[int]) -> bool:
        return sum(counts) == (end.view >= 0).sum()

    others = {
        "comparing views": lambda: playing(by_comparing, lists_all),
        "never asking": lambda: playing(fm.Game.reveal, opens_all),
    }
    title = f"Click and list what opened, on {rows}x{cols}"
    return Race(title, "move", playing(by_asking, lists_all), others, seconds=1)


@benchmark
def last_opened(scale: Scale) -> Iterator[Race]:
    yield listing_race(16, 30, scale(400, 5))
    yield listing_race(scale(1024, 20), scale(1024, 20), scale(1000, 5))
