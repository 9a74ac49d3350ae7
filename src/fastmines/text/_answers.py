"""The answer to a question: how it is written, read and scored."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from .._support.checks import brief_repr
from ._cells import BRACKETED, check_reply, read_cell

_HEADING = re.compile(
    r"\b(?:(?P<safe>safe)|mines?)(?:[ _](?:cells?|squares?|are|is)){0,2}[\s\"'*}]{0,8}+[:=]"
)
_ITEM = re.compile(rf"(?:\W|and\b|left\b){{0,80}}?{BRACKETED}")


def write_answer(safe: Iterable[tuple[int, int]], mines: Iterable[tuple[int, int]]) -> str:
    lists = {"safe": safe, "mines": mines}
    return "\n".join(f"{name}: {', '.join(map(str, lists[name])) or 'none'}" for name in lists)


def score(question: Mapping[str, Any], reply: str) -> float:
    """Score a reply to one of `questions`: the share of the certain cells that it names.

    One false claim makes it 0, as one wrong click loses a game. So nothing is earned by naming
    every cell, or by calling a cell both safe and a mine.

    Parameters
    ----------
    question : dict
        Only its "safe" and "mines" are read.
    reply : str
        Only the cells listed straight after its last "safe:" and its last "mines:" count, so it may
        show its working. They are written as ``(3, 2)`` or ``[3, 2]``. Case, Markdown and the
        quotes of JSON do not matter.

    Returns
    -------
    float
        From 0 to 1. Only the whole answer gets 1.

    Examples
    --------
    >>> from fastmines.text import score
    >>> question = {"safe": [[0, 1], [2, 3], [2, 4]], "mines": [[4, 5]]}
    >>> score(question, "safe: (0, 1), (2, 3). mines: (4, 5)")
    0.75
    >>> score(question, "safe: (0, 1), (2, 3), (4, 5)")
    0.0
    """
    key, text = _read_key(question), check_reply(reply)
    starts = {found["safe"] or "mines": found.end() for found in _HEADING.finditer(text)}
    claims = set()
    for kind, position in starts.items():
        while item := _ITEM.match(text, position):
            try:
                claims.add((kind, *read_cell(*item.groups())))
            except ValueError:
                return 0.0
            position = item.end()
    return len(claims) / len(key) if claims <= key else 0.0


def _read_key(question: Mapping[str, Any]) -> set[tuple[str, int, int]]:
    try:
        key = {(kind, int(r), int(c)) for kind in ("safe", "mines") for r, c in question[kind]}
    except (LookupError, TypeError, ValueError):
        key = set()
    if not key:
        error = ValueError if isinstance(question, Mapping) else TypeError
        raise error(
            'question must be a dict whose "safe" and "mines" list its (row, col) pairs, '
            f"got {brief_repr(question)}"
        )
    return key
