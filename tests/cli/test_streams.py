"""Standard streams that are closed, full or no longer read."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import fastmines as fm
from fastmines._cli import main

BOARD = ["--rows", "2", "--cols", "3", "--mines", "1"]


class Failing(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, text):
        raise OSError(self.code, os.strerror(self.code))


@pytest.mark.parametrize("stderr", [None, Failing(errno.ENOSPC), Failing(errno.EPIPE)])
@pytest.mark.parametrize("command", ["generate", "stats --count 5", "winrate --games 5"])
def test_a_command_does_without_standard_error(capsys, monkeypatch, stderr, command):
    monkeypatch.setattr(sys, "stderr", stderr)
    assert main([*command.split(), *BOARD, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)


def test_an_error_never_goes_to_standard_output(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(["generate"]), capsys.readouterr().out) == (1, "")


def test_saving_does_without_standard_output(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["generate", *BOARD, "-o", str(tmp_path / "a.txt")]) == 0
    assert fm.load(tmp_path / "a.txt").sum() == 1


@pytest.mark.parametrize("command", ["info", "--help"])
@pytest.mark.parametrize(
    ("stdout", "code", "cause"),
    [
        (None, 141, "it is closed"),
        (Failing(errno.ENOSPC), 1, os.strerror(errno.ENOSPC)),
        (Failing(errno.EPIPE), 141, ""),
        (Failing(errno.EINVAL), 141, ""),  # a closed pipe on Windows
    ],
)
def test_a_result_that_cannot_be_printed(capsys, monkeypatch, command, stdout, code, cause):
    monkeypatch.setattr(sys, "stdout", stdout)
    assert main([command]) == code
    assert capsys.readouterr().err == (cause and f"fastmines: standard output: {cause}\n")


def test_einval_from_a_file_is_no_closed_pipe(capsys, monkeypatch):
    def refuse(path, mode):
        raise OSError(errno.EINVAL, "Invalid argument", str(path))

    monkeypatch.setattr(Path, "open", refuse)
    assert main(["count", "a?.txt"]) == 1
    assert capsys.readouterr().err == "fastmines: a?.txt: Invalid argument\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported_once():
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "fastmines", "info"]
        child = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment)
    assert (child.returncode, child.stderr.count(b"\n")) == (1, 1)


def test_a_name_cannot_steer_the_terminal(capsys):
    assert main(["count", "é\r\x1b[2J"]) == 1
    assert capsys.readouterr().err.startswith("fastmines: é\\r\\x1b[2J: ")
