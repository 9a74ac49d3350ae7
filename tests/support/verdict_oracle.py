"""The verdict on a move, by trying every layout of a tiny board."""

from fractions import Fraction

import numpy as np
from level_oracles import GUESS, SINGLE, Sheet, cells_of, touching

import fastmines as fm
from topology_positions import fitting_boards

WORST_LAST = ["proved", "forced", "needless", "blunder"]


class Referee:
    def __init__(self, view, mines, topology):
        self.view, self.touches = view, touching(topology, *view.shape).reshape(view.shape * 2)
        self.mined = fitting_boards(view, mines, topology) == fm.MINE
        sheet = Sheet(view, mines, topology)
        self.risks = {cell: self.chance_of_any([cell]) for cell in sheet.hidden}
        self.levels = dict.fromkeys(sheet.hidden, GUESS)
        for level in range(SINGLE, GUESS):
            self.levels |= {cell: min(level, self.levels[cell]) for cell in sheet.settle(level)}

    def chance_of_any(self, cells):
        hits = self.mined[:, *zip(*cells, strict=True)].any(axis=1)
        return Fraction(int(hits.sum()), len(hits))

    def judge(self, action, cell):
        """Return the verdict, the risk, the least risk and the level."""
        shown, least = self.view[cell], min(self.risks.values(), default=1)
        if action == "chord":
            around = self.touches[cell].astype(bool)
            is_ready = (self.view[around] == fm.FLAG).sum() == shown
            cells = cells_of(around & (self.view == fm.HIDDEN) & is_ready)
        else:
            cells = [cell] * int(shown == fm.HIDDEN or (shown, action) == (fm.FLAG, "flag"))
        if not cells or least == 1:
            return "wasted", 0, 0, SINGLE
        if (shown, action) == (fm.HIDDEN, "flag"):
            verdict = {1: "proved", 0: "blunder"}.get(self.risks[cell], "needless")
            return verdict, 1 - self.risks[cell], 0, self.levels[cell]
        guess = "needless" if 0 in self.risks.values() else "forced"
        verdicts = {
            each: {0: "proved", 1: "blunder"}.get(self.risks[each], guess) for each in cells
        }
        worst = max(verdicts.values(), key=WORST_LAST.index)
        level = max(self.levels[each] for each in cells if verdicts[each] == worst)
        return worst, self.chance_of_any(cells), least, level


def assert_agrees(judgement, expected):
    """Compare a Judgement of arrays with the referee's rows."""
    verdicts, risks, least, levels = (np.array(column) for column in zip(*expected, strict=True))
    assert judgement.verdict.tolist() == verdicts.tolist()
    assert judgement.logic.tolist() == levels.tolist()
    for ours, exact in (judgement.risk, risks), (judgement.least_risk, least):
        np.testing.assert_allclose(ours, exact.astype(float), rtol=0, atol=1e-12)
        assert ((ours == 0) == (exact == 0)).all()
        assert ((ours == 1) == (exact == 1)).all()
    assert ((judgement.risk == judgement.least_risk) == (risks == least)).all()
