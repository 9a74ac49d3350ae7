"""A mine count that stands beside a view, and what else `fastmines puzzle` prints there."""

import re

ANSWER_FIELDS = ("solution", "logic", "steps", "seed", "index")  # a position has no use for them
# "Mines: 10" starts a line or a field, and ends one. "Flagged mines: 3" is another number.
_COUNT = r"[-#*/\" \t]{0,8}+(?:total |number of )?mines\**+ ?[:=]\**+[ \t]*+([0-9]{1,10})"
_FIELD = re.compile(rf"(?:^|[,;|]|  ){_COUNT}(?=\.?[*\"]*+(?:[ \t]*+(?:$|[,;|](?!\d))|  ))", re.I)
_LINE = re.compile(rf"{_COUNT}\W*+", re.IGNORECASE)


def to_comment(mines: int, logic: str) -> str:
    return f"# mines: {mines}, logic: {logic}\n"


def stated_mines(data: bytes) -> set[int]:
    """Return the mine counts that some text gives."""
    if not re.search(rb"mines\**+ ?[:=]", data.lower()):
        return set()
    lines = (line[:200] for line in data.decode().splitlines())
    return {int(count) for line in lines for count in _FIELD.findall(line)}


def as_comment(line: str) -> str:
    """Keep a line that is only a count from being taken for a row of two cells."""
    return "# the count" if len(line) < 200 and _LINE.fullmatch(line) else line
