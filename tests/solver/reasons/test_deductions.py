import copy
import pickle
from functools import cache

import numpy as np
import pytest
from level_oracles import BOARDS, Sheet, cells_of, first_view, settled_by

import fastmines as fm
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver import Logic

H, F = fm.HIDDEN, fm.FLAG


def random_view(rows, cols, topology, density, share, rng):
    _, view = first_view(np.zeros((rows, cols), int), topology)
    grid = (rng.random(view.shape) < density) & (view == H)
    numbers, _ = first_view(grid, topology)
    is_open = (rng.random(view.shape) < share) & ~grid & (view == H)
    return np.where(is_open, numbers, view).astype(np.int8), int(grid.sum())


@cache
def tiny_positions(kind):
    """Random views, of which those that need the harder levels are kept more often."""
    rows, cols, topology = BOARDS[kind]
    rng, kept = np.random.default_rng(1), {level: [] for level in range(5)}
    with using("cython"):
        for _ in range(300):
            view, mines = random_view(rows, cols, topology, 0.3, 0.55, rng)
            if (view == H).sum() <= 13:
                steps = solver.deductions(view, mines, topology=topology)
                for level in {step.logic for step in steps} or {0}:
                    kept[level].append((view, mines))
    return [position for positions in kept.values() for position in positions[:4]]


def follow(sheet, step):
    """Check that a step follows from its own clues, and needs each; then take it."""
    cells = settled_by([step])
    assert cells
    assert cells.items() <= sheet.forced(step.clues, step.logic == Logic.TOTAL).items()
    assert step.numbers == tuple(sheet.view[clue] for clue in step.clues)
    if step.logic < Logic.TOTAL:
        assert min(len(step.clues), Logic.CLUES) == step.logic
        for spare in step.clues:
            assert not cells.keys() & sheet.forced(set(step.clues) - {spare}).keys()
    if step.argument:
        follow_argument(sheet, step)
    sheet.known |= cells


def follow_argument(sheet, step):
    """Check that each easy step follows from the opposite of the first cell, and the last fails."""
    trial, (*easy, last) = copy.deepcopy(sheet), step.argument
    trial.known[(step.safe + step.mines)[0]] = int(bool(step.safe))
    for each in easy:
        assert len(each.clues) + (each.logic == Logic.TOTAL) <= 2
        assert fits(trial, each)
        for cell, value in settled_by([each]).items():
            assert not fits(trial, each, {cell: 1 - value})
        trial.known |= settled_by([each])
    assert not settled_by([last])
    assert not fits(trial, last)


def fits(sheet, step, more=()):
    """Whether any layout has the known cells, and satisfies a step's evidence."""
    sums = [(sheet.around[clue], sheet.view[clue]) for clue in step.clues]
    sums += [(set(sheet.hidden), sheet.mines)] * (step.logic == Logic.TOTAL)
    values = sheet.known | dict(more)
    free = set().union(*(cells for cells, _ in sums)) - values.keys()
    values |= {cell: (np.arange(2 ** len(free)) >> k) & 1 for k, cell in enumerate(free)}
    holds = [sum(values[cell] for cell in cells) == number for cells, number in sums]
    return np.all(np.broadcast_arrays(*holds), axis=0).any()


@pytest.mark.parametrize("kind", BOARDS)
def test_each_step_follows_and_is_of_the_lowest_level(backend, kind):
    topology = BOARDS[kind][2]
    for view, total in tiny_positions(kind)[:: 1 if backend == "cython" else 4]:
        for mines in total, None:
            sheet = Sheet(view, mines, topology)
            steps = solver.deductions(view, mines, topology=topology)
            for step in steps:
                assert not any(sheet.next_at(level) for level in range(1, step.logic))
                forced = sheet.forced(step.clues, step.logic == Logic.TOTAL)
                assert step.argument or settled_by([step]) == forced
                follow(sheet, step)
            risks = solver.probabilities(view, mines, topology=topology)
            assert sheet.known == {c: risks[c] for c in cells_of((view == H) & (risks % 1 == 0))}
            for level in range(1, 5):
                some = solver.deductions(view, mines, topology=topology, logic=level)
                assert some == steps[: len(some)]
                assert settled_by(some) == Sheet(view, mines, topology).settle(level)


def test_the_positions_reach_every_level():
    for kind in "flat", "hex", "torus", "knight", "holes":
        every = [solver.deductions(*at, topology=BOARDS[kind][2]) for at in tiny_positions(kind)]
        assert {step.logic for steps in every for step in steps} == set(Logic) - {Logic.GUESS}


@pytest.mark.parametrize("kind", BOARDS)
def test_an_explanation_stands_alone_and_has_no_step_to_spare(backend, kind):
    topology = BOARDS[kind][2]
    for view, mines in tiny_positions(kind)[:: 1 if backend == "cython" else 4]:
        steps = solver.deductions(view, mines, topology=topology)
        for cell in np.ndindex(view.shape):
            needed = solver.explain(view, mines, *cell, topology=topology)
            assert needed == [step for step in steps if step in needed]
            assert (cell in settled_by(needed[-1:])) == (cell in settled_by(steps)) == bool(needed)
            sheet = Sheet(view, mines, topology)
            for step in needed:
                follow(sheet, step)
            # An argument may rest on a step that another could do without.
            if needed and needed[-1].logic < Logic.TOTAL and not any(s.argument for s in needed):
                for spare in needed[:-1]:
                    sheet = Sheet(view, mines, topology)
                    with pytest.raises(AssertionError):  # noqa: PT012
                        for step in needed:
                            if step != spare:
                                follow(sheet, step)


@pytest.mark.unsanitized
@pytest.mark.parametrize("topology", ["plane", "hex", "torus"])
def test_the_backends_agree_on_larger_boards(topology):
    with using("cython"):
        made = solver.puzzle(8, 8, 15, topology=topology, seed=3, size=3)
    results = []
    for name in "cython", "python":
        with using(name):
            results.append((solver.deductions(made), solver.explain(made, [0, 3, 7], 4)))
    assert results[0] == results[1]


def test_the_steps_settle_what_is_certain_in_expert_games(compiled):
    grids = fm.place_mines(16, 30, 99, opening=(8, 15), seed=1, size=30)
    views = solver.play(grids, start=(8, 15), max_guesses=0).views
    views[np.random.default_rng(1).random(views.shape) < 0.5] = H
    for view, steps in zip(views, solver.deductions(views, 99), strict=True):
        risks = solver.probabilities(view, 99)
        assert settled_by(steps) == {c: risks[c] for c in cells_of((view == H) & (risks % 1 == 0))}


@pytest.mark.parametrize(
    ("view", "mines", "sentence"),
    [
        ([[0, H]], None, "The 0 at (0, 0) touches no mine, so (0, 1) is safe."),
        ([[F, 1, H]], None, "The 1 at (0, 1) already has its mine, so (0, 2) is safe."),
        ([[2, F], [F, H]], None, "The 2 at (0, 0) already has its 2 mines, so (1, 1) is safe."),
        (
            [[H, 2, H]],
            None,
            "The 2 at (0, 1) has only 2 neighbours where a mine can be, "
            "so (0, 0) and (0, 2) are mines.",
        ),
        (
            [[1, 1, H], [H, H, H]],
            None,
            "The 1 at (0, 0) must share every mine that the 1 at (0, 1) has left, "
            "so (0, 2) and (1, 2) are safe.",
        ),
        (
            [[H, 1, 3, H], [H, H, H, H]],
            None,
            "The 3 at (0, 2) must share every mine that the 1 at (0, 1) has left, "
            "so (0, 0) and (1, 0) are safe, and (0, 3) and (1, 3) are mines.",
        ),
        (
            [[H, 1, H, H]],
            1,
            "Suppose that (0, 3) is a mine. Then no mine is left to find, so (0, 0) and (0, 2) are "
            "safe. Then the 1 at (0, 1) cannot hold. So (0, 3) is safe.",
        ),
        (
            [[H, 1, H, H, 1, H, H, 1, H, H]],
            3,
            "The numbers and the count of mines can all hold only if (0, 9) is safe.",
        ),
        ([[F, H]], 1, "No mine is left to find, so (0, 1) is safe."),
        (
            [[H]],
            1,
            "There are only as many places for mines as there are mines, so (0, 0) is a mine.",
        ),
    ],
)
def test_sentences(backend, view, mines, sentence):
    assert str(solver.deductions(view, mines, trust_flags=True)[0]) == sentence


def test_a_sentence_of_many_clues_or_cells():
    step = solver.Deduction(((5, 5),), (), ((0, 0), (0, 1), (0, 2)), Logic.CLUES, (1, 2, 3))
    assert str(step) == (
        "The 1 at (0, 0), the 2 at (0, 1) and the 3 at (0, 2) can all hold only if (5, 5) is safe."
    )
    (step,) = solver.deductions(np.full((9, 9), H), 0)
    assert str(step).endswith("(1, 1) and 70 other cells are safe.")


def test_the_count_needs_only_the_steps_that_bear_on_it(backend):
    view = [[0, H, fm.HOLE, 1, H, fm.HOLE, H]]
    clears, finds, counts = solver.deductions(view, 2)
    assert solver.explain(view, 2, 0, 6) == [clears, counts]
    clears, finds, counts = solver.deductions(view, 1)
    assert solver.explain(view, 1, 0, 6) == [finds, counts]


def test_flags_are_hidden_cells_unless_they_are_trusted(backend):
    view = [[1, F, 1, H]]
    assert settled_by(solver.explain(view, None, 0, 3)) == {(0, 1): 1, (0, 3): 0}
    assert settled_by(solver.explain(view, None, 0, 3, trust_flags=True)) == {(0, 3): 0}
    assert solver.explain(view, None, 0, 1, trust_flags=True) == []


def test_a_game_brings_its_mines_and_topology(backend):
    game = fm.Game(6, 6, 5, seed=2, topology="hex", first_click="opening")
    game.reveal(3, 3)
    steps = solver.deductions(game)
    assert steps == solver.deductions(game.view, 5, topology="hex")
    row, col = (steps[-1].safe + steps[-1].mines)[0]
    needed = solver.explain(game.view, 5, row, col, topology="hex")
    assert needed[-1] == steps[-1]
    assert needed == solver.explain(game, row, col) == solver.explain(game, row=row, col=col)
    assert needed == solver.explain(game, 5, row, col) == solver.explain(game, row, col=col)


def test_a_batch_has_a_list_for_each_view(backend):
    views = [[[1, H, H]], [[fm.MINE, 1, H]], [[H, H, 0]]]
    first, last = solver.deductions(views[0], 1), solver.deductions(views[2], 0)
    assert solver.deductions(views, [1, 1, 0]) == [first, [], last]
    assert solver.explain(views, None, 0, [1, 2, 1]) == [first[:1], [], last[:1]]
    with pytest.raises(ValueError, match="board 2: the total of mines=2 does not fit"):
        solver.deductions(views, 2)


@pytest.mark.parametrize(
    ("view", "mines"),
    [
        ([[3, H]], 1),
        ([[1, H, 0]], None),
        ([[1, 0]], None),
        ([[1, 3, 1], [H, H, H]], None),
        ([[1, H, H]], 3),
        ([[1, H, H]], 4),
        ([[1, H, H]], 1.0),
        ([[fm.MINE, H]], 1),
        ([[12]], 1),
        ([1, H], 1),
    ],
)
def test_bad_positions_get_the_errors_of_probabilities(backend, view, mines):
    with pytest.raises((ValueError, TypeError)) as expected:
        solver.probabilities(view, mines)
    for call in (
        lambda: solver.deductions(view, mines),
        lambda: solver.deductions(view, mines, logic="single"),
        lambda: solver.explain(view, mines, 0, 0),
    ):
        with pytest.raises(expected.type) as raised:
            call()
        assert (raised.type, str(raised.value)) == (expected.type, str(expected.value))


def test_bad_arguments(backend):
    view = [[1, H]]
    for logic in "guess", "PAIR", Logic.GUESS, 0:
        with pytest.raises(ValueError, match="logic must be"):
            solver.deductions(view, 1, logic=logic)
    for logic in None, True, 2.0:
        with pytest.raises(TypeError, match="logic must be"):
            solver.deductions(view, 1, logic=logic)
    with pytest.raises(IndexError, match="off the board"):
        solver.explain(view, 1, 0, -1)
    with pytest.raises(TypeError, match="row and col must be given"):
        solver.explain(view, 0, 1)
    with pytest.raises(TypeError, match="mines must be given"):
        solver.deductions(view)
    with pytest.raises(solver.LimitError, match="max_work=1 "):
        solver.deductions([[H, 1, H, 1, H, 1, H]], 2, max_work=1)


def test_steps_are_plain_values_that_pickle_by_public_names(backend):
    steps = solver.deductions([[1, 2, 1], [H, H, H]], 2)
    assert {type(n) for step in steps for cell in step.mines + step.clues for n in cell} == {int}
    assert len(set(steps)) == len(steps)
    assert pickle.loads(pickle.dumps(steps)) == steps
    assert b"._" not in pickle.dumps(steps)


def test_a_step_above_pairs_argues_by_contradiction(backend):
    every = [solver.deductions(*at, topology=BOARDS["flat"][2]) for at in tiny_positions("flat")]
    argued = [step for steps in every for step in steps if step.argument]
    assert {step.logic for step in argued} == {Logic.CLUES, Logic.TOTAL}
    for step in argued:
        cell, kinds = (step.safe + step.mines)[0], ["a mine", "safe"][:: 1 if step.safe else -1]
        assert str(step).startswith(f"Suppose that {cell} is {kinds[0]}. Then ")
        assert f" hold. So {cell} is {kinds[1]}." in str(step)


def test_a_hint_starts_from_the_flags_that_can_be_proved(backend):
    game = fm.Game.from_grid([[0, 1, 0, 0, 0, 1, 0, 1, 0]], view=[[1, H, 1, H, 1, H, H, H, H]])
    unaided = solver.explain(game, 0, 5)
    assert [step.safe + step.mines for step in unaided] == [((0, 1),), ((0, 3),), ((0, 5),)]
    game.flag(0, 3), game.flag(0, 7)  # One is wrong, and one is right by luck.
    assert solver.explain(game, 0, 5) == unaided
    assert solver.explain(game, 0, 7) == []
    game.flag(0, 1), game.flag(0, 5)
    assert solver.explain(game, 0, 5) == unaided[1:]
    assert solver.explain(game.view, game.mines, 0, 5) == unaided
