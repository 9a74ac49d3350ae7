"""The choice of vector path, of which plain Python has one."""


def choose_vector_path(portable: bool) -> str:
    """Return the name of the path in use."""
    return "portable"
