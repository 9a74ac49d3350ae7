"""Measure what each heuristic adds on expert, by leaving it out on the same boards."""

import argparse
from unittest import mock

import numpy as np

from fastmines._engine.shards import check_runner
from fastmines._support.topology import NAMED
from fastmines.solver._common.limits import MAX_WORK
from fastmines.solver._kernels.policy import STRATEGIES, Heuristic
from fastmines.solver._play.series import check_series


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.win_rates", description=__doc__)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--topology", choices=NAMED, default="plane")
    args = parser.parse_args()

    strategies = STRATEGIES | {f"without {each.name.lower()}": ~each for each in Heuristic}
    series = check_series(
        (16, 30, 99, "safe", args.topology),
        args.games,
        index=0,
        start=(0, 0),
        batched=False,
        max_work=MAX_WORK,
    )
    runner = check_runner(workers=-1, executor=None, progress=False)
    with mock.patch.dict(STRATEGIES, strategies):
        counts, _ = series.play_all(list(strategies), runner, args.seed)
    wins = dict(zip(strategies, np.indices((2,) * len(strategies)), strict=True))
    for name, won in wins.items():
        change = (won - wins["best"]).ravel()
        mean, square = (np.average(change**power, weights=counts) for power in (1, 2))
        margin = 1.96 * np.sqrt((square - mean**2) / args.games)
        rate = np.average(won.ravel(), weights=counts)
        print(f"{name:<20}{rate:8.2%}{100 * mean:+8.2f} +- {100 * margin:.2f} points")


if __name__ == "__main__":
    main()
