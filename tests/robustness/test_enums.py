"""NumPy must not discard a Ctrl-C that comes while it looks at one of our enums."""

import enum
import sys

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

PUBLIC = [getattr(module, name) for module in (fm, solver) for name in module.__all__]
ENUMS = [each for each in PUBLIC if isinstance(each, enum.EnumType)]


@pytest.mark.parametrize("kind", ENUMS)
@pytest.mark.parametrize(
    "meet",
    [
        lambda array, member: array != member,
        lambda array, member: array[0] == member,
        lambda array, member: np.add(member, array),
        lambda array, member: np.where(array, member, 0),
    ],
)
def test_an_interrupt_is_heard_where_numpy_meets_an_enum(kind, meet):
    array, member, sent, heard = np.zeros(3, np.int8), next(iter(kind)), [], []

    def interrupt(frame, event, _):
        """Do as a signal's handler would, in any Python code that is not NumPy's or this test's."""
        module = frame.f_globals["__name__"]
        if event == "call" and module != __name__ and not module.startswith("numpy"):
            sent.append(True)
            raise KeyboardInterrupt

    sys.setprofile(interrupt)
    try:
        meet(array, member)
    except KeyboardInterrupt:
        heard.append(True)
    finally:
        sys.setprofile(None)
    assert heard == sent


@pytest.mark.parametrize("kind", ENUMS)
def test_members_are_still_found_by_name(kind):
    assert [getattr(kind, member.name) for member in kind] == list(kind)
    with pytest.raises(AttributeError, match="MISSING"):
        _ = kind.MISSING
