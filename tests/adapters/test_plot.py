"""Pictures are checked by their pixels and their symbols, and the notebook's table as XML."""

import hashlib
import io
from xml.etree import ElementTree

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from fastmines._display import pixels
from fastmines._display.palette import CELL_STYLES, SAFE, rgb, risk_style
from helpers import python

VIEW = [[0, 1, fm.FLAG], [0, 2, fm.HIDDEN]]


@pytest.fixture
def plot():
    pytest.importorskip("matplotlib")
    from fastmines import plot

    return plot


@pytest.fixture
def ax(plot):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    return FigureCanvasAgg(Figure(layout="constrained")).figure.add_subplot()


def colors_in(ax, row, col):
    """The colours of the pixels that a cell was really drawn with."""
    ax.figure.canvas.draw()
    image = np.asarray(ax.figure.canvas.buffer_rgba())[::-1, :, :3]
    corners = ax.transData.transform([(col - 0.4, row + 0.4), (col + 0.4, row - 0.4)])
    (left, bottom), (right, top) = corners.astype(int)
    patch = np.unique(image[bottom:top, left:right].reshape(-1, 3), axis=0)
    return {f"#{pixel.tobytes().hex()}" for pixel in patch}


def symbols_of(ax):
    symbols = [each for each in ax.collections if not each.get_label().startswith("_child")]
    return {(y, x): each.get_label()[1:] for each in symbols for x, y in each.get_offsets()}


def luminance(color):
    """As WCAG defines it."""
    srgb = np.array(rgb(color)) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("dtype", [np.uint8, bool, float])
def test_a_mine_grid_shows_mines(plot, ax, dtype):
    grid = np.array([[1, 0, 0]], dtype)
    plot.board(grid, ax=ax)
    assert symbols_of(ax) == {(0, 0): CELL_STYLES[fm.MINE].symbol, (0, 1): "1"}
    with pytest.raises(ValueError, match="got a mine grid"):
        plot.risk(grid, [[1, 0, 0]], ax=ax)


def test_a_view_whose_only_clue_is_1_is_no_mine_grid(plot, ax):
    plot.board([[0, 1, fm.HIDDEN]], ax=ax)
    assert symbols_of(ax) == {(0, 1): "1"}


def test_a_view(plot, ax):
    assert plot.board(VIEW, ax=ax) is ax
    assert symbols_of(ax) == {(0, 1): "1", (1, 1): "2", (0, 2): "⚑"}
    assert colors_in(ax, 1, 2) == {CELL_STYLES[fm.HIDDEN].background}
    assert colors_in(ax, 1, 1) >= {CELL_STYLES[2].background, CELL_STYLES[2].foreground}


def test_a_large_board_has_colours_only(plot, ax):
    plot.board(np.eye(101) * fm.MINE, ax=ax)
    assert (symbols_of(ax), ax.images[0].get_array().shape) == ({}, (101, 101, 3))


def test_a_risk_map_never_rounds_to_a_certainty(plot, ax):
    view = [[-1, -1, -1, 3], [-1, -1, fm.FLAG, fm.FLAG]]
    plot.risk(view, [[0, 1e-9, 0.25, 0], [0.9999, 1, 1, 0]], move=(0, 1), ax=ax)
    assert [symbol for _, symbol in sorted(symbols_of(ax).items())] == [
        *("✓", "1", "25", "3"),
        *("99", "✹", "⚑", "✓"),
    ]
    assert SAFE.background in colors_in(ax, 0, 0)
    assert ax.patches[0].get_center().tolist() == [1, 0]


def test_a_histogram(plot, ax):
    plot.histogram([0, 0, 3, 0, 1, 0], label="3BV", ax=ax)
    heights, edges, _ = ax.patches[0].get_data()
    assert (heights.tolist(), edges.tolist()) == ([3, 0, 1], [1.5, 2.5, 3.5, 4.5])
    assert (ax.lines[0].get_xdata()[0], ax.get_xlabel()) == (2.5, "3BV")


@pytest.mark.parametrize(
    ("error", "draw"),
    [
        (ValueError, lambda plot, ax: plot.board([[10]], ax=ax)),
        (ValueError, lambda plot, ax: plot.board([VIEW], ax=ax)),
        (TypeError, lambda plot, ax: plot.board(VIEW, ax=ax.figure)),
        (ValueError, lambda plot, ax: plot.risk(VIEW, [[0.5]], ax=ax)),
        (ValueError, lambda plot, ax: plot.risk([[-1]], [[np.nan]], ax=ax)),
        (ValueError, lambda plot, ax: plot.risk([[-1]], [[50]], ax=ax)),
        (IndexError, lambda plot, ax: plot.risk([[-1]], [[0]], move=(0, 1), ax=ax)),
        (ValueError, lambda plot, ax: plot.histogram([0, 0], ax=ax)),
        (ValueError, lambda plot, ax: plot.histogram([1, -1], ax=ax)),
        (TypeError, lambda plot, ax: plot.histogram(None, ax=ax)),
    ],
)
def test_bad_input_draws_nothing(plot, ax, error, draw):
    with pytest.raises(error):
        draw(plot, ax)
    assert not ax.has_data()


def test_the_palette_reads_without_hue():
    risks = [risk_style(percent / 100) for percent in range(1, 101)]
    assert (np.diff([luminance(style.background) for style in risks]) < 0).all()
    for style in (*CELL_STYLES.values(), SAFE, *risks):
        dark, light = sorted(map(luminance, (style.foreground, style.background)))
        assert (light + 0.05) / (dark + 0.05) > 4, style


def test_the_environments_frames_never_change():
    every_value = np.resize(np.arange(fm.HIDDEN, fm.MINE + 1, dtype=np.int8), (3, 4))
    frame = pixels.draw(every_value)
    assert (frame.shape, frame.dtype) == ((48, 64, 3), np.uint8)
    digest = "be9b74bbf3a3be2365de6ba1c4288f36ca8c9397c8db32289a14d1baf895ba1b"
    assert hashlib.sha256(frame.tobytes()).hexdigest() == digest


def test_a_notebook_shows_the_view_and_no_more(backend):
    game = fm.Game.from_grid([[0, 0, 1], [0, 0, 1]])
    game.reveal(0, 1)
    game.flag(1, 2)
    rows = ElementTree.fromstring(game._repr_html_()).iter("tr")
    assert ["".join(row.itertext()) for row in rows] == [" 2 ", "  ⚑"]


def test_a_notebook_gets_a_corner_of_a_large_game(backend):
    html = fm.Game(60, 3, 1)._repr_html_()
    assert (html.count("<td"), "top left 50x3" in html) == (150, True)


def test_only_plots_need_matplotlib():
    script = """
import sys, fastmines
sys.modules["matplotlib"] = None
print(fastmines.Game(1, 1, 0)._repr_html_().count("<td"))
import fastmines.plot
"""
    result = python("-c", script)
    assert (result.stdout, "the 'plot' extra" in result.stderr) == ("1\n", True)


HOLED_HEXAGONS = fm.Topology("hex", holes=[[0, 0, 1], [0, 0, 0]])


def test_a_plot_draws_hexagons_and_holes(plot, ax):
    plot.board([[1, 0, 0], [0, 0, 0]], topology=HOLED_HEXAGONS, ax=ax)
    assert symbols_of(ax) == {(0, 0): "✹", (0, 1): "1", (1, 0.5): "1"}
    assert CELL_STYLES[fm.HOLE].background in colors_in(ax, 0, 2)
    assert CELL_STYLES[0].background in colors_in(ax, 1, 2.5)


def test_a_hole_has_no_risk(plot, ax):
    view = [[-1, 1, -1], [-1, -1, -1]]
    plot.risk(view, np.full((2, 3), 0.25), topology=HOLED_HEXAGONS, move=(1, 1), ax=ax)
    assert sorted(symbols_of(ax)) == [(0, 0), (0, 1), (1, 0.5), (1, 1.5), (1, 2.5)]
    assert ax.patches[0].get_xy()[:-1].mean(axis=0) == pytest.approx((1.5, 1))


def test_a_large_board_of_hexagons_is_an_image(plot, ax):
    plot.board(fm.place_mines(101, 3, 9, seed=1), topology="hex", ax=ax)
    assert ax.images[0].get_array().shape == (101, 7, 3)


def test_a_frame_draws_hexagons_and_holes():
    view = np.array([[0, 0, fm.HOLE], [fm.HIDDEN, 0, 0]], np.int8)
    square, hexagons = pixels.draw(view), pixels.draw(view, is_hex=True)
    assert hexagons.shape == (36, 56, 3)
    for row, col in np.ndindex(view.shape):
        assert (
            hexagons[16 * row + 10, 16 * col + 8 * row + 8] == square[16 * row + 8, 16 * col + 8]
        ).all()
    assert {tuple(square[8, 40]), tuple(hexagons[0, 0])} == {rgb(CELL_STYLES[fm.HOLE].background)}


def test_a_notebook_gets_hexagons_and_holes():
    page = ElementTree.fromstring(fm.Game(2, 3, 1, topology=HOLED_HEXAGONS)._repr_html_())
    ((even, odd),), caption = page
    assert ("0 0.0px" in even.get("style"), "0 12.5px" in odd.get("style")) == (True, True)
    is_hole = [CELL_STYLES[fm.HOLE].background in cell.get("style") for cell in (*even, *odd)]
    assert is_hole == HOLED_HEXAGONS.holes.ravel().tolist()
    assert "holes=<1 of 2x3>" in caption.text


@pytest.mark.parametrize("topology", ["plane", "hex"])
def test_a_step_shows_its_cells_its_clues_and_its_sentence(plot, ax, topology):
    view = [[1, fm.HIDDEN, 1, fm.HIDDEN, fm.HIDDEN]]
    steps = solver.explain(view, None, 0, 3, topology=topology)
    plot.step(view, steps, topology=topology, ax=ax)
    flag = CELL_STYLES[fm.FLAG].symbol
    assert symbols_of(ax) == {(0, 0): "1", (0, 1): flag, (0, 2): "1", (0, 3): SAFE.symbol}
    assert SAFE.background in colors_in(ax, 0, 3)
    (outline,) = ax.patches
    assert outline.contains_point(ax.transData.transform((2, 0)))
    assert ax.get_title().split() == str(steps[-1]).split()
    ax.clear()
    plot.step(view, steps[0], topology=topology, ax=ax)
    assert symbols_of(ax)[0, 1] == CELL_STYLES[fm.MINE].symbol


def test_a_step_must_be_one_of_its_view(plot, ax):
    (step,) = solver.deductions([[1, fm.HIDDEN]], 1)
    with pytest.raises(ValueError, match=r"do not fit its cell \(0, 0\)"):
        plot.step([[0, fm.HIDDEN]], step, ax=ax)
    with pytest.raises(IndexError, match="off the board"):
        plot.step([[1], [fm.HIDDEN]], step, ax=ax)
    with pytest.raises(ValueError, match="steps is empty"):
        plot.step(VIEW, [], ax=ax)
    with pytest.raises(TypeError, match="must be a Deduction"):
        plot.step(VIEW, (0, 1), ax=ax)


def test_a_game_is_drawn_as_its_view(plot):
    from matplotlib.figure import Figure

    game = fm.Game(4, 6, 4, seed=1, first_click="opening", topology="hex")
    game.reveal(0, 0)
    risks, steps = solver.probabilities(game), solver.deductions(game)
    for draw, rest in (plot.board, ()), (plot.risk, [risks]), (plot.step, [steps]):
        pictures = [io.BytesIO(), io.BytesIO()]
        for shown, picture in zip((game, game.view), pictures, strict=True):
            draw(shown, *rest, ax=Figure().add_subplot()).figure.savefig(picture, format="raw")
        assert pictures[0].getvalue() == pictures[1].getvalue()
