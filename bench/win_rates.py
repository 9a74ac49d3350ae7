"""Measure what each heuristic adds on expert, by leaving it out on the same boards."""

import argparse
from unittest import mock

import fastmines as fm
from fastmines import solver
from fastmines._support.topology import NAMED
from fastmines.solver._kernels.policy import STRATEGIES, Heuristic


def measure(grids, setting):
    won = {name: solver.play(grids, start=(0, 0), strategy=name).won for name in STRATEGIES}
    return won | {f"{name}, less best": won[name].astype(int) - won["best"] for name in won}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.win_rates", description=__doc__)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--topology", choices=NAMED, default="plane")
    args = parser.parse_args()

    strategies = STRATEGIES | {f"without {each.name.lower()}": ~each for each in Heuristic}
    setting = {"rows": 16, "cols": 30, "mines": 99, "safe": (0, 0), "topology": args.topology}
    with mock.patch.dict(STRATEGIES, strategies):
        table = fm.study(measure, [setting], args.games, seed=args.seed, workers=-1).table()
    (rates, changes), (_, errors) = table["mean"].reshape(2, -1), table["sem"].reshape(2, -1)
    for name, rate, change, error in zip(strategies, rates, changes, errors, strict=True):
        print(f"{name:<20}{rate:8.2%}{100 * change:+8.2f} +- {196 * error:.2f} points")


if __name__ == "__main__":
    main()
