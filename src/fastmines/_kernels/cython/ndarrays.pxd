# Arrays through NumPy's C API. A typed memoryview takes longer to set up than a small board takes
# to count, so the entry points for one board use these.

cimport numpy as cnp
from libc.stdint cimport uint8_t


cdef extern from "numpy/arrayobject.h":
    object new_scalar "PyArray_Scalar"(void* value, cnp.dtype dtype, object base)


cdef struct Shape:  # of an array as it was checked: other code can set its `shape` afterwards
    bint is_batch  # whether it has a leading axis
    Py_ssize_t size  # how many boards it has
    Py_ssize_t rows, cols  # of each board


cdef inline Shape shape_of(cnp.ndarray array) noexcept:
    """The array must have two or three dimensions."""
    cdef cnp.npy_intp* sides = cnp.PyArray_DIMS(array)
    if cnp.PyArray_NDIM(array) == 2:
        return Shape(False, 1, sides[0], sides[1])
    return Shape(True, sides[0], sides[1], sides[2])


cdef inline tuple as_tuple(const Shape* shape):
    if shape.is_batch:
        return shape.size, shape.rows, shape.cols
    return shape.rows, shape.cols


cdef inline Py_ssize_t cells_in(const Shape* shape) noexcept nogil:
    return shape.size * shape.rows * shape.cols


cdef inline uint8_t* bytes_of(cnp.ndarray array) noexcept:
    return <uint8_t*>cnp.PyArray_DATA(array)


cdef inline cnp.ndarray new_array(const Shape* shape, int type_number):
    """Like `numpy.empty`. The module that calls this must have called `import_array`."""
    cdef cnp.npy_intp[3] sides = [shape.size, shape.rows, shape.cols]
    if shape.is_batch:
        return <cnp.ndarray>cnp.PyArray_SimpleNew(3, &sides[0], type_number)
    return <cnp.ndarray>cnp.PyArray_SimpleNew(2, &sides[1], type_number)


cdef inline cnp.ndarray new_vector(cnp.npy_intp size, int type_number):
    return <cnp.ndarray>cnp.PyArray_SimpleNew(1, &size, type_number)


cdef inline cnp.ndarray read_only_view(cnp.ndarray array):
    """Like `arrays.read_only`, for a C-contiguous array. It runs no Python code."""
    cdef cnp.ndarray view = cnp.PyArray_SimpleNewFromData(
        cnp.PyArray_NDIM(array), cnp.PyArray_DIMS(array), cnp.PyArray_TYPE(array), bytes_of(array)
    )
    cnp.PyArray_CLEARFLAGS(view, cnp.NPY_ARRAY_WRITEABLE)
    # With a base that is no array, the view cannot be made writable, and its own views refer to it.
    cnp.set_array_base(view, (array,))
    return view


cdef inline bint has_common_dtype(cnp.ndarray array) noexcept:
    """Whether it holds bools, integers, float32 or float64, which NumPy numbers before the rest."""
    return 0 <= cnp.PyArray_TYPE(array) <= cnp.NPY_DOUBLE  # A user's dtype may have the number -1.
