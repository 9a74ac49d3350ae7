"""Print the version, the backend and the vector path.

example:
  fastmines info
"""

import argparse

from ..._bench.machine import environment
from .. import streams


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options of its own."""


def run(args: argparse.Namespace) -> None:
    if args.json:
        streams.print_json(environment())
    else:
        print("\n".join(f"{name}: {value}" for name, value in environment().items()))
