"""What each level of logic settles."""

from dataclasses import replace

from ...levels import Logic
from ...records import NO_TOTAL
from ..counting.analysis import Analysis, Knowledge
from .agenda import Agenda


def settled(knowledge: Knowledge, logic: int) -> dict[int, int]:
    """Return 1 or 0 for each hidden cell that a level settles. A count needs a layout to fit."""
    if logic >= Logic.CLUES:
        mines = knowledge.mines if logic == Logic.TOTAL else NO_TOTAL
        risks = Analysis(replace(knowledge, mines=mines)).risks
        hidden = (cell for cell in knowledge.cells if cell not in knowledge.numbers)
        return {cell: int(risks[cell]) for cell in hidden if risks[cell] in (0, 1)}
    agenda = Agenda(knowledge)
    while agenda.take_step(logic):
        pass
    return agenda.known
