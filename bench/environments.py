"""Vector environments under random clicks. The peers get them as `work.steps` gives us ours."""

import math
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np

from fastmines._bench import work

from .harness import Contender, checked

PEER_STEPS = 10
CAN_PIN = hasattr(os, "sched_setaffinity")

_pinned: Contender  # Only the child process of `on_one_core` sets it.


def on_one_core(make: Callable[[], Contender]) -> Contender:
    """Run a contender in a child process that may use only one core.

    JAX has a pool of threads even when it is not sharded, and EnvPool's one worker runs beside
    the caller. The child is pinned before it imports them, so that they size their pools for one
    core. A run's views stay in the child, and so only a short message adds to its time.
    """
    child = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    units = child.submit(_pin_and_make, make).result()
    return Contender(
        lambda: child.submit(_run_pinned).result(),
        lambda _: child.submit(_check_pinned).result(),
        units,
    )


def _pin_and_make(make: Callable[[], Contender]) -> float:
    global _pinned
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    _pinned = make()
    return _pinned.units


def _run_pinned() -> None:
    _pinned.run()


def _check_pinned() -> bool:
    return bool(_pinned.check(_pinned.run()))


def ours(size: int, board: work.Board, *, steps: int, **settings: Any) -> Contender:
    envs = work.environments(board, size, **settings)

    def read(result: Any) -> tuple[np.ndarray, np.ndarray]:
        if not settings.get("one_hot"):
            return result[0], result[2]
        return np.where(result[0][:, -1], -1, result[0].argmax(axis=1)), result[2]

    check = _clicking(envs.step, read, (steps, size), board, as_pairs=False).check
    return checked(work.steps(envs, board, steps), check)


def jumanji(size: int, rows: int, cols: int, mines: int, *, sharded: bool = False) -> Contender:
    """Neither `lax.scan`, donated buffers nor JAX's other generators made this faster."""
    import jax

    cores = len(os.sched_getaffinity(0)) if CAN_PIN else os.cpu_count() or 1
    jax.config.update("jax_num_cpu_devices", math.gcd(size, cores))  # before any use
    from jumanji.environments.logic.minesweeper import Minesweeper, generator
    from jumanji.wrappers import AutoResetWrapper, VmapWrapper

    game = Minesweeper(generator.UniformSamplingGenerator(rows, cols, mines))
    envs = VmapWrapper(AutoResetWrapper(game))
    state, _ = jax.jit(envs.reset)(jax.random.split(jax.random.key(1), size))
    compiled = jax.jit(envs.step)
    if sharded:  # a share of the games for each core
        mesh, split = jax.sharding.Mesh(jax.devices("cpu"), "cores"), jax.P("cores")
        compiled = jax.jit(
            jax.shard_map(envs.step, mesh=mesh, in_specs=split, out_specs=split, check_vma=False)
        )

    def step(actions: np.ndarray) -> Any:
        nonlocal state
        state, result = jax.block_until_ready(compiled(state, actions))
        return result

    def read(result: Any) -> tuple[np.ndarray, np.ndarray]:
        return np.asarray(result.observation.board), np.asarray(result.last())

    return _clicking(step, read, (PEER_STEPS, size), (rows, cols, mines), as_pairs=True)


def envpool(size: int, threads: int) -> Contender:
    """Synchronous, as the batch is the whole pool. With 0 threads it uses every core."""
    from envpool import make_gymnasium

    envs = make_gymnasium(
        "Jumanji/Minesweeper-v0", num_envs=size, batch_size=size, num_threads=threads, seed=1
    )
    envs.reset()

    def read(result: Any) -> tuple[np.ndarray, np.ndarray]:
        return result[0]["board"], result[2]

    return _clicking(envs.step, read, (PEER_STEPS, size), (10, 10, 10), as_pairs=True)


def _clicking(
    step: Callable[[np.ndarray], Any],
    read: Callable[[Any], tuple[np.ndarray, np.ndarray]],
    shape: tuple[int, int],
    board: tuple[int, int, int],
    as_pairs: bool,
) -> Contender:
    """`read` finds the views, and which games ended, in a result of `step`."""
    rng, (rows, cols, mines) = np.random.default_rng(1), board

    def draw() -> np.ndarray:
        if as_pairs:
            return np.stack([rng.integers(n, size=shape, dtype=np.int32) for n in (rows, cols)], -1)
        return rng.integers(rows * cols, size=shape)

    def run() -> Any:
        for actions in draw():
            result = step(actions)
        return result

    def check(result: Any) -> bool:
        """Play on: clicks must land, first clicks must lose at the mines' density, games reset."""
        views, _ = read(result)
        first_clicks = losses = 0
        for actions in np.concatenate([draw() for _ in range(3)]):
            fresh = (views == -1).all(axis=(1, 2))
            views, ended = read(step(actions))
            cells = actions.T if as_pairs else divmod(actions, cols)
            if (views[np.arange(len(views)), *cells] == -1)[fresh & ~ended].any():
                return False
            first_clicks, losses = first_clicks + fresh.sum(), losses + (fresh & ended).sum()
        expected = first_clicks * mines / (rows * cols)
        return first_clicks > shape[1] and abs(losses - expected) < 5 * expected**0.5

    return Contender(run, check, shape[0] * shape[1])
