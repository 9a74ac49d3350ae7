"""Rewards by verdict and regret."""

import pickle

import numpy as np
import pytest
from verdict_oracle import Referee

import fastmines as fm
from fastmines import solver
from helpers import python

gymnasium = pytest.importorskip("gymnasium")

from test_gym import ID, SMALL  # noqa: E402
from test_gym_rewards import POOL, SIZES, best, first_episodes  # noqa: E402

from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv  # noqa: E402

PAY = {"proved": 10, "forced": 20, "needless": 30, "blunder": 40, "wasted": 50, "regret": -3}
SETTINGS = {
    "plain": SMALL,
    "unprotected": SMALL | {"first_click": "any"},
    "sizes": {"sizes": SIZES},
    "pool": {"grids": POOL},
    "hex with holes": SMALL | {"topology": fm.Topology("hex", holes=np.eye(3, 4, 1))},
}


def expected_reward(view, mines, action, settings):
    view = np.asarray(view)
    kind = settings["topology"].neighbors if "topology" in settings else "square"
    referee = Referee(view, mines, fm.Topology(kind, holes=view == fm.HOLE))
    verdict, risk, least, _ = referee.judge("reveal", divmod(action, view.shape[1]))
    is_protected = view.max() < 0 and "grids" not in settings and "first_click" not in settings
    if is_protected and verdict != "wasted":
        return PAY["proved"]
    return PAY[verdict] + PAY["regret"] * float(risk - least)


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "sync"])
@pytest.mark.parametrize("name", SETTINGS)
def test_each_click_earns_what_brute_force_says(name, mode):
    settings, rng = SETTINGS[name], np.random.default_rng(1)
    how = {"vectorization_mode": mode} if mode == "sync" else {"autoreset_mode": mode}
    envs = gymnasium.make_vec(ID, 3, reward_verdict=PAY, max_wasted=2, **how, **settings)
    (views, info), ended = envs.reset(seed=1), np.zeros(3, bool)
    for turn in range(25):
        actions, mines = (
            rng.integers(views[0].size, size=3),
            info.get("mines", [SMALL["mines"]] * 3),
        )
        expected = [
            0 if ended[k] else expected_reward(views[k], int(mines[k]), actions[k], settings)
            for k in range(3)
        ]
        views, rewards, terminated, truncated, info = envs.step(actions)
        assert rewards.tolist() == pytest.approx(expected)
        ended = (terminated | truncated) & (mode != "SameStep")
        envs = pickle.loads(pickle.dumps(envs)) if turn == 5 and mode != "sync" else envs


@pytest.mark.usefixtures("compiled")
def test_the_safest_player_returns_nothing_whether_it_wins_or_loses():
    def safest(views):
        move = solver.best_move(views, 10, strategy="safest")
        return move.row * 9 + move.col

    envs = gymnasium.make_vec(ID, 200, reward_verdict=True)
    returns, won = first_episodes(envs, safest)
    assert 0 < won.mean() < 1
    assert not returns.any()
    assert first_episodes(envs, best)[0].max() == 0


@pytest.mark.usefixtures("backend")
def test_a_lucky_guess_earns_what_an_unlucky_one_does():
    def guess(grid, **rewards):
        env = MinesweeperEnv(grids=[[grid]], start=(0, 1), **rewards)
        env.reset()
        return env.step(0)[1], env.step(0)[1]

    lucky, unlucky = [0, 0, 1, 0, 0], [1, 0, 0, 0, 0]
    assert guess(lucky, reward_verdict=True) == (-1, -0.1)
    assert guess(unlucky, reward_verdict=True) == (-1, 0)
    assert guess(unlucky, reward_verdict={"regret": 0}, reward_loss=-2) == (-2.5, 0)


@pytest.mark.usefixtures("backend")
def test_a_game_that_its_start_wins_earns_nothing():
    envs = gymnasium.make_vec(ID, 2, grids=[[[0, 0, 1]]], start=(0, 0), reward_verdict=PAY)
    assert first_episodes(envs, lambda _: [0, -10])[0].tolist() == [0, 0]


@pytest.mark.usefixtures("backend")
def test_a_position_that_is_too_hard_changes_nothing(monkeypatch):
    envs = MinesweeperVectorEnv(
        2, grids=[np.eye(3)[::-1] * [1, 0, 1]], start=(1, 1), reward_verdict=True
    )
    envs.reset(seed=1)
    before = envs.__getstate__()["_episodes"]
    monkeypatch.setattr("fastmines._rl.verdicts.MAX_WORK", 1)
    with pytest.raises(solver.LimitError):
        envs.step([0, 0])
    assert envs.__getstate__()["_episodes"] == before


@pytest.mark.parametrize(
    ("given", "error"),
    [(1, TypeError), ({"proven": 1}, ValueError), ({"proved": np.nan}, ValueError)],
)
def test_bad_rewards_are_refused(given, error):
    with pytest.raises(error, match="reward_verdict"):
        MinesweeperEnv(reward_verdict=given)


def test_other_rewards_do_not_import_the_solver():
    code = "import sys, fastmines.gym as g; e = g.MinesweeperEnv(); e.reset(); e.step(0); "
    assert python("-c", code + "print('fastmines.solver' in sys.modules)").stdout == "False\n"
