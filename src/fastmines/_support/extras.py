"""Optional dependencies, and the error that names the extra that brings one."""

from collections.abc import Iterator
from contextlib import contextmanager

# The message names these rather than "fastmines[extra]". Where pip does not see fastmines as
# installed, it would look for that name on PyPI, and might get some other project.
PACKAGES = {
    "gym": "gymnasium",
    "numba": "numba",
    "play": "textual",
    "plot": "matplotlib",
    "progress": "tqdm",
    "sb3": "stable-baselines3",
}


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed. It comes with the '{extra}' extra of fastmines: "
            f"run `pip install {PACKAGES[extra]}`.",
            name=error.name,
        ) from error
