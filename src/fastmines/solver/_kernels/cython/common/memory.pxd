# Dynamic arrays, with geometric growth. They are pointers because they grow in the inner loops,
# without the GIL, where no memoryview can be made. So are all the arrays of an Analysis, which
# `capi` resizes without it. Other fixed-size arrays come from buffer.pxi.

from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from fastmines._kernels.cython.common.escape cimport OUT_OF_MEMORY, escape


cdef inline void* checked(void* memory) except NULL nogil:
    if memory == NULL:
        escape(OUT_OF_MEMORY)
        with gil:
            raise MemoryError("no memory for the solver")
    return memory


cdef inline int grow(
    void* array, Py_ssize_t* capacity, Py_ssize_t count, size_t size
) except -1 nogil:
    """Ensure space for `count` items. `array` is the address of the pointer to them."""
    cdef void* memory
    if count > capacity[0]:
        count += count // 2 + 256
        memcpy(&memory, array, sizeof(void*))  # a cast to void** would break the aliasing rules
        memory = checked(realloc(memory, count * size))
        memcpy(array, &memory, sizeof(void*))
        capacity[0] = count
    return 0


cdef inline int renew(void* array, Py_ssize_t count, size_t size) except -1 nogil:
    """Replace an array, which may be NULL, with `count` zeroed items."""
    discard(array, NULL)
    cdef void* memory = checked(calloc(count, size))
    memcpy(array, &memory, sizeof(void*))
    return 0


cdef inline void discard(void* array, Py_ssize_t* capacity) noexcept nogil:
    """Free an array, and leave it NULL, with a capacity of 0 if it has one."""
    cdef void* memory
    memcpy(&memory, array, sizeof(void*))
    free(memory)
    memset(array, 0, sizeof(void*))
    if capacity != NULL:
        capacity[0] = 0
