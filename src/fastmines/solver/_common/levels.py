"""Reading a ``logic=`` argument."""

from typing import Literal, SupportsIndex, TypeAlias

from ..._engine.results import TypeVar
from ..._support.checks import brief_repr, check_choice, check_int
from .._kernels.errors import LimitError
from .._kernels.levels import Logic

LevelName: TypeAlias = Literal["single", "pair", "clues", "total"]
LogicLike: TypeAlias = LevelName | SupportsIndex
LogicT = TypeVar("LogicT", default=Logic)  # a result's level, or a batch's array of them
LEVELS = {level.name.lower(): level for level in Logic if level != Logic.GUESS}


def check_logic(logic: object) -> Logic:
    if type(logic) is str and logic in LEVELS:  # at once, as a small board is soon solved
        return LEVELS[logic]
    if isinstance(logic, str) or not isinstance(logic, SupportsIndex):
        return LEVELS[check_choice("logic", logic, LEVELS)]
    level = check_int("logic", logic)
    if not Logic.SINGLE <= level <= Logic.TOTAL:
        raise ValueError(f"logic must be from Logic.SINGLE to Logic.TOTAL, got {brief_repr(logic)}")
    return Logic(level)


def none_exact(what: str, level: Logic, tries: int) -> LimitError:
    """Return the error of a search with ``exact=True`` that found only easier boards."""
    return LimitError(
        f'each of max_tries={tries} {what} needs less than logic="{level.name.lower()}"; '
        "raise max_tries, use more mines, or leave out exact=True"
    )
