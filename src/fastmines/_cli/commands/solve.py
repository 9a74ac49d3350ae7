"""Find a position's safe cells, certain mines, risks and best move.

examples:
  fastmines solve stuck.mine --plot risk.png
  printf '1 -\\n- -\\n' | fastmines solve --mines 1
  fastmines solve puzzle.txt --explain
"""

import argparse
import textwrap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import solver
from ..._display.palette import risk_style
from ..._formats import files, reading
from ..._support.cells import FLAG, HIDDEN, HOLE, View
from ..._support.topology import Topology
from .. import options, reasons, streams


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a .mine file or a view; by default, standard input"
    )
    parser.add_argument(
        "--mines", type=int, help="on the whole board, if known; a .mine file says it"
    )
    parser.add_argument(
        "--explain", action="store_true", help="also the steps that show why each cell is certain"
    )
    options.add_symbols(parser, example="U=hidden,P=flag")
    options.add_topology(parser)
    options.add_strategy(parser)
    options.add_limit(parser, "max-work", "its work")
    options.add_plot(parser, "the risk map")


def run(args: argparse.Namespace) -> None:
    streams.check_picture(args.plot)
    source = streams.read(args.file)
    view, mines, topology = reading.view(source, args.mines, args.symbols, args.topology)
    work: dict[str, Any] = options.limit(args, "max_work") | {"topology": topology}
    is_covered = (view == HIDDEN) | (view == FLAG)
    totals = None
    with files.prefix_errors(source.name):
        if mines is None:
            totals = solver.mine_range(view, **work)
            mines = totals[0] if totals[0] == totals[1] else None
        risks = solver.probabilities(view, mines, **work)
    steps = solver.deductions(view, mines, **work) if args.explain else []
    safe, certain = np.argwhere(is_covered & (risks == 0)), np.argwhere(risks == 1)
    if mines is None:  # a guess would rest on risks that assume half of all cells to be mines
        move = solver.Move(int(safe[0, 0]), int(safe[0, 1]), 0.0) if len(safe) else None
        no_move = "none is certain; give --mines for the best guess"
        chance = None
    else:
        is_won = np.count_nonzero(is_covered) == mines
        bare = np.where(view == FLAG, HIDDEN, view)  # a person can lift a flag
        move = None if is_won else solver.best_move(bare, mines, strategy=args.strategy, **work)
        no_move = "none, the game is won"
        chance = 1.0 if is_won else _win_chance(view, mines, topology)

    if args.json:
        best = move and {"row": move.row, "col": move.col, "risk": move.risk}
        answer: dict[str, object] = {
            "safe": safe,
            "mines": certain,
            "risks": risks,
            "move": best,
            "win_chance": chance,
        }
        if args.explain:
            answer["steps"] = [reasons.step_as_json(step) for step in steps]
        streams.print_json(answer | ({"mine_range": totals} if totals else {}))
    else:
        print(_risk_table(view, risks, topology.neighbors == "hex"), end="\n\n")
        for number, step in enumerate(steps, 1):
            print(f"{number}. [{step.logic.name.lower()}] {step}")
        if steps:
            print()
        if totals:
            print(f"total: {_describe_totals(*totals)}")
        for title, cells in (("safe", safe), ("mines", certain)):
            listed = " ".join(f"{row},{col}" for row, col in cells.tolist()) or "none"
            print(textwrap.fill(f"{title}: {listed}", 100, subsequent_indent="  "))
        advice = f"{move.row},{move.col} (risk {move.risk:.2%})" if move else no_move
        if move and chance is not None:
            print(f"win chance: {chance:.2%} with perfect play")
        print(f"best move: {advice}")
    if args.plot:
        from ... import plot

        with streams.picture(args.plot, (11, 6)) as figure:
            cell = (move.row, move.col) if move else None
            plot.risk(view, risks, topology=topology, move=cell, ax=figure.add_subplot())


def _describe_totals(fewest: int, most: int) -> str:
    if fewest == most:
        return f"{fewest}, as the numbers allow no other"
    return f"{fewest} to {most}; every layout that fits the numbers counts the same"


def _win_chance(view: View, mines: int, topology: Topology) -> float | None:
    """Return the chance of winning with perfect play, or None if it is not quickly to be had."""
    try:
        return float(
            np.nanmax(solver.win_chances(view, mines, topology=topology, max_work=200_000))
        )
    except solver.LimitError:
        return None


def _risk_table(view: View, risks: NDArray[np.float64], is_hex: bool) -> str:
    def entry(value: int, risk: float) -> str:
        if value == HOLE:
            return ""
        if value >= 0:
            return str(value or ".")
        return {0.0: "ok", 1.0: "*"}.get(risk) or f"{risk_style(risk).symbol}%"

    rows, cols = view.shape
    table = [["", *map(str, range(cols))], ["", *["---"] * cols]]
    table += [[f"{r} |", *map(entry, view[r].tolist(), risks[r].tolist())] for r in range(rows)]
    margin = len(table[-1][0])
    return "\n".join(
        label.rjust(margin)
        + "  " * (is_hex and r > 0 and r % 2)
        + "".join(f" {text:>3}" for text in texts)
        for r, (label, *texts) in enumerate(table, -2)
    )
