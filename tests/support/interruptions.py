"""Ctrl-C at every place in a call at which Python could deliver it."""

import inspect
import itertools
import pickle
import sys
from contextlib import suppress


def assert_all_or_nothing(make, change, future):
    """Wherever `change` is cut short, `future` must see in what `make` gave all of it or none."""
    stored = pickle.dumps(make())
    changed = pickle.loads(stored)
    change(changed)
    nothing, everything = future(pickle.loads(stored)), future(changed)
    assert nothing != everything
    for n in itertools.count():
        thing = pickle.loads(stored)
        if not _is_interrupted(change, thing, n):
            break
        assert future(thing) in (nothing, everything), f"at call {n}"
    assert n > 10


def _is_interrupted(change, thing, n):
    calls = itertools.count()

    def profile(frame, event, _):
        ours = frame.f_globals["__name__"].startswith("fastmines")
        closing = frame.f_code.co_flags & inspect.CO_GENERATOR  # may be, and would swallow it
        if ours and not closing and event in ("call", "c_return") and next(calls) == n:
            raise KeyboardInterrupt  # which also ends the profiling

    with suppress(KeyboardInterrupt):
        sys.setprofile(profile)
        change(thing)
        sys.setprofile(None)
        return False
    return True
