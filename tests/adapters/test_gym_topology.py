"""What an environment hands out carries its topology, and so do the grids that it is given."""

import pickle
from contextlib import closing

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402
from gymnasium.wrappers import vector as wrappers  # noqa: E402
from test_gym import ID, SMALL, native_and_sync, play  # noqa: E402

from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv  # noqa: E402

pytestmark = pytest.mark.usefixtures("backend")

TORUS, HEX, HOLED = fm.Topology(wrap=True), fm.Topology("hex"), fm.Topology(holes=np.eye(3, 4, 1))
SIZES = [(2, 3, 1), (3, 4, 2)]


@pytest.mark.parametrize("one_hot", [False, True])
@pytest.mark.parametrize("topology", [None, TORUS, HOLED], ids=["flat", "torus", "holes"])
def test_every_array_of_cells_carries_the_topology_unless_it_is_flat(topology, one_hot):
    settings = SMALL | {"topology": topology, "one_hot": one_hot}
    env = pickle.loads(pickle.dumps(MinesweeperEnv(**settings)))
    arrays = [env.reset(seed=1)[0], env.step(0)[0], env.grid, env.reset()[0]]
    for copy in (False, True):
        envs = MinesweeperVectorEnv(
            3, autoreset_mode="SameStep", max_episode_steps=2, copy=copy, **settings
        )
        arrays += [envs.reset(seed=1)[0], envs.step([0] * 3)[0], envs.grids, *envs.call("grid")]
        observations, *_, info = envs.step([0] * 3)
        arrays += [observations, *info["final_obs"]]
        arrays.append(envs.reset(options={"reset_mask": [True, False, False]})[0])
        assert type(info["action_mask"]) is np.ndarray
    assert {type(array) for array in arrays} == {fm.TopologyArray if topology else np.ndarray}
    assert {getattr(array, "topology", None) for array in arrays} == {topology}


@pytest.mark.parametrize("topology", [None, "hex"])
def test_a_padded_grid_and_its_view_are_the_game_that_is_played(topology):
    env = MinesweeperEnv(sizes=SIZES, topology=topology, start=(0, 0))
    other, shapes = MinesweeperEnv(sizes=SIZES, topology=topology, start=(0, 0)), set()
    for index in range(8):
        view, info = env.reset(seed=1, options={"index": index})
        size = SIZES[info["mines"] - 1]
        grid = fm.place_mines(*size, seed=1, index=index, safe=(0, 0), topology=topology)
        assert getattr(view, "topology", None) == (topology and HEX)
        assert fm.board_stats(env.grid) == fm.board_stats(grid)
        assert np.array_equal(fm.Game.from_grid(env.grid, view=view).view, view)
        assert np.array_equal(other.reset(options={"grid": env.grid})[0], view)
        other = pickle.loads(pickle.dumps(other))
        assert data_equivalence(other.step(2)[:4], env.step(2)[:4])
        shapes.add(size)
    assert shapes == set(SIZES)


@pytest.mark.parametrize("form", [np.stack, list, lambda grids: grids[0]])
@pytest.mark.parametrize("topology", [TORUS, HOLED], ids=["torus", "holes"])
def test_grids_bring_their_topology(topology, form):
    grids = fm.place_mines(3, 4, 2, seed=1, size=3, safe=(0, 0), topology=topology)
    game = fm.Game.from_grid(np.asarray(grids[0]), topology=topology)
    game.reveal(0, 0)
    for given in (None, topology):
        env = gymnasium.make(ID, grids=form(grids), start=(0, 0), topology=given)
        assert env.unwrapped.topology == topology
        for options in ({"index": 0}, {"grid": grids[0]}, {"grid": grids[0].tolist()}):
            assert np.array_equal(env.reset(options=options)[0], game.view)


def test_grids_of_mixed_sizes_bring_their_topology():
    grids = [fm.place_mines(*size, seed=1, topology="hex") for size in SIZES]
    assert gymnasium.make_vec(ID, 2, grids=grids).reset()[0].topology == HEX


@pytest.mark.parametrize("topology", [TORUS, HOLED], ids=["torus", "holes"])
def test_a_grid_of_another_topology_is_refused(topology):
    grid = fm.place_mines(3, 4, 2, seed=1, topology=topology)
    for call in (
        lambda: MinesweeperEnv(grids=grid, topology="plane"),
        lambda: MinesweeperVectorEnv(grids=[grid], topology="hex"),
        lambda: MinesweeperEnv(grids=[grid, fm.place_mines(3, 4, 2)]),
        lambda: MinesweeperEnv(**SMALL).reset(options={"grid": grid}),
        lambda: MinesweeperEnv(sizes=SIZES, topology="hex").reset(options={"grid": grid}),
    ):
        with pytest.raises(ValueError, match="has the topology"):
            call()


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize(
    ("mode", "arguments", "is_kept"),
    [("sync", {}, True), ("async", {"shared_memory": False}, True), ("async", {}, False)],
)
def test_gymnasiums_vectors_take_the_observations(mode, arguments, is_kept):
    settings = {"sizes": SIZES, "topology": "hex", "start": (0, 0)}
    with closing(gymnasium.make_vec(ID, 2, mode, arguments, **settings)) as envs:
        envs.reset(seed=1)
        views = envs.step([2, 2])[0]
        assert envs.get_attr("topology") == (HEX, HEX)
    for seed, view in enumerate(views, 1):
        env = MinesweeperEnv(**settings)
        env.reset(seed=seed)
        assert np.array_equal(view, env.step(2)[0])
    assert not is_kept or views.topology == HEX


def test_a_vector_of_unlike_environments_claims_no_topology():
    makers = [lambda name=name: MinesweeperEnv(topology=name) for name in ("torus", "hex", None)]
    assert type(gymnasium.vector.SyncVectorEnv(makers).reset()[0]) is np.ndarray


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.FlattenObservation,
        wrappers.NormalizeObservation,
        lambda envs: wrappers.DtypeObservation(envs, np.int8),
        lambda envs: wrappers.DtypeObservation(envs, np.float32),
    ],
)
def test_vector_wrappers_take_the_observations(wrap):
    mode = AutoresetMode.NEXT_STEP
    native, sync = native_and_sync(mode, **SMALL, topology=HOLED)
    plain = wrappers.TransformObservation(sync, np.asarray)
    np.testing.assert_equal(play(wrap(native), mode, 10), play(wrap(plain), mode, 10))


@pytest.mark.parametrize(
    "wrap",
    [
        gymnasium.wrappers.FlattenObservation,
        gymnasium.wrappers.NormalizeObservation,
        lambda env: gymnasium.wrappers.DtypeObservation(env, np.float32),
        lambda env: gymnasium.wrappers.FrameStackObservation(env, 3),
        lambda env: gymnasium.wrappers.FrameStackObservation(env, 3, padding_type="zero"),
        lambda env: gymnasium.wrappers.DelayObservation(env, 1),
        lambda env: gymnasium.wrappers.MaxAndSkipObservation(env, 2),
    ],
)
def test_single_wrappers_take_the_observations(wrap):
    ours, other = (gymnasium.make(ID, **SMALL, topology="torus") for _ in range(2))
    plain = gymnasium.wrappers.TransformObservation(other, np.asarray, None)
    np.testing.assert_equal(*([env.reset(seed=1), env.step(0)] for env in map(wrap, (ours, plain))))


def test_the_solver_reads_an_observation_as_the_game_that_it_is():
    settings = {"rows": 4, "cols": 4, "mines": 3, "topology": "torus"}
    views, _ = gymnasium.make_vec(ID, 3, start=(0, 0), **settings).reset(seed=1)
    for index, risks in enumerate(solver.probabilities(views, 3)):
        game = fm.Game(**settings, seed=1, index=index)
        game.reveal(0, 0)
        np.testing.assert_allclose(risks, solver.probabilities(game))
