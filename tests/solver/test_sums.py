"""Which win rates add up: shards of one strategy do, whenever and wherever they were played."""

import hashlib
import pickle
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

GOLDEN = Path(__file__).parents[1] / "golden"
both = pytest.mark.usefixtures("backend")


def rate(strategy="best", **change):
    arguments = {"rows": 3, "cols": 3, "mines": 2, "games": 10, "seed": 1} | change
    return solver.win_rate(**arguments, strategy=strategy)


@both
def test_adjoining_win_rates_add_up():
    first, second = rate(), pickle.loads(pickle.dumps(rate(index=10, games=5)))
    assert asdict(first + second) == asdict(second + first) == asdict(rate(games=15))
    paired = solver.compare(3, 3, 2, 5, "safest", "best", seed=1, index=10)
    assert first + paired.second == first + second
    with pytest.raises(TypeError):
        first + 1


@both
@pytest.mark.parametrize(
    "change",
    [
        *({name: 4} for name in ("rows", "cols", "mines", "seed")),
        *({"index": index} for index in (0, 9, 11)),
        {"first_click": "any"},
        {"start": None},
        {"strategy": "safest"},
        {"strategy": solver.best_move},
    ],
)
def test_other_win_rates_do_not(change):
    (name,) = change
    with pytest.raises(ValueError, match="adjoin" if name == "index" else f"same {name}"):
        rate() + rate(**{"index": 10} | change)


def nth_hidden(view, mines, n=0):
    return np.argwhere(view == fm.HIDDEN)[n]


@both
def test_callables_add_up_only_under_one_name():
    first, later = rate(nth_hidden, name="v1"), partial(rate, nth_hidden, index=10)
    stored = pickle.dumps(later(name="v1"))
    assert b"._" not in stored
    assert asdict(first + pickle.loads(stored)) == asdict(rate(nth_hidden, games=20, name="v1"))
    for other in (later(), later(name="v2")):
        with pytest.raises(ValueError, match="same name"):
            first + other
    with pytest.raises(ValueError, match="only if both have its name"):
        rate(nth_hidden) + later()
    with pytest.raises(ValueError, match="same strategy"):
        rate("best") + later(name="best")


@both
@pytest.mark.parametrize("built_in", [None, "best"])
def test_a_comparison_names_each_of_its_rates(built_in):
    paired = solver.compare(3, 3, 2, 10, nth_hidden, "best", seed=1, names=("mine", built_in))
    assert (paired.first + rate(nth_hidden, index=10, name="mine")).name == "mine"
    assert (paired.second + rate(index=10)).name == "best"


def test_names_are_strings():
    with pytest.raises(TypeError, match="name must be a str"):
        rate(name=1)
    for names in ("ab", ["a"], ("a", 1)):
        with pytest.raises(TypeError, match="names must be"):
            solver.compare(3, 3, 2, 10, "best", "safest", names=names)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("strategy", "revision", "digest"), [("best", 3, "49d4500104ba"), ("safest", 1, "b113e59d700e")]
)
def test_a_strategy_that_changes_its_moves_changes_its_revision(strategy, revision, digest):
    """If the digest changes, raise the revision in `policy.REVISIONS`, and then update both."""
    moves = hashlib.sha256()
    for *size, topology in [(16, 30, 99, "plane"), (9, 9, 23, "plane"), (9, 9, 20, "hex")]:
        grids = fm.place_mines(*size, seed=1, size=150, safe=(0, 0), topology=topology)
        moves.update(solver.play(grids, topology=topology, strategy=strategy).views)
        game = fm.Game(*size, first_click="opening", topology=topology)
        moves.update(repr(solver.best_move(game, strategy=strategy)).encode())
    assert (rate(strategy).revision, moves.hexdigest()[:12]) == (revision, digest)


def stored_by(release):
    """A rate of "safest", one of a callable from index 10, and a comparison of the two."""
    return pickle.loads((GOLDEN / f"win_rates_{release}.pickle").read_bytes())


@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3"])
def test_old_pickles_open_and_what_they_do_not_say_is_never_assumed(release):
    built_in, own, paired = pickle.loads(pickle.dumps(stored_by(release)))
    assert (built_in, own) == (rate("safest"), rate(nth_hidden, index=10))
    assert paired == solver.compare(3, 3, 2, 10, "safest", nth_hidden, seed=1)
    assert asdict(own).keys() == asdict(rate()).keys()
    for other in (paired.second, rate(nth_hidden)):
        with pytest.raises(ValueError, match=r"stored by a release|have its name"):
            own + other


@pytest.mark.parametrize("release", ["0.2", "0.3"])
def test_an_old_rate_adds_up_if_it_names_its_games_and_its_strategy(release):
    later, (built_in, own, paired) = rate("safest", index=10), stored_by(release)
    for old in (built_in, paired.first):
        assert asdict(old + later) == asdict(rate("safest", games=20))
    total = replace(own, name="v1") + rate(nth_hidden, name="v1")
    assert asdict(total) == asdict(rate(nth_hidden, name="v1", games=20))
    with pytest.raises(ValueError, match="stored by a release"):
        stored_by("0.1")[0] + later


def test_an_old_rate_of_best_adds_up_only_if_best_still_plays_its_games_so():
    stored = pickle.loads((GOLDEN / "best_rates.pickle").read_bytes())
    old = {key: pickle.loads(pickle.dumps(pickle.loads(data))) for key, data in stored.items()}
    assert asdict(old["0.3"] + rate(index=10)) == asdict(rate(games=20))
    assert (old["0.2"] + old["0.2 from 10"]).games == 20
    with pytest.raises(ValueError, match="same revision of 'best'"):
        old["0.2"] + rate(index=10)
    with pytest.raises(ValueError, match="same revision of 'best'"):
        old["0.3 opening"] + rate(index=10, first_click="opening", start=None, rows=4)


def test_a_win_rate_needs_all_its_fields():
    with pytest.raises(TypeError, match="rows"):
        solver.WinRate(1, 2, 0.5, (0.1, 0.9), 1)
