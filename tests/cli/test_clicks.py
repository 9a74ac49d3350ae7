"""ZiNi and the fewest clicks in `stats`, and `generate --bbbv`."""

import json
from pathlib import Path

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

RING = "...\n.*.\n...\n"
SMALL = "--rows 5 --cols 6 --mines 4 --seed 1"


def fitting(low, high, first=0, **rules):
    bbbv = fm.board_stats(fm.place_mines(5, 6, 4, seed=1, index=first, size=80, **rules)).bbbv
    return [first + k for k in range(80) if low <= bbbv[k] <= high]


def test_stats_shows_zini_and_on_request_the_moves(run, ask):
    assert run("stats", RING)[1].endswith("3BV: 8\nopenings: 0\nislands: 1\nZiNi: 5\n")
    moves = solver.fewest_clicks([[0, 0, 0], [0, 1, 0], [0, 0, 0]]).moves
    lines = "".join(f"  {action} {row},{col}\n" for action, row, col in moves)
    assert run("stats --clicks", RING)[1].endswith(f"ZiNi: 5\nfewest clicks: 5\n{lines}")
    facts = ask("stats --clicks", RING)
    assert (facts["zini"], facts["clicks"], facts["moves"]) == (5, 5, [*map(list, moves)])


def test_clicks_are_given_for_each_board_of_a_batch(run):
    fm.save("two.npy", [[[0, 1, 0]], [[1, 1, 1]]])
    lines = run("stats two.npy --clicks --json")[1].splitlines()
    assert [json.loads(line)["clicks"] for line in lines] == [2, 0]


@pytest.mark.parametrize(
    ("options", "rules"), [("", {}), ("--start 2,2", {"safe": (2, 2)}), ("--index 9", {"first": 9})]
)
def test_bbbv_gives_the_first_boards_in_the_range(run, options, rules):
    indices = fitting(9, 11, **rules)[:3]
    code, out, err = run(f"generate {SMALL} {options} --bbbv 9-11 --count 3 --json")
    assert (code, err) == (0, "indices: {} {} {}\n".format(*indices))
    for index, line in zip(indices, out.splitlines(), strict=True):
        grid = fm.place_mines(5, 6, 4, seed=1, index=index, safe=rules.get("safe"))
        assert json.loads(line) == {"mineBoard": grid.tolist()}


def test_bbbv_saves_under_the_boards_own_indices(run, ask):
    indices = fitting(10, 10)[:2]
    assert ask(f"generate {SMALL} --bbbv 10 --count 2 -o all.npy")["indices"] == indices
    run(f"generate {SMALL} --bbbv 10 --count 2 -o {{}}.txt")
    assert np.array_equal(fm.load("all.npy"), [fm.load(f"{index}.txt") for index in indices])
    assert fm.board_stats(fm.load("all.npy")).bbbv.tolist() == [10, 10]


def test_bbbv_works_with_no_guess(ask):
    found = ask(f"generate {SMALL} --no-guess --bbbv 8-30 -o found.txt")
    grids = [
        solver.no_guess_grid(5, 6, 4, opening=(0, 0), seed=1, index=index)
        for index in range(found["index"] + 1)
    ]
    assert np.array_equal(fm.load("found.txt"), grids[-1])
    assert np.flatnonzero(fm.board_stats(grids).bbbv >= 8).tolist() == [found["index"]]


def test_bbbv_gives_up_after_its_tries_and_writes_nothing(run):
    first, second = fitting(10, 10)[:2]
    needed = max(first + 1, second - first)
    command = f"generate {SMALL} --bbbv 10 --count 2 -o all.npy --max-tries"
    code, out, err = run(f"{command} {needed - 1}")
    assert (code, out, Path("all.npy").exists()) == (1, "", False)
    assert f"gave up after {needed - 1} tries" in err
    assert run(f"{command} {needed}")[0] == 0


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        (f"generate {SMALL} --bbbv 9-3", 2, "LOW-HIGH"),
        (f"generate {SMALL} --bbbv easy", 2, "LOW-HIGH"),
        (f"generate {SMALL} --bbbv 3 --max-tries 0", 1, "at least 1"),
        (f"generate {SMALL} --bbbv 3 --max-work 9", 1, "--no-guess"),
        (f"generate {SMALL} --bbbv 99 --index {2**64 - 3}", 1, "found 0 of 1"),
        ("generate --rows 0 --cols 3 --mines 0 --bbbv 1", 1, "rows"),
        (f"stats {SMALL} --clicks", 1, "give a file"),
        ("stats board.txt --max-work 9", 1, "--clicks"),
        ("stats board.txt --clicks --max-work 1", 1, "--max-work=1"),
    ],
)
def test_mistakes(run, command, code, message):
    result = run(command)
    assert result[:2] == (code, "")
    assert message in result[2]
