"""Round trips, the JSON and binary formats, positions, limits and failed saves."""

import gzip
import io
import json
import os
import pickle
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
from fastmines._formats import files
from helpers import grid_of, grids, python

SUFFIXES = [".txt", ".csv", ".tsv", ".json", ".npy", ".mbf", ".abf"]
GRID = grid_of("..*/*..")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture(autouse=True)
def folder(backend, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@given(grids(), st.sampled_from([*SUFFIXES, ".CSV", ".MBF"]))
def test_what_is_saved_loads_back(grid, suffix):
    fm.save(f"grid{suffix}", grid)
    loaded = fm.load(f"grid{suffix}")
    assert np.array_equal(loaded, grid)
    assert (loaded.dtype, loaded.flags.c_contiguous, loaded.flags.writeable) == ("u1", True, True)


def test_others_read_what_is_saved(folder):
    for suffix in SUFFIXES:
        fm.save(folder / f"grid{suffix}", GRID.tolist())
    assert np.array_equal(np.loadtxt("grid.txt"), GRID)
    assert np.array_equal(np.loadtxt("grid.csv", delimiter=","), GRID)
    assert np.array_equal(np.load("grid.npy"), GRID)
    assert json.loads((folder / "grid.json").read_text()) == {"mineBoard": GRID.tolist()}
    assert (folder / "grid.mbf").read_bytes() == bytes([3, 2, 0, 2, 2, 0, 0, 1])


def test_an_abf_file_is_an_mbf_file(read):
    assert read(bytes([3, 2, 0, 1, 2, 0]), "a.abf") == "..*/..."


def test_a_header_from_python_2(file):
    old = npy(GRID).replace(b"(2, 3), }  ", b"(2L, 3L), }")
    assert np.array_equal(fm.load(file("a.npy", old)), GRID)


def test_threads_that_load_leave_the_warning_filters_alone(file, monkeypatch):
    filters, seen, read_magic = warnings.filters, [], np.lib.format.read_magic

    def spy(stream):
        seen.append(warnings.filters is filters)
        return read_magic(stream)

    monkeypatch.setattr(np.lib.format, "read_magic", spy)
    before = filters.copy()
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(fm.load, [file("a.npy", npy(GRID))] * 20))
    assert (seen, warnings.filters) == ([True] * 20, before)


@pytest.mark.parametrize("load", [fm.load, fm.load_position])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"PK\3\4\0", "a spreadsheet: .*csv"),
        ("a.NPZ", b"PK\3\4\0", "a NumPy archive .*npy"),
        ("a", b"PK\3\4\0", "a zip archive"),
        ("a.csv.gz", gzip.compress(b"0,1"), "compressed with gzip: unpack"),
        *(
            (f"a.{kind}", b"\1\2\3", "a replay .*ms_toollib")
            for kind in ["avf", "rmv", "mvf", "evf"]
        ),
        ("a.rawvf", "Width: 2\nBoard:\n*0\n00\nEvents:\n0.00 lc 1 1\n", "a replay"),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_another_kind_of_file_is_named(file, load, name, content, message):
    with pytest.raises(ValueError, match=f"^{name}: it is {message}"):
        load(file(name, content))


def test_the_high_byte_of_an_mbf_count_is_first(folder):
    fm.save("full.mbf", np.ones((255, 255)))
    assert (folder / "full.mbf").read_bytes()[:4] == b"\xff\xff\xfe\x01"
    assert fm.load("full.mbf").all()


@pytest.mark.parametrize("dtype", ["?", "u1", ">i4", "f2", "f8"])
@pytest.mark.parametrize("order", "CF")
def test_a_batch_from_numpy(file, dtype, order):
    batch = fm.place_mines(3, 4, 5, seed=1, size=2)
    assert np.array_equal(fm.load(file("a.npy", npy(batch.astype(dtype, order)))), batch)


def test_the_content_decides_where_the_name_does_not(file):
    for content in (npy(GRID), " [[0,0,1.0],[1,0,0]]".encode("utf-16"), "[draft]\n001\n100"):
        assert np.array_equal(fm.load(file("board", content)), GRID)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "{}", "the field 'mineBoard' is missing"),
        ("a.json", '{"mineBoard": [[0]], "x": 1}', "unexpected field 'x'"),
        ("a.json", '{"mineBoard": [[0]], "mineBoard": [[1]]}', "'mineBoard' appears twice"),
        ("a.json", '{"mineBoard": null}', "mineBoard must be a list of rows, got null"),
        ("a.json", '{"mineBoard": []}', "mineBoard must not be empty"),
        ("a.json", "[[]]", r"grid\[0\] must not be empty"),
        ("a.json", "[0, 1]", r"grid\[0\] must be a list of cells"),
        ("a.json", "[[0, 1], [0]]", r"ragged: grid\[1\]"),
        *(
            ("a.json", f'{{"mineBoard": [[0, {cell}]]}}', r"mineBoard\[0\]\[1\] must be the number")
            for cell in ['"1"', "true", "null", "NaN", "1e999", "2", "0.5", "-1", "[0]", "{}"]
        ),
        ("a.json", "[[0, 1],\n[0", "line 2, column 3: bad JSON: it ends too soon"),
        ("a.json", "[" * 100_000, "nested more than"),
        ("a.json", '["]",' * 100_000, "nested more than"),
        ("a.mbf", b"", "it is empty"),
        ("a.mbf", b"\3\2\0", "truncated at byte 3"),
        ("a.mbf", b"\0\2\0\0", "empty board"),
        ("a.mbf", b"\3\2\0\2\0\0", "truncated: 2 mines take 8 bytes"),
        ("a.mbf", b"\3\2\0\0\0\0", "too long"),
        ("a.mbf", b"\3\2\0\1\0\2", "byte 4: the mine at x=0, y=2 is off the board"),
        ("a.mbf", b"\3\2\0\2\1\1\1\1", "byte 6: .* listed twice"),
        ("a.npy", npy(GRID)[:-1], "truncated"),
        ("a.npy", npy(GRID)[:20], "header is truncated"),
        ("a.npy", npy(GRID).replace(b"(2, 3), }" + b" " * 10, b"(999999, 999999), }"), "truncated"),
        ("a.npy", npy(np.array([[0, None]])), "got dtype 'object'"),
        ("a.npy", pickle.dumps(GRID), "not that of a .npy file"),
        ("a.npy", npy(GRID[0]), r"got shape \(3,\)"),
        ("a.npy", npy(GRID * 9), r"cell \(0, 0\): '0' does not fit"),
        ("a.mine", "1x1x0\nH", "holds a position"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_fault_is_named_with_its_file(file, name, content, message):
    with pytest.raises(ValueError, match=f"^{name}: .*{message}"):
        fm.load(file(name, content))


@given(st.sampled_from([*SUFFIXES, ".mine"]), st.integers(0, 140), st.binary(max_size=3))
def test_damage_gives_a_value_error_or_a_valid_result(folder, suffix, place, patch):
    path = folder / f"a{suffix}"
    fm.save_position(path, GRID - 1.0, 1) if suffix == ".mine" else fm.save(path, GRID)
    data = path.read_bytes()
    place %= len(data)
    path.write_bytes(data[:place] + patch + data[place + 1 :])
    try:
        outcome = fm.load_position(path).view.max() < 9 if suffix == ".mine" else None
        outcome = outcome or fm.load(path).max() <= 1
    except ValueError as error:
        outcome = str(error).startswith(str(path))
    assert outcome


def test_the_size_limit_holds_for_loading_and_saving(file, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 50)
    for refused in (
        lambda: fm.load(file("a.txt", "0" * 101)),
        lambda: fm.load(file("a.json", "[[0]]" + " " * 46)),
        lambda: files.read_stream("a.pipe", io.BytesIO(b"0" * 101)),
        lambda: fm.save("a.npy", GRID),
        lambda: fm.save("a.json", np.eye(4)),
        lambda: fm.save_position("a.mine", np.eye(10), 0),
    ):
        with pytest.raises(ValueError, match=r"^a\.\w+: too large"):
            refused()


@pytest.mark.parametrize(
    ("name", "save", "message"),
    [
        ("a.mbf", lambda path: fm.save(path, np.zeros((1, 256))), "at most 255"),
        ("a.txt", lambda path: fm.save(path, fm.make_board(GRID)), "board == MINE"),
        ("a.csv", lambda path: fm.save(path, [GRID, GRID]), "only a .npy"),
        ("a.xlsx", lambda path: fm.save(path, GRID), "must end in .txt"),
        ("a.txt", lambda path: fm.save_position(path, [[-1]], 0), "must end in .mine"),
        ("a.mine", lambda path: fm.save_position(path, [[9, -1]], 1), "a lost game"),
        ("a.mine", lambda path: fm.save_position(path, [[1, -1]], 2), "from 0 to the 1 cells"),
    ],
)
def test_a_refused_save_changes_nothing(folder, file, name, save, message):
    with pytest.raises(ValueError, match=message):
        save(file(name, "precious"))
    assert [path.read_text() for path in folder.iterdir()] == ["precious"]


@posix
def test_a_failed_write_changes_nothing(folder, file):
    file("a.txt", "precious")
    script = """
import resource, fastmines
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
fastmines.save("a.txt", [[0] * 100])
"""
    assert python("-B", "-c", script).stderr.endswith("File too large: 'a.txt'\n")
    assert [path.read_text() for path in folder.iterdir()] == ["precious"]


@posix
def test_saving_keeps_links_and_permissions(folder, file):
    real = folder / file("real.txt", "old")
    real.chmod(0o600)
    (folder / "link.txt").symlink_to(real)
    fm.save("link.txt", [[1]])
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("1\n", 0o600)


@posix
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_the_error_names_what_is_read_only(folder_mode, file_mode):
    with tempfile.TemporaryDirectory() as name:  # Unlike pytest's, any user can reach it.
        folder, user = Path(name).resolve(), os.geteuid()
        fm.save(path := folder / "a.txt", [[1]])
        path.chmod(file_mode)
        folder.chmod(folder_mode)
        os.seteuid(user or 65534)  # Nothing is read-only to root.
        try:
            with pytest.raises(PermissionError) as caught:
                fm.save(path, [[0]])
        finally:
            os.seteuid(user)
        assert caught.value.filename == str(path if file_mode == 0o444 else folder)
        assert path.read_text() == "1\n"


def test_a_path_must_be_one():
    with pytest.raises(TypeError, match="path must be"):
        fm.load(0)
    with pytest.raises(FileNotFoundError, match=r"b\.txt"):
        fm.save("missing/b.txt", GRID)


@given(grids(), st.integers(0, 99))
def test_a_position_loads_back(file, grid, seed):
    covers = np.random.default_rng(seed).integers(fm.FLAG, 2, grid.shape)
    view = np.where(grid | (covers < 0), covers.clip(max=fm.HIDDEN), fm.make_board(grid))
    position = fm.Position(view, int(grid.sum()))
    for name, mines in {"a.mine": None, "a.json": None, "a.npy": position.mines}.items():
        fm.save_position(name, view, position.mines)
        assert fm.load_position(name, mines) == position
    assert fm.load_position(file("a.txt", fm.render(view)), position.mines) == position


def test_the_mine_format(folder, file):
    position = fm.load_position(file("a.MINE", "Stuck here\r\n3x2x2\r\n2?H\r\nF2H\r\n"), 2)
    assert (position.view.tolist(), position.view.dtype) == ([[2, -1, -1], [-2, 2, -1]], np.int8)
    assert position != fm.Position(position.view, 3)
    fm.save_position("b.mine", position.view, position.mines)
    assert (folder / "b.mine").read_text() == "3x2x2\n2HH\nF2H\n"


@pytest.mark.parametrize(
    ("name", "text", "mines", "message"),
    [
        ("a.mine", "1H\nHH", 1, "line 1 must be WIDTHxHEIGHTxMINES"),
        ("a.mine", "2x2x1", None, "truncated"),
        ("a.mine", "2x2x1\n1H", None, "says height 2 .* are 1x2"),
        ("a.mine", "1x2x1\n1H", None, "width 1, and the rows below are 1x2"),
        ("a.mine", "99999999x99999999x1\n1H", None, "are 1x2"),
        ("a.mine", "2x1x1\n1Z", None, "line 2, cell 2: unknown symbol 'Z'"),
        ("a.mine", "2x1x1\n1H", 0, "says 1 mines, but 0"),
        ("a.mine", "2x1x2\n1H", None, "mines must be from 0 to the 1 cells"),
        ("a.txt", "1 -", None, "how many mines"),
        ("a.txt", "1 9\n- -", 1, "line 1, cell 2: .* a lost game"),
    ],
)
def test_a_bad_position(file, name, text, mines, message):
    with pytest.raises(ValueError, match=f"^{name}: .*{message}"):
        fm.load_position(file(name, text), mines)


def test_importing_the_package_loads_no_format():
    script = "import sys, fastmines; print([m for m in sys.modules if '_formats.' in m])"
    assert python("-c", script).stdout == "[]\n"
