"""Text that states or shows a topology, as a person may type or paste it, keeps it."""

import textwrap

import numpy as np
import pytest

import fastmines as fm

VIEW = "1 - -\n- - -\n- - -\n"


@pytest.mark.parametrize(
    "comment",
    ["#topology:torus", "# Topology: Torus", "  # topology: torus", "# topology :\ttorus\t"],
)
def test_a_typed_comment_states_the_shape(comment):
    assert fm.loads_position(f"{comment}\n{VIEW}", 1).topology == fm.Topology(wrap=True)


def test_a_comment_that_names_no_shape_of_ours_is_prose():
    assert fm.loads_position(f"# Topology: usual\n{VIEW}", 1) == fm.loads_position(VIEW, 1)


@pytest.mark.parametrize("indent", ["", "    "])
def test_drawn_hexagons_are_not_read_as_squares(indent):
    game = fm.Game(4, 6, 3, seed=1, topology="hex")
    game.reveal(0, 0)
    text = textwrap.indent(game.render(), indent)
    with pytest.raises(ValueError, match="its rows are staggered"):
        fm.loads_position(text, 3)
    with pytest.raises(ValueError, match="its rows are staggered"):
        fm.loads(fm.render(game.grid, topology="hex"))
    for topology in ("hex", "plane"):
        assert np.array_equal(fm.loads_position(text, 3, topology=topology).view, game.view)


def test_uneven_indents_are_not_hexagons():
    assert fm.loads_position("1 - -\n - - -\n - - -\n", 1) == fm.loads_position(VIEW, 1)
