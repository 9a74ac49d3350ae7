"""Boards as other programs print them: each is read rightly, or refused with its cause."""

import ast
import re
import string

import numpy as np
import pytest

import fastmines as fm

pytestmark = pytest.mark.usefixtures("backend")
BLOCK = "     0     1     0\n     0     0     0\n"


@pytest.mark.parametrize(
    "text",
    [
        # Bars and rules
        "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   0 |   1 |  -1 |\n"
        "|  1 |   0 |   1 |  -1 |",
        "| | 0 | 1 | 2 |\n|-|-|-|-|\n|0|0|1|-|\n|1|0|1|-|",
        "| A | B | C |\n| - | - | - |\n| 0 | 1 | ? |\n| 0 | 1 | ? |",
        "| 0 | 1 | ? |\n|---|---|---|\n| 0 | 1 | ? |",
        "|0|1|.|\n|0|1|.|",
        " 0│ 0  1  .\n 1│ 0  1  .",
        "    0  1  2\n  ┌─────────\n 0│ 0  1  .\n 1│ 0  1  .",
        "    A   B   C\n  +---+---+---+\n1 | 0 | 1 | . |\n  +---+---+---+\n2 | 0 | 1 | . |",
        "+-------+\n| 0 1 - |\n| 0 1 - |\n+-------+",
        "-----\n|01-|\n|01-|\n-----",
        "  012\n0|01-\n1|01-",
        "-  -  -\n0  1  ?\n0  1  ?\n-  -  -",
        # Other separators and labels
        "0   1\tX\n0\t1\tX",
        "0 1 X\n0\t1\tX",
        "y\\x 0 1 2\n0 0 1 ?\n1 0 1 ?",
        "Unnamed: 0,c01,c02,c03\n0,0,1,?\n1,0,1,?",
        "     [,1] [,2] [,3]\n[1,]    0    1   NA\n[2,]    0    1   NA",
        # Prose and source code
        "Rules:\n1. A number from 0 to 8 counts mines.\n2. A ? is hidden.\n\n0 1 ?\n0 1 ?\n\nMove?",
        "A =\n\n     0     1    -1\n     0     1    -1\n",
        "Array([[0, 1, -1], [0, 1, -1]], dtype=int32)",
        "field = [\n    [0, 1, -1],\n    [0, 1, -1],\n]",
        "tf.Tensor(\n[[ 0  1 -1]\n [ 0  1 -1]], shape=(2, 3), dtype=int32)",
    ],
)
def test_a_view_is_read(view, text):
    assert view(text) == "01-/01-"


@pytest.mark.parametrize(
    ("text", "cells"),
    [("+---+\n|01-|\n|---|\n+---+", "01-/---"), ("| 1 | - |\n| - | - |\n| - | - |", "1-/--/--")],
)
def test_a_hidden_row_between_bars_is_no_rule(view, text, cells):
    assert view(text) == cells


@pytest.mark.parametrize(
    "text",
    [
        *(f"{line}\n1 -\n1 1" for line in ["Mines: 1", "# mines: 1", "Size: 2x2, Mines: 1"]),
        "1-\n11\n\n**Total mines:** 1",
        "mines = 1\nfield = [[1, -1], [1, 1]]",
        '{"board": [["1", "."], ["1", "1"]], "mines": 1}',
        '{"rows": 2, "cols": 2, "view": [[1, -1], [1, 1]], "mines": 1.0}',
        '{"width": 2, "grid": ["1 ?", "1 1"], "num_mines": "1"}',
    ],
)
def test_a_position_states_its_count(text):
    assert fm.loads_position(text) == fm.Position(np.int8([[1, -1], [1, 1]]), 1)
    with pytest.raises(ValueError, match="it says 1 mines, but 0"):
        fm.loads_position(text, 0)


@pytest.mark.parametrize(
    "line", ["Mines left: 1", "Flagged mines: 1", "Mines: 1 to go", "Mines: 1,000"]
)
def test_another_number_is_not_the_count(line):
    with pytest.raises(ValueError, match="how many mines"):
        fm.loads_position(f"{line}\n01---\n01---")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        # One meaning has one symbol.
        ("-----\nHH100\nHH211\nHHHHH\n-----", 1, "two symbols for hidden"),
        (",0,1,2\n0,0,1,NA\n1,0,1,-1", 3, "two symbols for hidden"),
        (",0,1,2\n0,0,1,\n1,0,1,-1", 2, "it is empty"),
        ("01?\n01?\n...", 3, "two symbols for zero"),
        ("001..\n001x.\n001..", 1, "'.' may be a zero or hidden"),
        ("_ 1 . .\n" * 3, 1, "'.' may be a zero or hidden"),
        (". 1 F\n. 1 1", 1, "'.' may be a zero or hidden"),
        ("-  -  -\n1  -  1\n1  1  1\n-  -  -", 1, "hidden cells, or a table's rule"),
        # Labels are a series.
        ("y,x1,x2,x3\n3,0,1,?\n2,0,1,?\n1,0,1,?", 2, "'3' does not fit"),
        ("2 0 1 ?\n0 0 1 ?\n1 0 1 ?", 1, "'2' does not fit"),
        ("0 1 ?\n0 1 ?\n0 1 2", 3, "at an edge are labels"),
        ("0 1 ? 3\n0 1 ? 2\n0 1 ? 1", 3, "at an edge are labels"),
        # Nothing that could be cells is dropped.
        ("..1  \n..1  ", 1, "extra spaces"),
        ("  1 -\n  1 -", 1, "extra spaces"),
        ("     \n1 1 1\n- - -", 2, "extra spaces"),
        ("| 1HH|\n| 1HH|", 1, "extra spaces"),
        ("# # # #  <- top row\n1 2 # #\n0 1 # #", 1, "'<-' is no cell"),
        ("+ + +\n1 2 1\n0 0 0", 1, "unknown symbol '\\+'"),
        # Only rows of cells are called ragged.
        (".1  \n.21 \n..1 ", 1, "its spaces may be cells"),
        ("0 1 - - -\n0 1 - - -\n0 0", 3, "too short .* a start cell"),
        ("0 0\n\n0 1 - - -\n0 1 - - -", 1, "2 tables .* a start cell"),
        ("0 1 ? a note\n0 1 ?\n0 1 ?", 1, "'a' is no cell"),
    ],
)
def test_a_view_is_refused_with_its_line(view, text, line, cause):
    with pytest.raises(ValueError, match=rf"line {line}\b.*{cause}") as caught:
        view(text)
    assert repr(text.split("\n")[line - 1]) in str(caught.value)
    assert "ragged" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("..0\n...", "two symbols for zero"),
        ("0,FALSE\n0,TRUE", "two symbols for zero"),
        ("[0][0][1]\n[0][0][0]", "each row must be a list of cells, on a line of its own"),
        ("np.array([[0, 1], [0, 0]]).T", "unknown symbol"),
        (
            f"A =\n\n Columns 1 through 3\n\n{BLOCK}\n Columns 4 through 6\n\n{BLOCK}",
            "parts blocks",
        ),
        (f"Columns 1 through 3:\n{BLOCK}\nColumns 4 through 6:\n{BLOCK}", "parts blocks"),
        (f"{BLOCK}-----\n{BLOCK}", "a rule may stand within a board, or between two"),
        ("x,y,mine\n0,0,0\n1,0,1\n0,1,0\n1,1,0", "'x' does not fit"),
        ("row col mine\n0 0 0\n1 0 1\n0 1 0\n1 1 0", "'col' does not fit"),
        ("c1,c10,c2\n0,0,1\n0,0,0", "'c10' does not fit"),
        (",a,b\nr2,0,1\nr0,0,0\nr1,0,0", "'r2' does not fit"),
        ("r2,0,1\nr0,0,0\nr1,0,0", "'r2' does not fit"),
        ("first,0,1\nsecond,0,0", "may be cells or labels"),
        ("A,B,C,Total\n0,1,0,1\n0,0,0,0\n1,0,0,1", "'Total' does not fit"),
        (",Unnamed: 0,0,1,2\n0,0,0,0,1\n1,1,0,0,0", "'Unnamed: 0' does not fit"),
        ("0.0,0,0,1\n1.0,0,0,0", "may be cells or labels"),
        ("0E+00,0,0,1\n1E+00,0,0,0", "may be cells or labels"),
        ("*    \n    *", "extra spaces"),
        ("3\n..*\n...\n...", "too short .* a size"),
        ('{"mineBoard": [[0, 1]], "mines": 1}', "unexpected field 'mines'"),
        ('{"board": [[0, 1]], "rows": 2}', "it gives 2 for rows, but has 1"),
    ],
)
def test_a_grid_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize("text", ["-?1\n011", "_ 1 .\n1 1 .", "0 1 ?\n. 1 1"])
def test_the_symbols_that_an_error_shows_read_the_text(text):
    with pytest.raises(ValueError, match="symbols=") as caught:
        fm.loads_position(text, 1)
    shown = re.search(r"symbols=(\{.*?\})", str(caught.value))[1]
    assert fm.loads_position(text, 1, symbols=ast.literal_eval(shown)).view.shape == (2, 3)


def test_spaces_for_zeros_between_spaces():
    game = fm.Game(9, 9, 10, seed=1, first_click="opening")
    game.reveal(4, 4)
    for labels in (False, True):
        text = fm.render(game.view, zero=" ", labels=labels)
        assert np.array_equal(fm.loads_position(text, 10, symbols={" ": 0}).view, game.view)


@pytest.mark.parametrize("topology", [None, "hex"])
@pytest.mark.parametrize("text", [" . . * .\n. . . .\n . . . .", ". . *\n . . .\n  . . ."])
def test_only_our_own_stagger_is_read(read, text, topology):
    with pytest.raises(ValueError, match="staggered, and not as hexagons are"):
        read(text, topology=topology)


def test_a_mine_file_has_its_own_symbols(view):
    assert view("3x2x2\n1?H\n2MH", 2) == "1--/2F-"


def test_letters_go_on_as_in_a_spreadsheet(read):
    names = [*string.ascii_uppercase, "AA", "AB"]
    assert read(",".join(names) + "\n" + "0," * 27 + "1") == "." * 27 + "*"
