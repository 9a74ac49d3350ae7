"""The rewards, ends and infos of many episodes. In Python, these take longer than the clicks."""

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from .cells cimport PLAYING


@cython.final
cdef class Scorekeeper:
    """It keeps `steps` and `ended` up to date, in the arrays that it is given."""

    cdef const double[:, ::1] payoffs  # the reward, by status and by whether any cell opened
    cdef double per_cell  # the reward for each cell that opened, besides
    cdef int64_t limit  # the steps after which an episode is truncated
    cdef int64_t[::1] steps  # of each episode so far
    cdef uint8_t[::1] ended  # whether each was terminated or truncated by the last step

    def __cinit__(self, payoffs, per_cell, limit, steps, ended):
        self.payoffs, self.per_cell, self.limit = payoffs, per_cell, limit
        self.steps, self.ended = steps, ended

    def record(self, const int8_t[::1] status not None, const int32_t[::1] opened not None, out):
        """Count a step of each episode, and write its rewards, terminated and truncated to `out`.

        An episode that had ended begins anew instead, with no reward.
        """
        cdef double[::1] rewards
        cdef uint8_t[::1] terminated, truncated
        cdef const double[:, ::1] payoffs = self.payoffs
        cdef int64_t[::1] steps = self.steps
        cdef uint8_t[::1] ended = self.ended
        cdef int64_t count, limit = self.limit
        cdef double reward, per_cell = self.per_cell
        cdef uint8_t live, over, cut_off
        cdef Py_ssize_t k
        rewards, terminated, truncated = out
        for k in range(status.shape[0]):
            live = ended[k] == 0  # used as a factor, as a branch would mispredict
            count = (steps[k] + 1) * live
            over, cut_off = (status[k] != PLAYING) & live, count >= limit
            reward = payoffs[status[k], <Py_ssize_t>(opened[k] > 0)] + per_cell * opened[k]
            rewards[k] = reward * live + 0.0  # which turns the -0.0 of a cancelled penalty into 0.0
            steps[k], terminated[k], truncated[k], ended[k] = count, over, cut_off, over | cut_off


def dicts_by_row(dict columns not None):
    """Turn a dict of equally long lists into a list of dicts.

    Copying a dict is faster than inserting its keys. So each row is a copy of the first, with only
    those values replaced that differ, which in the infos of a step are few.
    """
    cdef list column, rows
    cdef Py_ssize_t k, size = len(next(iter(columns.values())))
    if size == 0:
        return []
    cdef dict first = {key: values[0] for key, values in columns.items()}
    rows = [first.copy() for _ in range(size)]
    for key, column in columns.items():
        usual = first[key]
        for k in range(min(size, len(column))):
            if column[k] is not usual:
                (<dict>rows[k])[key] = column[k]
    return rows
