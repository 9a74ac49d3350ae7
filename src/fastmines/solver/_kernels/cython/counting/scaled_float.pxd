# Doubles with a wider exponent, since counts of layouts overflow on a large board.
# On a small one the exponent stays 0, and all that this costs is a predictable branch.

from libc.math cimport ldexp

from fastmines._kernels.cython.cpu cimport unlikely


cdef enum:
    STEP = 480

cdef struct Wide:  # value * 2**(STEP * steps), where value is 0, or from 1 to 2**STEP
    double value
    int steps


cdef inline Wide wide(double value, int steps) noexcept nogil:
    cdef Wide number
    number.value, number.steps = value, steps
    if unlikely(value >= ldexp(1, STEP)):
        number.value, number.steps = ldexp(value, -STEP), steps + 1
    return number


cdef inline double scaled(double value, int steps) noexcept nogil:
    return ldexp(value, STEP * max(-8, min(steps, 8))) if unlikely(steps != 0) else value


cdef inline Wide times(Wide a, Wide b) noexcept nogil:
    return wide(a.value * b.value, a.steps + b.steps)


cdef inline Wide plus(Wide a, Wide b) noexcept nogil:
    if unlikely(a.steps != b.steps):
        if a.value == 0 or (b.value != 0 and a.steps < b.steps):
            a, b = b, a
        b.value = scaled(b.value, b.steps - a.steps)
    return wide(a.value + b.value, a.steps)


cdef inline Wide divided(Wide a, Wide b) noexcept nogil:
    """Needs a quotient of about 1 or more."""
    if a.value < b.value and a.steps > b.steps:
        return wide(ldexp(a.value / b.value, STEP), a.steps - b.steps - 1)
    return wide(a.value / b.value, a.steps - b.steps)


cdef inline double ratio(Wide a, Wide b) noexcept nogil:
    return scaled(a.value / b.value, a.steps - b.steps)
