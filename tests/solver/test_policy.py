"""The compiled backend refuses a policy that it has no space for."""

import math

import pytest

import fastmines as fm
from fastmines import solver
from fastmines.solver._kernels import policy
from helpers import on_both

pytestmark = pytest.mark.usefixtures("compiled")
MEMBERS, GUARDS, _ = PAIR = policy.COIN_FLIP_SHAPES[0]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("COIN_FLIP_SHAPES", (*policy.COIN_FLIP_SHAPES, PAIR), "at most 3 shapes"),
        ("COIN_FLIP_SHAPES", [(MEMBERS, GUARDS[1:], 2)], "8 members and guards"),
        ("COIN_FLIP_SHAPES", [(MEMBERS, (*GUARDS, (1, 0)), 2)], "8 members and guards"),
        ("COIN_FLIP_SHAPES", [(MEMBERS, (*GUARDS[1:], (2, 0)), 2)], "next to an earlier member"),
        (
            "COIN_FLIP_SHAPES",
            [(MEMBERS, (*GUARDS[1:], (-(2**31), 0)), 2)],
            "next to an earlier member",
        ),
        ("COIN_FLIP_SHAPES", [(((0, 0), (0, 2)), GUARDS, 2)], "next to an earlier member"),
        ("COIN_FLIP_SHAPES", [(MEMBERS, (*GUARDS[1:], (0, 1)), 2)], "repeat"),
        ("COIN_FLIP_SHAPES", [(MEMBERS[::-1], GUARDS, 2)], "first member"),
        ("COIN_FLIP_SHAPES", [((), MEMBERS + GUARDS, 2)], "first member"),
        ("COIN_FLIP_SHAPES", [(MEMBERS, GUARDS, 7)], "unknown guards"),
        ("ENDGAME_CELLS", -1, "from 0"),
        ("ENDGAME_LAYOUTS", 2**31, "from 0"),
        ("MOST_CANDIDATES", 101, "0 to 100"),
        ("ENDGAME_BUDGET", -1, "from 0"),
        ("ENDGAME_BUDGET", 2**31, "from 0"),
        ("MOST_CANDIDATES", 2.5, "integer"),
        ("MOST_COIN_FLIPS", -1, "from 0"),
        ("MOST_INLAND_NEIGHBORS", 9, "0 to 8"),
        ("CELL_WEIGHTS", (1.0, 1.1), "3 values"),
        ("OUTCOME_WEIGHTS", (1.0,) * 7, "8 values"),
        ("CELL_WEIGHTS", (1.0, 1.1, math.inf), "got inf"),
        ("TIE", -1e-9, "from 1e-15"),
        ("TIE", 0, "from 1e-15"),
        ("RANK_OFFSET", math.nan, "got nan"),
        ("NEIGHBOR_COST", -1, "from 0"),
        ("SPARSE_DENSITY", math.nan, "got nan"),
        ("MOST_EXCESS_DENSITY", math.inf, "got inf"),
        ("ENOUGH_SAFE_CELLS", 25, "0 to 24"),
    ],
)
def test_an_unsafe_value_is_refused(name, value, message, monkeypatch):
    monkeypatch.setattr(policy, name, value)
    with pytest.raises(ValueError, match=rf"policy\.{name}.*{message}"):
        solver.best_move([[fm.HIDDEN] * 3], 1)
    with pytest.raises(ValueError, match=rf"policy\.{name}.*{message}"):
        solver.win_rate(3, 3, 2, 1)


@pytest.mark.parametrize("shapes", range(3))
def test_the_backends_agree_on_fewer_shapes(shapes, monkeypatch):
    monkeypatch.setattr(policy, "COIN_FLIP_SHAPES", policy.COIN_FLIP_SHAPES[:shapes])
    ours, twins = on_both(lambda: solver.win_rate(6, 7, 10, 4, seed=1))
    assert ours == twins
