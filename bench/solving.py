"""The solver, against ms_toollib."""

from collections.abc import Callable, Iterator

import numpy as np

import fastmines as fm
from fastmines import solver

from .engine import EXPERT
from .harness import TWIN, Contender, Race, Scale, benchmark, twin

TOOLLIB_HIDDEN = 10


def expert_positions(games: int) -> list[np.ndarray]:
    """The view before each round of safe clicks, and before each guess."""
    views = []
    for index in range(games):
        game = fm.Game(*EXPERT, seed=1, index=index)
        game.reveal(0, 0)
        while game.status == fm.Status.PLAYING:
            views.append(game.view.copy())
            safe = np.argwhere((solver.probabilities(game.view, 99) == 0) & (game.view < 0))
            move = solver.best_move(game.view, 99)
            for row, col in safe if len(safe) else [(move.row, move.col)]:
                game.reveal(row, col)
    return views


@benchmark
def probabilities(scale: Scale) -> Iterator[Race]:
    views = expert_positions(scale(40, 1))
    expected = [solver.probabilities(view, 99) for view in views]

    def solving(solve: Callable[[object], object], inputs: list) -> Contender:
        def check(results: list) -> bool:  # so the twin and the peer check us, and we them
            return all(
                np.allclose(np.asarray(result)[view < 0], risks[view < 0], rtol=0, atol=1e-8)
                for result, risks, view in zip(results, expected, views, strict=False)
            )

        return Contender(lambda: [solve(each) for each in inputs], check, len(inputs))

    def toollib() -> Contender:
        import ms_toollib

        boards = [np.where(view < 0, TOOLLIB_HIDDEN, view).tolist() for view in views]
        return solving(lambda board: ms_toollib.cal_probability_onboard(board, 99)[0], boards)

    def ours(count: int) -> Contender:
        return solving(lambda view: solver.probabilities(view, 99), views[:count])

    others = {"ms_toollib": toollib, TWIN: lambda: twin(ours(60))}
    title = "Probabilities in expert games"
    yield Race(title, "position", ours(len(views)), others, ("ms_toollib",), 60, 100)


@benchmark
def no_guess(scale: Scale) -> Iterator[Race]:
    def making(make: Callable[[int], np.ndarray], count: int) -> Contender:
        def check(grids: list[np.ndarray]) -> bool:
            return all(grid.sum() == 99 and solver.is_solvable(grid, 8, 15) for grid in grids)

        return Contender(lambda: [make(index) for index in range(count)], check, count)

    def toollib() -> Contender:
        import ms_toollib

        return making(lambda _: np.less(ms_toollib.laymine_solvable(*EXPERT, 8, 15)[0], 0), 200)

    def ours(index: int) -> np.ndarray:
        return solver.no_guess_grid(*EXPERT, opening=(8, 15), seed=1, index=index)

    title, others = "No-guess expert board", {"ms_toollib": toollib}
    yield Race(title, "board", making(ours, scale(500, 1)), others, ("ms_toollib",), 10, 50)


@benchmark
def player(scale: Scale) -> Iterator[Race]:
    def playing(strategy: str, games: int) -> Contender:
        def check(result: solver.WinRate) -> bool:
            return abs(result.rate - 0.4) < 0.03 + 2 / games**0.5

        return Contender(
            lambda: solver.win_rate(*EXPERT, games, seed=1, strategy=strategy), check, games
        )

    others = {'"safest"': lambda: playing("safest", 2000)}
    yield Race('Play expert with "best"', "game", playing("best", scale(2000, 2)), others)
