"""The engine's façade: each entry validates once, allocates, and calls a kernel."""
