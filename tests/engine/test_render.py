import pytest

import fastmines as fm


def test_symbols_are_arguments():
    view = [[0, 8, fm.MINE], [fm.HIDDEN, fm.FLAG, 1]]
    assert fm.render(view) == "0 8 9\n- F 1"
    assert fm.render(view, hidden="#", flag="⚑", mine="*", zero=" ", separator="") == " 8*\n#⚑1"


def test_a_batch_is_set_apart_by_blank_lines():
    assert fm.render([[[True, False]], [[False, True]]]) == "1 0\n\n0 1"


@pytest.mark.parametrize("value", [10, -3, 255, 1.5])
def test_a_value_with_no_symbol_is_refused(value):
    with pytest.raises(ValueError, match=rf"got {value} at cell \(0, 1\)"):
        fm.render([[0, value]])


def test_a_symbol_must_be_text():
    with pytest.raises(TypeError, match="mine must be a string"):
        fm.render([[0]], mine=9)
