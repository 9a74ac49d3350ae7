"""One game of `fastmines play`, apart from how it is shown."""

import time
from typing import NamedTuple

from ... import FLAG, HOLE, Game, Status, solver
from ..._support.cells import FirstClick, Grid
from ..._support.topology import PLANE, TopologyLike, name_of
from ...solver._boards.no_guess import Method
from ...solver._common.levels import LevelName


class RandomBoard(NamedTuple):
    """The settings that, together with the first click, determine a random board."""

    size: tuple[int, int, int]
    first_click: FirstClick
    no_guess: bool
    seed: int
    index: int  # type: ignore[assignment]
    method: Method = "uniform"  # of a no-guess board
    logic: LevelName = "total"  # the hardest that it may need


class TimedGame:
    """A game, its clock, and the random board or the grid that it was made from."""

    def __init__(self, origin: RandomBoard | Grid, topology: TopologyLike = PLANE) -> None:
        self._origin = origin
        self.random_board = origin if isinstance(origin, RandomBoard) else None
        if isinstance(origin, RandomBoard):
            size, first_click, _, seed, index, *_ = origin
            self.game = Game(
                *size, seed=seed, index=index, first_click=first_click, topology=topology
            )
        else:
            self.game = Game.from_grid(origin, topology=topology)
        self.start: tuple[int, int] | None = None  # the first click
        self.undos = 0
        self._start_time: float | None = None
        self._end_time: float | None = None

    def restarted(self, step: int = 0) -> "TimedGame":
        """Start afresh on this board, or on a later one of the same seed."""
        if self.random_board is None:
            return TimedGame(self._origin, self.game.topology)
        index = (self.random_board.index + step) % 2**64
        return TimedGame(self.random_board._replace(index=index), self.game.topology)

    @property
    def is_over(self) -> bool:
        return self.game.status != Status.PLAYING

    @property
    def seconds(self) -> float:
        if self._start_time is None:
            return 0.0
        return (self._end_time or time.monotonic()) - self._start_time

    @property
    def replay_command(self) -> str:
        if self.random_board is None:
            return ""
        (rows, cols, mines), first_click, no_guess, seed, index, method, logic = self.random_board
        rule = "--no-guess" if no_guess else f"--first-click {first_click}"
        if method != "uniform":
            rule += f" --method {method}"
        if logic != "total":
            rule += f" --logic {logic}"
        if self.game.topology != PLANE:
            rule += f" --topology {name_of(self.game.topology)}"
        click = " --start {},{}".format(*self.start) if self.start else ""
        return (
            f"fastmines play --rows {rows} --cols {cols} --mines {mines} {rule} "
            f"--seed {seed} --index {index}{click}"
        )

    def needs_no_guess_grid(self, row: int, col: int) -> bool:
        """Whether to call `find_no_guess_grid` and `open_on` in place of `open`."""
        is_first = self.start is None and not self.is_over and self.game.view[row, col] != FLAG
        return bool(is_first and self.random_board and self.random_board.no_guess)

    def find_no_guess_grid(self, row: int, col: int) -> Grid:
        """Find the no-guess grid for a first click. It may be slow, so it changes nothing."""
        assert self.random_board is not None
        size, _, _, seed, index, method, logic = self.random_board
        return solver.no_guess_grid(
            *size,
            opening=(row, col),
            method=method,
            logic=logic,
            seed=seed,
            index=index,
            topology=self.game.topology,
        )

    def open_on(self, grid: Grid, row: int, col: int) -> None:
        """Make the first click on the grid that was found for it, among the flags that are set."""
        self.game = Game.from_grid(grid, view=self.game.view)
        self.open(row, col)
        # The record begins here, as a review would take that click for a guess.
        self.game = Game.from_grid(grid, view=self.game.view)

    def open(self, row: int, col: int) -> None:
        """Reveal a hidden cell, or chord an open one."""
        value = self.game.view[row, col]
        if self.is_over or value in (FLAG, HOLE):
            return
        if self.start is None:
            self.start, self._start_time = (row, col), time.monotonic()
        (self.game.chord if value >= 0 else self.game.reveal)(row, col)
        if self.is_over:
            self._end_time = time.monotonic()

    def undo(self) -> tuple[int, int] | None:
        """Take back the last move that changed anything, and return its cell, if there is one."""
        game = self.game.copy()
        while (move := game.undo()) and (game.view == self.game.view).all():
            pass
        if move is None:
            return None
        self.game, self.undos = game, self.undos + 1
        if self._end_time is not None:  # The clock goes on from where it stopped.
            self._start_time, self._end_time = time.monotonic() - self.seconds, None
        if game.view.max() < 0:
            self.start = self._start_time = None
        return move[1:]
