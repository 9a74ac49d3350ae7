"""Sheets, labels, missing values and pasted text: what is read, and what is refused and why."""

import gzip
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
from helpers import grids

pytestmark = pytest.mark.usefixtures("backend")
EMPTY = r'empty cells, give symbols=\{"": '


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("text", "grid"),
    [
        (",1,\n1,,1\n", ".*./*.*"),
        (",x,\n,,\nx,,x\n", ".*./.../*.*"),
        ("x,,\n,x,\n,,x\n", "*../.*./..*"),
        (",,\n,1,1\n,1,1\n", ".../.**/.**"),
        (",1,x\n,1,1\n", "..*/..."),
        ("My sheet\n,,\n1,1,1\n,,\n", ".../***/..."),
        (",,\n,,\n", ".../..."),
    ],
)
def test_a_grid_with_blanks_for_zeros(read, text, grid, separator):
    text = text.replace(",", separator)
    with pytest.raises(ValueError, match=EMPTY):
        read(text)
    assert read(text, symbols={"": 0}) == grid


@pytest.mark.parametrize(
    ("text", "blank", "cells"),
    [
        (",1,?\n,1,?\n", 0, "01-/01-"),
        (",,\n1,2,1\n0,0,0\n", fm.HIDDEN, "---/121/000"),
        (",\n,0\n0,0\n", fm.HIDDEN, "--/-0/00"),
        ("0,1,\n0,1,\n", fm.HIDDEN, "01-/01-"),
        ("1,2,\n1,,\n", fm.HIDDEN, "12-/1--"),
        (",0,1,2\n0,,1,-1\n1,,1,-1\n", 0, "01-/01-"),
    ],
)
def test_a_view_with_blanks(view, text, blank, cells):
    with pytest.raises(ValueError, match=EMPTY):
        view(text)
    assert view(text, symbols={"": blank}) == cells


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ('"0,0","1,0"\n"0,0","0,0"\n', ".*/.."),
        ("0,0;1,0\n0,0;0,0\n", ".*/.."),
        ("0,1\nFalse,False\nTrue,False\n", "../*."),
        ("0,1\n0.0,0.0\n1.0,0.0\n", "../*."),
        ("0,False,True\n1,False,False\n", ".*/.."),
        ("0,1\n0,1\n0,0\n", ".*/.*/.."),
        (",0,1,2\n\n0,0,1,0\n\n1,0,0,0\n", ".*./..."),
        (",0,1,2\n\n0,0,1,0\n1,0,0,0\n", ".*./..."),
        ("A,B\n0,1\n0,0\n\n1,0\n0,0\n", ".*/../*./.."),
        (",A\n0,False\n1,True\n", "./*"),
        ('"1","0"\n"0","0"\n"0","0"\n', "*./../.."),
        ("V0,V1,V2\n1,0,0\n", "*.."),
        ('"","V1","V2"\n"1",0,1\n', ".*"),
        ("3 2\n\n0;1\n0;1\n0;0\n", ".*/.*/.."),
        ("0 1 M\n0 1 1\n", "..*/..."),
        ("01m\n011\n", "..*/..."),
        ("[[False, True], [False, False]]\n", ".*/.."),
        ("```python\n[[False, True],\n [False, False]]\n```\n", ".*/.."),
        ('Here it is:\n```json\n{"mineBoard": [[0, 1]]}\n```\nGood luck!\n', ".*"),
        ("Here it is, as you asked:\n~~~\n0,1,0\n1,0,0\n~~~\n", ".*./*.."),
        ("```\r\n?b=32&m=40\r\n```\r\n", "..*/..."),
        ("My board\n0 1 0\n1 0 0\nThe end\n", ".*./*.."),
        ("Easy, by Ann\n0,1,0\n1,0,0\n", ".*./*.."),
        ("*1 \n11\n", "*./.."),
    ],
)
def test_a_grid(read, text, grid):
    assert read(text) == grid


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n0,1,-1\n0,1,-1\n",
        "0,0,1,-1\n1,0,1,-1\n",
        "1 2 3\n0 1 -\n0 1 -\n",
        ",0,1,2\n0,0.0,1.0,\n1,0.0,1.0,\n",
        "0,1,2\n0,1,\n0,1,\n",
        ",A,B,C\nfirst,0,1,\nsecond,0,1,\n",
        *(f"0,1,{na}\n0,1,{na}\n" for na in ["NA", "nan", "NaN", "missing", "null", "#N/A"]),
        "[[0, 1, null], [0, 1, null]]",
        "Is [0, 2] safe?\n```\n[[0, 1, null], [0, 1, null]]\n```\nCell [0, 2] may be a mine.",
        "[[0, 1, None], [0, 1, None]]",
        "[[ 0.  1. nan]\n [ 0.  1. nan]]",
        "```\n3x2x1\n01H\n01H\n```\n",
        '```json\n{"view": [[0,1,-1], [0,1,-1]], "mines": 1}\n```',
        *(
            f"0{gap}1{gap}X\n0{gap}1{gap}X\nAnswer in this form, please: [[X X,A 2]].\n"
            for gap in ["\t", ",", " ", ""]
        ),
        ",,,\n,0,1,-\n,0,1,-\n,,,\n",
    ],
)
def test_a_view(view, text):
    assert view(text) == "01-/01-"


def test_labels_on_a_view(view):
    assert view("0,0,1,-1\n1,0,1,-1\n2,0,1,-1\n") == "01-/01-/01-"
    assert view(",0,1,2\n0,0.0,1.0,\n1,0.0,1.0,\n", symbols={"": -1}) == "01-/01-"
    assert view("0,1,2\n0,1,\n,,\n") == "01-/---"


def test_an_indent_beside_a_hidden_cell_is_no_column_of_zeros(view):
    assert view("\n    1 - \n    - - \n") == "1-/--"


def test_nan_in_an_array_is_hidden(file):
    np.save(file("a.npy", ""), [[0, 1, np.nan]])
    assert fm.load_position("a.npy", 1).view.tolist() == [[0, 1, -1]]


@pytest.mark.parametrize("clicks", [[], [(4, 4)]])
def test_a_view_is_no_grid(file, clicks):
    game = fm.Game(9, 9, 10, seed=1)
    for click in clicks:
        game.reveal(*click)
    for name in ("a.npy", "a.json", "a.mine"):
        fm.save_position(name, game.view, 10)
    texts = [game.render(), fm.render(game.view, hidden="-1"), str(game.view.tolist())]
    for name in ["a.npy", "a.json", "a.mine", *(file(f"t{k}", t) for k, t in enumerate(texts))]:
        with pytest.raises(ValueError, match="load_position"):
            fm.load(name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0;1\n0;1\n0;0\n", "line 1: two readings: .* may be cells or labels"),
        ('"0","0","1"\n"1","0","0"\n', "two readings: .* may be cells or labels"),
        ("row,left\n0,1\n1,0\n", "'left' does not fit: labels of columns"),
        (",0,oops,2\n0,0,1,0\n1,0,0,0\n2,0,0,0\n", "line 1: 'oops' does not fit"),
        ("0\t1\n\t\n\t\n", "may be cells or labels"),
        ('1,0\n1,0\n""\n', "two readings: .*decimal commas"),
        ("col0 col1 col2\n0  1 1\n1 1 1 \n", "two readings: extra spaces"),
        ("* *\n* *\n", r'two readings: the spaces .*\{" ": 0\}'),
        (" 1 \n1  1\n", "line 2: ragged"),
        ("1  1\n1 1 \n", "two readings: extra spaces"),
        ("0,1\n\n0,0\n1,0\n", "line 1: a blank line makes 2 tables"),
        ("0,1\n\n,\n0,0\n1,0\n", "line 1: a blank line makes 2 tables"),
        ("[0 1 0; 0 0 0]\n", "^[^J]*each row must be a list"),
        ("0,1,0\n1,0,0\nyes,no,maybe\n", "line 3: 'yes' .*begin it with '# '"),
    ],
)
def test_a_grid_is_refused_with_its_cause(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3x2x1\n01F\n01H\n3x2x2\nHHH\nHHH\n", "2 tables"),
        ("3x2x1\n01F\n01H\nA footer\n\n3x2x2\nHHH\nHHH\n", "2 tables"),
        ("x,,\n,x,\n,,x\n", EMPTY),
        ("0 1 *\n0 1 *\n", r"line 1, cell 3: .*a lost game.*symbols=\{'\*': -1\}"),
        ("1\n0 1 x\n0 1 x\n", "line 1: it is too short"),
        ("0,1\n1,-1\n", "may be cells or labels"),
        ("0 1 -\n1 2 -\n", "may be cells or labels"),
        ("0,1,-1\n", "may be cells or labels"),
        ("1,0\n-1,0\n", "two readings: .*decimal commas"),
        ("  1 -\n  1 -\n", "two readings: extra spaces"),
        ("?b=32&m=40", "a link holds a mine grid"),
    ],
)
def test_a_view_is_refused_with_its_cause(view, text, message):
    with pytest.raises(ValueError, match=message):
        view(text)


@pytest.mark.parametrize("load", [fm.load, fm.load_position])
@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("https://example.invalid/game/123", "is no link .* not fetched"),
        *((text, "`loads`") for text in ["0 1\n0 0\n", "0,1,0", "[[0, 1]]", "..*", "0 1\n" * 999]),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_path(load, path, message):
    with pytest.raises(ValueError, match=message):
        load(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.mat", b"\0\1", "a MATLAB file"),
        ("a", b"MATLAB 5.0 MAT-file\0", "a MATLAB file"),
        ("a.mbf", "03 02 00 01 02 00", "hexadecimal text .*bytes.fromhex"),
        ("a.mbf", "0 1 0\n0 0 0\n", "it is text"),
    ],
)
def test_what_a_file_is(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, name)


def test_the_height_of_a_link_has_the_odd_digit():
    assert fm.load("?b=912&m=" + "0" * 22).shape == (12, 9)


def test_an_open_file(file):
    grid = [[0, 0, 1], [0, 0, 0]]
    assert fm.load(io.StringIO("..*\n...")).tolist() == grid
    assert fm.load(gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(b"..*\n...")))).tolist() == grid
    assert fm.load_position(io.BytesIO("2x1x1\n1H".encode("utf-16"))).mines == 1
    fm.save("a.mbf", grid)
    with open("a.mbf", "rb") as stream:  # noqa: PTH123
        assert (fm.load(stream).tolist(), stream.closed) == (grid, False)
    with open("a.mbf") as stream, pytest.raises(ValueError, match='"rb"'):  # noqa: PTH123
        fm.load(stream)


def test_text_in_hand():
    assert fm.loads("⬜️💣", symbols={"⬜️": 0, "💣": 1}).tolist() == [[0, 1]]
    assert fm.loads_position("1U", 1, symbols={"U": fm.HIDDEN}).view.tolist() == [[1, -1]]
    with pytest.raises(ValueError, match=r"^the text: it is empty"):
        fm.loads("")
    with pytest.raises(ValueError, match="unknown symbol"):
        fm.loads_position("1 \udcff", 1)  # a byte that "surrogateescape" could not decode
    with pytest.raises(TypeError, match="text must be a string"):
        fm.loads_position(b"1-", 1)


@given(grids(), st.sampled_from([" ", "  ", ",", ", ", ";", "\t"]), st.integers(0, 99))
def test_labels_load_back(grid, separator, seed):
    game = fm.Game.from_grid(grid)
    safe = np.argwhere(grid == 0).tolist()
    if safe:
        game.reveal(*safe[seed % len(safe)])
    for text in (game.render(labels=True), fm.render(game.view, labels=True, separator=separator)):
        assert np.array_equal(fm.loads_position(text, game.mines).view, game.view), text
    for array in (grid, fm.make_board(grid), [grid, grid]):
        found = fm.loads(fm.render(array, labels=True, separator=separator))
        assert np.array_equal(found, array if isinstance(array, list) else grid)


@pytest.mark.parametrize("extra", ["0H", "01HH"])
def test_a_damaged_row_below_a_mine_file_is_not_taken_for_a_footer(extra):
    with pytest.raises(ValueError, match="line 4"):
        fm.loads_position(f"3x2x1\n01H\n01H\n{extra}\n")
