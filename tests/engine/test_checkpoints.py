"""Stopping and resuming: a checkpoint does only what is new, and never changes a result."""

import os
import shutil
import sqlite3
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from fastmines._engine.studies import checkpoint
from helpers import ROOT, python

pytestmark = pytest.mark.usefixtures("compiled")

SMALL, DENSE = {"rows": 5, "cols": 5, "mines": 4}, {"rows": 5, "cols": 5, "mines": 9}
PROBE = 32  # boards of a setting that each run checks


class Counting:
    """A measure that counts its boards, and can fail once it has seen enough of them."""

    def __init__(self, most=10**9, error=ZeroDivisionError):
        self.boards, self.most, self.error = 0, most, error

    def __call__(self, grids, setting):
        if self.boards > self.most:
            raise self.error
        self.boards += len(grids)
        bbbv = fm.board_stats(grids).bbbv
        return {"bbbv": bbbv, "share": setting.get("scale", 1) / (1 + bbbv), "easy": bbbv < 5}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.sqlite"


@pytest.fixture
def saving_always(monkeypatch):
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", (0, 0))


def resume(file, settings, boards, **options):
    """Check a run against one without the file, and return how many boards it measured."""
    measure = Counting()
    result = fm.study(measure, settings, boards, seed=1, checkpoint=file, **options)
    assert result == fm.study(Counting(), settings, boards, seed=1, index=options.get("index", 0))
    return measure.boards


def test_a_later_run_does_only_what_is_new(file):
    assert resume(file, [SMALL], 500) == PROBE + 500
    assert resume(file, [SMALL], 500) == PROBE
    assert resume(file, [SMALL], 800) == PROBE + 300
    assert resume(file, [DENSE, SMALL], 800) == 2 * PROBE + 800
    assert resume(file, [SMALL | {"topology": fm.Topology(), "rows": np.int8(5)}], 800) == PROBE
    assert resume(file, [SMALL], 600) == PROBE + 100
    assert resume(file, [SMALL], 400, index=450) == PROBE + 100
    resume(file, [SMALL], 5, index=2**64 - 5)
    resume(file, [SMALL], 2000, workers=3)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"topology": "torus"}),
        ({"safe": (0, 0)}, {"opening": (0, 0)}),
        ({"scale": 1}, {"scale": 2}),
        ({"mask": np.arange(2000)}, {"mask": np.arange(2000) * (np.arange(2000) != 1000)}),
        tuple({"topology": fm.Topology(holes=np.eye(5, k=k))} for k in (1, -1)),
    ],
)
def test_another_setting_gets_results_of_its_own(file, one, other):
    assert resume(file, [SMALL | one], 100) == resume(file, [SMALL | other], 100) == PROBE + 100


def test_a_setting_that_cannot_be_stored_is_refused(file):
    with pytest.raises(TypeError, match="with a checkpoint, a setting may hold only"):
        resume(file, [SMALL | {"rule": lambda: 0}], 10)
    assert not file.exists()


def test_an_unseeded_run_takes_the_stored_seed_and_another_is_refused(file):
    run = partial(fm.study, Counting(), [SMALL])
    seed = run(50, checkpoint=file).seed
    assert run(90, checkpoint=str(file)) == run(90, seed=seed)
    with pytest.raises(ValueError, match=f"seed={seed}, not 1"):
        run(50, seed=1, checkpoint=file)


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor])
def test_a_changed_function_is_refused_even_if_its_sum_is_the_same(file, executor):
    def run(step, boards=PROBE, **options):
        def measure(grids, setting):
            return {"mine": np.roll(grids[:, 0, 0], step)}

        return fm.study(measure, [DENSE], boards, seed=1, checkpoint=file, **options)

    first = run(0)
    with ThreadPoolExecutor(1) as pool, pytest.raises(ValueError, match="function has changed"):
        run(1, 500, executor=executor and pool)
    assert run(0) == first


def test_a_run_that_grows_checks_more_boards(file):
    resume(file, [SMALL], 1)
    resume(file, [SMALL], 6400)
    assert resume(file, [SMALL], 6400) == 1 + 200


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_error_keeps_what_was_done(file, error):
    stopping = Counting(700, error)
    with pytest.raises(error):
        fm.study(stopping, [SMALL, DENSE], 500, seed=1, checkpoint=file)
    assert resume(file, [SMALL, DENSE], 500) == 4 * PROBE + 1000 - stopping.boards < 500


@pytest.mark.usefixtures("saving_always")
def test_two_runs_share_a_file(file):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(partial(resume, file, [SMALL]), [20, 60]))
    assert resume(file, [SMALL], 60) < 60


def test_memory_does_not_grow_with_the_boards(tmp_path):
    def peak(boards):
        tracemalloc.start()
        try:
            fm.study(Counting(), settings, boards, checkpoint=tmp_path / str(boards))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    settings = [{"rows": 50, "cols": 50, "mines": 1}]
    assert peak(400_000) < 1.2 * peak(110_000)


CHILD = """
import os, resource, signal, sys
import fastmines as fm
from fastmines._engine.studies import checkpoint

def measure(grids, setting):
    calls.append(len(grids))
    if len(calls) == 20 and sys.argv[2] == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if len(calls) == 20:  # From here on, no file can grow.
        resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]),) * 2)
    bbbv = fm.board_stats(grids).bbbv
    return {"bbbv": bbbv, "share": 1 / (1 + bbbv), "easy": bbbv < 5}

calls, checkpoint.SAVE_SECONDS = [], (0, 0)
fm.study(measure, [dict(rows=5, cols=5, mines=4)], 1024, seed=1, checkpoint=sys.argv[1])
"""


@pytest.mark.skipif(os.name == "nt", reason="it needs SIGKILL and a limit on a file's size")
@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [("kill", -9, ""), ("full", 1, "OSError: cannot use the checkpoint")],
)
def test_it_survives_a_kill_and_a_full_disk(file, fault, status, message):
    child = python("-c", CHILD, file, fault)
    assert child.returncode == status
    assert message in child.stderr
    assert PROBE < resume(file, [SMALL], 1024) <= PROBE + 1024 - 18 * 8


def test_a_file_that_is_no_checkpoint_is_left_as_it_is(tmp_path):
    text, foreign, later = (tmp_path / name for name in ("text", "foreign", "later"))
    text.write_text("rows,cols\n" * 100)
    resume(later, [SMALL], 1)
    for path, statement in (foreign, "CREATE TABLE run (a)"), (later, "PRAGMA user_version = 2"):
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    for path, message in (text, "not a checkpoint"), (foreign, "another"), (later, "format 2"):
        before = path.read_bytes()
        with pytest.raises(ValueError, match=message):
            resume(path, [SMALL], 1)
        assert path.read_bytes() == before
    for path in tmp_path, tmp_path / "missing" / "run.sqlite":
        with pytest.raises(OSError, match="cannot use the checkpoint"):
            resume(path, [SMALL], 1)


def first_hidden(view, mines):
    return np.argwhere(view == fm.HIDDEN)[0]


def test_samples_win_rates_and_comparisons_resume_from_one_file(file):
    for run in [
        partial(fm.sample_stats, 5, 5, 4),
        partial(fm.sample_stats, 5, 5, 4, topology="torus"),
        partial(solver.win_rate, 5, 5, 4),
        partial(solver.win_rate, 5, 5, 4, max_work=30),
        partial(solver.win_rate, 5, 5, 4, strategy=first_hidden),
        partial(solver.compare, 5, 5, 4, first="safest", second=first_hidden),
    ]:
        for size in (30, 50):
            assert run(size, seed=1, checkpoint=file) == run(size, seed=1)
    assert run(50, checkpoint=file).differing == run(50, seed=1).differing != ()
    with pytest.raises(ValueError, match="function has changed"):
        solver.win_rate(5, 5, 4, 50, strategy=solver.best_move, checkpoint=file)
    named = partial(solver.win_rate, 5, 5, 4, 50, seed=1, strategy=solver.best_move, name="v2")
    assert named(checkpoint=file) == named()


def golden_runs(measure, **options):
    holed = fm.Topology("hex", holes=np.eye(5))
    settings = [SMALL | {"safe": (1, 2)}, DENSE | {"topology": holed, "scale": -0.3}]
    return (
        fm.study(measure, settings, 100, index=2**64 - 100, **options),
        fm.sample_stats(4, 4, 3, 100, opening=(0, 0), **options),
        solver.compare(3, 3, 2, 100, "safest", first_hidden, names=(None, "first"), **options),
    )


def test_the_checkpoint_of_format_1_opens_whole(backend, file):
    golden, measure = ROOT / "tests" / "golden" / "checkpoint_1.sqlite", Counting()
    shutil.copyfile(golden, file)
    assert golden_runs(measure, checkpoint=file) == golden_runs(Counting(), seed=2**128 - 1)
    assert measure.boards == 2 * PROBE
    assert file.read_bytes() == golden.read_bytes()  # Nothing had to be done again.
