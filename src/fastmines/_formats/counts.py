"""A mine count that a line beside a view states, such as "Mines: 10"."""

import re

# "Mines: 10" starts a line or a field, and ends one. "Flagged mines: 3" is another number.
_COUNT = r"[-#*/\" \t]{0,8}+(?:total |number of )?mines\**+ ?[:=]\**+[ \t]*+([0-9]{1,10})"
_FIELD = re.compile(rf"(?:^|[,;|]|  ){_COUNT}(?=\.?[*\"]*+(?:[ \t]*+(?:$|[,;|](?!\d))|  ))", re.I)
_LINE = re.compile(rf"{_COUNT}\W*+", re.IGNORECASE)


def stated(data: bytes) -> set[int]:
    if not re.search(rb"mines\**+ ?[:=]", data.lower()):
        return set()
    lines = (line[:200] for line in data.decode().splitlines())
    return {int(count) for line in lines for count in _FIELD.findall(line)}


def as_comment(line: str) -> str:
    """Keep a line that is only a count from being taken for a row of two cells."""
    return "# the count" if len(line) < 200 and _LINE.fullmatch(line) else line
