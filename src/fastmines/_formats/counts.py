"""A mine count that a line beside a view states, such as "Mines: 10"."""

import re

# "Mines: 10" starts a line or a field, and ends one. "Flagged mines: 3" is another number.
_COUNT = r"[-#*/\" \t]{0,8}+(?:total |number of )?mines\**+ ?[:=]\**+[ \t]*+([0-9]{1,10})"
_FIELD = re.compile(rf"(?:^|[,;|]|  ){_COUNT}(?=\.?[*\"]*+(?:[ \t]*+(?:$|[,;|](?!\d))|  ))", re.I)
_LINE = re.compile(rf"{_COUNT}\W*+", re.IGNORECASE)
_CAPTION = re.compile(rb"^# (?:Game|Position|Puzzle) \d+x\d.{0,200}?, (\d{1,10}) mines?\b", re.M)


def stated(data: bytes) -> set[int]:
    counts = _CAPTION.findall(data) if b" mine" in data else []  # as `print(game)` writes it
    if re.search(rb"mines\**+ ?[:=]", data.lower()):
        counts += [n for line in data.decode().splitlines() for n in _FIELD.findall(line[:200])]
    return set(map(int, counts))


def as_comment(line: str) -> str:
    """Keep a line that is only a count from being taken for a row of two cells."""
    return "# the count" if len(line) < 200 and _LINE.fullmatch(line) else line
