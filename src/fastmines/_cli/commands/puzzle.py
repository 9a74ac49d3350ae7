"""Print pencil puzzles: each has one solution, and no clue to spare.

examples:
  fastmines puzzle --rows 8 --cols 8 --mines 14 --logic pair
  fastmines puzzle --preset beginner --count 1000 --json > puzzles.jsonl
"""

import argparse
from typing import Any

from ... import render, solver
from ..._formats import topologies
from ..._support.checks import check_index, check_positive
from ..._support.seed import resolve_seed
from ..._support.topology import topology_comment
from .. import options, reasons, streams


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser, first_click=None)
    options.add_logic(parser, "the hardest logic that a puzzle may need")
    parser.add_argument("--count", type=int, default=1, help="how many (1)")
    options.add_limit(parser, "max-tries", "grids to try for each puzzle")
    options.add_limit(parser, "max-work", "its work for each position")


def run(args: argparse.Namespace) -> None:
    rows, cols, mines = options.board_size(args)
    seed, topology = resolve_seed(args.seed), options.topology(args)
    first = check_index(args.index or 0, check_positive("--count", args.count))
    work = options.limit(args, "max_work")
    settings: dict[str, Any] = {"logic": args.logic or "total"}
    settings |= options.limit(args, "max_tries") | work
    for index in range(first, first + args.count):
        made = solver.puzzle(
            rows, cols, mines, topology=topology, seed=seed, index=index, **settings
        )
        logic = made.logic.name.lower()
        if index == first:
            options.report_seed(args, seed)
        if args.json:
            position = {"view": made.view, "mines": mines} | topologies.to_json(topology)
            steps = [reasons.step_as_json(step) for step in solver.deductions(made, **work)]
            answer = {"solution": made.grid, "logic": logic, "steps": steps}
            streams.print_json(position | answer | {"seed": seed, "index": index})
        else:
            print(topology_comment(topology) if index == first else "\n", end="")
            print(f"# mines: {mines}, logic: {logic}\n{render(made.view, topology=topology)}")
