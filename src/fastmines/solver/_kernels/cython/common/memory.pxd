# Dynamic arrays, with geometric growth. They are pointers because they grow in the inner loops,
# without the GIL, where no memoryview can be made. Fixed-size arrays come from buffer.pxi.

from libc.stdlib cimport realloc
from libc.string cimport memcpy


cdef inline void* checked(void* memory) except NULL nogil:
    if memory == NULL:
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
