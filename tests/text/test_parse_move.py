"""Moves as models write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastmines.text import parse_move

REVEALS = [
    "reveal 3 2",
    "REVEAL 3, 2.",
    "Reveal(3,2)",
    "**Move:** reveal 3 2",
    "I will click on the cell at (3, 2)!",
    "(3, 2)",
    "[3 2]",
    "[reveal 3 2]",
    "3 2",
    "So:\r\n3, 2\r\n",
    r"\boxed{3 2}",
    r"\boxed{(3, 2)}",
    r"$\boxed{\left(3,\ 2\right)}$",
    r"\boxed{\text{reveal } 3\ 2}",
    "```\n3 2\n```",
    "```text\nreveal 3 2\n```",
    "`3 2`",
    "<think>flag 1 1</think><answer>3 2</answer>",
    "row 3, column 2",
    "Column 2 and row 3",
    "reveal(row=3, col=2)",
    '{"row": 3, "col": 2}',
    '```json\n{\n  "col": 2,\n  "row": 3\n}\n```',
    "{'row': '3', 'column': '2', 'action': 'open'}",
    '{"why": "I must not flag (1, 1)", "row": 3, "col": 2, "note": "see (0, 0)"}',
    '{"move": {"row": 3, "col": 2}}',
    '{"action": "reveal 3 2"}',
    '{"cell": [\n  3,\n  2\n]}',
    "flag 0 0. No, wait: (3, 2)",
    "reveal 1 1\nreveal 3 2",
    "reveal 3 2 because the 1 at (2, 2) already touches (1, 1)",
    "flag 1 1 since it is a mine, or rather reveal 3 2",
    "That cell needs no flag. (3, 2)",
    "reveal 3 2\n  0 1 2\n0 1 1 ?",
]
FLAGS = [
    "flag 3 2",
    "[flag 3 2]",
    "Place a flag on (3, 2).",
    "Flagging the mine at row 3, col 2",
    "unflag 3 2",
    "right-click (3, 2)",
    "Mark (3, 2) as a mine",
    r"\boxed{flag 3 2}",
    r"\boxed{\text{flag}\ (3, 2)}",
    '{"row": 3, "action": "flag", "col": 2}',
    '{"cell": [3, 2], "action": "flag"}',
    '{"action": "flag", "cell": {"row": 3, "col": 2}}',
    '{"name": "flag", "arguments": {"row": 3, "col": 2}}',
]


@pytest.mark.parametrize(
    ("reply", "action"),
    [*((each, "reveal") for each in REVEALS), *((each, "flag") for each in FLAGS)],
)
def test_the_last_move_is_found(reply, action):
    assert parse_move(reply) == (action, 3, 2)


def test_a_cell_is_as_it_was_written():
    assert parse_move("chord -1 200") == ("chord", -1, 200)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("", "no move"),
        ("reveal ROW COL", "no move"),
        ("reveal 3", "no move"),
        ("reveal 32", "no move"),
        ("reveal 3 2.5", "no move"),
        ("reveal 3 2 1", "no move"),
        ("(1, 2, 3)", "no move"),
        ("There are 3 2s here", "no move"),
        ("reveal __import__('os') 1", "no move"),
        ('{"action": "flag"}', "no move"),
        ('{"row": 3}', '"col" must be a whole number'),
        ('{"row": 3.5, "col": 2}', "\"row\" must be a whole number, got '3.5'"),
        ('{"row": true, "col": 2}', '"row" must be a whole number'),
        ('{"action": "jump", "row": 3, "col": 2}', '"action" must be'),
        pytest.param("reveal 1 1, or reveal 1 " + "9" * 10**5, "10 digits", id="long number"),
    ],
)
def test_an_error_says_why(reply, words):
    with pytest.raises(ValueError, match=words):
        parse_move(reply)


@pytest.mark.parametrize("reply", [None, b"reveal 3 2", ["reveal 3 2"]])
def test_a_reply_is_a_string(reply):
    with pytest.raises(TypeError, match="reply must be a string"):
        parse_move(reply)


PIECES = ["reveal ", "flag", "{", "}", "(", ")", "[", '"row":', '"action":', "col ", "1", " ", ","]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_whatever_comes_before_a_move_is_ignored(noise):
    assert parse_move(f"{noise}\nSo I reveal 3 2") == ("reveal", 3, 2)


@pytest.mark.parametrize("piece", [*PIECES, '{"a":', "(1,1) as "])
def test_a_reply_that_repeats_itself_is_read(piece):
    """A search of quadratic time would take minutes."""
    assert parse_move(piece * (200_000 // len(piece)) + "\nSo I flag 3 2") == ("flag", 3, 2)
