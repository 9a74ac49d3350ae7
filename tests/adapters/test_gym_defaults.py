"""Every episode ends, and no setting, option or attribute is without effect."""

import pickle
from contextlib import closing

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.error import ResetNeeded  # noqa: E402
from test_gym import ID, SMALL  # noqa: E402

from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv  # noqa: E402

pytestmark = pytest.mark.usefixtures("backend")

GRID = np.eye(3, 4)
MODES = ["sync", "async", "vector_entry_point"]
forks = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@forks
@pytest.mark.parametrize("mode", MODES)
def test_an_agent_that_repeats_its_click_is_truncated(mode):
    with closing(gymnasium.make_vec(ID, 2, vectorization_mode=mode)) as envs:
        envs.reset(seed=1)
        ends = [np.stack(envs.step([0, 0])[2:4]) for _ in range(1 + 81)]
    assert not np.any(ends[:-1])
    assert ends[-1].tolist() == [[False, False], [True, True]]


@pytest.mark.parametrize(("max_wasted", "first"), [(1, 1), (3, 4), (None, None)])
def test_only_wasted_clicks_count_towards_truncation(max_wasted, first):
    env = MinesweeperEnv(grids=[GRID], max_wasted=max_wasted)
    for _ in range(2):
        env.reset()
        cuts = []
        for action in [1, 1, 4, 1, 4, *[1] * 30]:
            env = pickle.loads(pickle.dumps(env)) if len(cuts) < 5 else env
            cuts.append(env.step(action)[3])
        assert (cuts.index(True) if any(cuts) else None) == first
    assert env.step(0)[1:3] == (-1, True)  # As under TimeLimit, a truncated game can be played on.


def test_an_agent_that_uses_the_mask_is_never_truncated():
    envs = MinesweeperVectorEnv(20, rows=3, cols=3, mines=1, start=(0, 0), max_wasted=1)
    info, ends = envs.reset(seed=1)[1], 0
    for _ in range(20):
        *_, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
        assert not truncated.any()
        ends += terminated.sum()
    assert ends > 100


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_the_solvers_move_for_an_ended_game_is_no_error(mode):
    """A game may also be won by its start, or be truncated while it has moves left."""
    settings = SMALL | {"mines": 1, "start": (0, 0), "max_episode_steps": 1}
    envs = gymnasium.make_vec(ID, 8, vectorization_mode=mode, **settings)
    views, truncated, off_the_board = envs.reset(seed=1)[0], np.zeros(8, bool), 0
    for _ in range(6):
        move = solver.best_move(views, 1, strategy="safest")
        actions = np.where(truncated, 99, move.row * 4 + move.col)
        off_the_board += np.count_nonzero(actions < 0)
        views, _, _, truncated, _ = envs.step(actions)
    assert off_the_board


@pytest.mark.parametrize(
    "name", ["mines", "reward_progress", "grids", "max_wasted", "tensor_info", "grid", "board_seed"]
)
def test_a_setting_cannot_be_assigned(name):
    sync = gymnasium.make_vec(ID, 2, vectorization_mode="sync")
    sync.reset()
    for assign in (
        sync.set_attr,
        sync.envs[0].set_wrapper_attr,
        sync.envs[0].unwrapped.__setattr__,
    ):
        with pytest.raises(AttributeError, match=name):
            assign(name, 3)


@pytest.mark.parametrize("name", ["mines", "grids", "autoreset_mode", "max_episode_steps"])
def test_a_vectors_setting_cannot_be_assigned(name):
    with pytest.raises(AttributeError, match=name):
        setattr(MinesweeperVectorEnv(2), name, 3)


def test_other_attributes_can_be_assigned():
    env = gymnasium.make(ID, **SMALL)
    env.reset()
    env.set_wrapper_attr("colour", "red")
    env.unwrapped.render_mode = "ansi"
    assert (env.colour, env.unwrapped.render()) == ("red", "- - - -\n" * 3)
    with pytest.raises(ValueError, match="render_mode"):
        env.unwrapped.render_mode = "human"


@pytest.mark.parametrize("pool", [None, fm.place_mines(9, 9, 10, seed=1, size=99, safe=(4, 4))])
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_the_next_boards_follow_np_random(make, pool):
    def boards(seed, generator):
        env = make(ID, start=(4, 4), grids=pool)
        env.reset(seed=seed)
        env.np_random = np.random.default_rng(generator)
        env = env.unwrapped if seed == 1 else pickle.loads(pickle.dumps(env.unwrapped))
        return [env.reset()[0].tolist() for _ in range(3)]

    assert boards(1, 5) == boards(2, 5) != boards(1, 6)


def test_a_vector_must_be_reset_to_follow_np_random():
    envs = MinesweeperVectorEnv(2)
    envs.reset(seed=1)
    with pytest.raises(TypeError, match="np_random must be a NumPy Generator"):
        envs.np_random = 5
    envs.np_random = np.random.default_rng(5)
    with pytest.raises(ResetNeeded, match="np_random"):
        envs.step([0, 0])
    envs.reset(seed=7), envs.step([0, 0]), envs.reset()
    assert envs.board_seed == 7


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_vectors_that_share_a_seed_never_share_a_board_in_silence(mode):
    def indices(**options):
        envs = MinesweeperVectorEnv(3, autoreset_mode=mode, max_episode_steps=1)
        seen = {*envs.reset(seed=1, options=options)[1]["index"]}
        for _ in range(3):
            envs = pickle.loads(pickle.dumps(envs))
            seen.update(envs.step([0] * 3)[4]["index"])
            if mode == "Disabled":
                seen.update(envs.reset(options={"reset_mask": [True] * 3})[1]["index"])
            elif mode == "NextStep":
                seen.update(envs.step([0] * 3)[4]["index"])
        return seen | {*envs.reset()[1]["index"]}

    assert indices(index=0) == set(range(15))
    assert sorted([*indices(index=0, stride=6), *indices(index=3, stride=6)]) == [*range(30)]
    with pytest.raises(ValueError, match='"index": 3, "stride": 6'):
        indices(index=3)


def test_the_lack_of_a_stride_changes_nothing_and_ends_with_a_seed():
    envs = MinesweeperVectorEnv(2, max_episode_steps=1)
    envs.reset(options={"index": 2}), envs.step([0, 0])
    before = pickle.dumps(envs)
    for call in (envs.reset, lambda: envs.step([1, 1])):
        with pytest.raises(ValueError, match="need a stride"):
            call()
    assert pickle.dumps(envs) == before
    envs.reset(seed=1)
    assert envs.reset()[1]["index"].tolist() == [2, 3]


@pytest.mark.parametrize("key", ["gird", "Index", "idx", "mask", "mines", "seed", "grids"])
@pytest.mark.parametrize("make", [MinesweeperEnv, MinesweeperVectorEnv])
def test_an_option_that_is_meant_for_us_takes_effect_or_raises(make, key):
    for wrong in (key, "reset_mask" if make is MinesweeperEnv else "grid"):
        with pytest.raises(ValueError, match=f"options are 'index'.* and .*, got '{wrong}'"):
            make(**SMALL).reset(options={wrong: GRID})


@pytest.mark.parametrize("make", [MinesweeperEnv, MinesweeperVectorEnv])
def test_a_wrappers_option_passes_in_silence(make):
    options = {"difficulty": 2, "task": 1, "state": 0, "record_video": True, 7: 7, "index": 3}
    assert make().reset(options=options)[1]["index"] == 3
