# Zeroed memory for typed memoryviews, exported through the buffer protocol (PEP 3118).
#
# It is cheaper than a NumPy array, and an array of structs needs no dtype.


@cython.final
cdef class Buffer:
    cdef void* data  # owned, and freed with the last memoryview of it
    cdef Py_ssize_t count  # of items
    cdef Py_ssize_t itemsize  # in bytes
    cdef const char* format  # of one item, in the notation of the struct module

    def __getbuffer__(self, Py_buffer* view, int flags):
        view.obj = self
        view.buf = self.data
        view.len = self.count * self.itemsize
        view.readonly = False
        view.format = <char*>self.format
        view.itemsize = self.itemsize
        view.ndim = 1
        view.shape = &self.count
        view.strides = &self.itemsize
        view.suboffsets = NULL
        view.internal = NULL

    def __dealloc__(self):
        free(self.data)


cdef object zeros(Py_ssize_t count, Py_ssize_t itemsize, const char* format):
    """Return `count` zeroed items. `format` must be a literal, as it is not copied."""
    cdef Buffer buffer = Buffer.__new__(Buffer)
    buffer.data = checked(calloc(max(count, 1), itemsize))
    buffer.count = count
    buffer.itemsize = itemsize
    buffer.format = format
    return buffer
