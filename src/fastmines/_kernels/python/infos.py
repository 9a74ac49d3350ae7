"""The infos of many games."""

from typing import Any

from numpy.typing import NDArray


def dicts_by_row(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Turn a dict of equally long lists into a list of dicts."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def scalars_of(values: NDArray[Any]) -> list[Any]:
    """Return the items of a vector of bools or 64-bit integers, as NumPy scalars."""
    return list(values)
