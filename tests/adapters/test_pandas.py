"""Results as tables of pandas."""

import pytest

import fastmines as fm
from fastmines import solver

pd = pytest.importorskip("pandas")
pytestmark = pytest.mark.usefixtures("backend")

BOARD = (4, 5, 3)


def records(result):
    return pd.DataFrame(result.table()).to_dict("records")


def grids(**which):
    return fm.place_mines(*BOARD, seed=1, safe=(0, 0), **which)


def first_guesses(**which):
    played = solver.play(grids(**which), start=(0, 0), max_guesses=0)
    views = played.views.copy()
    views[played.won] = fm.HIDDEN  # A game that is over has no move.
    return solver.best_move(views, BOARD[2])


# Four boards are as many as the rows, so that a grid could be taken for a column.
@pytest.mark.parametrize("size", [1, 4, 7])
@pytest.mark.parametrize(
    ("make", "columns"),
    [
        (lambda **which: fm.board_stats(grids(**which)), ["bbbv", "openings", "islands"]),
        (first_guesses, ["row", "col", "risk"]),
        (lambda **which: solver.play(grids(**which)), ["won", "guesses"]),
        (lambda **which: solver.puzzle(*BOARD, seed=1, **which), ["logic", "mines"]),
    ],
    ids=["BoardStats", "Move", "PlayResult", "Puzzle"],
)
def test_each_row_is_the_result_for_that_board_alone(make, columns, size):
    alone = [make(index=index) for index in range(size)]
    expected = [{name: getattr(result, name) for name in columns} for result in alone]
    assert records(make(size=size)) == expected
    assert records(alone[0]) == expected[:1]


def test_a_step_has_a_row_for_each_game():
    batch = fm.GameBatch.from_grids([[[1, 0, 0]], [[0, 0, 1]], [[0, 1, 0]]])
    assert records(batch.step([0, 0, 0])) == [
        {"opened": 0, "status": fm.Status.LOST},
        {"opened": 2, "status": fm.Status.WON},
        {"opened": 1, "status": fm.Status.PLAYING},
    ]


def test_openings_have_a_row_each():
    found = fm.openings([[0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [0, 0, 0, 0, 0, 1]])
    assert records(found) == [
        {"label": 1, "zeros": 3, "cells": 6, "spans_rows": True, "spans_cols": False},
        {"label": 2, "zeros": 2, "cells": 6, "spans_rows": False, "spans_cols": False},
    ]
    assert records(fm.openings([[1]])) == []


def test_a_change_to_the_columns_leaves_the_result():
    stats = fm.board_stats(grids(size=3))
    stats.table()["bbbv"][:] = 0
    assert stats == fm.board_stats(grids(size=3))
