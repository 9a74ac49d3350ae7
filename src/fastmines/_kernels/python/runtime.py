"""The choice of vector path, of which plain Python has one."""


def choose_vector_path(widest: str) -> str:
    """Return the name of the path in use."""
    return "portable"
