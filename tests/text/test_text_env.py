"""The environment in words, as a model sees it."""

import copy
import pickle
import sys

import numpy as np
import pytest

import fastmines as fm
from brute_force import fitting_boards
from fastmines import solver
from fastmines.text import TextEnv
from helpers import python

pytestmark = pytest.mark.usefixtures("backend")


def shown(prompt):
    """Read the board of a prompt."""
    lines = prompt.split("\n\n")[1].splitlines()[1:]
    symbols = {"?": fm.HIDDEN, "F": fm.FLAG, "*": fm.MINE}
    return np.array([[int(symbols.get(x, x)) for x in line.split()[1:]] for line in lines])


def started(seed=1, **options):
    env = TextEnv(4, 4, 3, **options)
    env.reset(seed=seed)
    return env, env.step("reveal 0 0")


@pytest.mark.parametrize("seed", range(8))
def test_logic_on_the_prompts_wins_from_any_first_click(seed):
    env = TextEnv(4, 4, 3)
    prompt, _ = env.reset(seed=seed)
    assert (shown(prompt) == fm.HIDDEN).all()
    cell, terminated = divmod(2 * seed + seed // 2 % 2, 4), False
    while not terminated:
        prompt, reward, terminated, truncated, info = env.step(f"I choose {cell}")
        assert (reward, truncated, info["verdict"]) == (0, False, "proved")
        view = shown(prompt)
        assert np.array_equal(view, info["view"])
        is_safe = (fitting_boards(view, 3) != fm.MINE).all(axis=0) & (view == fm.HIDDEN)
        cell = divmod(int(is_safe.argmax()), 4)
    assert info["won"]
    assert prompt.endswith("You won.")


def test_every_reward_follows_from_the_view():
    verdicts = set()
    for seed in range(12):
        env = TextEnv(3, 5, 5, no_guess=False)
        env.reset(seed=seed)
        prompt, _, terminated, _, _ = env.step("reveal 0 0")
        view = shown(prompt)
        risks = (fitting_boards(view, 5) == fm.MINE).mean(axis=0)
        least = risks[view < 0].min()
        for row, col in [] if terminated else np.argwhere(view < 0):
            risk = risks[row, col]
            _, reward, _, _, info = copy.deepcopy(env).step(f"reveal {row} {col}")
            expected = least - risk - (1 if risk == 1 else 0.5 if risk and not least else 0)
            assert (reward, info["regret"]) == pytest.approx((expected, risk - least))
            verdicts.add(info["verdict"])
            expected = {1: 0, 0: -2}.get(risk, -0.5 - (1 - risk))
            assert copy.deepcopy(env).step(f"flag {row} {col}")[1] == pytest.approx(expected)
    assert verdicts == {"proved", "forced", "needless", "blunder"}


def test_a_seed_gives_a_group_one_board_and_then_others():
    def boards(env, seed=None):
        found = []
        for given in (seed, None, None):
            env.reset(given)
            found.append(env.step("reveal 2 2")[0])
        return found

    first = boards(TextEnv(6, 6, 5), 7)
    assert first == boards(TextEnv(6, 6, 5, seed=1), 7) == boards(TextEnv(6, 6, 5, seed=7))
    assert len({*first, *boards(TextEnv(6, 6, 5), 8)}) == 6


def test_wasted_replies_and_flags_do_not_change_the_board():
    env = TextEnv(4, 4, 3)
    env.reset(seed=1)
    for reply in ("pass", "flag 0 0", "reveal 0 0", "flag 0 0", "flag 3 3"):
        env.step(reply)
    view, plain = shown(env.step("reveal 0 0")[0]), shown(started()[1][0])
    assert np.argwhere(view != plain).tolist() == [[3, 3]]
    assert view[3, 3] == fm.FLAG


@pytest.mark.parametrize(
    ("reply", "words", "verdict"),
    [
        ("Let me think.", "has no move", "unreadable"),
        ('{"row": 1}', '"col" must be', "unreadable"),
        ("reveal 4 0", "row must be from 0 to 3", "unreadable"),
        ("reveal -1 0", "off the board", "unreadable"),
        ("reveal 0 0", "(0, 0) is already open", "wasted"),
        ("flag 0 0", "(0, 0) is already open", "wasted"),
        ("chord 0 0", "a chord needs", "wasted"),
    ],
)
def test_a_wasted_reply_is_told_why(reply, words, verdict):
    env, (before, *_) = started()
    prompt, reward, terminated, truncated, info = env.step(reply)
    assert words in prompt.splitlines()[0]
    assert np.array_equal(shown(prompt), shown(before))
    assert (reward, terminated, truncated, info["verdict"]) == (-1, False, False, verdict)


@pytest.mark.parametrize(("reply", "steps"), [("", 3), ("reveal 0 0", 3), ("flag 3 3", 6)])
def test_every_episode_ends(reply, steps):
    env, _ = started(max_wasted=3)
    assert [env.step(reply)[3] for _ in range(steps)] == [False] * (steps - 1) + [True]
    with pytest.raises(RuntimeError, match="reset"):
        env.step(reply)
    env.reset()
    assert not env.step(reply)[3]


def test_a_chord_is_played_and_a_mine_loses():
    env = TextEnv(4, 5, 3)
    env.reset(seed=1)
    view = env.step("reveal 0 0")[-1]["view"]
    grid = solver.no_guess_grid(4, 5, 3, opening=(0, 0), seed=1)
    mines = np.argwhere(grid).tolist()
    prompt, _, terminated, _, info = copy.deepcopy(env).step(f"reveal {mines[0]}")
    assert (terminated, info["won"], shown(prompt)[*mines[0]]) == (True, False, fm.MINE)
    assert prompt.endswith("You lost.")
    for cell in mines:
        env.step(f"flag {cell}")
    assert (env.step("chord 2 2")[-1]["view"] >= 0).sum() > (view >= 0).sum()


def test_an_episode_pickles():
    env, _ = started()
    assert pickle.loads(pickle.dumps(env)).step("(3, 3)")[:4] == env.step("(3, 3)")[:4]


@pytest.mark.parametrize("backend", ["cython"], indirect=True)  # It tries 10,000 grids first.
def test_a_dense_board_needs_no_guess_either(backend):
    env = TextEnv(16, 16, 100)
    env.reset(seed=1)
    info = env.step("reveal 8 8")[-1]
    while not info["won"]:
        move = solver.best_move(info["view"], 100)
        assert move.risk == 0
        info = env.step(f"reveal {move.row} {move.col}")[-1]


def test_bad_arguments():
    with pytest.raises(ValueError, match="mines must be from 0 to 7"):
        TextEnv(4, 4, 8)
    with pytest.raises(TypeError, match="no_guess"):
        TextEnv(4, 4, 3, no_guess="no")
    with pytest.raises(ValueError, match="max_wasted"):
        TextEnv(4, 4, 3, max_wasted=0)
    with pytest.raises(RuntimeError, match="reset"):
        TextEnv(4, 4, 3).step("reveal 0 0")
    with pytest.raises(TypeError, match="reply must be a string"):
        started()[0].step(5)


def test_it_needs_only_numpy():
    code = "import sys; old = {*sys.modules}; import fastmines.text; print(*{*sys.modules} - old)"
    packages = {name.partition(".")[0] for name in python("-c", code).stdout.split()}
    public = {name for name in packages - sys.stdlib_module_names if name[0] != "_"}
    assert public - {"numpy", "cython_runtime"} == {"fastmines"}
