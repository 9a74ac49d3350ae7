import enum
from unittest import mock

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")

GOOD = {"rows": 3, "cols": 4, "mines": 2, "seed": 1}
BAD_BOARDS = [
    *(({name: value}, ValueError) for name in ("rows", "cols") for value in (0, -1, 2**64)),
    *(({"rows": value}, TypeError) for value in (3.0, "3", None, True, np.True_, [3])),
    *(({"mines": value}, ValueError) for value in (-1, 13, 2**64 + 2, 10**5000)),
    *(({"mines": value}, TypeError) for value in (2.5, None, False)),
    *(({"seed": value}, ValueError) for value in (-1, 2**128)),
    *(({"seed": value}, TypeError) for value in (1.0, "1", True, [1], np.array([1, 2]))),
    *(({"index": value}, ValueError) for value in (-1, 2**64)),
    ({"index": None}, TypeError),
    ({"rows": 65536, "cols": 65536}, ValueError),
]
BAD_SAMPLES = [
    *(({"safe": cell}, IndexError) for cell in [(-1, 0), (3, 0), (0, 4), (2**64, 0)]),
    *(({"safe": cell}, TypeError) for cell in [5, "00", (0.0, 0), (0, None), {0, 1}]),
    ({"opening": (0, -1)}, IndexError),
    ({"opening": (0, 0, 0)}, ValueError),
    ({"safe": (0, 0), "opening": (0, 0)}, ValueError),
    ({"mines": 12, "safe": (0, 0)}, ValueError),
    *(({"size": value}, ValueError) for value in (0, -1)),
    ({"size": 2.0}, TypeError),
    ({"index": 2**64 - 1, "size": 2}, ValueError),
    *(({"workers": value}, ValueError) for value in (0, -2)),
    *(({"workers": value}, TypeError) for value in (1.0, True, None)),
]
BAD_RULES = [
    ({"first_click": "corner"}, ValueError),
    ({"first_click": None}, TypeError),
    ({"connectivity": 6}, ValueError),
    ({"connectivity": 8.0}, TypeError),
]


def sample(size=1, **arguments):
    return fm.sample_stats(size=size, **arguments)


def batch(**arguments):
    return fm.GameBatch(2, **arguments)


@pytest.mark.parametrize(
    ("function", "cases"),
    [
        *((each, BAD_BOARDS + BAD_SAMPLES) for each in (fm.place_mines, fm.generate_board, sample)),
        *((each, BAD_BOARDS + BAD_RULES) for each in (fm.Game, batch)),
    ],
)
def test_a_bad_argument_is_named(function, cases):
    for change, error in cases:
        with pytest.raises(error, match=next(iter(change))):
            function(**GOOD | change)


def test_generate_grid_names_its_own_argument():
    with pytest.raises(ValueError, match="n must be from 0 to 6 on a 2x3 board, got 7"):
        fm.generate_grid(2, 3, 7)


def test_numpy_integers_are_ints_and_do_not_overflow():
    expected = fm.place_mines(100, 100, 120, seed=1, safe=(99, 99))
    small = np.array([100, 100, 120], np.int8)
    assert np.array_equal(fm.place_mines(*small, seed=1, safe=small[:2] - 1), expected)


def test_a_member_of_a_string_enum_is_its_value():
    rule = enum.Enum("Rule", {"OPENING": "opening"}, type=str).OPENING
    assert fm.Game(3, 3, 0, first_click=rule).__getstate__()["first_click"] == "opening"


def test_a_refusal_does_not_advance_a_generator():
    rng = np.random.default_rng(1)
    with pytest.raises(ValueError, match="out"):
        fm.place_mines(3, 3, 1, seed=rng, out=np.zeros(1, np.uint8))
    assert rng.random() == np.random.default_rng(1).random()


ENDLESS = []
ENDLESS += [ENDLESS, ENDLESS]
TAKE_A_GRID = pytest.mark.parametrize(
    "function",
    [
        fm.neighbor_counts,
        fm.make_board,
        fm.board_stats,
        fm.zini,
        solver.fewest_clicks,
        fm.Game.from_grid,
        lambda grid: fm.flood_fill(grid, 0, 0),
    ],
)


@TAKE_A_GRID
def test_what_is_not_a_grid(function):
    for grid, error, message in [
        (None, TypeError, "grid must be an array"),
        ("0101", TypeError, "grid must be an array"),
        (1, TypeError, "grid must be an array"),
        ([["0", "1"]], TypeError, "bools, integers or floats"),
        (["01", "10"], TypeError, "bools, integers or floats"),
        ([[0, "1"]], TypeError, "bools, integers or floats"),
        ([[0, None]], TypeError, r"None at cell \(0, 1\)"),
        ([[1j]], TypeError, "complex"),
        ([], ValueError, "empty"),
        ([[], []], ValueError, "empty"),
        (np.zeros((0, 3)), ValueError, "empty"),
        ([[0, 1], [0]], ValueError, "ragged"),
        ([[[0] * 2000] * 2000] + [None] * 10**6, ValueError, "ragged|dimensions"),
        ([0, 1], ValueError, "dimensions"),
        (np.zeros((1, 1, 1, 1)), ValueError, "dimensions"),
        (ENDLESS, ValueError, "dimensions"),
        ([[0] * 65536] * 65536, ValueError, "at most"),
        (np.broadcast_to(0, (65536, 65536)), ValueError, "at most"),
    ]:
        with pytest.raises(error, match=message):
            function(grid)


@TAKE_A_GRID
def test_no_value_is_wrapped_or_rounded(function):
    for value in (2, 256, 257, -1, 0.5, np.nan, np.inf, 2**70):
        with pytest.raises(ValueError, match=r"only 0 and 1, got .* at cell \(1, 0\)"):
            function([[0, 1], [value, 0]])


@TAKE_A_GRID
@pytest.mark.usefixtures("vector_path")
def test_the_kernels_see_a_bad_value_anywhere(function):
    for cell in np.ndindex(3, 45):
        grid = np.zeros((3, 45), np.uint8)
        grid[cell] = 128 if sum(cell) % 2 else 2
        with pytest.raises(ValueError, match=rf"at cell \({cell[0]}, {cell[1]}\)"):
            function(grid)


@TAKE_A_GRID
def test_a_board_is_not_taken_for_a_grid(function):
    with pytest.raises(ValueError, match="board == MINE"):
        function(fm.generate_board(9, 9, 10, seed=1))


def test_flood_fill_checks_its_cell_and_its_grid():
    with pytest.raises(IndexError, match=r"cell \(-1, 0\) is off the board"):
        fm.flood_fill([[0]], -1, 0)
    with pytest.raises(ValueError, match="connectivity"):
        fm.flood_fill([[0]], 0, 0, connectivity=6)
    with pytest.raises(ValueError, match="2 dimensions, or 3"):
        fm.flood_fill([[[[0]]]], 0, 0)


@pytest.mark.parametrize(
    "function",
    [
        lambda out: fm.place_mines(2, 3, 6, out=out),
        lambda out: fm.make_board([[1] * 3] * 2, out=out),
    ],
)
def test_an_unfit_out_is_refused_untouched(function):
    for out, error in [
        ([[0] * 3] * 2, TypeError),
        (np.zeros((2, 3), np.int8), TypeError),
        (np.zeros((3, 2), np.uint8), ValueError),
        (np.zeros((1, 2, 3), np.uint8), ValueError),
        (np.zeros((2, 3), np.uint8, order="F"), ValueError),
        (np.frombuffer(bytes(6), np.uint8).reshape(2, 3), ValueError),
    ]:
        with pytest.raises(error, match="out must"):
            function(out)
        assert not np.any(out)


def test_out_must_not_overlap_the_grid():
    memory = np.ones((4, 3), np.uint8)
    out = memory[:3]
    for grid in (out, memory[1:], out.T, out.view(bool), memoryview(out), memoryview(out.T)):
        with pytest.raises(ValueError, match="overlap"):
            fm.neighbor_counts(grid, out=out)
    assert (memory == 1).all()


def lying(array, **claims):
    """View an array as a subclass whose attributes say something else."""
    attributes = {name: property(lambda _, value=value: value) for name, value in claims.items()}
    return array.view(type("Lying", (np.ndarray,), attributes))


@pytest.mark.parametrize(
    ("function", "shape", "dtype"),
    [
        (lambda out: fm.place_mines(99, 99, 9000, out=out), (99, 99), np.uint8),
        (lambda out: fm.generate_board(9, 9, 70, size=99, out=out), (99, 9, 9), np.uint8),
        (lambda out: fm.make_board(np.ones((99, 99)), out=out), (99, 99), np.uint8),
        (lambda out: fm.flood_fill(np.zeros((99, 99)), 0, 0, out=out), (99, 99), bool),
        (lambda out: fm.one_hot(np.ones((9, 9)), out=out), (11, 9, 9), np.uint8),
        (lambda out: solver.probabilities(np.full((9, 9), -1), 9, out=out), (9, 9), float),
    ],
)
def test_out_is_judged_by_its_memory(function, shape, dtype):
    fit = np.zeros(shape, dtype)
    locked = np.frombuffer(bytes(fit.nbytes), dtype).reshape(shape)
    for out in [
        lying(np.zeros((2, 2), dtype), shape=shape, size=fit.size, ndim=fit.ndim),
        lying(np.zeros(shape, np.int8), dtype=fit.dtype),
        lying(locked, flags=fit.flags),
        lying(np.zeros(shape, dtype)[::-1], flags=fit.flags, strides=fit.strides),
    ]:
        with pytest.raises(ValueError, match="out must describe its own memory"):
            function(out)
        assert not np.asarray(out).any()
    with pytest.raises(TypeError, match="out must be a NumPy array"):
        function(mock.Mock(np.ndarray, shape=shape, dtype=fit.dtype))
    honest = lying(fit)
    assert function(honest) is honest
    assert fit.any()


def test_an_input_is_judged_by_its_memory():
    claims = {"shape": (99, 99), "size": 99 * 99, "dtype": np.dtype(float), "ndim": 0}
    grid = np.eye(3, dtype=np.uint8)
    assert np.array_equal(fm.make_board(lying(grid, **claims)), fm.make_board(grid))
    assert fm.render(lying(grid, **claims)) == fm.render(grid)
    cell = lying(np.array([0, 1]), **claims)
    assert fm.place_mines(1, 2, 1, safe=cell).tolist() == [[1, 0]]
    assert fm.GameBatch(2, 1, 2, 0).step(cell).opened.tolist() == [2, 2]
