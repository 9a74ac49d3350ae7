"""The benchmark suite still runs. Nothing is timed here."""

import json

import pytest

from helpers import ROOT, python


@pytest.fixture(autouse=True)
def _in_the_project(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.usefixtures("compiled")
def test_every_benchmark_runs_at_a_tiny_size():
    run = python("-m", "bench", "--tiny")
    assert run.returncode == 0, run.stderr
    assert "fill: Fill 4096x4096 at 5% mines: ran" in run.stdout


@pytest.mark.parametrize(("ratio", "best", "slower"), [(9.5, 1.1, []), (5, 2, ["race", "alone"])])
def test_comparing_two_runs_flags_a_regression(tmp_path, ratio, best, slower):
    for name, figures in {"old": (10, 1), "new": (ratio, best)}.items():
        results = [
            {"title": "race", "ratio": figures[0]},
            {"title": "alone", "times": {"fastmines": {"best": figures[1]}}},
        ]
        (tmp_path / name).write_text(json.dumps({"results": results}))
    run = python("-m", "bench", "--compare", tmp_path / "old", tmp_path / "new")
    assert run.returncode == bool(slower)
    assert [line.split(":")[0] for line in run.stdout.splitlines() if "slower" in line] == slower


@pytest.mark.usefixtures("compiled")
def test_the_players_ideas_can_be_measured():
    run = python("-m", "bench.win_rates", "--games", 5)
    assert "without endgame" in run.stdout, run.stderr


@pytest.mark.usefixtures("compiled")
@pytest.mark.skipif(not (ROOT / "src").exists(), reason="a wheel job has no source")
def test_the_players_weights_can_be_fitted():
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    run = python("-m", "bench.fit_weights", "--games", 20, CFLAGS="-O0")
    assert "stuck_mine" in run.stdout, run.stderr
    assert "nan" not in run.stdout


@pytest.mark.usefixtures("compiled")
def test_the_bias_of_repaired_grids_can_be_measured():
    pytest.importorskip("matplotlib")
    pytest.importorskip("ms_toollib")
    run = python("-m", "bench.no_guess_bias", "--boards", 2, "--steps", 2)
    assert "200   repair" in run.stdout, run.stderr
