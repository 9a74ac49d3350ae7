"""Text and CSV, as programs write them and as people save them."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
from helpers import grid_of, grids

pytestmark = pytest.mark.usefixtures("backend")
GRID = grid_of(".*./.../*.*")
CLEAN = [
    ".*.\n...\n*.*\n",
    "010\n000\n101\n",
    "0 1 0\n0 0 0\n1 0 1\n",
    "0\t1\t0\n0\t0\t0\n1\t0\t1\n",
    "0,1,0\n0,0,0\n1,0,1\n",
    "0, 1, 0\n0, 0, 0\n1, 0, 1\n",
    ".;*;.\n.;.;.\n*;.;*\n",
    "FALSE,TRUE,FALSE\nFalse,false,FALSE\nTrue,FALSE,true\n",
    "0,00;1,00;0,00\n0,00;0,00;0,00\n1,00;0,00;1,00\n",
    "  0   1.0 0\n -0.  0   0\n  1   0   1\n",
    ",,0,1,0\n,,0,0,0\n,,1,0,1\n",
    "1 9 1\n2 3 2\n9 2 9\n",
    "1*1\n232\n*2*\n",
]
HABITS = {
    "clean": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no bom": lambda text: text.encode("utf-16-be"),
    "utf-16-le with no bom": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32 with no bom": lambda text: text.encode("utf-32-le"),
    "two boms": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "empty rows": lambda text: f"\n,,\n{text};;\n \n".encode(),
    "header": lambda text: f"3 3\n{text}".encode(),
    "title": lambda text: f"Board 1\n{text}".encode(),
    "phrase": lambda text: f"My first board\n{text}".encode(),
    "comment": lambda text: f"# seed 1 of 2\n{text}".encode(),
    "comment with no word": lambda text: f"# 3x3\n{text}".encode(),
    "all at once": lambda text: f"Démineur,,\nSaved 2024-01-05\n,,\n3,3,\n{text}".encode("cp1252"),
}


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "board.TXT"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return fm.load(path)

    return load


@pytest.mark.parametrize("habit", HABITS)
def test_every_spelling_saved_in_every_way(load, habit):
    for text in CLEAN:
        assert load(HABITS[habit](text)).tolist() == GRID.tolist(), text


@given(grids(), st.sampled_from([" ", "", ",", "\t", "; "]))
def test_what_is_printed_loads_back(load, grid, separator):
    grid = np.pad(grid, (0, 2))  # or an edge could be labels, and a space a cell
    board = fm.make_board(grid)
    for text in (
        fm.render(grid, separator=separator),
        fm.render(board, separator=separator),
        fm.render(board, mine="*", zero=".", separator=separator),
        fm.render(grid * fm.MINE, mine="*", zero=".", separator=separator),
    ):
        assert np.array_equal(load(text), grid), text


@given(grids(), st.sampled_from(["%.18e", "%d", "%.1f", "%5.2f"]), st.sampled_from(" ,\t;"))
def test_what_other_programs_write(tmp_path, grid, number, delimiter):
    grid = np.pad(grid, (0, 2))  # or an edge could be labels
    path = tmp_path / "grid.csv"
    np.savetxt(path, grid, number, delimiter, header="mines")
    assert np.array_equal(fm.load(path), grid)
    with path.open("w", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        writer.writerows(grid.astype(bool).tolist())
    assert np.array_equal(fm.load(path), grid)


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("2 2\n9 9\n2 2", "../**/.."),
        ("2 2\n0 1\n1 0", ".*/*."),
        ("1 1\n0 1", "**/.*"),
        ("1 1\n0", "."),
        ("1 12\n\n...........*", "...........*"),
    ],
)
def test_a_header_unless_the_file_is_valid_with_it(load, text, grid):
    assert load(text).tolist() == grid_of(grid).tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        (" \n,,\n", "it is empty"),
        ("Just a title", "line 1: it is empty, but for blank lines or prose"),
        ("0 1 0\n0 1\n", "line 2: ragged rows: it has length 2, and line 1 has 3"),
        ("..*\n.x.\n", "line 1, cell 3: 'x' and '.' are two symbols for a mine"),
        ("0,1\n0,0.5\n", "line 2, cell 2: unknown symbol '0.5'"),
        ("0.0 1.0\n0.0 *.0\n", "line 2, cell 2: unknown symbol"),
        ("0.0 1.0\n0.0 1.5\n", "line 2, cell 2: unknown symbol '1.5'"),
        ("0.0 1.0\n0.0 1.01.0\n", "line 2, cell 2: unknown symbol '1.01.0'"),
        ("010\n0\x1a1\n", "line 2, cell 2: unknown symbol"),
        ("0,1\n0,10\n", "line 2, cell 2: unknown symbol '10'"),
        ("1,1\n-1,0\n", "line 2, cell 2: '0' does not fit.*load_position"),
        ("\u2003 \u2003", "it is empty"),
        ("0,,1\n0,0,\n", "line 1, cell 2: it is empty"),
        ("0\t\t1\n0\t0\t\n", "line 1, cell 2: it is empty"),
        (",1,0\n0,0,0\n", "line 1, cell 1: it is empty"),
        (",0,1\n1,0,\n", "line 1, cell 1: it is empty"),
        ("01\n\n10\n", "line 1: a blank line"),
        ("01\nThe end\n10\n", "line 2: it is no row"),
        ("1 9 1\n1 2 1\n", "line 2, cell 2: '2' does not fit"),
        ("*1\n1.\n", "line 2, cell 2: '.' does not fit"),
        ("0 1 0\n0 0 2\n", "line 2, cell 3: '2' does not fit"),
        ("3 3\n...\n.*.\n", "line 1 says height 3 and width 3, and the rows below are 2x3"),
        ("2 3\n...\n.z.\n", "line 3, cell 2: unknown symbol"),
    ],
)
def test_a_fault_is_named_with_its_place(load, text, message):
    with pytest.raises(ValueError, match=rf"board\.TXT: {message}"):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{row}\n0,1,0\n1,0,0" for row in ["0,x,1", "0,oops,1", "0,1", "x,x,x", "0,1,0,note"]),
        *(f"{row}\n0,1,0" for row in ["#N/A,#N/A,#N/A", "nan,nan,nan", "mine,safe,mine", "ab,c,0"]),
        *(f"{row}\n0 1 0" for row in ["O l O", "# 1 0", "0 1 0 first row", "top: 0 1 0"]),
        *(f"{row}\n.*..\n...." for row in [".x..", "xoxo", "#..#", "mine", "..*. top", "ab.."]),
        "0,oops\n0,1,0",
        "0 1 oops\n0 1 0 0 0 0 0 0",
        "0;err\n0;1;0;0;0;0",
        "FALS\nTRUE\nFALSE",
        "oops\n0\n1",
    ],
)
def test_a_damaged_row_is_never_a_title(load, text):
    with pytest.raises(ValueError, match=r"line [12]\b"):
        load(text)


@pytest.mark.parametrize("text", ["# seed 1\n# 1 0\n0 0 0\n", "0 0 0\n# 1 0\n# seed 1\n"])
def test_a_damaged_row_is_not_dropped_with_the_comment_beside_it(load, text):
    with pytest.raises(ValueError, match=r"line 2\b"):
        load(text)


def test_labelled_rows_are_not_dropped_with_a_long_title(load):
    with pytest.raises(ValueError, match="different shapes"):
        load("first row,0,1,0\nsecond row,0,1,0\n\n" + "Some words here\n" * 100 + "0,1,0\n")
