"""Run the benchmarks, or compare two runs."""

import argparse
import json
import sys
from importlib import metadata
from pathlib import Path

from fastmines._bench.machine import environment

from . import (  # noqa: F401 (to register)
    clicks,
    embedding,
    engine,
    files,
    lanes,
    large_boards,
    logic,
    no_guess,
    openings,
    overheads,
    reasons,
    scaling,
    small_calls,
    solver_calls,
    solving,
    solving_topologies,
    studies,
    topologies,
    training,
)
from .harness import BENCHMARKS, Scale, run_race
from .report import regressions, table

PEERS = (
    "envpool",
    "jax",
    "jumanji",
    "ms_toollib",
    "numba",
    "opencv-python-headless",
    "scipy",
    "stable_baselines3",
)


def run(names: list[str], scale: Scale, folder: Path) -> None:
    machine = environment()
    if not scale.tiny:
        installed = {each.name.lower(): each.version for each in metadata.distributions()}
        machine |= {peer: installed[peer] for peer in PEERS if peer in installed}
    print(", ".join(f"{key} {value}" for key, value in machine.items()))
    results = []
    for name in names:
        for race in BENCHMARKS[name](scale):
            results.append({"benchmark": name, **run_race(race, scale)})
            lines = [f"{name}: {race.title}: ran"] if scale.tiny else table(results[-1])
            print(*lines, sep="\n", flush=True)
    if not scale.tiny:
        from .charts import draw_limits, draw_ratios, draw_sizes

        folder.mkdir(parents=True, exist_ok=True)
        report = json.dumps({"machine": machine, "results": results}, indent=1)
        (folder / "results.json").write_text(report + "\n")
        draw_ratios(results, folder / "ratios.png")
        draw_limits(results, folder / "limits.png")
        draw_sizes(results, folder / "sizes.png")
        print(f"\nJSON and charts are in {folder}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--tiny", action="store_true", help="run our side once, small and untimed")
    parser.add_argument("--output", type=Path, default=Path("build/bench"), metavar="FOLDER")
    parser.add_argument("--compare", nargs=2, type=Path, metavar=("OLD.json", "NEW.json"))
    parser.add_argument("--tolerance", type=float, default=0.15, help="for --compare (0.15)")
    args = parser.parse_args()
    if unknown := set(args.names) - set(BENCHMARKS):
        parser.error(f"no benchmark {min(unknown)!r}; choose from {', '.join(BENCHMARKS)}")
    if args.compare:
        old, new = (json.loads(path.read_text())["results"] for path in args.compare)
        slower = list(regressions(old, new, args.tolerance))
        print(*slower or ["no regression"], sep="\n")
        return bool(slower)
    run(args.names or list(BENCHMARKS), Scale(args.tiny), args.output)
    return 0


if __name__ == "__main__":
    sys.exit(main())
