"""Questions about positions, with their answers and reasons."""

from __future__ import annotations

from typing import Any, SupportsIndex

from .. import solver
from .._support.cells import View
from .._support.checks import check_index
from .._support.seed import Seed
from ..solver._common.levels import LogicLike, check_logic
from ..solver._data.split import Split
from ._answers import write_answer
from ._prompts import draw, introduce

_TASK = """Which hidden cells are certainly safe, and which are certainly mines? Name all of them, \
and no others. End with these two lines, and write none for an empty list:
safe: (row, col), (row, col)
mines: (row, col), (row, col)"""


def questions(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    size: SupportsIndex,
    *,
    logic: LogicLike,
    seed: Seed,
    index: SupportsIndex = 0,
    split: Split | None = None,
) -> list[dict[str, Any]]:
    """Make questions that ask for every certain cell of a position from real play.

    Parameters
    ----------
    rows, cols, mines, size, seed, index, split
        As for `fastmines.solver.positions`, which gives the positions.
    logic : {"single", "pair", "clues", "total"} or Logic
        The level that the whole answer needs: no less, and no more.

    Returns
    -------
    list of dict
        Each is ready for JSON, and for `score`.

        - "prompt": the rules, the board and the question
        - "reasoning": the steps of `fastmines.solver.deductions`, a sentence to a line
        - "answer": the two lines that the prompt asks for
        - "safe", "mines": the same cells, as lists of ``[row, col]``
        - "view", "total": the position, and how many mines its board has
        - "logic", "index": the level's name, and the position's index

    Raises
    ------
    LimitError
        If the board has next to no positions of that level and split.

    Examples
    --------
    >>> from fastmines import text
    >>> question = text.questions(5, 5, 4, 10, logic="pair", seed=1, split="train")[0]
    >>> text.score(question, question["reasoning"] + "\\n" + question["answer"])
    1.0
    """
    level, first = check_logic(logic), check_index(index)
    found = solver.positions(
        rows, cols, mines, size, seed=seed, index=first, split=split, logic=level
    )
    return [
        _question(view, found.mines) | {"logic": level.name.lower(), "index": first + k}
        for k, view in enumerate(found.views)
    ]


def _question(view: View, total: int) -> dict[str, Any]:
    steps = solver.deductions(view, total)
    safe = sorted(cell for step in steps for cell in step.safe)
    mines = sorted(cell for step in steps for cell in step.mines)
    rows, cols = view.shape
    return {
        "prompt": f"{introduce(rows, cols, total)}\n\n{draw(view)}\n\n{_TASK}",
        "reasoning": "\n".join(map(str, steps)),
        "answer": write_answer(safe, mines),
        "safe": list(map(list, safe)),
        "mines": list(map(list, mines)),
        "view": view.tolist(),
        "total": total,
    }
