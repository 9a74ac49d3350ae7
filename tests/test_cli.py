import pytest

import fastmines as fm
from fastmines._cli import main
from helpers import python


@pytest.fixture
def run(backend, capsys):
    def run(command):
        try:
            code = main(command.split())
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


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


def test_bench(run):
    assert run("bench --side 8 --seconds 0")[1].count("x NumPy") == 2


@pytest.mark.parametrize(
    "command",
    [
        "",
        "generate",
        "generate --preset hard",
        "generate --preset expert --count 0",
        "generate --rows 2 --cols 2 --mines 5",
        "reveal --preset beginner 0,0 9,0",
        "reveal --preset beginner 3",
    ],
)
def test_a_mistake_is_one_line(run, command):
    code, out, err = run(command)
    assert (code != 0, out, err.count("\n")) == (True, "", 1)
