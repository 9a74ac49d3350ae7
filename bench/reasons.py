"""Reasons, grades, puzzles and data sets, some against the solver's plainer calls."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import fastmines as fm
from fastmines import solver, text
from fastmines._bench.work import EXPERT, positions

from .harness import OURS, Contender, Limit, Race, Scale, benchmark

CENTRE = (8, 15)


def at_most(times: float, title: str, unit: str, ours: Contender, **base: Contender) -> Race:
    ((name, other),) = base.items()
    return Race(title, unit, ours, {name: lambda: other}, limits=[Limit(OURS, name, times)])


@benchmark
def grades(scale: Scale) -> Iterator[Race]:
    grids = fm.place_mines(*EXPERT, opening=CENTRE, seed=1, size=scale(2000, 2))
    is_won = solver.play(grids, start=CENTRE, max_guesses=0).won

    def grading(run: Callable[[], object], read: Callable[[object], object]) -> Contender:
        return Contender(run, lambda result: np.array_equal(read(result), is_won), len(grids))

    ours = grading(lambda: solver.grade(grids, *CENTRE), lambda got: got < solver.Logic.GUESS)
    base = grading(lambda: solver.is_solvable(grids, *CENTRE), lambda got: got)
    yield at_most(2, "Grade of an expert grid", "grid", ours, is_solvable=base)

    def making(logic: str, size: int = scale(300, 1)) -> Contender:
        return Contender(
            lambda: solver.no_guess_grid(*EXPERT, opening=CENTRE, logic=logic, seed=1, size=size),
            lambda made: (solver.grade(made, *CENTRE) <= solver.Logic[logic.upper()]).all(),
            size,
        )

    title = 'No-guess expert grid at "pair"'
    yield at_most(2, title, "grid", making("pair"), default=making("total"))


@benchmark
def explain(scale: Scale) -> Iterator[Race]:
    """A safe cell is drawn from each position that has one, whatever level it needs."""
    rng, cases = np.random.default_rng(1), []
    for view in positions(EXPERT, scale(40, 1)):
        safe = np.argwhere((solver.probabilities(view, 99) == 0) & (view < 0))
        if len(safe):
            cases.append((view, tuple(rng.choice(safe).tolist())))

    def asking(ask: Callable, is_safe: Callable) -> Contender:
        return Contender(
            lambda: [ask(view, cell) for view, cell in cases],
            lambda results: all(map(is_safe, results, (cell for _, cell in cases))),
            len(cases),
        )

    ours = asking(
        lambda view, cell: solver.explain(view, 99, *cell),
        lambda steps, cell: cell in steps[-1].safe,
    )
    base = asking(
        lambda view, _: solver.probabilities(view, 99), lambda risks, cell: risks[cell] == 0
    )
    yield at_most(10, "Reason for a safe cell in an expert game", "cell", ours, probabilities=base)


@benchmark
def verdicts(scale: Scale) -> Iterator[Race]:
    """The moves are the player's, so they need every level of logic, and some are guesses."""

    def race(board: tuple[int, int, int], games: int) -> Race:
        views, mines = np.array(positions(board, scale(games, 1))), board[2]
        move = solver.best_move(views, mines, strategy="safest")
        cells = np.arange(len(views)), move.row, move.col
        ours = Contender(
            lambda: solver.judge(views, mines, move.row, move.col),
            lambda got: np.array_equal(got.verdict, np.where(move.risk, "forced", "proved")),
            len(views),
        )
        base = Contender(
            lambda: solver.probabilities(views, mines),
            lambda risks: np.allclose(risks[cells], move.risk),
            len(views),
        )
        title = "Verdicts on a batch of moves in {}x{} games".format(*board)
        return at_most(1.5, title, "move", ours, probabilities=base)

    yield from (race((9, 9, 10), 400), race(EXPERT, 40))


def puzzle_by_loop(rows: int, cols: int, mines: int, index: int) -> np.ndarray:
    """Drop each clue in a random order, and put it back if any cell becomes uncertain."""
    board = fm.generate_board(rows, cols, mines, seed=1, index=index)
    solution, risks = (board == fm.MINE).astype(float), np.empty(board.shape)
    view, expected = np.where(solution, fm.HIDDEN, board.view(np.int8)), solution.tobytes()
    cells = view.reshape(-1)
    for clue in np.random.default_rng(index).permutation(np.flatnonzero(cells >= 0)).tolist():
        number, cells[clue] = cells[clue], fm.HIDDEN
        if solver.probabilities(view, mines, out=risks).tobytes() != expected:
            cells[clue] = number
    return view


@benchmark
def puzzles(scale: Scale) -> Iterator[Race]:
    def making(make: Callable[[int], np.ndarray], mines: int, logic: str, count: int) -> Contender:
        def is_solved(view: np.ndarray) -> bool:
            steps = solver.deductions(view, mines, logic=logic)
            return sum(len(step.safe + step.mines) for step in steps) == (view < 0).sum()

        return Contender(
            lambda: [make(index) for index in range(count)],
            lambda views: all(map(is_solved, views)),
            count,
        )

    def ours(side: int, mines: int, logic: str, count: int) -> Contender:
        def make(index: int) -> np.ndarray:
            return solver.puzzle(side, side, mines, logic=logic, seed=1, index=index).view

        return making(make, mines, logic, scale(count, 1))

    loop = {"loop": lambda: making(lambda k: puzzle_by_loop(15, 15, 50, k), 50, "total", 40)}
    yield Race(
        '15x15/50 puzzle at "total"', "puzzle", ours(15, 50, "total", 40), loop, ("loop",), 2
    )
    large, small = ours(100, 2200, "pair", 5), {"30x30": ours(30, 198, "pair", 50)}
    yield at_most(30, '100x100/2200 puzzle at "pair"', "puzzle", large, **small)


@benchmark
def data_sets(scale: Scale) -> Iterator[Race]:
    def is_exact(data: solver.Positions) -> bool:
        return np.allclose(data.risks, solver.probabilities(data.views, 10))

    for split, size in [(None, 50_000), ("train", 50_000), ("test", 5000)]:
        run = partial(solver.positions, 9, 9, 10, scale(size, 2), seed=1, split=split)
        title = f"Labelled 9x9/10 position, split={split!r}"
        yield Race(title, "position", Contender(run, is_exact, scale(size, 2)))


@benchmark
def text_step(scale: Scale) -> Iterator[Race]:
    """Whole games of proved moves, with their resets and their no-guess grids."""
    env, games = text.TextEnv(9, 9, 10), []
    for seed in range(scale(100, 1)):
        env.reset(seed)
        replies = ["reveal 4 4"]
        while not (info := env.step(replies[-1])[-1])["won"]:
            move = solver.best_move(info["view"], 10)
            replies.append(f"reveal {move.row} {move.col}")
        games.append(replies)

    def replay() -> list[float]:
        rewards = []
        for seed, replies in enumerate(games):
            env.reset(seed)
            rewards += [env.step(reply)[1] for reply in replies]
        return rewards

    ours = Contender(replay, lambda rewards: set(rewards) == {0}, sum(map(len, games)))
    yield Race("Step of TextEnv on 9x9/10", "step", ours)
