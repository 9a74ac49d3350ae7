"""Games that meet a limit, games that just one strategy wins, and moves of several cells."""

import pickle
from functools import partial

import numpy as np
import pytest
from scipy import stats

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")

BOARD, GAMES, WORK = (5, 5, 5), 40, 60
GRIDS = fm.place_mines(*BOARD, seed=1, index=1000, size=GAMES, safe=(0, 0))
WHICH = {"seed": 1, "index": 1000}


def first_hidden(view, mines):
    return np.argwhere(view == fm.HIDDEN)[0]


def each_alone(**how):
    """Play each game alone: 1 is a win, 0 a loss, and NaN a limit."""
    outcomes = np.full(GAMES, np.nan)
    for k, grid in enumerate(GRIDS):
        try:
            outcomes[k] = solver.play(grid, start=(0, 0), **how).won
        except fm.LimitError as error:
            assert error.index is None  # noqa: PT017
    return outcomes


limited = partial(solver.best_move, strategy="safest", max_work=WORK)


@pytest.mark.parametrize(
    "how",
    [
        {"strategy": "safest", "max_work": WORK},
        {"strategy": limited},
        {"strategy": limited, "batched": True},
    ],
)
def test_a_hard_game_is_undecided(how):
    outcomes, rate = each_alone(**how), solver.win_rate(*BOARD, GAMES, **WHICH, **how, name="x")
    hard = np.flatnonzero(np.isnan(outcomes))
    assert 0 < len(hard) < GAMES
    assert (rate.wins, rate.undecided) == (np.nansum(outcomes), tuple(1000 + hard))
    low, high = (
        stats.binomtest(wins, GAMES).proportion_ci(method="wilson")
        for wins in (rate.wins, rate.wins + len(hard))
    )
    assert rate.interval == pytest.approx((low.low, high.high))
    assert f"undecided=<{len(hard)} of them>" in repr(rate)
    part = partial(solver.win_rate, *BOARD, GAMES // 2, seed=1, **how, name="x")
    assert sum([part(index=1020), part(index=1000)]) == rate == pickle.loads(pickle.dumps(rate))

    with pytest.raises(solver.LimitError) as caught:
        solver.play(GRIDS, start=(0, 0), **how)
    expected = None if how.get("batched") else hard[0]
    assert pickle.loads(pickle.dumps(caught.value)).index == expected


@pytest.mark.parametrize("max_work", [WORK, 10**6])
def test_comparisons_list_the_games_that_differ_and_add_up(max_work):
    compare = partial(solver.compare, *BOARD, first="safest", second=first_hidden, seed=1)
    run = partial(compare, names=(None, "first"), max_work=max_work)
    whole, parts = run(GAMES, index=1000), sum([run(15, index=1025), run(25, index=1000)])
    lead = each_alone(strategy="safest", max_work=max_work) - each_alone(strategy=first_hidden)
    assert whole.differing == parts.differing == tuple(1000 + np.flatnonzero(abs(lead) == 1)) != ()
    assert whole == parts
    low, high = compare(GAMES, index=1000).interval
    assert whole.interval[0] <= low < high <= whole.interval[1]
    assert (whole.interval == (low, high)) == (max_work > WORK)


def test_a_comparison_of_an_earlier_release_opens_but_does_not_add():
    new, old = solver.compare(2, 2, 1, 3, "best", "safest"), object.__new__(solver.Comparison)
    old.__setstate__({name: value for name, value in vars(new).items() if name != "differing"})
    assert (old, old.differing) == (new, None)
    with pytest.raises(ValueError, match="which games differ"):
        old + new


def test_an_error_in_a_strategy_names_its_game():
    def failing(view, mines):
        return 1 / 0 if view[0, 0] == 2 else first_hidden(view, mines)

    first = 1000 + (fm.make_board(GRIDS)[:, 0, 0] == 2).argmax()
    with pytest.raises(ZeroDivisionError) as caught:
        solver.win_rate(*BOARD, GAMES, **WHICH, strategy=failing)
    assert caught.value.__notes__ == [f"in the games, at index {first}"]


def every_hidden(view, mines):
    return np.argwhere(view == fm.HIDDEN)


def three_of_each(views, mines):
    return [every_hidden(view, mines)[:3].take([0, 0, 1, 2], 0, mode="clip") for view in views]


@pytest.mark.parametrize("max_guesses", [1, None])
@pytest.mark.parametrize(
    "how",
    [
        {"strategy": every_hidden},
        {"strategy": lambda *position: list(map(tuple, every_hidden(*position)[:2]))},
        {"strategy": three_of_each, "batched": True},
    ],
)
def test_several_cells_are_opened_in_turn(how, max_guesses):
    grids = fm.place_mines(3, 4, 1, seed=1, size=30, safe=(2, 0))
    play = partial(solver.play, grids, start=(2, 0), max_guesses=max_guesses)
    assert play(**how) == play(strategy=first_hidden)
    rate = partial(solver.win_rate, 3, 4, 1, 30, seed=1, start=(2, 0))
    assert 0 < rate(**how).wins == rate(strategy=first_hidden).wins < 30


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ([(1, 1), (0, 0)], ValueError, "open cell"),
        ([(1, 1), (2, 0)], IndexError, "off the board"),
        ([], ValueError, "pair"),
        (np.empty((0, 2), int), ValueError, "pair"),
        (np.nonzero([[0, 1], [1, 0]]), TypeError, "integer"),
    ],
)
def test_several_bad_cells(move, error, message):
    with pytest.raises(error, match=message):
        solver.win_rate(2, 2, 1, 1, strategy=lambda *_: move)
