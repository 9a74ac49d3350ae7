"""Finding the move in a model's reply."""

from __future__ import annotations

import re

from .._support.cells import Action
from .._support.checks import brief_repr
from ._cells import BRACKETED, NUMBER, PAIR, check_reply, read_cell

_ACTIONS: dict[str, Action] = {
    **dict.fromkeys(["reveal", "open", "click", "uncover"], "reveal"),
    **dict.fromkeys(["flag", "unflag", "mark", "right-click", "right click"], "flag"),
    "chord": "chord",
}
# What may stand between an action and its cell, as in "flag the cell at" or "\text{flag }".
_FILLER = r"[^\w.!?-]|(?:a|the|on|at|cell|square|tile|mine|position|left|args|arguments)\b"
_VERB = rf"\b(?P<verb>{'|'.join(_ACTIONS)})(?:g?ing)?\b(?:{_FILLER}){{0,40}}?"

_ROW = rf"\brow[\s\"'*:=]{{0,8}}+({NUMBER})"
_COL = rf"\bcol(?:umn)?[\s\"'*:=]{{0,8}}+({NUMBER})"
_AND = r"[\s\"'*,;]{0,40}+(?:and )?"
_KEY = r"[{,]\s{0,40}+[\"']?(row|col|column|action)[\"']?\s{0,8}+:"
_FORMS = [
    rf"(?={_KEY}|\{{[^{{}}]*?{_KEY})(?P<object>\{{[^{{}}]*+\}})",
    BRACKETED,
    rf"{_ROW}{_AND}{_COL}",
    rf"(?P<reversed>{_COL}{_AND}{_ROW})",
    rf"(?(verb){PAIR}(?![ ,]{{1,2}}[0-9])|(?!))",  # two bare numbers after an action,
    rf"(?:^|[{{`>])[ \t]{{0,40}}+{PAIR}(?=[ \t.\r]{{0,40}}+(?:$|[}}`<]))",  # or by themselves
]
_MOVE = re.compile(f"(?:{_VERB})?(?:{'|'.join(_FORMS)})", re.MULTILINE)
_FIELD = re.compile(rf"{_KEY}[\s\"']{{0,8}}+([\w.-]*+)")
_REASON = re.compile(r"[^\w\n.]{0,8}+(?:because|since|as)\b[^.\n]{0,400}+")
_NUMBERS = re.compile(NUMBER)


def parse_move(reply: str) -> tuple[Action, int, int]:
    r"""Find the last move of a reply. Time is linear in its length, and nothing is evaluated.

    Parameters
    ----------
    reply : str
        Any text. A move is written as ``reveal 3 2``, ``flag (3, 2)``, ``[3 2]``, ``row 3, col 2``,
        or JSON with ``row``, ``col`` and perhaps ``action``. Two bare numbers count if they are
        alone on a line, in ``\boxed{}``, in a fence or between tags.

    Returns
    -------
    action : {"reveal", "flag", "chord"}
        It is "reveal" if the move names none. "open", "click" and "uncover" mean that too, and
        "mark" and "unflag" mean "flag", which sets or lifts one.
    row, col : int
        As they were written, so they may be off the board.

    Raises
    ------
    ValueError
        If there is no move, or the last one cannot be read. The message can be shown to the model.

    Notes
    -----
    A cell that is only part of a move's reason, as in "reveal 3 2 because of (2, 2)", is no move.

    Examples
    --------
    >>> from fastmines.text import parse_move
    >>> parse_move(r"I could reveal 0 0, but (1, 1) says no. \boxed{flag 3 2}")
    ('flag', 3, 2)
    >>> parse_move('{"col": 2, "row": 3}')
    ('reveal', 3, 2)
    """
    text, last, reason_ends = check_reply(reply), None, 0
    for found in _MOVE.finditer(text):
        if found["verb"] or found.start() >= reason_ends:
            last = found
            reason = _REASON.match(text, found.end())
            reason_ends = reason.end() if reason else 0
    if last is None:
        raise ValueError("the reply has no move: it needs an action, a row and a column")
    verb = last["verb"] or "reveal"
    if last["object"]:
        return _read_object(last["object"], verb)
    row, col = _NUMBERS.findall(last[0])[:: -1 if last["reversed"] else 1]
    return _ACTIONS[verb], *read_cell(row, col)


def _read_object(text: str, verb: str) -> tuple[Action, int, int]:
    """Read the fields of a JSON object. Models often spoil its quotes, so none are needed."""
    fields = {key.removesuffix("umn"): value for key, value in _FIELD.findall(text)}
    verb = fields.get("action", verb)
    if verb not in _ACTIONS:
        raise ValueError(f'"action" must be "reveal", "flag" or "chord", got {brief_repr(verb)}')
    if not fields.keys() & {"row", "col"}:  # The cell is in a field of another name.
        return _ACTIONS[verb], *parse_move(text[1:])[1:]
    for key in ("row", "col"):
        if not _NUMBERS.fullmatch(value := fields.get(key, "")):
            raise ValueError(f'"{key}" must be a whole number, got {brief_repr(value)}')
    return _ACTIONS[verb], *read_cell(fields["row"], fields["col"])
