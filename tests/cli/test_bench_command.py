"""`fastmines bench`. Where a figure matters the clock is a fake one, so nothing is timed here."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

import fastmines as fm
from fastmines._bench import rates, timing
from fastmines._bench.lines import LINES
from fastmines._bench.work import Work
from fastmines._cli.commands import bench
from helpers import python

QUICK = "bench --seconds 0 --rows 4 --cols 4 --mines 2"
compiled_only = pytest.mark.parametrize("backend", ["cython"], indirect=True)


@pytest.fixture(autouse=True)
def _few_rounds(monkeypatch):
    monkeypatch.setattr(rates, "ROUNDS", 3)


def test_every_line_has_a_rate_and_a_spread(run, backend):
    pytest.importorskip("gymnasium")
    code, out, err = run(f"{QUICK} --side 8 --json")
    found = json.loads(out)
    assert code == 0
    assert list(found["lines"]) == list(found["seconds"]) == list(LINES)
    assert found["environment"]["backend"] == backend
    assert {"cpu", "version", "vector path"} <= found["environment"].keys()
    for name, line in found["lines"].items():
        assert 0 < line["low"] <= line["rate"] <= line["high"]
        assert found["seconds"][name]["fastmines"] == pytest.approx(1 / line["rate"])
        assert line["board"].startswith("8x8/" if line["unit"] == "cells" else "4x4/2")
    assert found["seconds"]["count"].keys() == {"fastmines", "NumPy"}
    assert err.count("x NumPy") == 4


@compiled_only
def test_a_rate_is_the_work_over_its_time(run, monkeypatch):
    clock, calls = SimpleNamespace(perf_counter=lambda: len(calls) / 2), []
    monkeypatch.setattr(timing, "time", clock)
    monkeypatch.setattr(bench, "REFERENCES", {})
    monkeypatch.setattr(fm, "generate_board", lambda *args, **named: calls.append((args, named)))
    out = run("bench boards --preset beginner --workers 2")[1]
    board, named = calls[0]
    assert (board, named["workers"]) == ((9, 9, 10), 2)
    _, line = out.splitlines()
    rate = f"{round(2 * named['size'], -3):,}"
    assert line.split() == ["boards", "9x9/10,", "2", "workers", rate, "boards/s", "-0%", "+0%"]


def test_a_slow_spell_shows_in_the_spread_of_every_line(monkeypatch):
    clock = SimpleNamespace(now=0, perf_counter=lambda: clock.now)

    def call():
        clock.now += 2 if 30 <= clock.now < 80 else 1

    monkeypatch.setattr(timing, "time", clock)
    monkeypatch.setattr(rates, "ROUNDS", 12)
    found = rates.measure({name: Work(call, 10) for name in "abcd"}, seconds=48)
    assert list(found.values()) == [rates.Rate(10, 5, 10)] * 4


@pytest.mark.parametrize(
    ("factor", "machine", "expected"),
    [
        (1, 1, "noise"),
        (1.4, 1, "noise"),  # The spreads overlap.
        (2, 1, "faster"),
        (0.5, 1, "slower"),
        (2, 2, "noise"),
        (0.5, 0.5, "noise"),
        (1, 2, "noise"),
        (1, 0.5, "noise"),
        (4, 2, "faster"),
    ],
)
def test_a_change_is_real_only_beyond_the_spread_and_the_machine(factor, machine, expected):
    old, new = (rates.Rate(100 * k, 80 * k, 120 * k) for k in (1, factor))
    assert rates.verdict(old, new, [1, machine]) == expected


@compiled_only
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])  # as PowerShell redirects
def test_comparing_with_an_earlier_run(run, ask, encoding):
    old = ask(f"{QUICK} one-count one-fill one-stats")
    for name, rate in {"one-count": 1e-6, "one-fill": 1e18}.items():
        old["lines"][name] |= {"rate": rate, "low": rate, "high": rate}
    old["lines"]["one-stats"]["board"] = "9x9/10"
    old["environment"]["version"] = "0.0"
    Path("old.json").write_text(json.dumps(old), encoding)
    _, out, err = run(f"{QUICK} one-count one-fill one-stats --compare old.json --json")
    new = json.loads(out)
    assert list(new["changes"]) == ["one-count", "one-fill"]
    assert new["changes"]["one-count"]["ratio"] == new["lines"]["one-count"]["rate"] / 1e-6
    endings = ["faster", "slower", "not timed on this board before", "as before", "version was 0.0"]
    for line, ending in zip(err.splitlines()[1:], endings, strict=True):
        assert line.endswith(ending)


def saved(**fields):
    rate = {"rate": 2, "low": 1, "high": 3}
    lines = {"boards": {"board": "16x30/99", "workers": 1} | rate | fields}
    references = dict.fromkeys(rates.REFERENCES, rate)
    return json.dumps({"environment": {}, "references": references, "lines": lines})


@pytest.mark.parametrize(
    ("options", "stdin", "cause"),
    [
        ("--side 0", "", "--side"),
        ("--side 100000", "", "at most"),
        ("--seconds nan", "", "--seconds"),
        ("--workers 0", "", "workers"),
        ("bords", "", "no line 'bords'"),
        ("--rows 3", "", "all of --rows"),
        ("--rows 3 --cols 3 --mines 10", "", "mines"),
        ("--rows 40000 --cols 40000 --mines 1", "", "16,777,216 cells"),
        ("boards --side 8", "", "--side has no effect"),
        ("count --preset expert", "", "size has no effect"),
        ("count --workers 2", "", "--workers has no effect"),
        ("games --rows 2 --cols 2 --mines 4", "", "games cannot be timed"),
        ("probabilities --rows 40 --cols 40 --mines 0", "", "first click"),
        ("probabilities --rows 200 --cols 200 --mines 9", "", "10,000 cells"),
        ("--compare missing.json", "", "missing.json"),
        ("--compare board.txt", "", "board.txt: it is not the output"),
        ("--compare -", saved()[:-9], "cut short"),
        ("--compare -", saved(low=3), "between"),
        ("--compare -", "[]", "not the output"),
        pytest.param("--compare -", "[" * 100_000, "not the output", id="deep"),
        ("--compare -", '{"environment": {}, "seconds": {}}', "no spreads"),
        ("--compare -", saved(low=0), "positive"),
        ("--compare -", saved(rate=None), "not the output"),
        ("--compare - --preset beginner", saved(), "it has boards on 16x30/99"),
    ],
)
def test_a_mistake_is_one_line(run, options, stdin, cause):
    code, out, err = run(f"bench {options}", stdin)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert cause in err


@pytest.mark.parametrize("backend", ["python"], indirect=True)
def test_the_twin_refuses_workers(run):
    assert "Python backend" in run("bench --workers 2")[2]


@pytest.mark.usefixtures("compiled")
def test_without_gymnasium():
    script = (
        "import sys; sys.modules['gymnasium'] = None; from fastmines import _cli, _bench; "
        "_bench.rates.ROUNDS = 3; print(_cli.main(sys.argv[1:]), _cli.main(['bench', 'steps']))"
    )
    done = python("-c", script, *QUICK.split(), "--side", "8")
    assert done.stdout.endswith("0 1\n")
    assert done.stdout.count("/s ") == len(LINES) - 1
    left_out, refused = done.stderr.splitlines()
    assert left_out.startswith("steps is left out: gymnasium is not installed")
    assert "steps cannot be timed: gymnasium is not installed" in refused
