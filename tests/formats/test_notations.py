"""What people really bring: other programs' output, other symbols, labels and several grids."""

import json

import numpy as np
import pytest

import fastmines as fm

pytestmark = pytest.mark.usefixtures("backend")

GRIDS = [
    # Line ends
    *(
        (f"010{a}000{b}101\n", ".*./.../*.*")
        for a, b in [("\r", "\r"), ("\r\n", "\r"), ("\r\r\n", "\n\r"), ("\r\r\r\n", "\r")]
    ),
    *((f"0 1{end}1 0{end}\n", ".*/*.") for end in "\v\f\x85\u2028\u2029"),
    # A space is a cell, where it cannot be an indent or a separator
    ("*  *\n * *\n", "*..*/.*.*"),
    ("x  x\n x x\n", "*..*/.*.*"),
    ("    \n *  \n    \n", "..../.*../...."),
    ("My board\n2 4\n*  *\n * *\n", "*..*/.*.*"),
    ("*1 1*\n11 11\n", "*...*/....."),
    ("     \n 111 \n 1*1 \n 111 \n", "...../...../..*../....."),
    # Labels
    (",0,1,2\n0,0,1,0\n1,0,0,0\n", ".*./..."),
    (",0,1\n0,0,1\n1,0,0\n", ".*/.."),
    (",A,B\ntop,0,1\nlow,0,0\n", ".*/.."),
    ("0,1,2\n0,1,0\n0,0,0\n", ".*./..."),
    ("0,1\n0,1\n0,0\n", ".*/.*/.."),
    ('"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,0\n', ".*./..."),
    ('"V1" "V2" "V3"\n"1" 0 1 0\n"2" 0 0 0\n', ".*./..."),
    ("A,B,C\n0,1,0\n0,0,0\n", ".*./..."),
    ("a;b;c\n0;1;0\n0;0;0\n", ".*./..."),
    ("row,a,b,c\nr1,0,1,0\nr2,0,0,0\n", ".*./..."),
    ("0,0,1\n1,0,0\n2,1,0\n", ".*/../*."),
    ("  1 2 3\nA . * .\nB . . .\n", ".*./..."),
    # Headers and footers
    ("2 3 1\n0 1 0\n0 0 0\n", ".*./..."),
    ("2 3\n*..\n...\n0 0\n", "*../..."),
    ("0 1 0\n0 0 0\n# end\n", ".*./..."),
    ("#\n# 1\n# \n0 1 0\n0 0 0\n\n#\nSaved by hand\n", ".*./..."),
    ("0,1,0\n0,0,0\n#\n# 1\n# 2\n", ".*./..."),
    ("# TRUE FALSE\n1;1;0\n# 0.0 1.0\n", "**."),
    ("0 1 0\n1 0 0\n# note\n# 1\nBoard 12\n", ".*./*.."),
    ("9 x 9 board\n0 1 0 0 0 0 0 0 0\n", ".*......."),
    # What Python prints
    ("[[0 1 0]\n [0 0 0]]\n", ".*./..."),
    ("[0, 1, 0]\n[0, 0, 0]\n", ".*./..."),
    ("['.', '*']\n['.', '.']\n", ".*/.."),
    ("tensor([[0., 1.],\n        [0., 0.]])", ".*/.."),
    # Other symbols for a mine
    ("0 1 x\n0 1 1\n", "..*/..."),
    ("..X\n...\n", "..*/..."),
    ("0,1,-1\n0,1,1\n", "..*/..."),
    ("[[0,1,-1],[0,1,1]]", "..*/..."),
    ('{"board": [[0,1,9],[0,1,1]]}', "..*/..."),
    ("[[false, true]]", ".*"),
    ('["..*", "..."]', "..*/..."),
    ("0.0 1.00 -1.0\n-0.0 1.0 +1.0\n", "..*/..."),  # one spelling is part of another
    # Blank lines
    ("1;1\n\n0;0\n\n1;0\n\n", "**/../*."),
    ("01\n00\n\n10\n00\n", ".*/.. *./.."),
    ("Field #1:\n1*1\n111\n\n\nField #2:\n*10\n110\n", ".*./... *../..."),
    ("1 2\n.*\n1 2\n*.\n0 0\n", ".* *."),
    ('{"mineBoard": [[0,1]]}\n{"mineBoard": [[1,0]]}\n', ".* *."),
]
VIEWS = [
    ("  1 -\n  - -\n", "1-/--"),
    ("0 1 ?\n0 1 ?\n", "01-/01-"),
    ("3x2x1\n01?\n01?\n", "01-/01-"),
    *((f"2{h}{h}\n{h}{h}1\n", "2--/--1") for h in "._x#"),
    ("# # 1\n# # 1\n# the end\n", "--1/--1"),
    ("# -2 1\n2 2 2\n1 -2 #\n", "-F1/222/1F-"),
    ("# -2 1\n2 2 2\n1 -2 1\n", "-F1/222/1F1"),
    ("1,-2,1\n2,2,2\n#,-2,1\n", "1F1/222/-F1"),
    (".1?\n.1?\n", "01-/01-"),
    (".1F\n.1.\n", "-1F/-1-"),
    ("    0  1  2\n 0  0  1  .\n 1  0  1  .\n", "01-/01-"),
    ("[[0,1,-1],[0,1,-1]]", "01-/01-"),
    ('{"view": [[0,1,-2]], "mines": 1}', "01F"),
    ("[[ 0  1 -1]\n [ 0  1 -2]]", "01-/01F"),
    ("[2024] first try\n1 -\n", "1-"),
    ("3x2x1\n01m\n01H\nGame created by a program\n", "01F/01-"),
    ("3x2x1\n01h\n01M\n12345\n\n0 1\n", "01-/01F"),
    ("2 2\n- -\n- -\n", "22/--/--"),
    ("2,2\n\n-,-\n-,-\n", "--/--"),
]


@pytest.mark.parametrize(("text", "grid"), GRIDS)
def test_a_grid(read, text, grid):
    assert read(text) == grid


@pytest.mark.parametrize(("text", "cells"), VIEWS)
def test_a_view(view, text, cells):
    assert view(text) == cells


def test_json_lines_of_string_rows_are_a_batch_under_any_name(file):
    batch = fm.load(file("grids.txt", '["..*","..."]\n["*..","..."]\n'))
    assert batch.tolist() == [[[0, 0, 1], [0, 0, 0]], [[1, 0, 0], [0, 0, 0]]]


def test_a_name_may_be_only_an_extension(file):
    assert fm.load(file(".mbf", bytes([2, 1, 0, 1, 1, 0]))).tolist() == [[0, 1]]


def test_a_header_gives_a_position_its_mines(file, view):
    text = "2 3 3\n3 - -\n- - 2\n"
    assert view(text, 3) == view(text, None) == "3--/--2"
    assert fm.load_position(file("a", text)).mines == 3
    assert view("2 3 2\n- - -\n- - -\n", 2) == "232/---/---"  # It can be a row.
    with pytest.raises(ValueError, match="says 1 mines, but 2"):
        view("1 2 1\n- -\n", 2)


@pytest.mark.parametrize(
    ("text", "symbols", "grid"),
    [
        ('[["E","M"],["E","E"]]', {"E": 0, "M": 1}, ".*/.."),
        ("EM\nEE\n", {"E": 0, "M": 1}, ".*/.."),
        ("Title\nsafe,mine\nsafe,safe\n", {"safe": 0, "mine": 1}, ".*/.."),
        ("no mine;a mine\n", {"no mine": 0, "a mine": 1}, ".*"),
        ("⬜💣\n⬜⬜\n", {"⬜": 0, "💣": 1}, ".*/.."),
        ("0 1 B\n0 1 1\n", {"B": fm.MINE}, "..*/..."),
        ("1,10\n1,1\n", {10: fm.MINE}, ".*/.."),
        ("0.0 1.0\n", {0: 1, 1: 0}, "*."),
        ("* *\n* *\n", {" ": 0}, "*.*/*.*"),
        (" 1*\n 11\n", {" ": 0}, "..*/..."),
        (",,,x\n,,,\n", {"": 0, "x": 1}, "...*/...."),
        (",0,1,2\n0,,x,\n1,,,\n", {"": 0, "x": 1}, ".*./..."),
    ],
)
def test_symbols_map_any_other_notation(read, text, symbols, grid):
    assert read(text, symbols=symbols) == grid


@pytest.mark.parametrize("separator", [",", " ", ";", "\t"])
@pytest.mark.parametrize("count", [1, 3, 60])
def test_any_number_of_spellings(file, separator, count):
    rng = np.random.default_rng(count)
    forms = ["{}", "+{}", "{}.", "{}.0", "+{}.0", "{}e0", *("{}." + "0" * k for k in range(2, 56))]
    board = fm.make_board(grid := fm.place_mines(30, 40, 400, seed=count))
    cells = [[rng.choice(forms[3:][:count] + forms[:3]).format(n) for n in row] for row in board]

    def load():
        return fm.load(file("a", "\n".join(map(separator.join, cells))))

    assert np.array_equal(load(), grid)
    for damage in ["1.5", "1.01.0", "+", "+.0", "1\0", "é.0"]:
        cells[25][7] = damage
        with pytest.raises(ValueError, match="line 26, cell 8: unknown symbol"):
            load()


@pytest.mark.parametrize("space", [c for c in map(chr, range(0xA0, 0x3001)) if c.isspace()])
def test_unicode_spaces(read, space):
    assert read(f"0{space}1\n") == ("./*" if space in "\u2028\u2029" else ".*")


def test_symbols_in_a_view(view):
    assert view("  1 -\n  1 -\n", symbols={" ": 0}) == "01-/01-"
    assert view("# 1#\n 11 \n", symbols={" ": 0}) == "-01-/0110"
    assert view("0,1,\n0,1,\n", symbols={"": fm.HIDDEN}) == "01-/01-"
    assert view(".1x\n.1?\n", symbols={"x": fm.FLAG}) == "01F/01-"


@pytest.mark.parametrize(
    ("name", "text", "symbols", "error", "message"),
    [
        ("a", "0", "E=0", TypeError, "must map symbols"),
        ("a", "0", {None: 0}, TypeError, "a symbol"),
        ("a", "0", {"E": "0"}, TypeError, r"symbols\['E'\] must be an integer"),
        ("a", "0", {"E": -1}, ValueError, "from 0 to 9, or HOLE, got -1"),
        ("a", "0", {"\n": 0}, ValueError, "printable"),
        ("a", '{"mineBoard": [[0]]}', {"0": 1}, ValueError, "does not apply"),
        ("a.mbf", b"\1\1\0\0", {"0": 1}, ValueError, "does not apply"),
    ],
)
def test_bad_symbols(read, name, text, symbols, error, message):
    with pytest.raises(error, match=message):
        read(text, name, symbols=symbols)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 3\n*..\n...\n1 2\n.*\n0 0\n", "2 grids of different shapes, 2x3 and 1x2"),
        ("2 3\n*..\n...\n2 3\n.*.\n0 0\n", "line 6"),
        ("2 3\n*..\n...\n...\n", "says height 2 and width 3, and the rows below are 3x3"),
        ("2 3 2\n0 1 0\n0 0 0\n", "line 1 says 2 mines, and the rows have 1"),
        ("01\n00\n\n10\n", "line 4: a blank line makes 2 tables"),
        ("1,1\n,\n0,0\n1,0\n", "line 2, cell 1: it is empty"),
        ("0,1\n\n0,0\n0,2\n", "line 4, cell 2: '2' does not fit"),
        ("01\n00\n\n10\n0z\n", "line 5, cell 2: unknown symbol 'z'"),
        ("*  *\n* *\n", "line 2: ragged"),
        ("010\n0 10\n", "line 2: it is no row"),
        (",0,1,2\n0,0,1,0\n1,0,z,0\n", "line 3, cell 3: unknown symbol 'z'"),
        (",0,1,2\n0,0,1,0\n2,0,0,0\n", "line 3: '2' does not fit"),  # a row is lost
        (",0,1,2\n0,0,1,0\n,1,0,0,0\n", "line 3: ragged"),  # a row is shifted
        ("A,B,C\n0,1,\n0,0,\n", "line 2, cell 3: it is empty"),  # a column is lost
        ("# only a comment\n", "no rows"),
        ("O,l\n0,1\n", "line 1: 'l' does not fit"),
        ("0,1,0\n0,0,0\nTotal,1,0\n", "line 3, cell 1: unknown symbol 'Total'"),
        ("0 1 0\n0 0 0\n# 1 0\n", "line 3, cell 1: unknown symbol '#'"),
        ("Board 1\n0 1\n", "line 1, .*begin it with '# '"),
        ("[[0 1 0]\n [0 0 0]", "line 1"),
        (str(np.zeros((40, 40), int)), "printing left out cells"),
        ("[[0,1,-1],[0,1,0]]", r"grid\[1\]\[2\]: '0' does not fit"),
        ('{"mineBoard": [[0]]}\n{"mineBoard": [[2]]}', r"line 2: mineBoard\[0\]\[0\]"),
        ("3x2x1\n010\n010\n", "holds a position"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_doubt_about_a_grid_is_an_error(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1x-\n1--\n", "line 1, cell 2: '-' and 'x' are two symbols for hidden"),
        ("# # 1\n# 1 0 0\n", "line 2: ragged"),
        ("# # 1\n# 1z 0\n", "line 2, cell 2: unknown symbol '1z'"),
        ("3x1x1\n01H\n01H\n", "are 2x3"),
        ("1-\n--\n\n1-\n--\n", "2 tables"),
        ('{"view": [[-1]], "mines": true}', "mines must be an integer"),
        ("[[0, 255]]", r"view\[0\]\[1\]: unknown symbol '255'"),
    ],
)
def test_doubt_about_a_view_is_an_error(view, text, message):
    with pytest.raises(ValueError, match=message):
        view(text)


SHAPES = [(2, 3), (3, 4), (12, 11), (5, 45)]


@pytest.mark.parametrize("shape", SHAPES)
def test_what_pandas_writes(file, shape):
    pandas = pytest.importorskip("pandas")
    grid = fm.place_mines(*shape, shape[0], seed=1)
    named = pandas.DataFrame(grid).add_prefix("col")
    for frame in (pandas.DataFrame(grid), pandas.DataFrame(grid == 1), named, named * 1.0):
        texts = [
            frame.to_csv(),
            frame.to_csv(index=False),
            frame.to_csv(sep="\t", lineterminator="\r\n"),
            frame.to_csv(sep=";", index=False, decimal=",", float_format="%.2f"),
            frame.to_json(orient="values"),
        ]
        if len(grid) > 2:  # or the index could be a column of cells
            texts += [
                frame.to_csv(header=False),
                frame.to_csv(index_label="row"),
                frame.to_string(),
            ]
        for text in texts:
            assert np.array_equal(fm.load(file("a", text)), grid), text
    view = np.where(grid, fm.HIDDEN, fm.make_board(grid).astype(np.int8))
    assert np.array_equal(
        fm.load_position(file("a", pandas.DataFrame(view).to_csv()), 1).view, view
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_what_numpy_writes(file, shape):
    batch = fm.place_mines(*shape, shape[0], seed=2, size=2)
    grid, board = batch[0], fm.make_board(batch[0]).astype(np.int8)
    np.savetxt(file("a", ""), grid, header="mines\n\nof a board", footer="the end\n1")
    assert np.array_equal(fm.load("a"), grid)
    for array in (grid, grid == 1, grid * 1.0, board, np.where(grid, -1, board)):
        for text in (str(array), repr(array), json.dumps(array.tolist(), indent=2)):
            assert np.array_equal(fm.load(file("a", text)), grid), text
        np.save("a.npy", array)
        assert np.array_equal(fm.load("a.npy"), grid)
    assert np.array_equal(fm.load(file("a", str(batch))), batch)
