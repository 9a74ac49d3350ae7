"""Minesweeper in words, for language models: an environment, questions, and their scores."""

from ._answers import score
from ._env import TextEnv
from ._moves import parse_move
from ._questions import questions

__all__ = ["TextEnv", "parse_move", "questions", "score"]

for _name in __all__:  # `help` and pickles then name this module, and not a private one.
    globals()[_name].__module__ = __name__
