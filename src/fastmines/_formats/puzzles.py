"""What `fastmines puzzle` prints beside a view: a comment in text, or further fields in JSON."""

import re

ANSWER_FIELDS = ("solution", "logic", "steps", "seed", "index")  # a position has no use for them
_COMMENT = re.compile(rb"^# mines: ([0-9]{1,10}), logic: [a-z]+ *(?=\r|$)", re.MULTILINE)


def to_comment(mines: int, logic: str) -> str:
    return f"# mines: {mines}, logic: {logic}\n"


def stated_mines(data: bytes) -> set[int]:
    """Return the mine counts that the comments in some text give."""
    return set(map(int, _COMMENT.findall(data))) if b"# mines:" in data else set()
