"""How the commands and the terminal game give the solver's reasons."""

from typing import Any, NamedTuple

from .. import Game, solver


def step_as_json(step: solver.Deduction) -> dict[str, Any]:
    cells = {"safe": step.safe, "mines": step.mines, "clues": step.clues}
    return cells | {"logic": step.logic.name.lower(), "text": str(step)}


class Hint(NamedTuple):
    move: solver.Move
    steps: list[solver.Deduction]  # why it is safe; none for a guess


def find_hint(game: Game) -> Hint:
    """Find the safe cell that logic reaches first, or else the best guess."""
    for step in solver.deductions(game):
        if step.safe:
            row, col = step.safe[0]
            return Hint(solver.Move(row, col, 0.0), solver.explain(game, row, col))
    return Hint(solver.best_move(game), [])
