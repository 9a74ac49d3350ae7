"""What a type checker must see in a user's script. An ignored line must be an error."""

from typing import Any, assert_type

import numpy as np
from numpy.typing import ArrayLike, NDArray

import fastmines as fm
from fastmines import solver
from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv
from fastmines.typing import FirstClick, JudgementBatch, MoveBatch

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

grid = fm.place_mines(9, 9, 10, seed=1, opening=(0, 0))
grids = fm.place_mines(9, 9, np.int64(10), seed=1, size=3)
empty = np.zeros((2, 2), np.uint8)
game, batch = fm.Game.from_grid(grid), fm.GameBatch(3, 9, 9, 10)
game.reveal(0, 0)

# One board gives numbers.
assert_type(fm.board_stats(grid).bbbv, int)
assert_type(fm.board_stats([[0, 1], [0, 0]]).openings, int)
assert_type(fm.board_stats(empty).islands, int)
assert_type(fm.zini(fm.generate_grid(3, 3, 1)), int)
assert_type(solver.is_solvable(grid, 0, 0), bool)
assert_type(solver.grade(solver.no_guess_grid(9, 9, 10, opening=(0, 0)), 0, 0), solver.Logic)
assert_type(solver.play(grid).won, bool)
assert_type(solver.play(grid).guesses, int)
assert_type(solver.best_move(game).row, int)
assert_type(solver.best_move(game.view, 10).risk, float)
assert_type(solver.best_move(fm.loads_position("1 -\n- -", 1)).col, int)
assert_type(solver.best_move(solver.puzzle(4, 4, 3, seed=1)).col, int)
assert_type(solver.judge(game, 8, 8).verdict, solver.Verdict)
assert_type(solver.deductions(solver.puzzle(4, 4, 3, seed=1))[0], solver.Deduction)
assert_type(solver.mine_range(game)[0], int)
assert_type(solver.puzzle(4, 4, 3).logic, solver.Logic)
assert_type(fm.Histogram([1, 2]).quantile(0.5), float)

# A batch gives arrays.
assert_type(fm.board_stats(grids).bbbv, Ints)
assert_type(fm.board_stats([grid, grid]).bbbv, Ints)
assert_type(fm.board_stats([[[0, 1]], [[1, 0]]]).bbbv, Ints)
assert_type(fm.zini(batch.grids), Ints)
assert_type(solver.is_solvable(grids, 0, [0, 1, 2]), Bools)
assert_type(solver.grade(solver.sample_grids(game, size=2), 0, 0), NDArray[np.int8])
assert_type(solver.play(grids).won, Bools)
assert_type(solver.best_move(batch).row, Ints)
assert_type(solver.best_move(batch.view, 10).risk, Floats)
assert_type(solver.judge(batch, 0, 0).verdict, NDArray[np.str_])
assert_type(solver.review(game).risk, Floats)
assert_type(solver.mine_range(batch)[0], Ints)
assert_type(solver.puzzle(4, 4, 3, size=2).logic, NDArray[np.int8])
assert_type(fm.Histogram([1, 2]).quantile([0.5]), Floats)

# Modules need no import of their own.
assert_type(fm.solver.win_rate(2, 2, 1, 5, strategy=solver.best_move).rate, float)


def a_bare_class_is_one_boards(move: solver.Move, stats: fm.BoardStats) -> None:
    assert_type(move.row, int)
    assert_type(stats.bbbv, int)


def a_batch_has_types_of_its_own(rule: FirstClick) -> tuple[MoveBatch, JudgementBatch]:
    return solver.best_move(fm.GameBatch(3, 9, 9, 10, first_click=rule)), solver.review(game)


def an_array_of_unknown_axes_may_be_either(cells: NDArray[Any], like: ArrayLike) -> None:
    print(range(fm.board_stats(cells).bbbv), fm.board_stats(cells).bbbv.mean())
    print(range(solver.best_move(cells, 1).row), solver.is_solvable(cells, 0, 0).mean())
    print(solver.play(grids[:2]).won.mean(), range(solver.play(grids[0]).guesses))
    print(fm.zini([cells]).mean(), range(fm.zini([cells])), solver.grade(fm.load(""), 0, 0).mean())
    print(fm.board_stats(like).bbbv, solver.judge(like, 1, 0, 0).risk)


def mistakes() -> None:
    fm.Game(9, 9, 10, first_click="openning")  # type: ignore
    fm.GameBatch(2, 9, 9, 10, first_click="openning")  # type: ignore
    fm.place_mines(9, 9, 10, topology="donut")  # type: ignore
    fm.flood_fill(grid, 0, 0, connectivity=6)  # type: ignore
    fm.Topology("torus")  # type: ignore
    solver.best_move(game, strategy="safe")  # type: ignore
    solver.play(grid, strategy="safe")  # type: ignore
    solver.win_rate(9, 9, 10, 5, strategy="safe")  # type: ignore
    solver.win_rate(9, 9, 10, 5, first_click="first")  # type: ignore
    solver.compare(9, 9, 10, 5, "best", "safe")  # type: ignore
    solver.judge(game, 0, 0, action="open")  # type: ignore
    solver.is_solvable(grid, 0, 0, logic="pairs")  # type: ignore
    solver.no_guess_grid(9, 9, 10, opening=(0, 0), method="fix")  # type: ignore
    solver.positions(9, 9, 10, 5, seed=1, split="dev")  # type: ignore
    fm.text.questions(9, 9, 10, 5, logic="pair", seed=1, split="dev")  # type: ignore
    MinesweeperEnv(render_mode="human")  # type: ignore
    MinesweeperVectorEnv(2, first_click="openning")  # type: ignore
    MinesweeperVectorEnv(2, autoreset_mode="same")  # type: ignore
    fm.board_stats(grid).bbbv.mean()  # type: ignore
    solver.explain(batch, 0, 0)[0].safe  # type: ignore  # noqa: B018
    game.reveal(solver.best_move(game).risk, 0)  # type: ignore
    fm.solvers  # type: ignore  # noqa: B018
