# The compiled argument checks. arguments.pyx explains how they relate to the Python ones.

cimport numpy as cnp
from libc.stdint cimport uint64_t

from .ndarrays cimport Shape
from .place cimport Clear
from .rng cimport Key


cdef int read_shape(rows, cols, Shape* shape) except -1
cdef Py_ssize_t read_cell(row, col, Py_ssize_t rows, Py_ssize_t cols) except -1
cdef int read_clear(safe, opening, const Shape* shape, Clear* clear) except -1
cdef Py_ssize_t read_mines(str name, mines, const Shape* shape, Clear clear) except -1
cdef uint64_t read_index(index) except? 1
cdef str read_first_click(first_click)
cdef int read_connectivity(connectivity) except -1
cdef int read_workers(workers) except -1
cdef object read_seed(seed)
cdef int read_key(seed, Key* key) except -1
cdef cnp.ndarray read_grid(grid, bint batch, out, Shape* shape)
cdef cnp.ndarray read_out(out, const Shape* shape, int type_number)
