"""Long lists of grids, with headers, titles, labels or only blank lines between them."""

import random

import numpy as np
import pytest

import fastmines as fm
from fastmines._formats import files, reading

pytestmark = [pytest.mark.usefixtures("compiled"), pytest.mark.unsanitized]


def rows(grid, separator="", symbols=".*", index=False):
    lines = ([str(r)] * index + [symbols[cell] for cell in row] for r, row in enumerate(grid))
    return "".join(separator.join(line) + "\n" for line in lines)


def size(grid):
    return "{} {}".format(*grid.shape)


def names(grid, prefix):
    return ",".join(f"{prefix}{c}" for c in range(grid.shape[1]))


LAYOUTS = {
    "header": lambda k, g: f"{size(g)}\n{rows(g)}",
    "header, spaced": lambda k, g: f"{size(g)}\n{rows(g, ' ', '01')}",
    "header with mines": lambda k, g: f"{size(g)} {g.sum()}\n{rows(g, ',', '01')}\n",
    "header apart": lambda k, g: f"{size(g)}\n\n{rows(g)}\n",
    "title and header": lambda k, g: f"Field #{k}:\n{size(g)}\n{rows(g)}\n",
    "title": lambda k, g: f"Board number {k}\n{rows(g)}\n",
    "titles in turn": lambda k, g: f"{['Easy', 'Hard'][k % 3 > 0]} game {k:x}\n{rows(g)}\n",
    "footer": lambda k, g: f"Board number {k}\n{rows(g)}Solved in {k % 7} moves\n\n",
    "comments": lambda k, g: (
        f"# seed {k}\n" * (1 + k % 2) + rows(g, " ", "01") + "\n" * (1 + k % 3)
    ),
    "names": lambda k, g: f"{names(g, 'V')}\n{rows(g, ',', '01')}\n",
    "pandas": lambda k, g: f",{names(g, '')}\n{rows(g, ',', '01', index=True)}\n",
    "numbered": lambda k, g: f"{size(g)}\n{rows(fm.make_board(g), '', '012345678*')}",
}


def random_grids(rng, count, shapes):
    sides = [rng.choice(shapes) for _ in range(count)]
    return [
        fm.place_mines(*s, rng.randint(0, s[0] * s[1]), seed=rng.getrandbits(32)) for s in sides
    ]


def listed(layout, boards):
    return "".join(LAYOUTS[layout](k, grid) for k, grid in enumerate(boards))


def outcome(text):
    try:
        found = reading.grids(files.Source("a", text.encode()))[0]
    except ValueError:
        return None
    return [grid.tolist() for each in found for grid in each.reshape(-1, *each.shape[-2:])]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "shapes", [[(3, 4)], [(3, 4), (2, 5), (4, 4), (1, 6)]], ids=["one", "four"]
)
def test_each_grid_comes_back_in_its_place(layout, shapes):
    boards = random_grids(random.Random(1), 120, shapes)
    assert outcome(listed(layout, boards)) == [grid.tolist() for grid in boards]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_load_gives_one_batch(file, layout):
    boards = fm.place_mines(3, 5, 4, size=200, seed=1)
    np.testing.assert_array_equal(fm.load(file("a", listed(layout, boards))), boards)


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "header" in name])
def test_a_last_line_of_zeros_ends_the_list(layout):
    boards = random_grids(random.Random(2), 30, [(3, 4)])
    assert outcome(listed(layout, boards) + "0 0\n") == [grid.tolist() for grid in boards]


def test_a_row_that_has_run_into_its_title_is_not_dropped(read):
    titled = [f"Board {k}\n0100\n0000\n0010\n\n" for k in range(20, 60)]
    titled[30] = titled[30].replace("\n", "", 1)
    with pytest.raises(ValueError, match="line 151"):
        read("".join(titled))


@pytest.mark.parametrize("row", ["0,1,0", "0\t1\t0", "0 1 0", "[0, 1, 0]", "[0 1 0]"])
@pytest.mark.parametrize("gaps", [("\n", "\n"), ("\n\n", "\n\n"), (" \n", "\n\n\n")])
def test_any_run_of_blank_lines_parts_equal_grids(file, row, gaps):
    grid = f"{row}\n" * 2
    assert fm.load(file("a", grid + gaps[0] + grid + gaps[1] + grid)).shape == (3, 2, 3)


@pytest.mark.parametrize("title", ["Board number 1\n", "# seed 1\n"])
@pytest.mark.parametrize("blank", ["\n", ",,\n"])
def test_a_blank_line_does_not_split_a_titled_grid(read, title, blank):
    whole, half = title + "0,1,0\n" * 5 + "\n", "0,1,0\n" * 2
    with pytest.raises(ValueError, match=r"line (215: a blank line|214, cell 1: it is empty)"):
        read(whole * 30 + title + half + blank + half[6:] + "\n" + whole)


def test_a_title_may_stand_above_a_group(read):
    group = "Board number 1\n" + ".*.\n...\n\n" * 4
    assert read(group * 2) == " ".join([".*./..."] * 8)


def test_the_message_points_to_the_first_grid_of_another_height(read):
    whole = ".*.\n...\n...\n\n"
    with pytest.raises(ValueError, match="line 401: a blank line"):
        read(whole * 100 + whole[4:] + whole * 100)


@pytest.mark.parametrize("line", ["\n", ",,,\n", "# a comment\n"])
def test_a_long_gap(file, line):
    board = "Board number 1\n.*.\n...\n\n"
    assert len(fm.load(file("a", board * 500 + line * 30_000 + board))) == 501


def test_a_wrong_header_far_down_has_its_line(read):
    for header, message in [("2 3 2", "says 2 mines"), ("2 4", "says height 2 and width 4")]:
        text = "2 3 1\n.*.\n...\n" * 500
        with pytest.raises(ValueError, match=f"line 1501:? {message}"):
            read(f"{text}{header}\n.*.\n...\n{text}")
