"""Checks of array arguments, and their conversion to what the kernels take."""

import math
import numbers
import sys
from itertools import chain
from operator import attrgetter
from typing import Any, NoReturn, TypeGuard

import numpy as np
from numpy.typing import NDArray

from .cells import FLAG, HIDDEN, HOLE, MINE, Grid, View
from .checks import brief_repr, check_int, check_shape, refuse_masked

_SLAB = 1 << 16  # cells converted at a time: small temporaries, and Ctrl-C gets its turn
_STRIP = 1 << 20  # cells of a transposed array that are copied at a time
_layout = attrgetter(
    "shape", "ndim", "size", "strides", "dtype", "flags.writeable", "flags.c_contiguous"
)


def is_array(value: object) -> TypeGuard[NDArray[Any]]:
    """Unlike `isinstance`, this takes no proxy for the array that it stands for."""
    return issubclass(type(value), np.ndarray)


def as_array(name: str, values: object) -> NDArray[Any]:
    """Like `numpy.asarray`, which would drop a mask and use the data under it."""
    refuse_masked(name, values)
    try:
        return np.asarray(values)
    except ValueError:
        if not isinstance(values, list | tuple):
            raise
        raise ValueError(f"{name} is ragged: its rows must all have the same length") from None


def as_cells(name: str, cells: object, batch: bool) -> NDArray[Any]:
    """Return a grid or a view as an array of numbers with a valid shape, in any dtype and order."""
    if isinstance(cells, list | tuple):  # nesting can promise far more than it stores
        shape = _nested_shape(name, cells)
        _check_dimensions(name, shape, batch)
        refuse_masked(name, cells, depth=len(shape) - 1)
    array = as_array(name, cells).view()  # whose shape no other thread can set
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array or nested lists, got {brief_repr(cells)}")
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold bools, integers or floats, got dtype {array.dtype}")
    _check_dimensions(name, array.shape, batch)
    if array.dtype.kind == "O":
        for place, value in np.ndenumerate(array):
            if not isinstance(value, numbers.Real | np.bool_):
                raise TypeError(
                    f"{name} must hold numbers, got {brief_repr(value)} at cell {place}"
                )
    return array


def check_apart(grid: NDArray[Any], out: object) -> None:
    if is_array(out) and np.may_share_memory(grid, np.asarray(out)):
        raise ValueError("out must not overlap grid")


def refuse_grid(grid: NDArray[Any]) -> NoReturn:
    """Name the cell of a grid in which a kernel met something other than 0 or 1."""
    convert_cells("grid", grid, 0, 1)
    raise ValueError("grid must hold only 0 and 1, and must not change during the call")


def convert_refused(grid: NDArray[Any]) -> Grid:
    """Return a grid of bools that a kernel refused as 0 and 1, to try again; refuse any other."""
    if grid.dtype != np.bool_:
        refuse_grid(grid)
    return convert_cells("grid", grid, 0, 1).view(np.uint8)


def as_integers(name: str, values: object) -> NDArray[Any]:
    """Return a private array of integers, of any shape. Huge ones have the dtype object."""
    array = as_array(name, values).copy()
    refuse_masked(name, values, depth=max(array.ndim - 1, 0))
    if array.dtype.kind in "iu":
        return array
    if array.dtype.kind not in "fO" and array.size:
        raise TypeError(f"{name} must be an integer or hold integers, got dtype {array.dtype}")
    # Huge ints, or mixed signedness, give floats or objects. Any others are refused here.
    items = [check_int(name, item) for item in np.array(values, object).flat]
    return np.array(items, object).reshape(array.shape)


def as_indices(name: str, values: object, limit: int) -> NDArray[np.int64]:
    """Return integers from 0 to below `limit`, in a copy that no other thread can change."""
    array = as_integers(name, values)
    if array.ndim != 1:
        raise ValueError(f"{name} must have 1 dimension, got shape {array.shape}")
    # By position, as min and max take three times as long on a batch of the usual size.
    if array.size and not 0 <= array[array.argmin()] <= array[array.argmax()] < limit:
        k = int(((array < 0) | (array >= limit)).argmax())
        raise IndexError(
            f"{name}[{k}] must be from 0 to {limit - 1}, got {brief_repr(array.item(k))}"
        )
    return array.astype(np.int64, copy=False)


def allocate(shape: tuple[int, ...], dtype: type[np.generic] = np.uint8) -> NDArray[Any]:
    """Like `numpy.empty`, which calls a size beyond the address space a ValueError."""
    if math.prod(shape) * np.dtype(dtype).itemsize > sys.maxsize:
        raise MemoryError(f"no memory for an array of shape {brief_repr(shape)}")
    return np.empty(shape, dtype)


def check_out(
    out: object, shape: tuple[int, ...], dtype: type[np.generic] = np.uint8
) -> NDArray[Any]:
    """Return the array to write to: `out` if it is fit for that, or a new one for None."""
    if out is None:
        return allocate(shape, dtype)
    if not is_array(out):
        raise TypeError(
            f"out must be a NumPy array of dtype {np.dtype(dtype)}, got {brief_repr(out)}"
        )
    plain = np.asarray(out)  # which describes the memory itself, whatever a subclass says
    if plain is not out and _layout(plain) != _layout(out):
        raise ValueError(
            f"out must describe its own memory, but this {type(out).__name__} has another shape, "
            f"dtype or layout than its {plain.dtype} buffer of shape {plain.shape}"
        )
    if plain.dtype != dtype:
        raise TypeError(
            f"out must be a NumPy array of dtype {np.dtype(dtype)}, got dtype {plain.dtype}"
        )
    refuse_masked("out", out)
    if plain.shape != shape:
        raise ValueError(f"out must have shape {brief_repr(shape)}, got {plain.shape}")
    if not plain.flags.writeable:
        raise ValueError("out must be writable, got a read-only array")
    if not plain.flags.c_contiguous:
        raise ValueError(f"out must be C-contiguous, got strides {plain.strides}")
    return out


def stacked(array: NDArray[Any]) -> NDArray[Any]:
    """View a board as a batch of one, and a batch as itself."""
    plain = np.asarray(array)
    return plain.reshape(-1, *plain.shape[-2:])


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Return a view of an array's memory that cannot be made writable again."""
    return np.asarray(array.data.toreadonly())


def _nested_shape(name: str, cells: Any) -> tuple[int, ...]:
    shape: tuple[int, ...] = ()
    while isinstance(cells, list | tuple) and len(shape) < 4:
        shape += (len(cells),)
        cells = cells[0] if cells else None
    if isinstance(cells, str | bytes):
        raise TypeError(f"{name} must hold bools, integers or floats, got {brief_repr(cells)}")
    return shape if isinstance(cells, list | tuple) else shape + np.shape(cells)


def _check_dimensions(name: str, shape: tuple[int, ...], batch: bool) -> None:
    if 0 in shape:
        raise ValueError(f"{name} must not be empty, got shape {shape}")
    if len(shape) != 2 and not (batch and len(shape) == 3):
        allowed = "2 dimensions, or 3 for a batch" if batch else "2 dimensions"
        raise ValueError(f"{name} must have {allowed}, got shape {shape}")
    check_shape(*shape[-2:])


def slabs_of(array: NDArray[Any]) -> Any:
    """Iterate over an array's cells in row order, as vectors that each fit in the cache."""
    if array.size <= _STRIP or array.ndim != 2 or not array.flags.fnc or array.shape[1] > _SLAB:
        return _in_row_order(array)
    # Along a row of a transposed array, cells that are 4,096 bytes apart evict each other from
    # the cache. In a copy of an odd number of rows they do not, which is ten times as fast.
    rows = _STRIP // array.shape[1] | 1
    strips = (array[top : top + rows].copy("K") for top in range(0, len(array), rows))
    return chain.from_iterable(map(_in_row_order, strips))


def _in_row_order(array: NDArray[Any]) -> Any:
    return np.nditer(array, ("external_loop", "buffered", "refs_ok"), order="C", buffersize=_SLAB)


def convert_cells(name: str, array: NDArray[Any], low: int, high: int) -> View:
    """Copy to int8, refusing all but whole numbers from `low` to `high`."""
    is_bool = array.dtype == np.bool_
    if is_bool:
        array = array.view(np.uint8)
    out: View = allocate(array.shape, np.int8)
    flat, done = out.reshape(-1), 0
    for live in slabs_of(array):
        # Work on a copy, or another thread could change it between the check and the cast.
        # In a bool any byte but 0 is true, and Pillow's is 255.
        slab = live != 0 if is_bool else live.copy()
        with np.errstate(invalid="ignore"):
            valid = (slab >= low) & (slab <= high)
            if array.dtype.kind in "fO":
                valid &= slab % 1 == 0
        if not valid.all():
            first = int(valid.argmin())
            place = tuple(map(int, np.unravel_index(done + first, array.shape)))
            raise ValueError(_bad_cell(name, slab.item(first), place, low, high))
        flat[done : done + len(slab)] = slab
        done += len(slab)
    return out


def _bad_cell(name: str, value: object, place: tuple[int, ...], low: int, high: int) -> str:
    allowed = "0 and 1" if high == 1 else f"whole numbers from {low} to {high}"
    where = f"cell {place[-2:]}" + (f" of board {place[0]}" if len(place) == 3 else "")
    hint = "; for a numbered board, pass `board == MINE`" if value in range(2, MINE + 1) else ""
    if name == "holes":
        hint = "; it is a mask of the board's shape, and not a list of cells"
    if low < 0 and value in (HIDDEN % 256, FLAG % 256, HOLE % 256):
        hint = "; a view needs dtype int8, as HIDDEN and FLAG wrap round in uint8"
    return f"{name} must hold only {allowed}, got {brief_repr(value)} at {where}{hint}"
