import json
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from fastmines._cli import COMMANDS
from fastmines._support.extras import PACKAGES
from helpers import ROOT, python

SMALL = "--rows 5 --cols 6 --mines 4 --seed 1"


def test_module_entry_point():
    assert python("-m", "fastmines", "--version").stdout == f"fastmines {fm.__version__}\n"


def test_generate(run):
    boards = fm.generate_board(9, 9, 10, seed=1, size=2)
    command = "generate --preset beginner --seed 1 --count 2 --format board"
    assert run(command) == (0, fm.render(boards) + "\n", "")
    assert run("generate --rows 1 --cols 2 --mines 2 --seed 0")[1] == "1 1\n"
    assert run("generate --rows 1 --cols 2 --mines 1 --format stars")[1] in ("*.\n", ".*\n")


def test_a_fresh_seed_is_reported(run):
    _, grid, report = run("generate --preset expert")
    assert run(f"generate --preset expert --seed {report.removeprefix('seed: ')}")[1] == grid


def test_reveal(run):
    assert run("reveal --rows 1 --cols 2 --mines 1 0,0")[1].endswith("1 -\n\nYou won!\n")
    assert run("reveal --rows 2 --cols 2 --mines 2 --seed 1 0,0 0,1 1,0")[1].endswith("BOOM!\n")


@pytest.mark.parametrize("command", [module.__name__.split(".")[-1] for module in COMMANDS])
def test_help_shows_an_example_and_json(run, command):
    code, text, _ = run(f"{command} --help")
    assert (code, "--json" in text) == (0, True)
    assert f"fastmines {command}" in text.partition("example")[2]


def test_count(run, ask):
    answer = '{"neighborMineCounts": [[1,0,1],[2,3,2],[0,2,0]]}\n'
    assert run("count", '{"mineBoard": [[0,1,0],[0,0,0],[1,0,1]]}') == (0, answer, "")
    assert run("count board.txt")[1] == run("count -", "0,0,1\n0,0,0")[1] == "0 1 0\n0 1 1\n"
    assert ask("count board.txt") == {"neighborMineCounts": [[0, 1, 0], [0, 1, 1]]}


@pytest.mark.parametrize(
    "form",
    ["", "--json", "--format stars", "--format board", "--format link", "--format link --json"],
)
@pytest.mark.parametrize("count", [1, 3])
def test_what_is_generated_can_be_piped(run, form, count):
    batch = fm.place_mines(5, 6, 4, seed=1, size=count)
    text = run(f"generate {SMALL} --count {count} {form}")[1]
    for command, field, expected in (
        ("count", "neighborMineCounts", fm.neighbor_counts(batch)),
        ("stats", "bbbv", fm.board_stats(batch).bbbv),
    ):
        lines = run(f"{command} --json", text)[1].splitlines()
        assert [json.loads(line)[field] for line in lines] == expected.tolist()


@pytest.mark.parametrize("form", ["grid", "stars", "board", "link"])
def test_single_rows_can_be_piped(run, form):
    text = run(f"generate --rows 1 --cols 3 --mines 1 --seed 1 --count 4 --format {form}")[1]
    assert run("stats", text)[1].count("rows: 1\ncols: 3") == 4


def test_grids_of_different_shapes(run):
    text = "2 3\n*..\n...\n1 2\n.*\n0 0\n"
    assert run("count", text) == (0, "0 1 0\n1 1 0\n\n1 0\n", "")
    assert re.findall(r"3BV: (\d)", run("stats", text)[1]) == ["2", "1"]


def test_a_link_in_place_of_a_file(run, ask):
    assert ask("stats https://example.invalid/?b=32&m=40") == ask("stats board.txt")
    run(f"generate {SMALL} --format link -o a.txt")
    assert np.array_equal(fm.load("a.txt"), fm.place_mines(5, 6, 4, seed=1))


def test_symbols_of_a_position(ask):
    assert ask("solve --mines 1 --symbols U=hidden,P=flag", "1UP") == ask("solve --mines 1", "1-F")


@pytest.mark.parametrize("command", ["count", "stats", "reveal 0,0"])
def test_symbols(ask, command):
    for text in ("EEM\nEEE", '["EEM", "EEE"]', ",,M\n,,"):
        assert ask(f"{command} --symbols E=0,M=mine,=0", text) == ask(command, "..*\n...")


@pytest.mark.parametrize(
    ("flags", "make", "clear"),
    [
        ("--start 2,3", fm.place_mines, {"safe": (2, 3)}),
        ("--first-click opening", fm.place_mines, {"opening": (0, 0)}),
        ("--no-guess --start 2,3", solver.no_guess_grid, {"opening": (2, 3)}),
    ],
)
def test_first_click_rules(ask, flags, make, clear):
    grid = make(5, 6, 4, seed=1, index=3, **clear)
    assert ask(f"generate {SMALL} --index 3 {flags}") == {"mineBoard": grid.tolist()}


def test_a_dense_no_guess_board(ask):
    grid = solver.no_guess_grid(6, 6, 18, opening=(0, 0), method="repair", seed=1)
    command = "generate --rows 6 --cols 6 --mines 18 --seed 1 --no-guess --method repair"
    assert ask(command) == {"mineBoard": grid.tolist()}


def test_output_files(run, ask):
    batch = fm.place_mines(5, 6, 4, seed=1, index=7, size=3)
    assert run(f"generate {SMALL} --index 7 --count 3 -o all.npy") == (0, "", "")
    assert np.array_equal(fm.load("all.npy"), batch)
    run(f"generate {SMALL} --index 7 --count 3 -o b{{}}.mbf")
    assert np.array_equal([fm.load(f"b{k}.mbf") for k in (7, 8, 9)], batch)
    assert ask(f"generate {SMALL} --index 7 --format board -o b.txt")["file"] == "b.txt"
    assert np.array_equal(np.loadtxt("b.txt"), fm.make_board(batch[0]))


def test_reveal_a_file(run, ask):
    assert run("reveal board.txt 0,0") == (0, "reveal 0,0: 4 opened\n0 1 -\n0 1 -\n\n", "")
    assert run("reveal board.txt --json 0,0") == run("reveal --json board.txt 0,0")
    move = {"row": 0, "col": 1, "opened": 0, "view": [[-1, 9]]}
    assert ask("reveal 0,1 0,0", ".*") == {"status": "lost", "seed": None, "moves": [move]}


def test_stats_of_a_board(run, ask):
    facts = {"rows": 2, "cols": 3, "mines": 1, "bbbv": 2, "openings": 1, "islands": 1, "zini": 2}
    assert ask("stats board.txt") == ask("stats", "..*\n...") == facts
    assert "3BV: 2\n" in run("stats board.txt")[1]


def test_stats_of_many(run, ask):
    batch = fm.place_mines(5, 6, 4, seed=1, size=200)
    fm.save("all.npy", batch)
    bbbv = fm.board_stats(batch).bbbv
    for command in (f"stats {SMALL} --count 200 --workers 2", "stats all.npy"):
        assert ask(command)["bbbv"] == {
            "mean": pytest.approx(bbbv.mean()),
            "sd": pytest.approx(bbbv.std()),
            "min": bbbv.min(),
            "max": bbbv.max(),
            "histogram": np.bincount(bbbv).tolist(),
        }
        bars = run(command)[1].split("\n\n")[1].splitlines()[1:]
        assert sum(int(bar.split()[1]) for bar in bars) == 200


def test_solve(run, ask):
    assert ask("solve", "4x1x1\n1HHH") == {
        "safe": [[0, 2], [0, 3]],
        "mines": [[0, 1]],
        "risks": [[0, 1, 0, 0]],
        "move": {"row": 0, "col": 2, "risk": 0},
        "win_chance": 1,
    }
    text = run("solve --mines 1", "1 -\n- -")[1]
    assert (text.count(" 33%"), "(risk 33.33%)" in text) == (3, True)
    assert ask("solve --mines 1", "1 F")["move"] is None
    assert "win chance: 33.33%" in text
    untouched = "- - - - - - - - -\n" * 9
    assert ask("solve --mines 10", untouched)["win_chance"] is None
    assert "win chance" not in run("solve --mines 10", untouched)[1]


def test_solve_without_a_total(run, ask):
    assert ask("solve", "1 - 1 - -") == {
        "safe": [[0, 3]],
        "mines": [[0, 1]],
        "risks": [[0, 1, 0, 0, 0.5]],
        "move": {"row": 0, "col": 3, "risk": 0},
        "win_chance": None,
        "mine_range": [1, 2],
    }
    text = run("solve", "- 1 - 1 -")[1]
    assert ("total: 1 to 2;" in text, "give --mines" in text) == (True, True)
    text = run("solve", "1 -\n- -")[1]  # the numbers fix the total, so there is a best guess
    assert ("total: 1," in text, "(risk 33.33%)" in text) == (True, True)


def test_winrate(run, ask):
    command = f"winrate {SMALL} --games 30 --strategy safest --start 2,2 --first-click any"
    rules = {"strategy": "safest", "start": (2, 2), "first_click": "any"}
    wins = solver.win_rate(5, 6, 4, 30, seed=1, **rules).wins
    assert ask(command)["wins"] == wins
    assert run(command)[1].startswith(f"won {wins} of 30 games")


@pytest.mark.parametrize("command", [f"stats {SMALL} --count 9", f"winrate {SMALL} --games 9"])
def test_progress_goes_to_standard_error(run, command):
    pytest.importorskip("tqdm")
    _, out, err = run(f"{command} --progress")
    assert ((0, out, ""), "100%" in err) == (run(command), True)


def test_plots(run):
    pytest.importorskip("matplotlib")
    Path("two.txt").write_text("..*\n\n.*\n")
    for command, name, start in (
        ("stats board.txt", "a.PNG", b"\x89PNG"),
        (f"stats {SMALL} --count 9", "b.svg", b"<?xml"),
        ("stats two.txt", "two.svg", b"<?xml"),
        ("solve --mines 1", "c.pdf", b"%PDF"),
    ):
        code, _, errors = run(f"{command} --plot {name}", "1 -\n- -")
        assert code == 0, errors
        assert Path(name).read_bytes().startswith(start)


def test_info(run, ask, backend):
    assert ask("info")["backend"] == backend
    assert f"backend: {backend}\n" in run("info")[1]


@pytest.mark.parametrize(
    ("command", "stdin", "cause"),
    [
        ("", "", "COMMAND"),
        ("generate", "", "--preset"),
        ("generate --preset hard", "", "hard"),
        ("generate --preset expert --count 0", "", "--count"),
        ("generate --rows 2 --cols 2 --mines 5", "", "mines must be"),
        ("generate --rows 2 --cols 3 --mines 1 --no-guess", "", "guess"),
        ("generate --preset expert --no-guess --first-click any", "", "--no-guess"),
        ("generate --preset expert --start 16,0", "", "--start"),
        ("generate --preset expert --count 2 -o a.txt", "", ".npy"),
        ("generate --preset expert --count 9999999999 -o a.npy", "", "too large"),
        ("generate --preset expert --format board -o a.mbf", "", "--format"),
        ("generate --preset expert -o missing/a.txt", "", "a.txt: No such"),
        ("reveal --preset beginner 0,0 9,0", "", "off the board"),
        ("reveal --preset beginner 3", "", "ROW,COL"),
        ("reveal board.txt 0,0 -1,0", "", "off the board"),
        ("reveal board.txt 0,0 --fast", "", "--fast"),
        ("generate --rows 2 --cols 3 --mines 1 --no-guess --max-tries 7", "", "--max-tries=7"),
        ("solve --mines 3 --max-work 1", "- 1 - 2 -\n- - - - -", "raise --max-work"),
        ("reveal board.txt", "", "give a click"),
        ("reveal --preset beginner 1,x 2,2", "", "'1,x'"),
        ("generate --preset beginner --max-tries 5", "", "--no-guess"),
        ("generate --preset beginner --method repair", "", "--no-guess"),
        ("play --method repair", "", "--no-guess"),
        ("reveal --seed 0 board.txt 0,0", "", "--seed"),
        ("count", "", "standard input: it is empty"),
        ("count", '{"board": [[0]]}', "'mineBoard' is missing"),
        ("count", '{"mineBoard": [[0, true]]}', "mineBoard[0][1]"),
        ("count", "{mineBoard: [[0]]}", "line 1, column 2: bad JSON"),
        ("count", "[[0,1,-1],[0,1,1]]", "grid[0][2] must be the number 0 or 1"),
        ("count", '{"mineBoard": [[0]]} {"mineBoard": [[2]]}', "mineBoard[0][0]"),
        ("count --symbols E", "", "SYMBOL=VALUE"),
        ("count --symbols E=flag", "E", "from 0 to 9"),
        ("stats --preset expert --symbols E=0", "", "--symbols"),
        ("reveal 0,0", "01\n00\n\n10\n00", "one grid"),
        ("count", "[0]", "must be a list of cells"),
        ("count missing.txt", "", "missing.txt: No such"),
        ("stats board.txt --preset expert", "", "--preset"),
        ("stats board.txt --plot a.doc", "", ".png"),
        ("stats board.txt --plot missing/a.png", "", "folder"),
        ("solve", "2 -", "the 2 at (0, 0)"),
        ("solve --mines 2", "1 -\n- -", "standard input"),
        ("solve --mines 1", "1 9", "lost game"),
        ("winrate --preset beginner --games 0", "", "--games"),
        ("play", "", "play"),
        ("play --start 9,9", "", "off the board"),
    ],
)
def test_a_mistake_is_one_line(run, command, stdin, cause):
    code, out, err = run(command, stdin)
    assert (code != 0, out, err.count("\n")) == (True, "", 1)
    assert cause in err


@pytest.mark.parametrize("cell", ["5,0", "0,6", "0,-1", f"{2**64},0"])
@pytest.mark.parametrize(
    "command",
    [
        f"reveal {SMALL} 0,0",
        "reveal board.txt",
        f"play {SMALL} --start",
        "play board.txt --start",
        f"winrate {SMALL} --start",
        f"generate {SMALL} --start",
        f"generate {SMALL} --no-guess --start",
        f"stats {SMALL} --start",
    ],
)
def test_a_cell_off_the_board_is_one_line(run, command, cell):
    code, out, err = run(f"{command} {cell}")
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "off the board" in err


@pytest.mark.parametrize("command", ["count {}", "stats {}", "reveal {} 0,0", "solve {} --mines 1"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"Only a title"),
        ("a.csv", b"0,1\n0"),
        ("a.json", b"[[0, [1]], [{}, null]]"),
        ("a.json", b'{"mineBoard": "01"}'),
        ("a.json", b"null"),
        ("a.mbf", bytes([2, 2, 0, 1, 2, 0])),
        ("a.mine", b"2x2x1"),
        ("a.npy", b"\x93NUMPY\x01"),
        ("a.npy", np.array([["0", "1"]])),
        ("a.npy", np.array([[None, 1]])),
        ("a.npy", np.array([[0j, 1]])),
        ("a.npy", np.array(1)),
    ],
)
def test_a_bad_file_is_one_line(run, command, name, content):
    if isinstance(content, bytes):
        Path(name).write_bytes(content)
    else:
        np.save(name, content)
    code, out, err = run(command.format(name))
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"fastmines: {name}: ")


@pytest.mark.parametrize("error", [TypeError, IndexError])
def test_a_bug_keeps_its_traceback(run, monkeypatch, error):
    def broken(*args, **kwargs):
        raise error("a bug")

    monkeypatch.setattr(solver, "win_rate", broken)
    with pytest.raises(error, match="a bug"):
        run(f"winrate {SMALL} --start 1,1")


def test_a_missing_extra_names_the_package_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    code, _, err = run("stats board.txt --plot a.png")
    assert code == 1
    assert err.endswith("the 'plot' extra of fastmines: run `pip install matplotlib`.\n")


@pytest.mark.skipif(not (ROOT / "src").exists(), reason="a wheel job has no source")
def test_every_extra_has_its_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for extra, requirements in project["optional-dependencies"].items():
        assert [re.match(r"[\w-]+", each)[0] for each in requirements] == [PACKAGES[extra]]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")
@pytest.mark.parametrize(("ending", "code"), [("closed pipe", 141), ("ctrl-c", 130)])
def test_a_quiet_end(ending, code):
    command = [sys.executable, "-m", "fastmines", *f"generate {SMALL} --count {10**12}".split()]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell may ignore it
    ) as child:
        child.stdout.readline()
        child.stdout.close() if ending == "closed pipe" else child.send_signal(signal.SIGINT)
        _, err = child.communicate(timeout=60)
    assert (child.returncode, err) == (code, b"")


def test_the_wrong_kind_of_file_names_the_command_for_it(run):
    fm.save("grid.mbf", [[0, 1]])
    assert "use `fastmines reveal` or `stats`" in run("solve grid.mbf")[2]
    assert "for `fastmines solve`" in run("stats", '{"view": [[-1]], "mines": 1}')[2]
