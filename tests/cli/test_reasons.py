"""Reasons, grades and puzzles on the command line."""

import json

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

SIZE = "--rows 6 --cols 6 --mines 7 --seed 1"


def test_solve_explains_when_it_is_asked_to(run, ask):
    view = "1 2 1\n- - -\n"
    steps = solver.deductions([[1, 2, 1], [-1, -1, -1]], 2)
    assert f"\n1. [pair] {steps[0]}\n2. [single] {steps[1]}\n" in run("solve --explain", view)[1]
    assert "[pair]" not in run("solve", view)[1]
    assert "steps" not in ask("solve", view)
    first, *others = ask("solve --explain", view)["steps"]
    cells = {"safe": [], "mines": [[1, 2]], "clues": [[0, 1], [0, 0]]}
    assert first == cells | {"logic": "pair", "text": str(steps[0])}
    assert len(others) == 2


def test_stats_grades_a_board_or_a_batch_from_its_start(run, ask):
    assert "grade" not in ask("stats board.txt")
    assert ask("stats board.txt --start 0,0")["grade"] == "guess"
    assert "\ngrade: pair\n" in run("stats --start 0,0 --max-work 999", "...\n...\n*.*\n")[1]
    np.save("many.npy", [[[0, 0, 1, 1]], [[0, 0, 1, 0]], [[0, 0, 0, 1]], [[1, 0, 0, 0]]])
    counts = {"single": 2, "pair": 0, "clues": 0, "total": 1, "guess": 1}
    assert ask("stats many.npy --start 0,0")["grades"] == counts
    assert "grades: 2 single, 0 pair, 0 clues, 1 total," in run("stats many.npy --start 0,0")[1]


@pytest.mark.parametrize("method", ["uniform", "repair"])
def test_generate_keeps_to_a_level(ask, method):
    grid = ask(f"generate {SIZE} --no-guess --logic single --method {method} --index 3")
    options = {"opening": (0, 0), "method": method, "seed": 1, "index": 3}
    assert grid["mineBoard"] == solver.no_guess_grid(6, 6, 7, logic="single", **options).tolist()
    assert grid["mineBoard"] != solver.no_guess_grid(6, 6, 7, **options).tolist()


def test_a_line_of_json_has_a_puzzle_its_solution_and_its_steps(run):
    code, out, err = run(f"puzzle {SIZE} --logic pair --index 3 --count 2 --json")
    assert (code, err, out.count("\n")) == (0, "", 2)
    for index, line in enumerate(map(json.loads, out.splitlines()), 3):
        made = solver.puzzle(6, 6, 7, logic="pair", seed=1, index=index)
        assert (line["view"], line["solution"]) == (made.view.tolist(), made.grid.tolist())
        assert (line["mines"], line["logic"], line["index"]) == (7, made.logic.name.lower(), index)
        assert [step["text"] for step in line["steps"]] == list(map(str, solver.deductions(made)))


@pytest.mark.parametrize("topology", ["plane", "torus", "hex"])
def test_a_printed_puzzle_can_be_solved_and_explained(run, ask, topology):
    made = solver.puzzle(6, 6, 7, topology=topology, seed=1)
    _, text, _ = run(f"puzzle {SIZE} --topology {topology}")
    board = fm.render(made.view, topology=topology)
    assert text.endswith(f"# mines: 7, logic: {made.logic.name.lower()}\n{board}\n")
    solved, line = (
        ask("solve --mines 7 --explain", text),
        ask(f"puzzle {SIZE} --topology {topology}"),
    )
    assert solved["risks"] == made.grid.tolist()
    assert (solved["steps"], topology) == (line["steps"], line.get("topology", "plane"))


@pytest.mark.parametrize("topology", ["torus", "hex"])
def test_a_level_is_kept_and_graded_on_other_shapes(run, ask, topology):
    _, text, _ = run(f"generate {SIZE} --no-guess --logic single --topology {topology}")
    grid = solver.no_guess_grid(6, 6, 7, opening=(0, 0), logic="single", topology=topology, seed=1)
    assert text.endswith(fm.render(grid, topology=topology) + "\n")
    assert ask("stats --start 0,0", text)["grade"] == "single"


def test_a_fresh_seed_is_reported(run):
    _, text, err = run("puzzle --rows 4 --cols 4 --mines 3")
    assert run(f"puzzle --rows 4 --cols 4 --mines 3 --seed {err.split()[1]}")[1] == text


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"generate {SIZE} --logic pair", "--logic has no effect without --no-guess"),
        ("play --logic pair", "--logic has no effect without --no-guess"),
        (f"puzzle {SIZE} --logic guess", "invalid choice"),
        (f"puzzle {SIZE} --first-click safe", "unrecognized"),
        ("puzzle", "give either --preset"),
        ("puzzle --rows 2 --cols 2 --mines 4 --logic pair --max-tries 3", "or use --logic total"),
        ("stats board.txt --start 2,0", "--start cell (2, 0) is off the board"),
        (f"stats {SIZE} --start 0,0 --max-work 9", "--max-work has no effect"),
    ],
)
def test_a_mistake_is_one_line(run, command, message):
    code, out, err = run(command)
    assert (bool(code), out, err.count("\n")) == (True, "", 1)
    assert message in err


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize("topology", ["plane", "torus", "hex"])
def test_a_printed_puzzle_loads_with_its_count_and_shape(run, ask, form, topology):
    made = solver.puzzle(6, 6, 7, seed=1, topology=topology)
    printed = run(f"puzzle {SIZE} --topology {topology} {form}")[1]
    assert fm.loads_position(printed) == fm.Position(made.view, 7, made.topology)
    assert ask("solve", printed)["mines"] == np.argwhere(made.grid).tolist()
    with pytest.raises(ValueError, match="it says 7 mines, but 8 were given"):
        fm.loads_position(printed, 8)


def test_a_puzzle_that_states_two_counts_is_refused():
    with pytest.raises(ValueError, match="it says both 1 and 2 mines"):
        fm.loads_position("# mines: 2, logic: pair\n3x1x1\n1HH\n")
