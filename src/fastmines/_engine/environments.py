"""The arguments and frames that every library's environments share."""

import warnings
from typing import Any

from numpy.typing import NDArray

from .._display.pixels import draw
from .._display.text import render
from .._support.cells import View
from .._support.checks import brief_repr, check_choice, check_int
from .._support.seed import resolve_seed

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


def check_seed(seed: object) -> int | None:
    return None if seed is None else resolve_seed(check_int("seed", seed))


def check_options(options: object, known: tuple[str, ...]) -> dict[str, Any]:
    """An unknown option is no error, since a wrapper may have been its reader."""
    if options is None:
        return {}
    if not isinstance(options, dict):
        raise TypeError(f"options must be a dict or None, got {brief_repr(options)}")
    for key in options:
        if key not in known:
            names = " and ".join(map(repr, known))
            warnings.warn(
                f"reset ignores the option {brief_repr(key)}: it knows {names}", stacklevel=3
            )
    return options


def check_render_mode(mode: object) -> str | None:
    return None if mode is None else check_choice("render_mode", mode, METADATA["render_modes"])


def frame(view: View, render_mode: str | None) -> str | NDArray[Any] | None:
    if render_mode == "ansi":
        return render(view, mine="*") + "\n"
    return draw(view) if render_mode == "rgb_array" else None
