"""Which format a file is in: by its name if that is decisive, and else by its first bytes."""

import re
from typing import Literal

from . import files, mbf, npy, printed
from .text.lines import normalize

# "[draft]" is a title, and so is "[2024] first try".
_JSON_START = re.compile(r"\s*+(\{|\[(?![A-Za-z]|[^\[\]\n]*+\] *+\w))")


def format_of(source: files.Source) -> Literal["json", "mbf", "npy", "text"]:
    if source.suffix in mbf.SUFFIXES:
        return "mbf"
    if source.suffix == ".json":
        return "json"
    if source.suffix == ".npy" or source.data.startswith(npy.MAGIC):
        return "npy"
    head = _head(source)
    return "json" if _JSON_START.match(head) and not printed.is_printed(head) else "text"


def text_of(source: files.Source) -> bytes:
    """Return a text file with a line for each row."""
    text = normalize(source.data)
    return printed.to_text(text) if printed.is_printed(_head(source)) else text


def _head(source: files.Source) -> str:
    return next(files.decode(source.data), "")
