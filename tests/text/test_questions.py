"""Questions, their answer keys, and scores."""

import json

import numpy as np
import pytest
from level_oracles import Sheet

import fastmines as fm
from brute_force import fitting_boards
from fastmines import solver, text

QUESTION = {"safe": [[0, 1], [2, 3], [2, 4]], "mines": [[4, 5]]}
WHOLE = "safe: (0, 1), (2, 3), (2, 4)\nmines: (4, 5)"


def check(question, level):
    view = np.array(question["view"])
    known = {
        each: Sheet(view, 4, fm.Topology()).settle(each) for each in (level - 1, level, 4) if each
    }
    assert known.get(level - 1, {}) != known[level] == known[4]
    for value, kind in enumerate(["safe", "mines"]):
        cells = sorted(cell for cell in known[4] if known[4][cell] == value)
        assert question[kind] == list(map(list, cells))
    assert all(str(cell) in question["reasoning"] for cell in known[4])
    assert np.array_equal(fm.loads_position(question["prompt"].split("\n\n")[1], 4).view, view)
    assert "4 rows, 4 columns and 4 mines" in question["prompt"]
    assert text.score(question, f"{question['reasoning']}\n{question['answer']}") == 1
    assert text.score(question, question["prompt"]) == 0


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("logic", ["single", "pair", "total"])
def test_a_key_is_complete_and_needs_its_level(logic):
    made = text.questions(4, 4, 4, 3, logic=logic, seed=1)
    assert json.loads(json.dumps(made)) == made
    assert [(each["logic"], each["index"], each["total"]) for each in made] == [
        (logic, index, 4) for index in range(3)
    ]
    for question in made:
        check(question, solver.Logic[logic.upper()])


@pytest.mark.usefixtures("compiled")
def test_a_rare_level_is_found():
    for question in text.questions(4, 4, 4, 3, logic="clues", seed=1):
        check(question, solver.Logic.CLUES)


@pytest.mark.usefixtures("compiled")
def test_questions_follow_their_index_and_split():
    options = {"logic": "pair", "seed": 1, "split": "test"}
    made = text.questions(6, 6, 6, 5, **options)
    assert text.questions(6, 6, 6, 2, index=3, **options) == made[3:]
    views = solver.positions(6, 6, 6, 5, **options).views
    assert [question["view"] for question in made] == views.tolist()


def test_a_question_needs_a_level_of_logic():
    with pytest.raises(ValueError, match="logic must be"):
        text.questions(4, 4, 4, 1, logic="guess", seed=1)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (WHOLE, 1),
        (f"Is it safe: (9, 9)? No.\n{WHOLE}\nThat is because of the 1 at (7, 7).", 1),
        ("**Mines**: [4,5].\n**Safe cells:**\n- (2,4)\n- (0,1) and (2, 3)", 1),
        (json.dumps(QUESTION, indent=4), 1),
        (r"\boxed{\text{safe}: (0,1),(2,3),(2,4); \text{mines}: (4,5)}", 1),
        ("safe: (0, 1), (2, 3)\nmines: none", 0.5),
        ("safe: (0, 1), (0, 1), (0, 1)", 0.25),
        ("mine: (4, 5)", 0.25),
        (f"{WHOLE}, (0, 1)", 0),
        (f"{WHOLE}, (5, 5)", 0),
        (f"{WHOLE}, (-1, 5)", 0),
        (f"{WHOLE}, (5, {'9' * 20})", 0),
        (f"{WHOLE}\nsafe: none\nmines: none", 0),
        ("unsafe: (0, 1)", 0),
        ("I cannot tell.", 0),
        ("", 0),
    ],
)
def test_scores(reply, expected):
    assert text.score(QUESTION, reply) == expected


@pytest.mark.usefixtures("compiled")
def test_naming_every_cell_earns_nothing():
    for question in text.questions(4, 4, 3, 50, logic="single", seed=1):
        view = np.array(question["view"])
        hidden = np.argwhere(view == fm.HIDDEN).tolist()
        for reply in (f"safe: {hidden}", f"mines: {hidden}", f"safe: {hidden} mines: {hidden}"):
            assert text.score(question, reply) == 0
        boards = fitting_boards(view, 3)  # Nor does a layout that only happens to fit.
        is_mine = boards[0] == fm.MINE
        safe, mines = np.argwhere((view < 0) & ~is_mine).tolist(), np.argwhere(is_mine).tolist()
        assert text.score(question, f"safe: {safe} mines: {mines}") == (len(boards) == 1)


@pytest.mark.parametrize(
    ("question", "reply", "error"),
    [
        (WHOLE, QUESTION, TypeError),
        (QUESTION, [{"content": WHOLE}], TypeError),
        ({"safe": []}, WHOLE, ValueError),
        ({"safe": [], "mines": []}, WHOLE, ValueError),
        ({"safe": [], "mines": 10}, WHOLE, ValueError),
    ],
)
def test_bad_arguments(question, reply, error):
    with pytest.raises(error, match="must be a"):
        text.score(question, reply)
