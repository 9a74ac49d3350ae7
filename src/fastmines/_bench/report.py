"""A run as a table, alone or beside an earlier one."""

from collections.abc import Iterator
from dataclasses import dataclass

from .lines import LINES, NUMPY, OURS
from .rates import verdict
from .record import Run, Timed


@dataclass(frozen=True)
class Change:
    ratio: float  # the new rate over the old
    verdict: str


def compare(old: Run, new: Run) -> dict[str, Change]:
    """Compare the lines that both runs timed on the same board."""
    machine, changes = _machine_ratios(old, new), {}
    for name, line in new.lines.items():
        if has_timed(old, name, line.board):
            before, after = old.lines[name].rates[OURS], line.rates[OURS]
            changes[name] = Change(after.rate / before.rate, verdict(before, after, machine))
    return changes


def has_timed(run: Run, name: str, board: str) -> bool:
    return name in run.lines and run.lines[name].board == board


def table(run: Run) -> Iterator[str]:
    for name, line in run.lines.items():
        beside = ""
        if NUMPY in line.rates:
            beside = f"{line.rates[OURS].rate / line.rates[NUMPY].rate:.3g}x NumPy"
        yield _row(name, line, beside)


def comparison_table(old: Run, new: Run) -> Iterator[str]:
    changes = compare(old, new)
    for name, line in new.lines.items():
        beside = "not timed on this board before"
        if name in changes:
            beside = f"{changes[name].ratio:5.2f}x  {changes[name].verdict}"
            if old.lines[name].workers != line.workers:
                beside += f" (workers were {old.lines[name].workers})"
        yield _row(name, line, beside)
    machine = " and ".join(f"{ratio:.2f}x" for ratio in _machine_ratios(old, new))
    yield f"the machine ran a short and a long Python loop {machine} as fast as before"
    for key, value in new.environment.items():
        if old.environment.get(key) != value:
            yield f"{key} was {old.environment.get(key)}"


def _machine_ratios(old: Run, new: Run) -> list[float]:
    return [each.rate / old.references[name].rate for name, each in new.references.items()]


def _row(name: str, line: Timed, beside: str) -> str:
    ours = line.rates[OURS]
    board = line.board + f", {line.workers} workers" * (line.workers > 1)
    spread = f"-{1 - ours.low / ours.rate:.0%} +{ours.high / ours.rate - 1:.0%}"
    rate = f"{_three_figures(ours.rate):>14} {LINES[name].unit + '/s':<11}"
    return f"{name:<13} {board:<19} {rate} {spread:<10} {beside}".rstrip()


def _three_figures(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.15g}"
