"""Enums that are safe to hand to NumPy."""

import enum
import sys
from typing import TYPE_CHECKING


class EnumType(enum.EnumType):
    """The metaclass of every enum that may meet an array, as in ``status == Status.WON``.

    NumPy asks an operand's class for `__array_ufunc__` and the like, and discards any exception.
    Python 3.11 answers a missing name in Python code, where a signal's handler may run, so Ctrl-C
    would be discarded too. Here the answer comes from C, as it does from Python 3.12 on.
    """

    if sys.version_info < (3, 12) and not TYPE_CHECKING:  # mypy would allow any member's name
        __getattr__ = type.__getattribute__
