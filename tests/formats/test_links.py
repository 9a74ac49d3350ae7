"""The ``?b=SIZE&m=CELLS`` links."""

import numpy as np
import pytest
from hypothesis import given

import fastmines as fm
from fastmines._formats import link
from helpers import grids

pytestmark = pytest.mark.usefixtures("backend")


@pytest.mark.parametrize(
    "text",
    [
        "?b=32&m=40",
        "b=32&m=40",
        "?m=40&b=0302",
        "https://example.invalid/board?b=32&m=40&c=1#top",
        "https://example.invalid/#/game/editor?x=1&b=32&m=40",
    ],
)
def test_a_link_loads_from_a_file_or_as_it_is(read, text):
    assert read(f"\n {text}\r\n") == "..*/..."
    assert fm.load(text).tolist() == [[0, 0, 1], [0, 0, 0]]


def test_a_link_above_a_grid_is_its_title(read):
    assert read("https://example.invalid/?b=32&m=40\n1,0\n") == "*."


@given(grids())
def test_five_cells_make_a_digit(grid):
    bits = "".join(map(str, grid.flat)) + "0000"
    digits = [np.base_repr(int(bits[k : k + 5], 2), 32) for k in range(0, grid.size, 5)]
    assert link.dump(grid).endswith("&m=" + "".join(digits).lower())
    assert np.array_equal(fm.load(link.dump(grid)), grid)


@pytest.mark.parametrize(
    ("shape", "size"),
    [((9, 9), "1"), ((16, 16), "2"), ((16, 30), "3"), ((30, 16), "1630"), ((100, 2), "002100")],
)
def test_the_size(shape, size):
    text = link.dump(np.ones(shape, np.uint8))
    assert (text.partition("&")[0], fm.load(text).shape) == (f"?b={size}", shape)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("?b=32", "one m="),
        ("?b=32&m=40&b=1", "one b="),
        ("?b=4&m=40", "b must be"),
        ("?b=02&m=40", "cols must be at least 1"),
        ("?b=999999999999&m=40", "at most 2"),
        ("?b=32&m=4", "2 digits for 2x3 cells, got 1"),
        ("?b=32&m=4w", "got 'w'"),
        ("?b=32&m=41", "beyond the last"),
    ],
)
def test_a_damaged_link(read, text, message):
    with pytest.raises(ValueError, match=f"line 2: .*{message}"):
        read(f"?b=32&m=40\n{text}")
