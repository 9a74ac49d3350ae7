"""What the single environment and the vector one share: their spaces, and the types in `info`."""

from typing import Any, TypeAlias

from gymnasium import spaces
from numpy.typing import NDArray

from .._engine.task import Task
from .._support.checks import check_index

Array: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]


def spaces_of(task: Task) -> tuple[spaces.Box, spaces.Space[Any]]:
    """Return one game's observation space and action space."""
    return spaces.Box(*task.observation_box), spaces.Discrete(task.rows * task.cols)


def check_fits_int64(index: object, count: int = 1) -> None:
    """Refuse `count` boards from `index` on, if ``tensor_info`` would wrap one to below 0."""
    last = check_index(index, count) + count - 1
    if last >= 2**63:
        raise ValueError(f"index must be below 2**63 with tensor_info=True, got {last}")
