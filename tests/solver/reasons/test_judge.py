"""Verdicts, against brute force."""

import pickle
from itertools import product

import numpy as np
import pytest
from level_oracles import BOARDS, settled_by, touching
from verdict_oracle import Referee, assert_agrees

import fastmines as fm
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver import Judgement, Logic, Verdict, _kernels
from topology_positions import all_boards

ACTIONS = "reveal", "flag", "chord"


def tiny_positions(rows, cols, topology, count):
    """Yield views with many flags, right and wrong, so that chords of every kind come up."""
    rng = np.random.default_rng(rows * cols)
    for _ in range(count):
        mines = int(rng.integers(2, 6))
        board = rng.choice(all_boards(rows, cols, topology, mines))
        is_open = (rng.random(board.shape) < rng.choice([0.2, 0.4, 0.6])) & (board != fm.MINE)
        covers = rng.choice([fm.HIDDEN, fm.FLAG], board.shape, p=[0.75, 0.25])
        yield np.where(is_open | (board == fm.HOLE), board, covers).astype(np.int8), mines


@pytest.mark.parametrize("name", BOARDS)
def test_every_move_is_judged_as_by_brute_force(backend, name):
    rows, cols, topology = BOARDS[name]
    moves = list(product(ACTIONS, range(rows), range(cols)))
    actions, row, col = zip(*moves, strict=True)
    for view, mines in tiny_positions(rows, cols, topology, 20 if backend == "cython" else 4):
        referee = Referee(view, mines, topology)
        batch = solver.judge(
            [view] * len(moves), mines, row, col, action=actions, topology=topology
        )
        assert_agrees(batch, [referee.judge(action, (r, c)) for action, r, c in moves])
        for k, (action, r, c) in list(enumerate(moves))[::5]:
            one = solver.judge(view, mines, r, c, action=action, topology=topology)
            assert one == Judgement(*(column[k] for column in vars(batch).values()))


def test_those_positions_have_every_verdict_and_level():
    judged = {
        (action, *Referee.judge(referee, action, cell)[::3])
        for rows, cols, topology in list(BOARDS.values())[:3]
        for position in tiny_positions(rows, cols, topology, 20)
        for referee in [Referee(*position, topology)]
        for action, cell in product(ACTIONS, np.ndindex(rows, cols))
    }
    assert {each[:2] for each in judged} == set(product(ACTIONS, Verdict))
    assert {each[2] for each in judged} == set(Logic)


def levels_of(views, mines):
    risks, levels = np.empty(views.shape), np.empty(views.shape, np.int8)
    totals = np.full(len(views), mines, np.int32)
    plane = fm.Game(1, 1, 0).topology
    assert not _kernels.active.find_batch_levels(views, plane, totals, 10**7, risks, levels)
    return risks, levels


@pytest.mark.parametrize("shape", [(4, 5, 5), (9, 9, 20), (16, 16, 50)])
def test_levels_are_those_of_the_deductions(backend, shape):
    """The large views have so many clues that pairs are tried before the count."""
    rng, mines = np.random.default_rng(1), shape[2]
    boards = fm.make_board(fm.place_mines(*shape, size=12 if backend == "cython" else 2, seed=1))
    is_open = (rng.random(boards.shape) < 0.6) & (boards != fm.MINE)
    views = np.where(is_open, boards.astype(np.int8), np.int8(fm.HIDDEN))
    risks, levels = levels_of(views, mines)
    np.testing.assert_array_equal(risks, solver.probabilities(views, mines))
    for view, found in zip(views, levels, strict=True):
        expected = np.where(view < 0, Logic.GUESS, 0)
        for level in Logic.TOTAL, Logic.CLUES, Logic.PAIR, Logic.SINGLE:
            for cell in settled_by(solver.deductions(view, mines, logic=level)):
                expected[cell] = level
        np.testing.assert_array_equal(found, expected)
        row, col = np.argwhere(view < 0)[:: 1 if backend == "cython" else 20].T
        judged = solver.judge([view] * len(row), mines, row, col)
        assert judged.logic.tolist() == expected[row, col].tolist()


@pytest.mark.parametrize("topology", ["plane", "torus", "hex"])
def test_the_backends_agree_on_chords_in_large_games(topology):
    """Each chord is made ready with flags on some hidden neighbours, right or wrong."""
    rng, grids = (
        np.random.default_rng(1),
        fm.place_mines(14, 14, 40, size=12, seed=3, topology=topology),
    )
    views = solver.play(grids, max_guesses=4, strategy="safest").views.copy()
    views[views == fm.MINE] = fm.HIDDEN
    cells = []
    for view in views:
        hidden = fm.neighbor_counts(view == fm.HIDDEN, topology=topology)
        cells.append(np.unravel_index(np.where(view > 0, hidden - view, -1).argmax(), view.shape))
        around = touching(fm.Game(14, 14, 0, topology=topology).topology, 14, 14).reshape(
            14, 14, -1
        )
        covered = np.flatnonzero(around[cells[-1]] & (np.ravel(view) == fm.HIDDEN))
        view.put(rng.permutation(covered)[: max(view[cells[-1]], 0)], fm.FLAG)
    results = []
    for name in "cython", "python":
        with using(name):
            results.append(
                solver.judge(views, 40, *zip(*cells, strict=True), action="chord").table()
            )
    assert ((results[0]["risk"] > 0) & (results[0]["risk"] < 1)).sum() > 3
    for name, column in results[0].items():
        assert column.tolist() == pytest.approx(results[1][name].tolist(), abs=1e-12)


def test_a_lost_game_has_no_levels(backend):
    risks, levels = levels_of(np.array([[[9, 1, -1]]], np.int8), 1)
    assert np.isnan(risks).all()
    assert not levels.any()


def test_cells_that_mirror_each_other_tie_exactly(compiled):
    views = solver.play(fm.place_mines(9, 9, 20, size=300, seed=2), max_guesses=3).views
    views = views[(views != fm.MINE).all(axis=(1, 2))]
    risks = np.where(views < 0, solver.probabilities(views, 20), 2).reshape(len(views), -1)
    row, col = np.divmod(risks.argmin(axis=1), 9)
    judged = solver.judge(views[:, ::-1, ::-1], 20, 8 - row, 8 - col)
    assert (judged.verdict == Verdict.FORCED).sum() > 50
    assert (judged.risk == judged.least_risk).all()


@pytest.mark.parametrize("rule", ["safe", "opening", "any"])
def test_a_first_click_is_proved_only_if_it_is_protected(backend, rule):
    game, batch = (fm.Game(5, 5, 5, first_click=rule), fm.GameBatch(3, 5, 5, 5, first_click=rule))
    verdict, risk, logic = ("forced", 0.2, 5) if rule == "any" else ("proved", 0, 1)
    judged = solver.judge(game, 2, 2)
    assert (judged.verdict, judged.risk, judged.logic) == (verdict, pytest.approx(risk), logic)
    assert solver.judge(game, 2, 2, action="flag").verdict == "needless"
    judged = solver.judge(batch, 2, 2, action=ACTIONS)
    assert judged.verdict.tolist() == [verdict, "needless", "wasted"]
    assert judged.risk.tolist() == pytest.approx([risk, 0.8, 0])
    game.flag(2, 2)
    assert solver.judge(game, 2, 2).verdict == "wasted"
    assert solver.judge(game, 2, 2, action="flag").verdict == verdict


def test_a_move_in_a_game_that_is_over_is_wasted(backend):
    judged = solver.judge([[[9, 1, -1]], [[-1, 1, 0]], [[-1, 1, -1]]], 1, 0, [2, 0, 0])
    assert judged.verdict.tolist() == ["wasted", "wasted", "forced"]
    with pytest.raises(ValueError, match="lost game"):
        solver.judge([[9, 1, -1]], 1, 0, 2)


def test_workers_change_nothing(compiled):
    views = solver.play(fm.place_mines(9, 9, 15, size=500, seed=2), max_guesses=2).views
    row, col = np.random.default_rng(0).integers(0, 9, (2, 500))
    assert solver.judge(views, 15, row, col, workers=3) == solver.judge(views, 15, row, col)


def test_results_pickle_and_make_tables(backend):
    one = solver.judge([[-1, 1, -1]], 1, 0, 0)
    assert pickle.loads(pickle.dumps(one)).verdict is Verdict.FORCED
    assert b"_reasons" not in pickle.dumps(one)
    table = {name: column.tolist() for name, column in one.table().items()}
    assert table == {"verdict": ["forced"], "risk": [0.5], "least_risk": [0.5], "logic": [5]}


VIEW = [[-1, 1, -1]]


@pytest.mark.parametrize(
    ("arguments", "options", "error", "words"),
    [
        ((VIEW, 1, 0), {}, TypeError, "row and col must be given"),
        ((fm.Game(3, 3, 1), 0), {}, TypeError, "row and col must be given"),
        ((VIEW, None, 0, 0), {}, TypeError, "mines"),
        ((VIEW, 1, 0, 3), {}, IndexError, "col"),
        ((VIEW, 2, 0, 1), {}, ValueError, "mines=2 does not fit"),
        ((VIEW, 1, 0, 0), {"action": "click"}, ValueError, "action must be"),
        (([VIEW] * 2, [1, 2], 0, 0), {}, ValueError, "board 1: .*mines=2"),
        (([VIEW] * 2, 1, 0, [0, -1]), {}, IndexError, "board 1: cell"),
        (([VIEW] * 2, 1, 0, 0), {"action": ["flag", "x"]}, ValueError, "board 1: action"),
        (([VIEW] * 2, 1, 0, 0), {"action": ["flag"]}, ValueError, "one for each board"),
        ((VIEW, 1, 0, 0), {"max_work": 1}, solver.LimitError, "max_work"),
    ],
)
def test_bad_input_is_refused(backend, arguments, options, error, words):
    with pytest.raises(error, match=words):
        solver.judge(*arguments, **options)
