"""Enums that are safe to hand to NumPy, and that print as words."""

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


class NamedInt(enum.IntEnum, metaclass=EnumType):
    """An `IntEnum` that prints as its name. A format for numbers, such as "d", gives its value."""

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        is_for_numbers = spec.endswith(tuple("bcdeEfFgGnoxX%"))
        return format(self.value if is_for_numbers else self.name, spec)
