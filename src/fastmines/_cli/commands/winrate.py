"""Let the solver play random boards, and print how often it wins.

example:
  fastmines winrate --preset intermediate --games 1000 --seed 1 --workers -1
"""

import argparse

from ... import solver
from ..._formats import topologies
from ..._support.checks import check_positive
from ...solver._play.rate_results import in_words
from .. import options, streams


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser, first_click="safe")
    options.add_start(parser)
    parser.add_argument("--games", type=int, default=1000, help="how many (1000)")
    options.add_strategy(parser)
    options.add_limit(parser, "max-work", "its work for each position")
    options.add_run_options(parser)


def run(args: argparse.Namespace) -> None:
    result = solver.win_rate(
        *options.board_size(args),
        check_positive("--games", args.games),
        seed=args.seed,
        index=args.index or 0,
        first_click=options.first_click(args),
        start=options.start_cell(args),
        topology=options.topology(args),
        strategy=args.strategy,
        workers=args.workers,
        checkpoint=args.checkpoint,
        progress=options.wants_progress(args),
        **options.limit(args, "max_work"),
    )
    options.report_seed(args, result.seed)
    if args.json:
        names = ("wins", "games", "rate", "interval", "seed")
        facts = {name: getattr(result, name) for name in names}
        facts |= {"undecided": result.undecided} if result.undecided else {}
        streams.print_json(facts | topologies.to_json(result.topology))
    else:
        print(in_words(result))
        if undecided := result.undecided:
            first = ", ".join(map(str, undecided[:10])) + ", ..." * (len(undecided) > 10)
            print(f"{len(undecided):,} undecided, for want of a higher --max-work: index {first}")
