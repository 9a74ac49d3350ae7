from libc.stdlib cimport calloc, malloc, realloc
from libc.string cimport memcpy


cdef inline void* checked(void* memory) except NULL nogil:
    if memory == NULL:
        with gil:
            raise MemoryError("no memory for the solver")
    return memory


cdef inline void* allocate(Py_ssize_t count, size_t size) except NULL nogil:
    return checked(malloc(count * size))


cdef inline void* zeroed(Py_ssize_t count, size_t size) except NULL nogil:
    return checked(calloc(count, size))


cdef inline int grow(
    void* array, Py_ssize_t* capacity, Py_ssize_t count, size_t size
) except -1 nogil:
    """Make room for `count` items. `array` is the address of the pointer to them."""
    cdef void* memory
    if count > capacity[0]:
        count += count // 2 + 256
        memcpy(&memory, array, sizeof(void*))  # a cast to void** would break the aliasing rules
        memory = checked(realloc(memory, count * size))
        memcpy(array, &memory, sizeof(void*))
        capacity[0] = count
    return 0
