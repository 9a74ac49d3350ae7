"""Print pencil puzzles: each has one solution, and no clue to spare.

examples:
  fastmines puzzle --rows 8 --cols 8 --mines 14 --logic pair
  fastmines puzzle --preset beginner --count 1000 --json > puzzles.jsonl
"""

import argparse

from ... import render, solver
from ..._support.checks import check_index, check_positive
from ..._support.seed import resolve_seed
from .. import options, reasons, streams


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser, first_click=None)
    options.add_logic(parser, "the hardest logic that a puzzle may need")
    parser.add_argument("--count", type=int, default=1, help="how many (1)")
    options.add_limit(parser, "max-tries", "grids to try for each puzzle")
    options.add_limit(parser, "max-work", "its work for each position")


def run(args: argparse.Namespace) -> None:
    size, seed = options.board_size(args), resolve_seed(args.seed)
    first = check_index(args.index or 0, check_positive("--count", args.count))
    work, tries = options.limit(args, "max_work"), options.limit(args, "max_tries")
    for index in range(first, first + args.count):
        made = solver.puzzle(
            *size, logic=args.logic or "total", seed=seed, index=index, **work, **tries
        )
        logic = made.logic.name.lower()
        if index == first:
            options.report_seed(args, seed)
        if args.json:
            steps = [reasons.step_as_json(step) for step in solver.deductions(made, **work)]
            answer = {"solution": made.grid, "logic": logic, "steps": steps}
            position = {"view": made.view, "mines": made.mines}
            streams.print_json(position | answer | {"seed": seed, "index": index})
        else:
            gap = "" if index == first else "\n"
            print(f"{gap}# mines: {made.mines}, logic: {logic}\n{render(made.view)}")
