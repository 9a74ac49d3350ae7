"""Print the version, the backend and the vector path.

example:
  fastmines info
"""

import argparse

from .timing import environment


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options of its own."""


def run(args: argparse.Namespace) -> None:
    for name, value in environment().items():
        print(f"{name}: {value}")
