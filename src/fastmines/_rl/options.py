"""The arguments of a reset."""

from difflib import get_close_matches
from typing import Any

from .._support.checks import brief_repr, check_int
from .._support.seed import resolve_seed
from .task import SETTINGS

_OPTIONS = ("grid", "index", "reset_mask")  # Each environment takes some of these.
_MEANT_FOR_US = {
    *SETTINGS,
    "board",
    "board_seed",
    "indices",
    "mask",
    "seed",
    "stride",
    "view",
    "views",
}


def check_seed(seed: object) -> int | None:
    return None if seed is None else resolve_seed(check_int("seed", seed))


def check_options(options: object, known: tuple[str, ...]) -> list[Any]:
    """Return the value of each known option, or None.

    Wrappers read the same dict, so another key is an error only if it is one of our own names,
    or is spelt nearly as an option is.
    """
    if options is None:
        return [None] * len(known)
    if not isinstance(options, dict):
        raise TypeError(f"options must be a dict or None, got {brief_repr(options)}")
    for key in options:
        if key in known or not isinstance(key, str):
            continue
        if key.lower() in _MEANT_FOR_US or get_close_matches(key.lower(), _OPTIONS, cutoff=0.75):
            names = f"{', '.join(map(repr, known[:-1]))} and {known[-1]!r}"
            raise ValueError(f"this environment's options are {names}, got {brief_repr(key)}")
    return [options.get(key) for key in known]
