import io
import json
import sys
from pathlib import Path

import pytest

from fastmines._cli import main


@pytest.fixture
def run(backend, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("board.txt").write_text("..*\n...\n")

    def run(command, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            code = main(command.split())
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def ask(run):
    return lambda command, stdin="": json.loads(run(f"{command} --json", stdin)[1])
