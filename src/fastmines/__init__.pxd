# Cython 3.0.0 needs this file to find `from fastmines cimport capi`.
