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
    ("name", "value"),
    [
        ("COIN_FLIP_SHAPES", (*policy.COIN_FLIP_SHAPES, PAIR)),
        ("COIN_FLIP_SHAPES", [(MEMBERS, GUARDS[1:], 2)]),
        ("COIN_FLIP_SHAPES", [(MEMBERS, (*GUARDS, (1, 0)), 2)]),
        ("COIN_FLIP_SHAPES", [(MEMBERS, (*GUARDS[1:], (2, 0)), 2)]),
        ("COIN_FLIP_SHAPES", [(MEMBERS, (*GUARDS[1:], (-(2**31), 0)), 2)]),
        ("COIN_FLIP_SHAPES", [(((0, 0), (0, 2)), GUARDS, 2)]),
        ("COIN_FLIP_SHAPES", [(MEMBERS, (*GUARDS[1:], (0, 1)), 2)]),
        ("COIN_FLIP_SHAPES", [(MEMBERS[::-1], GUARDS, 2)]),
        ("COIN_FLIP_SHAPES", [((), MEMBERS + GUARDS, 2)]),
        ("MOST_CANDIDATES", 101),
        ("MOST_CANDIDATES", -1),
        ("TIE", -1e-9),
    ],
)
def test_an_unsafe_value_is_refused(name, value, monkeypatch):
    monkeypatch.setattr(policy, name, value)
    with pytest.raises(ValueError, match=rf"policy\.{name}"):
        solver.best_move([[fm.HIDDEN] * 3], 1)


def test_if_no_score_is_a_number_the_safest_cell_is_taken(monkeypatch):
    monkeypatch.setattr(policy, "CELL_WEIGHTS", (math.nan,) * 3)
    view = fm.Game(9, 9, 10).view
    assert solver.best_move(view, 10) == solver.best_move(view, 10, strategy="safest")


@pytest.mark.parametrize("shapes", range(3))
def test_the_backends_agree_on_fewer_shapes(shapes, monkeypatch):
    monkeypatch.setattr(policy, "COIN_FLIP_SHAPES", policy.COIN_FLIP_SHAPES[:shapes])
    ours, twins = on_both(lambda: solver.win_rate(6, 7, 10, 4, seed=1))
    assert ours == twins
