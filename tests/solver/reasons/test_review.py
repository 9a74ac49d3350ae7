"""The verdicts on a whole game."""

import numpy as np
import pytest
from level_oracles import BOARDS
from verdict_oracle import Referee, assert_agrees

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")


@pytest.mark.parametrize("name", BOARDS)
def test_a_review_agrees_with_brute_force_at_each_turn(name):
    rows, cols, topology = BOARDS[name]
    rng = np.random.default_rng(1)
    for index, rule in enumerate(["any", "safe"] * 2):
        game = fm.Game(rows, cols, 3, seed=1, index=index, first_click=rule, topology=topology)
        expected = []
        while game.status == fm.Status.PLAYING and len(expected) < 25:
            action = str(rng.choice(["reveal", "flag", "chord"]))
            cell = tuple(rng.integers((rows, cols)).tolist())
            judged = Referee(np.asarray(game.view), 3, topology).judge(action, cell)
            is_click = action == "reveal" or game.view[cell] == fm.FLAG
            if rule == "safe" and game.grid is None and is_click and judged[0] != "wasted":
                judged = "proved", 0, 0, 1
            expected.append(judged)
            getattr(game, action)(*cell)
        before = game.to_json()
        assert_agrees(solver.review(game), expected)
        assert solver.review(fm.Game.from_json(before)) == solver.review(game)
        assert game.to_json() == before


def test_luck_has_no_part_in_it():
    games = [fm.Game.from_grid(grid, view=[[-1, 1, -1]]) for grid in ([[1, 0, 0]], [[0, 0, 1]])]
    assert [game.reveal(0, 0) for game in games] == [0, 1]
    assert solver.review(games[0]) == solver.review(games[1])
    assert solver.review(games[0]).verdict.tolist() == ["forced"]


def test_a_game_with_no_move_has_an_empty_table():
    table = solver.review(fm.Game(3, 3, 1)).table()
    assert {name: column.shape for name, column in table.items()} == dict.fromkeys(
        ["verdict", "risk", "least_risk", "logic"], (0,)
    )


def test_errors():
    game = fm.Game.from_grid([[1, 0, 0], [0, 0, 0], [0, 0, 1]])
    game.reveal(1, 1), game.reveal(0, 1)
    with pytest.raises(solver.LimitError, match=r"move 1: .*max_work=2"):
        solver.review(game, max_work=2)
    with pytest.raises(TypeError, match="must be a Game"):
        solver.review(game.view)
