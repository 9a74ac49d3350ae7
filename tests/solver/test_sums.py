"""Which win rates add up: shards of one strategy do, whenever and wherever they were played."""

import pickle
import threading
import types
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from isolation import isolated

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


@dataclass
class Agent:
    weights: np.ndarray
    names: set = field(default_factory=lambda: {"sets", "vary", "in", "order", "by", "process"})
    lock: object = field(default_factory=threading.Lock)

    def __post_init__(self):
        self.cycle = {partial(print, self)}

    @property
    def n(self):
        return int(self.weights[-1])

    def __call__(self, view, mines):
        return nth_hidden(view, mines, self.n)


def from_source(source, **names):
    """As a notebook would define it, where each function has the same name."""
    names |= {"nth_hidden": nth_hidden, "cache": cache}
    exec(source, names)
    return names["play"]


def module_with(n):
    module = types.ModuleType("settings")
    module.n = n
    return module


KINDS = {
    "code": lambda n: from_source(f"play = lambda v, m: nth_hidden(v, m, {n})"),
    "global": lambda n: from_source("play = lambda v, m: nth_hidden(v, m, n)", n=n),
    "module": lambda n: from_source("play = lambda v, m: nth_hidden(v, m, s.n)", s=module_with(n)),
    "cached helper": lambda n: from_source(
        f"f = cache(lambda: {n})\ndef play(v, m): return nth_hidden(v, m, f())"
    ),
    "class": lambda n: from_source(
        f"class A:\n n = {n}\n def __call__(s, v, m): return nth_hidden(v, m, s.n)\nplay = A()"
    ),
    "closure": lambda n: lambda view, mines: nth_hidden(view, mines, n),
    "default": lambda n: lambda view, mines, n=n: nth_hidden(view, mines, n),
    "partial": lambda n: partial(nth_hidden, n=n),
    "library": lambda n: partial(solver.best_move, strategy=("safest", "best")[n]),
    "object": lambda n: Agent(np.r_[np.zeros(100_000), n]),
    "method": lambda n: Agent(np.array([n])).__call__,
}


@both
@pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
def test_callables_add_up_only_if_they_are_the_same(make):
    first = rate(make(0))
    assert first + rate(make(0), index=10) == rate(make(0), games=20)
    with pytest.raises(ValueError, match="same strategy"):
        first + rate(make(-1), index=10)


def store_shards(path):
    Path(path).write_bytes(pickle.dumps([rate(make(0), index=10) for make in KINDS.values()]))


def test_shards_from_another_process_add_up(tmp_path):
    isolated(store_shards, str(tmp_path / "shards"), PYTHONHASHSEED="7")
    stored = (tmp_path / "shards").read_bytes()
    assert b"._" not in stored
    assert b"test_sums" not in stored
    for make, shard in zip(KINDS.values(), pickle.loads(stored), strict=True):
        assert (rate(make(0)) + shard).games == 20
        with pytest.raises(ValueError, match="same strategy"):
            rate(make(-1)) + shard


def test_a_strategy_may_change_as_it_plays_but_not_between_shards():
    rng, weights = np.random.default_rng(1), np.zeros(1)

    def explore(view, mines):
        return rng.choice(np.argwhere(view == fm.HIDDEN)) + int(weights[0] > 1)

    first, second, third = (rate(explore, index=index) for index in (0, 10, 20))
    assert (first + second + third).games == (third + (second + first)).games == 30
    weights += 0.5  # as training would
    with pytest.raises(ValueError, match="same strategy"):
        third + rate(explore, index=30)


def test_an_object_whose_state_cannot_be_read_is_the_same_only_as_itself():
    def make(n):
        def forever():
            while True:
                yield n

        choices = forever()
        return lambda view, mines: nth_hidden(view, mines, next(choices))

    strategy = make(0)
    assert (rate(strategy) + rate(strategy, index=10)).games == 20
    with pytest.raises(ValueError, match="same strategy"):
        rate(make(0)) + rate(make(-1), index=10)


@pytest.mark.parametrize("is_installed", [False, True])
def test_a_library_is_known_by_name_in_any_folder(tmp_path, is_installed):
    """`pip install --target` puts it outside site-packages, perhaps beside the user's own code."""
    library = types.ModuleType("library")
    library.__file__, library.calls = str(tmp_path / "library" / "__init__.py"), 0
    (tmp_path / ("library-1.0.dist-info" if is_installed else "other-1.0.dist-info")).mkdir()
    strategy = from_source("play = lambda v, m: library and nth_hidden(v, m)", library=library)
    first = rate(strategy)
    library.calls += 1
    if is_installed:
        assert (first + rate(strategy, index=10)).games == 20
    else:
        with pytest.raises(ValueError, match="same strategy"):
            first + rate(strategy, index=10)


def stored_by(release):
    """A rate of "safest", one of a callable from index 10, and a comparison of the two."""
    return pickle.loads((GOLDEN / f"win_rates_{release}.pickle").read_bytes())


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_old_pickles_open_and_what_they_do_not_say_is_never_assumed(release):
    built_in, own, paired = pickle.loads(pickle.dumps(stored_by(release)))
    assert (built_in, own) == (rate("safest"), rate(nth_hidden, index=10))
    assert paired == solver.compare(3, 3, 2, 10, "safest", nth_hidden, seed=1)
    assert asdict(own).keys() == asdict(rate()).keys()
    for other in (paired.second, rate(nth_hidden)):
        with pytest.raises(ValueError, match="stored by a release"):
            own + other


def test_an_old_rate_of_a_built_in_strategy_adds_up_if_it_names_its_games():
    later, (built_in, _, paired) = rate("safest", index=10), stored_by("0.2")
    for old in (built_in, paired.first):
        assert asdict(old + later) == asdict(rate("safest", games=20))
    with pytest.raises(ValueError, match="stored by a release"):
        stored_by("0.1")[0] + later


def test_a_win_rate_needs_all_its_fields():
    with pytest.raises(TypeError, match="rows"):
        solver.WinRate(1, 2, 0.5, (0.1, 0.9), 1)
