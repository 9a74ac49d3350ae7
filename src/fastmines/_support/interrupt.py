"""Stopping a long kernel: by Ctrl-C on the main thread, and on request on a worker."""

import threading


class StoppedError(Exception):
    """Unwinds a worker whose result is no longer wanted."""


class _Worker(threading.local):
    stop: threading.Event | None = None


this_thread = _Worker()


def checkpoint() -> None:
    """Raise if the work should end. Entering Python code is what runs a signal's handler."""
    if this_thread.stop is not None and this_thread.stop.is_set():
        raise StoppedError
