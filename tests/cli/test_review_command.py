from pathlib import Path

import pytest

import fastmines as fm


def recorded():
    game = fm.Game.from_grid([[1, 0, 0, 0, 0, 0]], view=[[-1, 1, -1, -1, -1, -1]])
    game.flag(0, 2), game.reveal(0, 2), game.reveal(0, 5), game.reveal(0, 0)
    return game.to_json()


def test_it_prints_a_line_for_each_move(run):
    Path("game.json").write_text(recorded())
    assert run("review game.json")[1].splitlines() == [
        "0 flag 0,2: needless (risk 50.0%)",
        "1 reveal 0,2: wasted",
        "2 reveal 0,5: proved (logic: total)",
        "3 reveal 0,0: blunder (logic: single)",
        "Moves: proved 1, needless 1, blunder 1, wasted 1. The game is lost.",
    ]


def test_json_from_standard_input(ask):
    result = ask("review", recorded())
    assert (result["status"], len(result["moves"])) == ("lost", 4)
    assert result["moves"][0] == {
        **{"action": "flag", "row": 0, "col": 2, "verdict": "needless"},
        **{"risk": 0.5, "least_risk": 0, "logic": "guess"},
    }


def test_a_game_with_no_move(run):
    assert run("review", fm.Game(3, 3, 1).to_json()) == (
        0,
        "Moves: none. The game is not over.\n",
        "",
    )


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("review board.txt", "board.txt: cannot restore"),
        ("review nothing.json", "nothing.json"),
        ("review --max-work 1", "raise --max-work"),
        ("play --record nowhere/game.json", "no such folder"),
        ("play --record .", "a file is needed"),
    ],
)
def test_a_mistake_gets_one_line(run, command, words):
    code, out, error = run(command, recorded())
    assert (code, out, error.count("\n")) == (1, "", 1)
    assert words in error
