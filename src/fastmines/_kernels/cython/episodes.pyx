"""What happens between the clicks of a batch. In NumPy, it took longer than the clicks."""

from libc.stdint cimport UINT64_MAX, int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from .cells cimport HIDDEN, PLAYING, WON


def restart_games(
    const uint8_t[:] chosen not None,
    int8_t[:, :, ::1] views not None,
    uint64_t[::1] indices not None,
    int8_t[::1] status not None,
    int32_t[::1] safe_left not None,
    Py_ssize_t mines,
    uint64_t stride,
):
    """Move the chosen games `stride` boards on; return False, changing none, if one has no more."""
    cdef Py_ssize_t k, cells = views.shape[1] * views.shape[2]
    for k in range(views.shape[0]):
        if indices[k] > UINT64_MAX - stride and chosen[k]:
            return False
    with nogil:
        for k in range(views.shape[0]):
            if chosen[k]:
                memset(&views[k, 0, 0], HIDDEN, cells)
                indices[k] += stride
                status[k] = PLAYING if mines < cells else WON
                safe_left[k] = <int32_t>(cells - mines)
    return True


def settle_episodes(
    const int8_t[::1] status not None,
    const int32_t[::1] opened not None,
    const double[:, ::1] payoffs not None,
    int64_t limit,
    int64_t[::1] steps not None,
    uint8_t[::1] ended not None,
    double[::1] rewards not None,
    uint8_t[::1] terminated not None,
    uint8_t[::1] truncated not None,
):
    """Count a step of each episode, and reward it. One that had `ended` begins anew instead."""
    cdef Py_ssize_t k
    cdef int64_t count
    cdef uint8_t live, over, cut
    for k in range(status.shape[0]):
        live = ended[k] == 0  # used as a factor, as a branch would mispredict
        count = (steps[k] + 1) * live
        over, cut = (status[k] != PLAYING) & live, count >= limit
        rewards[k] = payoffs[status[k], <Py_ssize_t>(opened[k] > 0)] * live + 0.0  # not -0.0
        steps[k], terminated[k], truncated[k], ended[k] = count, over, cut, over | cut
