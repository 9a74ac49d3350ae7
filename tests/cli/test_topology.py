"""The commands on a torus and on hexagons."""

import json

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.parametrize("topology", ["torus", "hex"])
SIZE, BOARD = (6, 7, 5), "--rows 6 --cols 7 --mines 5 --seed 1"


@pytest.mark.parametrize("form", ["grid", "stars", "board", "grid --json", "board --json"])
def test_the_shape_goes_down_a_pipe(run, topology, form):
    _, text, _ = run(f"generate {BOARD} --topology {topology} --count 2 --format {form}")
    grids = fm.place_mines(*SIZE, seed=1, size=2)
    assert np.array_equal(fm.loads(text, topology=topology), grids)
    answers = [json.loads(line) for line in run("stats --json", text)[1].splitlines()]
    assert [each["bbbv"] for each in answers] == fm.board_stats(
        grids, topology=topology
    ).bbbv.tolist()
    assert "zini" not in answers[0]
    assert f"its topology is {topology}, and not plane" in run("stats --topology plane", text)[2]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_flat_grid_does_not_take_on_the_topology_of_another(run, topology, gap):
    other, flat = (run(f"generate {BOARD} --topology {each}")[1] for each in (topology, "plane"))
    for text in (other + gap + flat, flat + "\n" + other):
        code, out, error = run("stats", text)
        assert (code, out) == (1, "")
        assert "topology of only some grids" in error or "staggered" in error
    assert run("stats --json", other + "\n" + other)[1].count(topology) == 2


@pytest.mark.parametrize("holes", [None, np.eye(6, 7, 3)], ids=["whole", "holes"])
def test_a_view_takes_its_shape_down_a_pipe(run, ask, topology, holes):
    shape = (
        fm.Topology("hex", holes=holes)
        if topology == "hex"
        else fm.Topology(wrap=True, holes=holes)
    )
    grid = fm.place_mines(*SIZE, seed=1, opening=(0, 0), topology=shape)
    fm.save("grid.json", grid, topology=shape)
    game = fm.Game.from_grid(grid, topology=shape)
    game.reveal(0, 0)
    risks = ask("solve --mines 5", run("reveal grid.json 0,0")[1])["risks"]
    assert risks == solver.probabilities(game).tolist()


def test_a_view_of_a_shape_with_no_name_is_not_solved_as_flat(run, topology):
    cylinder = fm.Topology("hex" if topology == "hex" else "square", wrap=(False, True))
    fm.save("grid.json", fm.place_mines(*SIZE, seed=1, safe=(0, 0)), topology=cylinder)
    code, _, error = run("solve --mines 5", run("reveal grid.json 0,0")[1])
    assert code == 1
    assert "its topology is custom" in error


def test_several_boards_need_a_file_each(run, topology):
    command = f"generate {BOARD} --topology {topology} --count 2 -o"
    assert "{}.json" in run(f"{command} all.npy")[2]
    run(command + " {}.json")
    assert np.array_equal(
        fm.load("1.json", topology=topology), fm.place_mines(*SIZE, seed=1, index=1)
    )


def test_a_file_that_states_no_shape(run, ask, topology):
    grid = fm.place_mines(*SIZE, seed=1, opening=(0, 0), topology=topology)
    text, game = fm.render(grid), fm.Game.from_grid(grid, topology=topology)
    counts = ask(f"count --topology {topology}", text)["neighborMineCounts"]
    assert counts == fm.neighbor_counts(grid, topology=topology).tolist()
    game.reveal(0, 0)
    assert game.render() in run(f"reveal --topology {topology} 0,0", text)[1]
    assert (
        game.render() in run(f"reveal {BOARD} --first-click opening --topology {topology} 0,0")[1]
    )
    risks = ask(f"solve --mines 5 --topology {topology}", game.render())["risks"]
    assert risks == solver.probabilities(game).tolist()


def test_solve_takes_a_saved_shape_and_leaves_its_holes_alone(run, ask, topology):
    view = np.full((4, 4), fm.HIDDEN)
    view[0, :2] = 0, fm.HOLE
    fm.save_position("view.json", view, 2, topology=topology)
    safe = np.argwhere(fm.neighbor_counts(view == 0, topology=topology) & (view == fm.HIDDEN))
    assert ask("solve view.json")["safe"] == safe.tolist()
    assert "\n0 |   .     " in run("solve view.json")[1]


def test_samples_and_searches(ask, topology):
    options = {"seed": 1, "topology": topology}
    sample = ask(f"stats {BOARD} --topology {topology} --count 40")["bbbv"]["histogram"]
    assert sample == np.trim_zeros(fm.sample_stats(*SIZE, 40, **options).bbbv, "b").tolist()
    wins = ask(f"winrate {BOARD} --topology {topology} --games 8 --strategy safest")["wins"]
    assert wins == solver.win_rate(*SIZE, 8, strategy="safest", **options).wins
    grid = ask(f"generate {BOARD} --topology {topology} --no-guess --bbbv 5-6")["mineBoard"]
    assert solver.is_solvable(grid, 0, 0, topology=topology)
    assert fm.board_stats(grid, topology=topology).bbbv in (5, 6)


@pytest.mark.parametrize(
    "command",
    [
        f"generate {BOARD} --format link",
        f"generate {BOARD} -o grid.mbf",
        f"generate {BOARD} --format stars -o grid.txt",
        f"generate {BOARD} --no-guess --method repair",
        "stats --clicks",
    ],
)
def test_what_needs_a_flat_board_is_refused(run, topology, command):
    code, out, error = run(f"{command} --topology {topology}", "*...\n....\n....\n....")
    assert (code, out, error.count("\n")) == (1, "", 1)
    assert "flat" in error or ".json" in error


@pytest.mark.parametrize("command", ["reveal 0,0", "stats --count 3", "winrate --games 3"])
def test_results_in_json_name_their_shape(ask, command, topology):
    command += " --rows 4 --cols 5 --mines 3 --seed 1"
    assert ask(f"{command} --topology {topology}")["topology"] == topology
    assert "topology" not in ask(command)
