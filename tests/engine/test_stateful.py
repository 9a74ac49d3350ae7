"""Random valid and invalid moves, copies and pickles, on both backends side by side."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import fastmines as fm
import oracles
from fastmines._kernels import using
from helpers import indices, seeds

BACKENDS = ("cython", "python")
NOT_CELLS = st.sampled_from([-1, 70, 2**31, 2**64, -(2**64), 0.0, "0", None, True, [0]])
CLONES = st.sampled_from([copy.copy, copy.deepcopy])
picks = st.integers(0, 1000)
setups = st.fixed_dictionaries(
    {
        "seed": seeds,
        "index": indices.map(lambda index: index // 2),  # room for resets
        "first_click": st.sampled_from(["any", "safe", "opening"]),
        "connectivity": st.sampled_from([8, 4]),
    }
)
boards = st.sampled_from([(1, 9, 2), (9, 1, 0), (4, 4, 7), (9, 9, 10), (3, 65, 12), (12, 11, 25)])


class Twins(RuleBasedStateMachine):
    def create(self, make):
        self.pair = [using(backend)(make)() for backend in BACKENDS]
        self.left_behind = []

    def on_each(self, action):
        return [using(name)(action)(it) for name, it in zip(BACKENDS, self.pair, strict=True)]

    def refuse(self, action):
        def message(it):
            before = pickle.dumps(it)
            with pytest.raises((TypeError, ValueError, IndexError)) as caught:
                action(it)
            assert pickle.dumps(it) == before
            return repr(caught.value)

        compiled, twin = self.on_each(message)
        assert compiled == twin

    @rule(clone=CLONES)
    def play_on_with_a_copy(self, clone):
        self.left_behind = [(it, pickle.dumps(it)) for it in self.pair]
        self.pair = self.on_each(clone)

    @rule()
    def swap_backends_by_pickle(self):
        self.pair.reverse()
        self.pair = self.on_each(lambda it: pickle.loads(pickle.dumps(it)))

    @invariant()
    def the_backends_agree(self):
        compiled, twin = self.on_each(lambda it: (pickle.dumps(it), repr(it)))
        assert compiled == twin

    @invariant()
    def originals_stay_as_they_were(self):
        assert all(pickle.dumps(it) == stored for it, stored in self.left_behind)


class Games(Twins):
    @initialize(board=boards, setup=setups)
    def start(self, board, setup):
        self.create(lambda: fm.Game(*board, **setup))

    @precondition(lambda self: self.pair[0].status != fm.Status.PLAYING)
    @rule(board=boards, setup=setups)
    def start_again(self, board, setup):
        self.start(board, setup)

    def move(self, name, among, pick):
        if among.any():
            cell = np.argwhere(among)[pick % among.sum()]
            cell = cell.tolist() if pick % 3 else cell  # NumPy's integers take another path
            before = (self.pair[0].view >= 0) & (self.pair[0].view != fm.MINE)
            closed = self.pair[0].view < 0
            compiled, twin = self.on_each(lambda game: getattr(game, name)(*cell))
            after = (self.pair[0].view >= 0) & (self.pair[0].view != fm.MINE)
            assert compiled == twin
            assert after[before].all()
            assert (after & ~before).sum() == (0 if name == "flag" else compiled)
            for game in self.pair:
                assert np.array_equal(game.last_opened, np.argwhere(closed & (game.view >= 0)))

    @rule(name=st.sampled_from(["reveal", "flag", "chord"]), pick=picks)
    def move_anywhere(self, name, pick):
        self.move(name, np.ones_like(self.pair[0].view, bool), pick)

    @precondition(lambda self: self.pair[0].grid is not None)
    @rule(pick=picks)
    def move_wisely(self, pick):
        """Random play would seldom chord or win."""
        game = self.pair[0]
        self.move("reveal", (game.view == fm.HIDDEN) & (game.grid == 0), pick)
        self.move("flag", (game.view == fm.HIDDEN) & (game.grid == 1), pick)
        self.move("chord", game.view > 0, pick)

    @rule(name=st.sampled_from(["reveal", "flag", "chord"]), bad=NOT_CELLS, first=st.booleans())
    def move_badly(self, name, bad, first):
        self.refuse(lambda game: getattr(game, name)(*((bad, 0) if first else (0, bad))))

    @invariant()
    def the_state_follows_from_the_grid(self):
        for game in self.pair:
            is_open = game.view >= 0
            assert game.mines_left == game.mines - (game.view == fm.FLAG).sum()
            if game.grid is None:
                assert not is_open.any()
                continue
            assert np.array_equal(game.view[is_open], oracles.board(game.grid)[is_open])
            lost, cleared = game.grid[is_open].any(), game.grid[~is_open].all()
            assert game.status.name == ("LOST" if lost else "WON" if cleared else "PLAYING")


class Batches(Twins):
    SIZE = 3

    @initialize(board=boards, setup=setups)
    def start(self, board, setup):
        self.create(lambda: fm.GameBatch(self.SIZE, *board, stride=self.SIZE, **setup))

    @rule(picks=st.lists(picks, min_size=SIZE, max_size=SIZE))
    def step(self, picks):
        actions = np.array(picks) % self.pair[0].view[0].size
        np.testing.assert_equal(*self.on_each(lambda batch: vars(batch.step(actions))))

    @rule(mask=st.lists(st.booleans(), min_size=SIZE, max_size=SIZE))
    def reset(self, mask):
        self.on_each(lambda batch: batch.reset(mask))

    # The action of a finished game is not checked against the board.
    @precondition(lambda self: self.pair[0].status[-1] == fm.Status.PLAYING)
    @rule(actions=st.sampled_from([[0, 0], [0, 0, -1], [0, 0, 2**32], [0, 0, 0.5], None]))
    def step_badly(self, actions):
        self.refuse(lambda batch: batch.step(actions))


TestGames, TestBatches = Games.TestCase, Batches.TestCase
TestGames.settings = settings(max_examples=30, stateful_step_count=50)
TestBatches.settings = settings(max_examples=15, stateful_step_count=30)
