"""The calls around the kernels, each against the plainest call that does the same work."""

import copy
import pickle
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

import fastmines as fm
from fastmines._bench import work
from fastmines._bench.work import EXPERT

from . import checks
from .harness import OURS, Contender, Limit, Race, Scale, benchmark, checked
from .small_calls import SECONDS, calling


def opened_game() -> fm.Game:
    game = fm.Game(*EXPERT, seed=1, first_click="opening")
    game.reveal(8, 15)
    return game


@benchmark
def copies(scale: Scale) -> Iterator[Race]:
    game = opened_game()
    names = {"game": game, "grid": game.grid, "stored": pickle.dumps(game)}
    names |= {"deepcopy": copy.deepcopy, "loads": pickle.loads}

    def is_the_game(other: fm.Game) -> bool:
        return np.array_equal(other.view, game.view)

    def has_its_grid(other: fm.Game) -> bool:
        return np.array_equal(other.grid, game.grid)

    others = {
        "deepcopy": partial(calling, "deepcopy(game)", is_the_game, **names),
        "pickle.loads": partial(calling, "loads(stored)", is_the_game, **names),
        "from_grid": partial(calling, "fm.Game.from_grid(grid)", has_its_grid, **names),
    }
    ours, limits = calling("game.copy()", is_the_game, **names), [Limit("deepcopy", OURS, 12)]
    yield Race("Copy an expert game", "call", ours, others, seconds=SECONDS, limits=limits)

    batch = fm.GameBatch(scale(1024, 4), *EXPERT, seed=1)
    batch.step([0] * len(batch))
    yield deep_copies("1,024 expert games in a batch", batch, lambda batch: batch.view)

    if find_spec("gymnasium") is not None:
        envs = work.environments(EXPERT, scale(64, 4))
        actions = np.zeros(envs.num_envs, int)
        yield deep_copies("64 expert environments", envs, lambda envs: envs.step(actions)[0])


def deep_copies(title: str, original: Any, observe: Callable[[Any], np.ndarray]) -> Race:
    expected = observe(pickle.loads(pickle.dumps(original)))

    def copying(expression: str) -> Contender:
        names = {"original": original, "copy": copy, "pickle": pickle}
        return calling(expression, lambda made: np.array_equal(observe(made), expected), **names)

    others = {"a pickle": partial(copying, "pickle.loads(pickle.dumps(original))")}
    ours = copying("copy.deepcopy(original)")
    return Race(f"deepcopy of {title}", "call", ours, others, seconds=SECONDS)


@benchmark
def rendering(scale: Scale) -> Iterator[Race]:
    def looked_up(board: np.ndarray) -> str:
        text = np.full((len(board), 2 * board.shape[1]), ord(" "), np.uint8)
        text[:, ::2], text[:, -1] = np.frombuffer(b"0123456789", np.uint8)[board], ord("\n")
        return text.tobytes()[:-1].decode()

    for name, size in [("expert", EXPERT), ("1000x1000", work.square(scale(1000, 9)))]:
        board = fm.generate_board(*size, seed=1)
        check = "\n".join(" ".join(map(str, row)) for row in board.tolist()).__eq__
        lookup = partial(calling, "looked_up(board)", check, looked_up=looked_up, board=board)
        ours = calling("fm.render(board)", check, board=board)
        yield Race(f"Render {name}", "call", ours, {"a NumPy lookup": lookup}, seconds=SECONDS)


@benchmark
def wide_batches(scale: Scale) -> Iterator[Race]:
    """A row of over 32 columns needs a lane that is twice as wide."""
    size = scale(1024, 4)

    def stats(cols: int) -> Contender:
        board = 16, cols, 16 * cols // 5
        bbbv = [*map(checks.bbbv_of, fm.place_mines(*board, seed=1, size=size))]
        run = work.stats(board, size).run
        return Contender(run, lambda stats: np.array_equal(stats.bbbv, bbbv), size * 16 * cols)

    others = {f"{cols} columns": partial(stats, cols) for cols in (33, 64, 65)}
    yield Race("board_stats of a batch, 32 columns", "cell", stats(32), others, seconds=SECONDS)


@benchmark
def batch_fill(scale: Scale) -> Iterator[Race]:
    grids = fm.place_mines(*EXPERT, seed=1, opening=(8, 15), size=scale(1024, 4))
    check = partial(np.array_equal, [checks.opened_by(grid, (8, 15)) for grid in grids])

    def filling(expression: str) -> Contender:
        calls = work.repeated(expression, grids=grids)
        return checked(work.Work(calls.run, calls.units * len(grids)), check)

    loop = {"a loop": partial(filling, "[fm.flood_fill(grid, 8, 15) for grid in grids]")}
    ours = filling("fm.flood_fill(grids, 8, 15)")
    yield Race("Fill 1,024 expert grids", "board", ours, loop, seconds=SECONDS)
