"""How a reply writes a cell.

Every repeat in a pattern of this package is bounded, or is possessive and cannot begin again
inside itself. So a search takes linear time, whatever a model wrote.
"""

from .._support.checks import brief_repr

NUMBER = r"-?[0-9]++(?!\.[0-9])"
# What parts the numbers may be JSON's comma and new line, or one of LaTeX's spaces.
PAIR = rf"({NUMBER})(?:,\s{{0,40}}+|[ \t;~]|\\[ ,;]){{1,8}}+({NUMBER})"
BRACKETED = rf"[(\[]\s{{0,40}}+{PAIR}\s{{0,40}}+(?:\\right)?\\?[)\]]"
_MOST_DIGITS = 10


def check_reply(reply: object) -> str:
    """Return a reply in lower case."""
    if not isinstance(reply, str):
        raise TypeError(f"reply must be a string, got {brief_repr(reply)}")
    return reply.lower()


def read_cell(row: str, col: str) -> tuple[int, int]:
    """Refuse a long number unread, as `int` takes quadratic time."""
    if max(len(row), len(col)) > _MOST_DIGITS:
        raise ValueError(f"no board has a row or a column of over {_MOST_DIGITS} digits")
    return int(row), int(col)
