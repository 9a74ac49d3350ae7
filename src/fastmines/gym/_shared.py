"""What the single environment and the vector one share beyond `Environment`."""

from typing import Any

import numpy as np

from .._rl.environment import Environment
from .._support.checks import brief_repr


class GymEnvironment(Environment):
    """An environment whose boards follow `np_random`, if no reset has given it a seed since."""

    _tensor_info: bool
    _SET_BY_RESET = ("_episodes", "_np_random", "_np_random_seed")

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "np_random":
            if not isinstance(value, np.random.Generator):
                raise TypeError(f"np_random must be a NumPy Generator, got {brief_repr(value)}")
            self._episodes.needs_seed = True
        super().__setattr__(name, value)
