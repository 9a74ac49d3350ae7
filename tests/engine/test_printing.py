"""What `print` and a notebook show of games and results."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")

ROWS = [[[0, 0, 0, 1], [0, 0, 0, 0]], [[0, 0, 0, 0], [0, 0, 0, 1]], [[0, 0, 0, 1], [0, 0, 0, 1]]]


def cells_in(thing):
    """Return the text of each cell of its HTML, row by row."""
    rows = ElementTree.fromstring(thing._repr_html_()).iter("tr")
    return [[cell.text or "" for cell in row] for row in rows]


def test_a_game_prints_its_view_and_the_mine_that_was_hit():
    game = fm.Game.from_grid([[0, 0, 1, 0], [0, 0, 0, 1]])
    game.reveal(0, 0), game.flag(1, 3), game.reveal(0, 2)
    assert str(game).splitlines() == [
        "# Game 2x4, 2 mines, from a grid: lost, 4 of 6 safe cells open",
        "0 1 * -",
        "0 1 - F",
    ]


@pytest.mark.parametrize("member", [*fm.Status, *solver.Logic], ids=repr)
def test_a_status_or_a_level_prints_as_its_name_and_is_still_a_number(member):
    assert str(member) == f"{member}" == member.name
    assert f"{member:>9}" == member.name.rjust(9)
    assert f"{member:d}" == json.dumps(member) == str(member.value)
    assert f"{member:.1f}" == f"{member.value}.0"


def test_a_puzzle_prints_its_clues_and_not_its_solution():
    puzzle = solver.puzzle(4, 6, 6, logic="pair", seed=1)
    assert repr(puzzle) == "<Puzzle 4x6, 6 mines: needs PAIR logic>"
    assert str(puzzle) == f"# {repr(puzzle)[1:-1]}\n{fm.render(puzzle.view)}"
    shown = [[cell.strip() for cell in row] for row in cells_in(puzzle)]
    assert shown == [[str(n) * (n > 0) for n in row] for row in puzzle.view.tolist()]


def test_the_result_of_play_says_how_each_game_ended():
    assert str(solver.play(ROWS[0], start=(0, 0))).splitlines() == [
        "# PlayResult 2x4: lost, after 1 guess",
        "0 0 1 *",
        "0 0 1 -",
    ]
    grids, limits = [*ROWS, ROWS[0]], [1, 1, 1, 0]
    assert repr(solver.play(grids, start=(0, 0), max_guesses=limits)) == (
        "<PlayResult batch of 4, 2x4: 2 won, 1 lost, 1 stopped, after 2 guesses in all>"
    )


@pytest.mark.parametrize("topology", ["plane", "hex"])
def test_a_batch_shows_its_first_boards(topology):
    batch = fm.GameBatch(5, 4, 4, 3, seed=1, topology=topology)
    batch.step([0, 1, 2, 3, 4])
    puzzles = solver.puzzle(4, 4, 3, seed=1, size=5, topology=topology)
    data = solver.positions(4, 4, 3, 5, seed=1, topology=topology)
    for thing, views in (batch, batch.view), (puzzles, puzzles.view), (data, data.views):
        caption = f"{repr(thing)[1:-1]} (showing the first 3)"
        assert str(thing).startswith(f"# {caption}\n")
        assert str(thing).endswith("\n" + fm.render(views[:3]))
        boards, small = ElementTree.fromstring(thing._repr_html_())
        assert (len(boards), small.text) == (3, caption)


@given(
    rows=st.integers(1, 20),
    cols=st.integers(1, 20),
    seed=st.integers(0, 2**128 - 1),
    topology=st.sampled_from(["plane", "torus", "hex", "holes"]),
)
def test_a_printed_position_loads_as_itself(rows, cols, seed, topology):
    if topology != "plane":
        rows, cols = rows + 2, cols + 2
    if topology == "holes":
        topology = fm.Topology(holes=np.eye(rows, cols, 1, bool))
    game = fm.Game(rows, cols, rows * cols // 6, seed=seed, topology=topology)
    game.reveal(0, 0)
    position = fm.Position(game.view, game.mines)
    for thing in game, position:
        loaded = fm.loads_position(str(thing))
        assert loaded.mines == game.mines
        np.testing.assert_array_equal(loaded.view, game.view)
        assert loaded.topology.steps == game.topology.steps
        assert loaded.topology.wrap == game.topology.wrap


@pytest.mark.parametrize("shape", [(51, 3), (3, 51), (80, 60), (1, 60), (60, 1)])
def test_a_large_board_is_cropped_and_cannot_be_mistaken_for_a_whole_one(shape):
    game = fm.Game(*shape, 20, seed=1)
    game.reveal(0, 0)
    corner = game.view[:50, :50]
    assert str(game).splitlines()[1:] == [f"{row} ..." for row in fm.render(corner).splitlines()]
    assert "(showing the top left {}x{})".format(*corner.shape) in str(game)
    with pytest.raises(ValueError, match="the text"):
        fm.loads_position(str(game))


def test_a_printed_board_of_an_unnamed_topology_is_not_loaded_as_flat():
    game = fm.Game(4, 4, 2, topology=fm.Topology(wrap=(False, True)))
    with pytest.raises(ValueError, match="topology is custom"):
        fm.loads_position(str(game), 2)


@pytest.mark.parametrize("topology", ["torus", "hex"])
@pytest.mark.parametrize(("plain", "saved"), [("\n", "\r"), ("\n", "\r\n"), (" ", "\xa0")])
def test_a_pasted_game_keeps_its_topology_and_count(topology, plain, saved):
    game = fm.Game(6, 8, 6, seed=4, first_click="opening", topology=topology)
    game.reveal(0, 0)
    assert fm.loads_position(str(game).replace(plain, saved)) == fm.Position(game.view, 6)


def test_a_printed_mine_count_must_agree_with_one_that_is_given():
    puzzle = solver.puzzle(4, 6, 6, seed=1)
    assert fm.loads_position(str(puzzle), 6) == fm.Position(puzzle.view, 6)
    with pytest.raises(ValueError, match=r"6.*5|5.*6"):
        fm.loads_position(str(puzzle), 5)


def test_printing_changes_no_game():
    game = fm.Game(9, 9, 10, seed=1)
    before = game.to_json()
    assert "0 of 71" in str(game)
    assert "0 of 71" in game._repr_html_()
    assert game.to_json() == before


def test_a_review_prints_as_a_table_with_the_names_of_its_levels():
    game = fm.Game.from_grid([[1, 0, 0, 0, 0]])
    game.reveal(0, 1), game.flag(0, 4), game.reveal(0, 0)
    lines = [
        "    verdict  risk  least_risk  logic",
        "0    forced   0.2         0.2  GUESS",
        "1   blunder     1           0  TOTAL",
        "2  needless   0.5           0  GUESS",
    ]
    assert str(solver.review(game)).splitlines() == lines
    assert cells_in(solver.review(game))[1:] == [line.split() for line in lines[1:]]


def test_a_table_may_be_empty_or_long():
    assert str(solver.review(fm.Game(2, 2, 1))).split() == [
        "verdict",
        "risk",
        "least_risk",
        "logic",
    ]
    step = fm.GameBatch.from_grids([[[0, 1]]] * 2000).step([1] * 2000)
    lines = str(step).splitlines()
    assert lines[:2] + lines[10:] == [
        "   opened  status",
        "0       0    LOST",
        "9       0    LOST",
        "and 1,990 more rows",
    ]


def test_the_result_for_one_board_prints_on_one_line():
    for result in fm.board_stats(ROWS[0]), solver.best_move([[-1, 1, -1]], 1):
        assert (str(result), result._repr_html_()) == (repr(result), None)


def test_the_text_of_a_study_stays_text_in_a_notebook():
    settings = [{"rows": 2, "cols": 2, "mines": 1, "<b>": "<script>&"}]
    study = fm.study(lambda grids, _: {"<i>": grids.sum((1, 2))}, settings, 5, seed=1)
    shown = dict(zip(*cells_in(study), strict=True))
    assert (shown["<b>"], shown["name"], shown["mean"]) == ("<script>&", "<i>", "1")
    assert [line.split() for line in str(study).splitlines()] == cells_in(study)


def test_win_rates_print_as_sentences():
    both = solver.compare(1, 2, 1, 1000, "safest", solver.best_move, seed=3)
    outcome = "won 1,000 of 1,000 games: 100.00% (95% interval 99.62% to 100.00%)"
    assert str(both.first) == f"'safest' {outcome}; seed=3"
    assert str(both).splitlines() == [
        f"'safest' {outcome}",
        f"the second {outcome}",
        "first less second: +0.00% (95% interval -0.20% to +0.20%); seed=3",
    ]


def test_a_win_rate_prints_its_undecided_games():
    rate = solver.win_rate(9, 9, 25, 20, seed=1, max_work=10)
    assert rate.undecided
    assert f"with {len(rate.undecided)} undecided" in str(rate)


def test_ipython_shows_what_print_does():
    formatters = pytest.importorskip("IPython.core.formatters")
    game, both = fm.Game(3, 3, 1, seed=1), solver.compare(2, 2, 1, 10, "best", "safest", seed=1)
    settings = [{"rows": 2, "cols": 2, "mines": 1}]
    study = fm.study(lambda grids, _: {"n": grids[:, 0, 0]}, settings, 5)
    for thing in game, solver.play(ROWS), both, both.first, fm.sample_stats(2, 2, 1, 5), study:
        assert formatters.PlainTextFormatter()(thing) == str(thing)
    assert formatters.HTMLFormatter()(game) == game._repr_html_()
