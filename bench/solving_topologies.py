"""The solver on other topologies, against its time on a flat board."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import fastmines as fm
from fastmines import solver
from fastmines._bench.work import EXPERT, positions

from .harness import OURS, Contender, Limit, Race, Scale, benchmark
from .topologies import KNIGHT

ROWS, COLS = np.indices(EXPERT[:2])
TOPOLOGIES = {
    "torus": fm.Topology(wrap=True),
    "hexagons": fm.Topology("hex"),
    "holes": fm.Topology(holes=(ROWS % 8 // 2 == 2) & (COLS % 10 // 2 == 2)),  # six of 2x2
    "a knight's steps": fm.Topology(KNIGHT),
}


def solving(topology: fm.Topology | None, games: int, batched: bool) -> Contender:
    """Each topology has the positions of its own games, so some are harder than the flat ones."""
    each = positions(EXPERT, games, topology or "plane")
    views = np.array(each)

    def run() -> object:
        if batched:
            return solver.probabilities(views, 99, topology=topology)
        return [solver.probabilities(view, 99, topology=topology) for view in each]

    def check(found: object) -> bool:
        """The risks sum to the mines, and those around each clue to its number."""
        risks, present = np.asarray(found), views[0] != fm.HOLE
        lone_mines = np.eye(present.size, dtype=np.uint8)[present.ravel()].reshape(-1, *ROWS.shape)
        touching = fm.neighbor_counts(lone_mines, topology=topology or "plane")
        around = np.tensordot(risks[:, present], touching, 1)
        is_clue = views >= 0
        return np.allclose(risks.sum((1, 2)), 99) and np.allclose(around[is_clue], views[is_clue])

    return Contender(run, check, len(views))


@benchmark
def solving_topologies(scale: Scale) -> Iterator[Race]:
    games, limits = scale(40, 1), [Limit(name, OURS, 2) for name in TOPOLOGIES]
    for batched, how in ((False, "one at a time"), (True, "in a batch")):
        others = {
            name: partial(solving, topology, games, batched)
            for name, topology in TOPOLOGIES.items()
        }
        title = f"Probabilities in flat expert games, {how}, and on other topologies"
        yield Race(title, "position", solving(None, games, batched), others, limits=limits)
