from ..python import *  # noqa: F403
