"""A run as `--json` prints it, and as `--compare` reads it back."""

import json
import math
from dataclasses import asdict, dataclass
from typing import Any

from .lines import LINES, OURS
from .rates import REFERENCES, Rate
from .work import Board


@dataclass(frozen=True)
class Timed:
    board: str  # as `board_name` gives it
    workers: int
    rates: dict[str, Rate]  # ours, and NumPy's if the line has it


@dataclass(frozen=True)
class Run:
    environment: dict[str, str]
    references: dict[str, Rate]
    lines: dict[str, Timed]


def board_name(board: Board) -> str:
    return "{}x{}/{}".format(*board)


def to_document(run: Run) -> dict[str, Any]:
    return {
        "environment": run.environment,
        "seconds": {
            name: {who: 1 / each.rate for who, each in line.rates.items()}
            for name, line in run.lines.items()
        },
        "lines": {
            name: {"board": line.board, "workers": line.workers, "unit": LINES[name].unit}
            | asdict(line.rates[OURS])
            for name, line in run.lines.items()
        },
        "references": {name: asdict(each) for name, each in run.references.items()},
    }


def from_json(data: bytes) -> Run:
    """Read what a comparison needs, which leaves out NumPy's times."""
    try:
        document = json.loads(data)
        if "seconds" in document and "lines" not in document:
            raise ValueError("it has no spreads, which fastmines 0.2 did not record")
        lines = {
            name: Timed(str(line["board"]), int(line["workers"]), {OURS: _rate(line)})
            for name, line in document["lines"].items()
        }
        references = {name: _rate(document["references"][name]) for name in REFERENCES}
        return Run(dict(document["environment"]), references, lines)
    except (
        AttributeError,
        json.JSONDecodeError,
        KeyError,
        OverflowError,
        RecursionError,
        TypeError,
        UnicodeDecodeError,
    ):
        raise ValueError(
            "it is not the output of `fastmines bench --json`, or is cut short"
        ) from None


def _rate(fields: dict[str, Any]) -> Rate:
    found = Rate(float(fields["rate"]), float(fields["low"]), float(fields["high"]))
    if not 0 < found.low <= found.rate <= found.high < math.inf:
        raise ValueError("a rate must be positive, and lie between its low and its high")
    return found
