cdef object zeros(Py_ssize_t count, Py_ssize_t itemsize, const char* format)
