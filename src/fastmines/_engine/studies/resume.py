"""Telling whether a checkpoint's results are those of this run.

Results are filed under a key that spells out their setting. A function cannot be spelled out, and a
hash of its code misses what it calls. So a *probe*, a few of a setting's boards, is run again, and
must give the values that it gave before.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..._support.checks import brief_repr
from ..._support.topology import Topology
from .tally import Summary, Values

_PROBE_SHARE = 32  # A probe is one board in so many, within these bounds.
_PROBE_BOARDS = (32, 1024)
_PROBE_CELLS = 1 << 22  # It is run in one call, so this bounds its memory.


def key_of(setting: Mapping[str, object]) -> str:
    return json.dumps(setting, sort_keys=True, separators=(",", ":"), default=_spell_out)


def _spell_out(value: object) -> Any:
    if isinstance(value, Topology):
        return {"neighbors": value.neighbors, "wrap": value.wrap, "holes": value.holes}
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(
        "with a checkpoint, a setting may hold only numbers, strings, topologies, and lists, dicts "
        f"or arrays of them, got {brief_repr(value)}; give it a name that measure looks up"
    )


def probes_for(indices: range, cells: int, stored: set[range]) -> set[range]:
    """Return the stored probes, and a new one if this run deserves one of twice their size."""
    fewest, most = _PROBE_BOARDS
    most = min(most, max(_PROBE_CELLS // cells, 1))
    new = indices[: min(max((indices.stop - indices.start) // _PROBE_SHARE, fewest), most)]
    return stored if any(2 * len(each) > len(new) for each in stored) else stored | {new}


def digest(task: Callable[[range], Values], indices: range) -> str:
    values = task(indices)
    columns = {
        name: np.asarray(each.counts if isinstance(each, Summary) else each).tolist()
        for name, each in values.columns.items()
    }
    lists = {name: each for name, each in values.lists.items() if each}
    return hashlib.sha256(key_of({"columns": columns, "lists": lists}).encode()).hexdigest()
