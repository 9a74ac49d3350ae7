"""The solver, against ms_toollib."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np

import fastmines as fm
from fastmines import solver
from fastmines._bench import work
from fastmines._bench.work import EXPERT

from .harness import TWIN, Contender, Race, Scale, benchmark, checked, twin

TOOLLIB_HIDDEN = 10


@benchmark
def probabilities(scale: Scale) -> Iterator[Race]:
    views = work.positions(EXPERT, scale(40, 1))
    expected = [solver.probabilities(view, 99) for view in views]

    def check(results: list) -> bool:  # so the twin and the peer check us, and we them
        return all(
            np.allclose(np.asarray(result)[view < 0], risks[view < 0], rtol=0, atol=1e-8)
            for result, risks, view in zip(results, expected, views, strict=False)
        )

    def toollib() -> Contender:
        from ms_toollib import cal_probability_onboard as solve

        boards = [np.where(view < 0, TOOLLIB_HIDDEN, view).tolist() for view in views]
        return Contender(lambda: [solve(board, 99)[0] for board in boards], check, len(boards))

    def ours(count: int) -> Contender:
        return checked(work.probabilities(views[:count], 99), check)

    others = {"ms_toollib": toollib, TWIN: lambda: twin(ours(60))}
    title = "Probabilities in expert games"
    yield Race(title, "position", ours(len(views)), others, ("ms_toollib",), 60, 100)


def beginner_positions(count: int) -> np.ndarray:
    """A view from each of many 9x9 games, taken at a random move between the first and the last."""
    rng, views = np.random.default_rng(1), []
    for index in itertools.count():
        game, seen = fm.Game(9, 9, 10, seed=1, index=index), []
        game.reveal(0, 0)
        while game.status == fm.Status.PLAYING:
            seen.append(game.view.copy())
            move = solver.best_move(game.view, 10)
            game.reveal(move.row, move.col)
        if seen:
            views.append(seen[rng.integers(len(seen))])
        if len(views) == count:
            break
    return np.array(views)


@benchmark
def batch_probabilities(scale: Scale) -> Iterator[Race]:
    views = beginner_positions(scale(1024, 4))
    expected = np.array([solver.probabilities(view, 10) for view in views])

    def solving(solve: Callable[[], object]) -> Contender:
        def check(risks: object) -> bool:
            return np.allclose(np.asarray(risks)[views < 0], expected[views < 0], rtol=0, atol=1e-8)

        return Contender(solve, check, len(views))

    def toollib() -> Contender:
        import ms_toollib

        boards = np.where(views < 0, TOOLLIB_HIDDEN, views).tolist()
        return solving(lambda: [ms_toollib.cal_probability_onboard(each, 10)[0] for each in boards])

    def loop() -> Contender:
        return solving(work.probabilities(views, 10).run)

    others = {"ms_toollib": toollib, "fastmines, a view at a time": loop}
    title, ours = (
        "Risks for 1,024 mid-game 9x9 views",
        solving(lambda: solver.probabilities(views, 10)),
    )
    yield Race(title, "position", ours, others, ("ms_toollib",), 30, 60)


@benchmark
def player(scale: Scale) -> Iterator[Race]:
    def playing(strategy: str, games: int) -> Contender:
        def check(result: solver.WinRate) -> bool:
            return abs(result.rate - 0.4) < 0.03 + 2 / games**0.5

        return checked(work.games(EXPERT, games, strategy=strategy), check)

    others = {'"safest"': lambda: playing("safest", 2000)}
    yield Race('Play expert with "best"', "game", playing("best", scale(2000, 2)), others)


@benchmark
def play_grids(scale: Scale) -> Iterator[Race]:
    games = scale(500, 2)
    grids = fm.place_mines(*EXPERT, seed=1, size=games, safe=(0, 0))  # those that win_rate plays

    def race(strategy: str) -> Race:
        def fresh() -> int:
            return solver.win_rate(*EXPERT, games, seed=1, strategy=strategy).wins

        def given() -> int:
            return solver.play(grids, start=(0, 0), strategy=strategy).won.sum()

        wins = fresh()
        others = {"win_rate": lambda: Contender(fresh, lambda found: found == wins, games)}
        ours = Contender(given, lambda found: found == wins, games)
        title = f'Play given expert grids with "{strategy}"'
        return Race(title, "game", ours, others, ("win_rate",), 0.8, 1)

    yield from map(race, ("best", "safest"))


def mid_game_guess() -> np.ndarray:
    """The first position in a series of expert games that needs a guess with about half open."""
    grids = fm.place_mines(*EXPERT, seed=1, size=100, opening=(3, 3))
    views = solver.play(grids, start=(3, 3), max_guesses=0).views
    share_open = (views >= 0).sum(axis=(1, 2)) / (16 * 30 - 99)
    return views[(abs(share_open - 0.5) < 0.15).argmax()]


@benchmark
def rollouts(scale: Scale) -> Iterator[Race]:
    view, size = mid_game_guess(), scale(200, 2)

    def ours() -> list[bool]:
        grids = solver.sample_grids(view, 99, size, seed=1)
        return solver.play(grids, views=view, strategy="safest").won.tolist()

    def loop() -> list[bool]:
        won = []
        for grid in solver.sample_grids(view, 99, size, seed=1):
            game = fm.Game.from_grid(grid, view=view)
            while game.status == fm.Status.PLAYING:
                move = solver.best_move(game.view, 99, strategy="safest")
                game.reveal(move.row, move.col)
            won.append(game.status == fm.Status.WON)
        return won

    check, peer = loop().__eq__, "a best_move loop"
    others = {peer: lambda: Contender(loop, check, size)}
    title = '"safest" rollouts from one expert position'
    yield Race(title, "rollout", Contender(ours, check, size), others, (peer,), 10, 25)
