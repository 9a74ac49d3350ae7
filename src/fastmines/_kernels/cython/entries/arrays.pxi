# The checks of array arguments and their topology, compiled. They work as those of scalars.pxi do.
#
# An array is plain if it is exactly an ndarray or a TopologyArray. Any other subclass, such as a
# masked array, goes to Python.

from libc.stdint cimport INT32_MAX, uint8_t

from ..common.adjacency cimport Adjacency
from ..common.cells cimport HOLE, MINE
from ..common.interrupt cimport SMALL_CELLS
from ..common.ndarrays cimport (
    Shape, as_tuple, bytes_of, cells_in, has_common_dtype, new_array, shape_of,
)
from ..common.runtime cimport check_interrupt, read_adjacency
from .lists cimport convert_nested, is_sequence, item_of, nested_shape
from .numbers cimport is_binary, narrow_array

import numpy as np

from fastmines._support import arrays, topology_array
from fastmines._support.topology import NAMED


cdef extern from "numpy/arrayobject.h":
    object view_as "PyArray_View"(cnp.ndarray array, void* dtype, type subclass)

cdef dict named = NAMED
cdef type carrier = topology_array.TopologyArray


cdef inline bint has_no_topology(value) except -1:
    """Whether it plainly has none: it is None, an ndarray, or nested lists."""
    if value is None or cnp.PyArray_CheckExact(value):
        return True
    return is_sequence(value) and is_sequence(item_of(value, 0))


cdef inline object read_topology(topology, cells, out):
    """Return the topology of a call, from its `topology=` or from one of its arrays."""
    if has_no_topology(out):
        if has_no_topology(cells):
            if topology is None or topology is plane:
                return plane
            if type(topology) is str and topology in named:
                return named[topology]
        elif topology is None and type(cells) is carrier and cells._topology.holes is None:
            return cells._topology
    return topology_array.topology_of(topology, cells, out)


cdef inline object with_topology(cnp.ndarray result, topology):
    """Do as `attach` does."""
    if topology is plane or type(result) is carrier:  # An `out` that has one has this one.
        return result
    carried = view_as(result, NULL, carrier)
    carried._topology = topology
    return carried


cdef inline bint is_plain_shape(const Shape* shape, bint batch) noexcept:
    """The limit on a batch keeps `cells_in` from overflowing."""
    if shape.is_batch and not (batch and 0 < shape.size <= INT32_MAX):
        return False
    return is_board_size(shape.rows, shape.cols)


cdef inline bint is_plain_array(cells, bint batch, Shape* shape) noexcept:
    """Whether it is an array of numbers with a valid shape, which is then written."""
    if not (cnp.PyArray_CheckExact(cells) or type(cells) is carrier):
        return False
    if not 2 <= cnp.PyArray_NDIM(<cnp.ndarray>cells) <= 3:
        return False
    shape[0] = shape_of(<cnp.ndarray>cells)
    return has_common_dtype(<cnp.ndarray>cells) and is_plain_shape(shape, batch)


cdef inline bint plainly_apart(cnp.ndarray array, out) noexcept:
    """Whether `out` is None, or both are contiguous and share no memory."""
    if not cnp.PyArray_Check(out):
        return out is None
    cdef cnp.ndarray other = <cnp.ndarray>out
    cdef size_t start = <size_t>bytes_of(array), other_start = <size_t>bytes_of(other)
    return cnp.PyArray_ISONESEGMENT(array) and cnp.PyArray_ISONESEGMENT(other) and (
        start + cnp.PyArray_NBYTES(array) <= other_start
        or other_start + cnp.PyArray_NBYTES(other) <= start
    )


cdef int convert_array(cnp.ndarray array, int low, int high, cnp.ndarray out) except -1:
    """Copy the cells of a common dtype to `out`; return False if a value is invalid."""
    cdef uint8_t* cells = bytes_of(out)
    if cnp.PyArray_SIZE(out) <= SMALL_CELLS:
        return narrow_array(array, low, high, cells, cnp.PyArray_SIZE(out))
    for slab in arrays.slabs_of(array):
        if not narrow_array(slab, low, high, cells, len(slab)):
            return False
        cells += len(slab)
        check_interrupt()
    return True


cdef cnp.ndarray read_cells(str name, cells, bint batch, out, bint is_grid, Shape* shape):
    """Return a C-contiguous array with a byte for each cell of a grid or a view.

    A grid of uint8 or bool may be the caller's own array, whose values the kernel checks as it
    goes. A true bool may be any byte but 0, so if the kernel objects, call `convert_refused`.
    """
    cdef int low = 0 if is_grid else HOLE, high = 1 if is_grid else MINE
    cdef int type_number = cnp.NPY_UINT8 if is_grid else cnp.NPY_INT8
    cdef cnp.ndarray array, converted

    if nested_shape(cells, shape) and is_plain_shape(shape, batch):
        try:
            converted = new_array(shape, type_number)
            if convert_nested(cells, shape, low, high, bytes_of(converted)):
                return converted
        except MemoryError:  # ragged lists may promise far more than they hold
            pass
        converted = None  # free it before Python makes an array of its own

    if is_plain_array(cells, batch, shape):
        array = <cnp.ndarray>cells
        if not plainly_apart(array, out):
            arrays.check_apart(array, out)
    else:
        array = arrays.as_cells(name, cells, batch)
        arrays.check_apart(array, out)
        shape[0] = shape_of(array)

    if is_grid and cnp.PyArray_IS_C_CONTIGUOUS(array):
        if cnp.PyArray_TYPE(array) in (cnp.NPY_UINT8, cnp.NPY_BOOL):
            return array
    if is_plain_shape(shape, batch) and has_common_dtype(array):
        converted = new_array(shape, type_number)
        if convert_array(array, low, high, converted):
            return converted
        converted = None
    converted = arrays.convert_cells(name, array, low, high)
    return converted.view(np.uint8) if is_grid else converted


cdef inline cnp.ndarray read_grid_on(
    grid, topology, bint batch, out, Shape* shape, Adjacency* adjacency
):
    """The same for a grid, which must suit a topology. That is written to `adjacency`."""
    cdef cnp.ndarray cells = read_cells("grid", grid, batch, out, True, shape)
    read_adjacency(adjacency, topology, shape.rows, shape.cols, 8)
    if adjacency.holes.marks != NULL:
        rules.check_grid_on(cells, topology)
    return cells


cdef inline cnp.ndarray read_out(out, const Shape* shape, int type_number):
    """Return the array to write to: `out` if it is fit for that, or a new one for None."""
    cdef Shape found
    if out is None:
        return new_array(shape, type_number)
    if (
        is_plain_array(out, shape.is_batch, &found)
        and found.is_batch == shape.is_batch
        and found.size == shape.size
        and found.rows == shape.rows
        and found.cols == shape.cols
        and cnp.PyArray_TYPE(<cnp.ndarray>out) == type_number
        and cnp.PyArray_ISCARRAY(<cnp.ndarray>out)  # C-contiguous, aligned and writable
    ):
        return <cnp.ndarray>out
    return arrays.check_out(out, as_tuple(shape), cnp.PyArray_TypeObjectFromType(type_number))


cdef object stacked(cnp.ndarray array, const Shape* shape):
    """View it as a batch of bytes, in the shape that was checked, whatever its own is by now."""
    return np.asarray(array).view(np.uint8).reshape(shape.size, shape.rows, shape.cols)


def as_grid(grid, *, bint batch, out=None):
    """Return a plain, C-contiguous mine grid, having checked that it is apart from `out`."""
    cdef Shape shape
    cdef cnp.ndarray cells = read_cells("grid", grid, batch, out, True, &shape)
    if cnp.PyArray_ISBOOL(cells) and not is_binary(bytes_of(cells), cells_in(&shape)):
        cells = arrays.convert_refused(cells)
    if not cnp.PyArray_CheckExact(cells):
        cells = np.asarray(cells)
    return cells.view(np.uint8).reshape(as_tuple(&shape))


def as_view(str name, view, *, bint batch):
    """Return a private, C-contiguous copy of a view, board or grid."""
    cdef Shape shape
    return read_cells(name, view, batch, None, False, &shape)
