import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm


def test_symbols_are_arguments():
    view = [[0, 8, fm.MINE], [fm.HIDDEN, fm.FLAG, 1]]
    assert fm.render(view) == "0 8 9\n- F 1"
    assert fm.render(view, hidden="#", flag="⚑", mine="*", zero=" ", separator="") == " 8*\n#⚑1"


def test_the_mines_of_a_mine_grid_take_the_symbol_for_a_mine():
    grid = [[0, 1], [0, 0]]
    assert fm.render(grid) == "0 1\n0 0"
    assert fm.render([grid, [[1, 1], [1, 1]]], mine="*") == "0 *\n0 0\n\n* *\n* *"
    assert fm.render(fm.make_board(grid), mine="*") == "1 *\n1 1"
    assert fm.render([[0, 1, fm.HIDDEN]], mine="*") == "0 1 -"


def test_a_batch_is_set_apart_by_blank_lines():
    assert fm.render([[[True, False]], [[False, True]]]) == "1 0\n\n0 1"


@pytest.mark.parametrize("value", [10, -4, 255, 1.5])
def test_a_value_with_no_symbol_is_refused(value):
    with pytest.raises(ValueError, match=rf"got {value} at cell \(0, 1\)"):
        fm.render([[0, value]])


def test_a_symbol_must_be_text():
    with pytest.raises(TypeError, match="mine must be a string"):
        fm.render([[0]], mine=9)


def test_labels_stand_over_their_columns():
    assert fm.Game(2, 3, 1, seed=1).render(labels=True) == "  0 1 2\n0 - - -\n1 - - -"
    assert fm.render([[0, 1]], labels=True, separator=",") == " ,0,1\n0,0,1"
    top, first, *_, last = fm.render([[1] * 11] * 11, labels=True).splitlines()
    assert top == "    0  1  2  3  4  5  6  7  8  9 10"
    assert (first, last) == (" 0" + "  1" * 11, "10" + "  1" * 11)


def test_labels_are_a_bool_and_need_a_separator():
    with pytest.raises(ValueError, match="need a separator"):
        fm.render([[0]], labels=True, separator="")
    with pytest.raises(TypeError, match="labels must be True or False"):
        fm.render([[0]], labels="yes")


@given(
    st.lists(st.text(max_size=3), min_size=6, max_size=6),
    st.sampled_from([(1, 1), (3, 4), (11, 1), (2, 1, 12), (3, 2, 2)]),
)
def test_any_texts_are_written_as_a_loop_over_the_cells_would(texts, shape):
    *symbols, separator = texts
    named = dict(zip(["hole", "flag", "hidden", "zero", "mine"], symbols, strict=True))
    symbol_of = dict(zip([fm.HOLE, fm.FLAG, fm.HIDDEN, 0, fm.MINE], symbols, strict=True))
    cells = np.resize(np.arange(fm.HOLE, fm.MINE + 1), shape)
    expected = "\n\n".join(
        "\n".join(separator.join(symbol_of.get(cell, str(cell)) for cell in row) for row in board)
        for board in cells.reshape(-1, *shape[-2:]).tolist()
    )
    assert fm.render(cells, separator=separator, **named) == expected


def test_an_emoji_board_lines_up():
    keycaps = [f"{n}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}" for n in range(1, 9)]
    game = fm.Game.from_grid([[0, 0, 1, 0]])
    game.reveal(0, 0), game.flag(0, 2)
    symbols = {"hidden": "\N{WHITE LARGE SQUARE}", "zero": ".", "numbers": keycaps, "labels": True}
    expected = f"   0  1  2  3\n0  . {keycaps[0]}  F \N{WHITE LARGE SQUARE}"
    assert game.render(**symbols) == fm.render(game.view, **symbols) == expected


@pytest.mark.parametrize(("numbers", "error"), [("123", ValueError), (range(8), TypeError)])
def test_numbers_must_be_eight_strings(numbers, error):
    with pytest.raises(error, match="numbers must be"):
        fm.render([[1]], numbers=numbers)
