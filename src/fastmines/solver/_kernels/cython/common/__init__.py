"""Memory, numbers and constants that the kernels of every subject use."""
