"""One small board a call, where the checks of the arguments could be most of the time."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

import fastmines as fm
from fastmines._bench import work
from fastmines._bench.work import EXPERT

from . import checks, peers
from .engine import is_expert
from .harness import OURS, Contender, Limit, Race, Scale, benchmark, checked

SECONDS = 1.5


def calling(expression: str, check: Callable[[Any], object], **names: Any) -> Contender:
    return checked(work.repeated(expression, **names), check)


def against(title: str, ours: Contender, others: dict[str, Any], needed: float, aim: float) -> Race:
    return Race(title, "call", ours, others, tuple(others), needed, aim, SECONDS)


@benchmark
def small_grids(scale: Scale) -> Iterator[Race]:
    for name, board, needed, aim in [("3x3", (3, 3, 2), 1.5, 2.5), ("expert", EXPERT, 10, 15)]:

        def check(grid: list[list[int]], board: tuple[int, ...] = board) -> bool:
            return np.shape(grid) == board[:2] and checks.are_grids(np.array(grid), board[2])

        peer = partial(calling, f"sample{board}", check, sample=peers.sampled_grid)
        ours = calling(f"fm.generate_grid{board}", check)
        yield against(f"Unseeded {name} grid as lists", ours, {"random.sample": peer}, needed, aim)


def counting(calls: work.Work, grid: Any) -> Contender:
    return checked(calls, partial(np.array_equal, checks.counts_of(np.array(grid, np.uint8))))


def our_count(grid: Any) -> Contender:
    return counting(work.one_count(grid), grid)


@benchmark
def small_counts(scale: Scale) -> Iterator[Race]:
    def peer(make: Callable[[], Any], grid: Any, argument: str = "grid") -> Callable[[], Contender]:
        return lambda: counting(work.repeated(f"count({argument})", count=make(), grid=grid), grid)

    for side, mines, needed, aim in [(3, 2, 4, 8), (32, 200, 50, 150)]:
        rows = fm.generate_grid(side, side, mines, seed=1)
        loops = {
            "a Python loop": peer(lambda: peers.clipped_loop_count, rows),
            "a Python loop, padded": peer(lambda: peers.padded_loop_count, rows),
        }
        yield against(f"Count {side}x{side} lists", our_count(rows), loops, needed, aim)

    grid = fm.place_mines(*EXPERT, seed=1)
    numba, opencv = peer(peers.numba_count, grid), peer(peers.small_opencv_count, grid)
    yield against("Count an expert grid", our_count(grid), {"Numba": numba}, 1.5, 3)
    yield against("Count expert, uint8", our_count(grid), {"OpenCV": opencv}, 5, 8)
    for dtype in ("int64", "float64"):
        opencv = peer(peers.small_opencv_count, grid.astype(dtype), "grid.astype(np.uint8)")
        yield against(
            f"Count expert, {dtype}", our_count(grid.astype(dtype)), {"OpenCV": opencv}, 3, 6
        )


@benchmark
def input_forms(scale: Scale) -> Iterator[Race]:
    """No form of input should fall off a cliff."""
    for rows, cols in [(16, 30), (scale(4096, 9), scale(4096, 9))]:
        grid = fm.place_mines(rows, cols, rows * cols // 5, seed=1)
        forms = {
            "bool": lambda grid: grid.astype(bool),
            "int64": lambda grid: grid.astype(np.int64),
            "float64": lambda grid: grid.astype(np.float64),
            "Fortran order": np.asfortranarray,
            "every second column": lambda grid: grid.repeat(2, axis=1)[:, ::2],
            "lists": lambda grid: grid.tolist(),
            "tuples of bools": lambda grid: tuple(map(tuple, grid.astype(bool).tolist())),
        }
        others = {
            name: lambda form=form, grid=grid: our_count(form(grid)) for name, form in forms.items()
        }
        title = f"Forms of input: count {'expert' if rows == 16 else '4096x4096'}, against uint8"
        yield Race(title, "call", our_count(grid), others, seconds=SECONDS)


@benchmark
def small_fill(scale: Scale) -> Iterator[Race]:
    grid = fm.place_mines(*EXPERT, seed=1)
    cell = checks.in_largest_opening(grid)
    check = partial(np.array_equal, checks.opened_by(grid, cell))

    def opencv(name: str) -> Contender:
        fill = peers.opencv_fills()[name]
        return calling("fill(grid, {}, {})".format(*cell), check, fill=fill, grid=grid)

    others = {name: partial(opencv, name) for name in peers.FILLS}
    yield against("Fill expert", checked(work.one_fill(grid, *cell), check), others, 6, 10)


@benchmark
def small_stats(scale: Scale) -> Iterator[Race]:
    grid = fm.place_mines(*EXPERT, seed=1)
    bbbv = checks.bbbv_of(grid)

    def toollib() -> Contender:
        from ms_toollib import cal_bbbv

        board = np.where(grid, -1, checks.counts_of(grid).astype(int)).tolist()
        return calling("cal_bbbv(board)", bbbv.__eq__, cal_bbbv=cal_bbbv, board=board)

    ours = checked(work.one_stats(grid), lambda stats: stats.bbbv == bbbv)
    yield against("Statistics of an expert board", ours, {"ms_toollib": toollib}, 12, 20)


@benchmark
def argument_forms(scale: Scale) -> Iterator[Race]:
    """Other ways to ask for a board, against the plainest."""
    rows, cols, mines, seed = np.array([*EXPERT, 1])
    names = {"rows": rows, "cols": cols, "mines": mines, "seed": seed, "large": 2**127 + 1}
    names["out"] = np.empty((16, 30), np.uint8)
    forms = {
        "a 128-bit seed": ("fm.generate_board(16, 30, 99, seed=large)", 1.3),
        "NumPy integers": ("fm.generate_board(rows, cols, mines, seed=seed)", 1.5),
        "out=": ("fm.generate_board(16, 30, 99, seed=1, out=out)", 1.5),
        "unseeded": ("fm.generate_board(16, 30, 99)", 2.5),
    }
    others = {
        name: partial(calling, statement, is_expert, **names)
        for name, (statement, _) in forms.items()
    }
    limits = [Limit(name, OURS, most) for name, (_, most) in forms.items()]
    for name, rule in {"Game and its first reveal": "", "the same, an opening": "opening"}.items():
        start = f"fm.Game(16, 30, 99, seed=1{f', first_click={rule!r}' * bool(rule)}).reveal(8, 15)"
        others[name] = partial(calling, start, lambda opened: opened >= 1)
    limits.append(Limit("Game and its first reveal", OURS, 4))
    ours = calling("fm.generate_board(16, 30, 99, seed=1)", is_expert)
    yield Race("Forms of arguments: an expert board", "call", ours, others, limits=limits)


@benchmark
def single_env(scale: Scale) -> Iterator[Race]:
    """Random clicks on beginner boards, resets included."""
    if find_spec("gymnasium") is None:
        return
    import gymnasium

    actions = np.random.default_rng(1).integers(81, size=scale(2000, 50)).tolist()

    def stepping(env: gymnasium.Env) -> Contender:
        def run() -> int:
            env.reset(seed=1)
            episodes = 0
            for action in actions:
                if env.step(action)[2]:
                    env.reset()
                    episodes += 1
            return episodes

        return Contender(run, lambda episodes: 0.05 < episodes / len(actions) < 0.4, len(actions))

    make = partial(gymnasium.make, "fastmines.gym:fastmines/Minesweeper-v1")
    others = {
        "unwrapped": lambda: stepping(make().unwrapped),
        "one_hot": lambda: stepping(make(one_hot=True)),
    }
    yield Race("Step one environment, 9x9", "step", stepping(make()), others, seconds=SECONDS)
