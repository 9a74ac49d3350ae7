"""The infos of many games. In Python, making them takes longer than the clicks."""

cimport numpy as cnp
from libc.stdint cimport uint64_t

from .ndarrays cimport new_scalar

import numpy as np

cnp.import_array()

cdef tuple SMALL = tuple(np.arange(256, dtype=np.int64))


def dicts_by_row(dict columns not None):
    """Turn a dict of equally long lists into a list of dicts.

    Copying a dict is faster than inserting its keys. So each row is a copy of the first, with only
    those values replaced that differ, which in the infos of a step are few.
    """
    cdef list column, rows
    cdef Py_ssize_t k, size = len(next(iter(columns.values())))
    if size == 0:
        return []
    cdef dict first = {key: values[0] for key, values in columns.items()}
    rows = [first.copy() for _ in range(size)]
    for key, column in columns.items():
        usual = first[key]
        for k in range(min(size, len(column))):
            if column[k] is not usual:
                (<dict>rows[k])[key] = column[k]
    return rows


def scalars_of(cnp.ndarray values not None):
    """Return the items of a vector of bools or 64-bit integers, as NumPy scalars.

    Making a scalar is slow, and most of the counts in a step are small, so those are shared.
    """
    cdef cnp.dtype dtype = values.descr
    cdef bint is_int64 = dtype == SMALL[0].dtype
    cdef Py_ssize_t k
    cdef void* item
    cdef list scalars = [None] * len(values)
    for k in range(len(scalars)):
        item = cnp.PyArray_GETPTR1(values, k)
        if is_int64 and (<uint64_t*>item)[0] < <uint64_t>len(SMALL):
            scalars[k] = SMALL[(<uint64_t*>item)[0]]
        else:
            scalars[k] = new_scalar(item, dtype, None)
    return scalars
