"""Positions from real play: their labels, their seeds, and the split."""

import json
import pickle

import numpy as np
import pytest
from level_oracles import BOARDS, GUESS, Sheet

import fastmines as fm
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver._data.split import is_test
from helpers import ROOT
from manual import blocks_of
from topology_oracles import touching
from topology_positions import fitting_boards


def levels_of(view, mines, topology):
    sheet, levels = Sheet(view, mines, topology), np.where(view == fm.HIDDEN, GUESS, 0)
    for level in range(1, GUESS):
        for cell in sheet.settle(level):
            levels[cell] = min(levels[cell], level)
    return levels


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("board", BOARDS)
def test_positions_are_of_unfinished_games_and_have_exact_labels(board):
    rows, cols, topology = BOARDS[board]
    data = solver.positions(rows, cols, 3, 6, seed=1, topology=topology)
    assert (data.mines, data.seed, data.topology) == (3, 1, topology)
    assert np.allclose(solver.probabilities(data.views, 3), data.risks)
    for view, risks, logic in zip(
        *map(np.asarray, (data.views, data.risks, data.logic)), strict=True
    ):
        assert (view >= 0).any()
        assert (view == fm.HIDDEN).sum() > 3
        beside_zero = touching(topology, rows, cols)[view.ravel() == 0].any(axis=0)
        assert (view.ravel()[beside_zero] >= 0).all()
        assert np.allclose(risks, (fitting_boards(view, 3, topology) == fm.MINE).mean(axis=0))
        assert np.array_equal(logic, levels_of(view, 3, topology))


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("logic", ["single", "pair", "total", solver.Logic.PAIR])
def test_a_level_is_that_of_the_hardest_certain_cell(logic):
    wanted = solver.Logic[logic.upper()] if isinstance(logic, str) else logic
    for view in solver.positions(4, 4, 3, 3, seed=2, logic=logic).views:
        levels = levels_of(view, 3, fm.Topology())
        assert levels[levels < GUESS].max() == wanted


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("logic", ["guess", solver.Logic.GUESS])
def test_a_guess_position_has_no_safe_cell(logic):
    for view in solver.positions(4, 4, 4, 10, seed=2, logic=logic).views:
        risks = (fitting_boards(view, 4, fm.Topology()) == fm.MINE).mean(axis=0)
        assert 0 < risks[view == fm.HIDDEN].min() < 1


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("logic", [None, "guess"])
def test_the_first_click_follows_its_rule(logic):
    for rule, has_zero in {"opening": True, "safe": False, "any": False}.items():
        views = solver.positions(4, 4, 5, 10, seed=3, first_click=rule, logic=logic).views
        assert (views == 0).any(axis=(1, 2)).all() == has_zero
        assert (views >= 0).any(axis=(1, 2)).all()
        assert fm.MINE not in views


@pytest.mark.usefixtures("compiled")
def test_positions_come_from_all_through_a_game_and_all_over_the_board():
    is_open = solver.positions(9, 9, 10, 4000, seed=1).views >= 0
    counts, _ = np.histogram(is_open.sum(axis=(1, 2)), [1, 20, 40, 60, 71])
    assert counts.min() > 200
    share = is_open.mean(axis=0)
    assert abs(share[:4].mean() - share[5:].mean()) < 0.03
    assert abs(share[:, :4].mean() - share[:, 5:].mean()) < 0.03


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("options", [{}, {"split": "test"}, {"logic": "pair"}, {"logic": "guess"}])
@pytest.mark.parametrize("index", [0, 2**64 - 300])
def test_a_position_depends_only_on_its_seed_and_index(options, index):
    whole = solver.positions(6, 6, 6, 300, seed=5, index=index, **options)
    assert whole == solver.positions(6, 6, 6, 300, seed=5, index=index, workers=2, **options)
    assert whole != solver.positions(6, 6, 6, 300, seed=6, index=index, **options)
    for start, size in [(0, 1), (299, 1), (100, 50)]:
        part = solver.positions(
            6, 6, 6, size, seed=5, index=index + start, max_tries=999, **options
        )
        assert np.array_equal(part.views, whole.views[start : start + size])


@pytest.mark.usefixtures("compiled")
def test_a_large_request_is_the_same_as_its_parts():
    whole = solver.positions(64, 64, 2000, 4110, seed=1, logic="guess")
    part = solver.positions(64, 64, 2000, 10, seed=1, index=4100, logic="guess")
    assert np.array_equal(part.views, whole.views[-10:])
    assert np.array_equal(part.logic, whole.logic[-10:])


def test_the_backends_agree():
    with using("python"):
        ours = solver.positions(5, 5, 4, 10, seed=7, split="train")
    with using("cython"):
        assert np.array_equal(
            ours.views, solver.positions(5, 5, 4, 10, seed=7, split="train").views
        )


def test_a_result_pickles_and_tells_its_seed():
    data = solver.positions(4, 4, 2, 3, seed=None, topology="hex")
    assert data == solver.positions(4, 4, 2, 3, seed=data.seed, topology="hex")
    stored = pickle.dumps(data)
    assert b"_data" not in stored
    assert pickle.loads(stored) == data
    assert pickle.loads(stored).risks.topology == fm.Topology("hex")


def images(views, topology):
    """Yield a batch under each symmetry of its square board."""
    views = np.asarray(views)
    if topology == "hex":  # an even number of rows
        yield from (views, views[:, ::-1, ::-1])
        return
    shifts = np.ndindex(views.shape[1:]) if topology == "torus" else [(0, 0)]
    for shifted in (np.roll(views, shift, (1, 2)) for shift in shifts):
        for turns in range(4):
            turned = np.rot90(shifted, turns, (1, 2))
            yield from (turned, turned[:, ::-1])


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("topology", ["plane", "torus", "hex"])
def test_the_splits_share_no_position_under_any_seed_or_symmetry(topology):
    def views(seed, split, size):
        return solver.positions(4, 4, 3, size, seed=seed, split=split, topology=topology).views

    train = {view.tobytes() for seed in (1, 2) for view in views(seed, "train", 3000)}

    def is_shared(others):
        return any(view.tobytes() in train for each in images(others, topology) for view in each)

    assert is_shared(views(3, "train", 300))  # so a new seed is not enough
    assert not is_shared(views(1, "test", 300))
    assert not is_shared(views(3, "test", 300))


@pytest.fixture(scope="module")
def split_of():
    """The manual's definition of the split."""
    names = {}
    for _, code in blocks_of(ROOT / "docs" / "reproducibility.md", pytorch=False):
        if "def mix" in code or "def split_of" in code:
            exec(code.partition("\n\nfor ")[0], names)
    return names["split_of"]


@pytest.mark.usefixtures("backend")
def test_the_split_never_changes(split_of):
    cases = json.loads((ROOT / "tests" / "golden" / "split.json").read_text())
    assert len(cases) == 36
    for case in cases:
        view = fm.TopologyArray(np.array(case["view"], np.int8), case["topology"])
        assert split_of(view) == case["split"]
        assert is_test(np.asarray(view)[None], view.topology) == (case["split"] == "test")


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("board", BOARDS)
def test_each_split_is_as_the_manual_defines_it(board, split_of):
    rows, cols, topology = BOARDS[board]
    for split in ("train", "test"):
        data = solver.positions(rows, cols, 3, 30, seed=4, split=split, topology=topology)
        assert set(map(split_of, data.views)) == {split}


@pytest.mark.usefixtures("compiled")
def test_a_tenth_of_positions_are_for_testing(split_of):
    splits = list(map(split_of, solver.positions(6, 6, 6, 2000, seed=1).views))
    assert 150 < splits.count("test") < 250


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"size": 0}, ValueError, "size must be at least 1"),
        ({"size": 2**62}, MemoryError, "no memory"),
        ({"mines": 16}, ValueError, "mines must be from 0 to 15"),
        ({"index": 2**64 - 1}, ValueError, "index must be"),
        ({"split": "valid"}, ValueError, "'train', 'test'"),
        ({"logic": "hard"}, ValueError, "'total', 'guess'"),
        ({"logic": True}, TypeError, "logic must be"),
        ({"first_click": "x"}, ValueError, "first_click must be"),
        ({"mines": 0, "max_tries": 9}, solver.LimitError, "none of max_tries=9 games of 4x4"),
        ({"mines": 15, "logic": "pair", "max_tries": 3}, solver.LimitError, 'a "pair" position'),
        ({"size": 50, "max_work": 1}, solver.LimitError, "^this position needs more than"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        solver.positions(**{"rows": 4, "cols": 4, "mines": 4, "size": 2, "seed": 1} | options)
