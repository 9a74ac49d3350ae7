"""Environments on other board shapes, and on boards of mixed sizes."""

import pickle
from collections import Counter

import numpy as np
import pytest

import fastmines as fm
from shape_oracles import KNIGHT

gymnasium = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

pytestmark = pytest.mark.usefixtures("backend")

ID = "fastmines.gym:fastmines/Minesweeper-v1"
SIZES = [(3, 6, 2), (5, 4, 3), (4, 4, 1)]
POOL = [fm.place_mines(*size, seed=1, safe=(0, 0)) for size in SIZES]
HOLED = fm.Topology(KNIGHT, holes=np.eye(5, 6, 1))
SETTINGS = [
    {"rows": 4, "cols": 5, "mines": 3, "topology": "torus"},
    {"rows": 5, "cols": 6, "mines": 3, "topology": HOLED, "first_click": "opening"},
    {"sizes": SIZES, "topology": "hex"},
    {"sizes": SIZES, "start": (0, 0), "one_hot": True},
    {"sizes": [(3, 6, 2), (5, 6, 3)], "topology": fm.Topology(wrap=(False, True))},
    {"grids": POOL, "start": (0, 0)},
    {"grids": POOL[1], "topology": "torus"},
]


def size_of(view, info):
    there = view != fm.HOLE
    return int(there[:, 0].sum()), int(there[0].sum()), int(info["mines"])


@pytest.mark.parametrize("settings", SETTINGS)
def test_gymnasium_accepts_it(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)


@pytest.mark.parametrize("settings", SETTINGS[:3] + SETTINGS[4:5])
def test_an_episode_is_a_game_of_its_own_size(settings):
    env, rng = gymnasium.make(ID, **settings), np.random.default_rng(1)
    for episode in range(12):
        view, info = env.reset(seed=None if episode else 7)
        size = size_of(view, info) if "sizes" in settings else (*view.shape, settings["mines"])
        rules = {
            "first_click": settings.get("first_click", "safe"),
            "topology": env.unwrapped.topology,
        }
        game, ended = fm.Game(*size, seed=7, index=episode, **rules), False
        while not ended:
            action = rng.choice(np.flatnonzero(info["action_mask"]))
            view, _, ended, _, info = env.step(action)
            assert game.reveal(*divmod(action, view.shape[1])) == info["opened"]
            padding = [(0, view.shape[axis] - size[axis]) for axis in (0, 1)]
            assert np.array_equal(view, np.pad(game.view, padding, constant_values=fm.HOLE))
            assert ended == (game.status != fm.Status.PLAYING)


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_steps_alike_with_reused_arrays_and_after_a_pickle(settings, mode):
    options = {"num_envs": 4, "autoreset_mode": mode, **settings}
    envs, reusing = gymnasium.make_vec(ID, **options), gymnasium.make_vec(ID, copy=False, **options)
    np.testing.assert_equal(envs.reset(seed=1), reusing.reset(seed=1))
    for turn in range(20):
        actions = envs.action_space.sample()
        step = envs.step(actions)
        assert data_equivalence(step, reusing.step(actions))
        assert step[0] in envs.observation_space
        if turn == 8 and "sizes" in settings:
            for each in (envs, reusing):
                each.call("set_sizes", settings["sizes"][:1])
        if turn % 5 == 0:
            envs = pickle.loads(pickle.dumps(envs))


def test_the_seed_and_the_index_draw_the_size():
    views, info = gymnasium.make_vec(ID, num_envs=600, sizes=SIZES).reset(seed=1)
    drawn = [size_of(view, {"mines": n}) for view, n in zip(views, info["mines"], strict=True)]
    assert [SIZES.index(size) for size in drawn[:12]] == [1, 1, 0, 2, 2, 1, 1, 0, 1, 1, 2, 2]
    assert all(160 < count < 240 for count in Counter(drawn).values())
    env = gymnasium.make(ID, sizes=SIZES)
    assert size_of(*env.reset(seed=1, options={"index": 77})) == drawn[77]
    assert [size_of(*env.reset(seed=2, options={"index": k})) for k in range(12)] != drawn[:12]


def test_a_click_on_a_hole_is_wasted():
    env = gymnasium.make(ID, sizes=[(2, 3, 1), (3, 2, 1)], one_hot=True, max_wasted=2)
    planes, info = env.reset(seed=1)
    assert (planes[:, 2, 2].any(), info["action_mask"][8]) == (False, 0)
    assert [env.step(8)[1:4] for _ in range(2)] == [(-0.1, False, False), (-0.1, False, True)]


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_new_sizes_begin_with_the_next_episode(mode):
    envs = gymnasium.make_vec(ID, num_envs=5, vectorization_mode=mode, sizes=[(6, 6, 9)])
    envs.reset(seed=1)
    envs.call("set_sizes", [(2, 3, 1)])
    assert envs.step([0] * 5)[4]["mines"].tolist() == [9] * 5
    views, info = envs.reset()
    assert {size_of(view, {"mines": 1}) for view in views} == {(2, 3, 1)}
    assert (views.shape, info["mines"].tolist()) == ((5, 6, 6), [1] * 5)


def test_a_pool_of_mixed_sizes():
    env = gymnasium.make(ID, grids=POOL)
    for index, grid in enumerate(POOL):
        assert size_of(*env.reset(options={"index": index})) == SIZES[index]
        assert np.array_equal(np.argwhere(env.unwrapped.grid), np.argwhere(grid))
    assert size_of(*env.reset(options={"index": 0, "grid": [[1, 0]]})) == (1, 2, 1)
    assert size_of(*env.reset()) == SIZES[1]


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"sizes": SIZES, "mines": 3}, ValueError, "sizes or mines, not both"),
        ({"sizes": SIZES, "grids": POOL}, ValueError, "sizes or grids, not both"),
        ({"sizes": []}, ValueError, r"list of \(rows, cols, mines\)"),
        ({"sizes": (9, 9, 10)}, ValueError, r"list of \(rows, cols, mines\)"),
        ({"sizes": [(9, 9, 1.5)]}, TypeError, "integer"),
        ({"sizes": [(2, 2, 4)]}, ValueError, "mines must be from 0 to 3"),
        ({"sizes": [(1, 10**5, 1), (10**5, 1, 1)]}, ValueError, "at most 2"),
        ({"sizes": SIZES, "topology": "torus"}, ValueError, "wrap must have the same rows"),
        ({"sizes": SIZES, "topology": HOLED}, ValueError, "board's shape"),
        ({"sizes": SIZES, "start": (4, 0)}, ValueError, r"sizes\[0\] has no cell at start"),
        ({"grids": POOL, "rows": 5}, ValueError, "rows=5 does not fit grids"),
        ({"grids": POOL, "topology": "torus"}, ValueError, "wrap must have the same rows"),
        ({"rows": 5, "cols": 6, "topology": HOLED, "start": (0, 1)}, ValueError, "no cell at"),
        ({"topology": "hex", "connectivity": 4}, ValueError, "only with square cells"),
    ],
)
def test_settings_that_are_refused(settings, error, message):
    with pytest.raises(error, match=message):
        gymnasium.make(ID, **settings)


def test_refused_sizes_change_nothing():
    env = gymnasium.make(ID, sizes=[(4, 4, 1)]).unwrapped
    with pytest.raises(ValueError, match=r"5x4 board does not fit observations of shape \(4, 4\)"):
        env.set_sizes([(2, 2, 1), (5, 4, 1)])
    with pytest.raises(AttributeError, match="cannot set 'sizes'"):
        env.sizes = [(2, 2, 1)]
    assert {size_of(*env.reset()) for _ in range(9)} == {(4, 4, 1)}
    with pytest.raises(ValueError, match="made with sizes="):
        gymnasium.make(ID).unwrapped.set_sizes([(2, 2, 1)])


def test_a_board_of_only_holes_is_refused():
    with pytest.raises(ValueError, match="every cell is a hole"):
        gymnasium.make(ID, rows=1, cols=2, mines=0, topology=fm.Topology(holes=[[1, 1]]))
