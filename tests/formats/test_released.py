"""The very text that the releases have written. Each later release must read it the same."""

import pytest

import fastmines as fm

pytestmark = pytest.mark.usefixtures("backend")
ONE, TWO = "..*/*..", "..*/*.. .*./..*"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text", "grids"),
    [
        # From `save`, also in shapes that could be taken for a header or for labels
        ("a.txt", "0 0 1\n1 0 0\n", ONE),
        ("a.csv", "0,0,1\n1,0,0\n", ONE),
        ("a.tsv", "0\t0\t1\n1\t0\t0\n", ONE),
        ("a.json", '{"mineBoard": [[0,0,1],[1,0,0]]}\n', ONE),
        ("a.csv", "0,1\n0,1\n0,0\n", ".*/.*/.."),
        ("a.csv", "1,0\n0,0\n", "*./.."),
        ("a.txt", "1 1\n0 1\n", "**/.*"),
        ("a.txt", "1 1 1\n", "***"),
        ("a.csv", "0\n1\n0\n", "./*/."),
        # From `generate`, in each format, with --count and with --json
        ("a", "0 0 1\n1 0 0\n\n0 1 0\n0 0 1\n", TWO),
        ("a", "..*\n*..\n\n.*.\n..*\n", TWO),
        ("a", "1 2 9\n9 2 1\n\n1 9 2\n1 2 9\n", TWO),
        ("a", "?b=32&m=60\n?b=32&m=8g\n", TWO),
        ("a", '{"mineBoard": [[0,0,1],[1,0,0]]}\n{"mineBoard": [[0,1,0],[0,0,1]]}\n', TWO),
        ("a", '{"board": [[1,2,9],[9,2,1]]}\n{"board": [[1,9,2],[1,2,9]]}\n', TWO),
        ("a", '{"link": "?b=32&m=60"}\n{"link": "?b=32&m=8g"}\n', TWO),
        ("a", "2 2\n9 9\n2 2\n", "../**/.."),
        ("a", "9 9\n9 9\n", "**/**"),
        ("a", "0 1 0\n\n1 0 0\n", ".*. *.."),
        ("a", "1 9 1\n\n9 1 0\n", ".*. *.."),
        ("a", "*\n\n*\n", "* *"),
    ],
)
def test_a_grid(read, name, text, grids, end):
    assert read(text.replace("\n", end), name) == grids


@pytest.mark.parametrize(("topology", "indent"), [("torus", ""), ("hex", " ")])
def test_one_comment_states_the_topology_of_a_run_of_grids(topology, indent):
    text = f"# topology: {topology}\n0 0 1\n{indent}0 0 0\n0 0 0\n\n0 0 0\n{indent}1 0 0\n0 0 0\n"
    grids = fm.loads(text)
    assert (grids.shape, grids.topology) == ((2, 3, 3), fm.TopologyArray([0], topology).topology)


@pytest.mark.parametrize(
    ("name", "text", "cells"),
    [
        ("a.mine", "3x2x1\n01F\n01H\n", "01F/01-"),
        ("a.mine", "1x3x1\n0\n1\nH\n", "0/1/-"),
        ("a.mine", "3x2x1\n012\n1HH\n", "012/1--"),
        ("a.json", '{"view": [[0,1,-2],[0,1,-1]],"mines": 1}\n', "01F/01-"),
    ],
)
def test_a_position(file, name, text, cells):
    position = fm.load_position(file(name, text))
    assert (fm.render(position.view, separator="").replace("\n", "/"), position.mines) == (cells, 1)
