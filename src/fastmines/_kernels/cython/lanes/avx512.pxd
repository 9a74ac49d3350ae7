# This returns a `Lanes`. To cimport that type would include lanes.h before its width is set.
cdef const void* avx512_build() noexcept
