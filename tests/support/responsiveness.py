"""Whether a long call hears Ctrl-C, and lets other threads run."""

import signal
import sys
import threading
import time
from contextlib import suppress


def seconds_to_stop(call, delay=0.05):
    """Send SIGINT `delay` seconds into an endless repeat of a call."""
    timer = threading.Timer(delay, signal.raise_signal, [signal.SIGINT])
    due = time.monotonic() + delay  # a call that kept the GIL would delay the timer as well
    with suppress(KeyboardInterrupt):
        timer.start()
        while True:
            call()
    late = time.monotonic() - due
    assert not [thread for thread in threading.enumerate() if thread.name == "fastmines"]
    timer.join()
    return late


def lets_others_run(call):
    """Whether this thread gets a turn during a call on another, if Python never forces one."""
    interval, seen, ended = sys.getswitchinterval(), [], []

    def repeat():
        for _ in range(50_000):  # a busy machine can be slow to wake the other thread
            if not seen:
                call()
        ended.append(True)

    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=repeat)
        thread.start()
        seen.append(not ended)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    return seen[0]
