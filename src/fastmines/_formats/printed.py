"""What Python prints for an array, a tensor, or each row of a list: rows in square brackets."""

import re

_START = re.compile(
    r"""\s*+(?: (?:array|tensor)\(\[                                  # array([[0, 1], ...
              | \[{2,3}\s*+[^\s,\[\]]++ (?:\s++[^\s,\]] | \]\s++\[)   # [[0 1] ...
              | \[[^\[\]"]++\]\s++\[ )                                # [0, 1] on each line""",
    re.VERBOSE,
)
_END = re.compile(rb"\](?:[^\[\]()]*+\))?\s*+\Z")  # perhaps with ", dtype=uint8)"
_TAIL = 200  # bytes, in which to look for that
_BLANK_LINE = re.compile(rb"\] *+\n *+\n")  # ends a grid, as a second bracket does
_TO_ROWS = bytes.maketrans(b"]\n,", b"\n  ")


def is_printed(head: str) -> bool:
    return bool(_START.match(head))


def to_text(text: bytes) -> bytes:
    """Put each row on a line, since NumPy wraps long ones. A truncated text stays as it is."""
    last = _END.search(text, max(len(text) - _TAIL, 0))
    if not last or text.count(b"[") != text.count(b"]"):
        return text
    if b"..." in text:
        raise ValueError("'...' stands where printing left out cells: save the array with `save`")
    rows = _BLANK_LINE.sub(b"]]", text[text.index(b"[") : last.start() + 1])
    return rows.translate(_TO_ROWS, b"['")
