"""Playing a series of seeded games, with built-in strategies and with the caller's own."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ... import _kernels as engine_kernels
from ..._engine.batch import GameBatch
from ..._engine.game import Game
from ..._engine.positions import hidden_view
from ..._engine.studies.failures import Columns, decide
from ..._engine.studies.runner import Job, Runner
from ..._engine.studies.tally import Tally, Values
from ..._support.cells import FirstClick, Mask, Status
from ..._support.checks import check_choice, check_index, check_pair, check_positive, check_shape
from ..._support.rules import CLEAR_SIDES, check_rules
from ..._support.seed import Seed
from ..._support.topology import Topology, as_topology, check_topology
from .. import _kernels
from .._common.limits import check_max_work, check_size
from .._common.topologies import without_holes
from .._kernels.errors import name_board
from .._kernels.levels import Logic
from .._kernels.policy import REVISIONS, STRATEGIES, Heuristic
from .._kernels.records import GAME, NO_LIMIT, Games
from .first_move import first_move
from .own_strategy import Chooser, Strategy, chunk_size, play_batch, play_game


class _BuiltIn(NamedTuple):
    """A built-in strategy, with the first click that it makes in every game."""

    heuristics: Heuristic
    start: tuple[int, int]


@dataclass(frozen=True)
class Series:
    """The games to play, but for their seed: checked, and able to go to another process."""

    rows: int
    cols: int
    mines: int
    games: int
    index: int  # of the first game
    first_click: FirstClick
    topology: Topology
    start: tuple[int, int] | None  # None if the strategy chooses
    batched: bool  # whether the caller's strategies take many views at once
    max_work: int

    def play_all(
        self, strategies: list[Strategy], names: list[str | None], runner: Runner, seed: Seed
    ) -> tuple[Tally, int]:
        """Play with each strategy; return the tally of `outcomes`, and the seed that was used."""
        players = [each if callable(each) else self.built_in(each) for each in strategies]
        known_as = [
            name if callable(each) else [each, REVISIONS[each], self.max_work]
            for each, name in zip(strategies, names, strict=True)
        ]
        rules = ("rows", "cols", "mines", "first_click", "topology", "start")
        setting = {rule: getattr(self, rule) for rule in rules} | {"strategies": known_as}
        chunk = chunk_size(self.rows, self.cols, self.batched)
        job = Job(partial(self.outcomes, players), chunk, self.rows * self.cols, {"games": setting})
        (tally,), seed = runner.run(
            [job], range(self.index, self.index + self.games), seed, "games"
        )
        return tally, seed

    def built_in(self, name: object) -> _BuiltIn:
        heuristics = STRATEGIES[check_choice("strategy", name, STRATEGIES)]
        if self.start is not None:
            return _BuiltIn(heuristics, self.start)
        view = hidden_view(self.rows, self.cols, self.topology)
        topology = without_holes(self.topology)
        cell = first_move(view, topology, self.mines, self.first_click, heuristics, self.max_work)
        return _BuiltIn(heuristics, divmod(cell, self.cols))

    def outcomes(self, players: list[_BuiltIn | Chooser], seed: int, indices: range) -> Values:
        """Say which games each player won and left undecided, and which just one of two won."""
        won = np.zeros((len(players), len(indices)), np.bool_)
        decided, lists = np.ones_like(won), {}
        for k, player in enumerate(players):
            columns, undecided = decide(partial(self.play, player, seed), indices, "in the games")
            decided[k, [index - indices.start for index in undecided]] = False
            won[k, decided[k]] = columns.get("won", False)
            lists[f"undecided {k}"] = undecided
        differing = np.flatnonzero((won[0] != won[-1]) & decided[0] & decided[-1])
        lists["differing"] = [indices[k] for k in differing.tolist()]
        return Values({f"won {k}": each for k, each in enumerate(won)}, lists)

    def play(self, player: _BuiltIn | Chooser, seed: int, indices: range) -> Columns:
        if isinstance(player, _BuiltIn):
            return {"won": self.play_built_in(player, seed, indices)}
        return {"won": (self.play_batch if self.batched else self.play_each)(player, seed, indices)}

    def play_built_in(self, player: _BuiltIn, seed: int, indices: range) -> Mask:
        boards = np.empty((len(indices), self.rows, self.cols), np.uint8)
        row, col = player.start
        clear = (row, col, CLEAR_SIDES[self.first_click])
        topology = as_topology(self.topology)  # In another process, PLANE arrives as a copy.
        engine_kernels.active.generate_boards(
            boards, self.mines, seed, indices.start, clear, topology
        )
        states = np.empty(len(indices), GAME)
        start, logic = row * self.cols + col, Logic.TOTAL
        states[:] = self.mines, start, NO_LIMIT, 0, Status.PLAYING, logic, logic
        views = hidden_view(self.rows, self.cols, topology)[np.newaxis]
        games = Games(boards, views, states, None, without_holes(topology))
        if failure := _kernels.active.play_games(games, player.heuristics, self.max_work):
            raise name_board(*failure)
        return np.asarray(states["status"] == Status.WON.value)

    def play_each(self, choose: Chooser, seed: int, indices: range) -> Mask:
        board, won = (self.rows, self.cols, self.mines), []
        for index in indices:
            game = Game(
                *board, seed=seed, index=index, first_click=self.first_click, topology=self.topology
            )
            if self.start is not None:
                game.reveal(*self.start)
            play_game(game, choose, index - indices.start)
            won.append(game.status == Status.WON)
        return np.array(won)

    def play_batch(self, choose: Chooser, seed: int, indices: range) -> Mask:
        size = (len(indices), self.rows, self.cols, self.mines)
        batch = GameBatch(
            *size,
            seed=seed,
            index=indices.start,
            first_click=self.first_click,
            topology=self.topology,
        )
        if self.start is not None:
            batch.step(np.full(len(batch), self.start[0] * self.cols + self.start[1]))
        won, _ = play_batch(batch, self.mines, choose, None)
        return won


def check_series(
    board: tuple[object, object, object, object, object],
    games: object,
    index: object,
    start: object,
    batched: bool,
    max_work: object,
) -> Series:
    """`board` is the rows, the columns, the mines, the first click's rule and the topology."""
    rows, cols = check_shape(*board[:2])
    topology = check_topology(board[4], rows, cols)
    rows, cols, mines, first_click = check_rules(*board[:4], topology)
    check_size((rows, cols))
    games = check_positive("games", games)
    index = check_index(index, games)
    cell = None if start is None else check_pair("start", start, rows, cols)
    if cell is not None and topology.holes is not None and topology.holes[cell]:
        raise ValueError(
            f"start cell {cell} is a hole: give another, or start=None to let the strategy choose"
        )
    limit = check_max_work(max_work)
    return Series(rows, cols, mines, games, index, first_click, topology, cell, batched, limit)
