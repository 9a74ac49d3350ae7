# Extended-range floating point: a double with a second exponent, since counts of layouts
# overflow on a large board. On a small one that exponent stays 0, and costs a predictable branch.
#
# For example, 2**1000 is held as value = 2**40 and scale = 2, as 1000 = 40 + 2 * SCALE_BITS.

from libc.math cimport exp2, floor, ldexp

from fastmines._kernels.cython.common.cpu cimport unlikely


cdef extern from *:
    # 2**SCALE_BITS as a literal, since not every compiler works out a call to `ldexp` beforehand.
    const double SCALE "3.1217485503159922e144"

cdef enum:
    SCALE_BITS = 480  # small enough that the product of two values fits in a double

cdef struct ScaledFloat:  # the number value * 2**(SCALE_BITS * scale)
    double value  # 0, or from 1 to 2**SCALE_BITS
    int scale  # the second exponent


cdef inline ScaledFloat scaled_float(double value, int scale) noexcept nogil:
    """Make a normalised number from a value below 2**(2 * SCALE_BITS)."""
    cdef ScaledFloat number
    number.value = value
    number.scale = scale
    if unlikely(value >= SCALE):
        number.value = value / SCALE
        number.scale = scale + 1
    return number


cdef inline ScaledFloat scaled_exp2(double bits) noexcept nogil:
    """Return 2**bits, which may be far below 1."""
    cdef double scale = floor(bits / SCALE_BITS)
    cdef double whole = floor(bits)  # kept out of `exp2`, so that no digit of the rest is lost
    return scaled_float(ldexp(exp2(bits - whole), <int>(whole - SCALE_BITS * scale)), <int>scale)


cdef inline double to_double(double value, int scale) noexcept nogil:
    """Apply a scale. Beyond 8 the result is 0 or infinite anyway, and an int could overflow."""
    return ldexp(value, SCALE_BITS * max(-8, min(scale, 8))) if unlikely(scale != 0) else value


cdef inline ScaledFloat scaled_mul(ScaledFloat a, ScaledFloat b) noexcept nogil:
    return scaled_float(a.value * b.value, a.scale + b.scale)


cdef inline ScaledFloat scaled_add(ScaledFloat a, ScaledFloat b) noexcept nogil:
    if unlikely(a.scale != b.scale):
        # The smaller number takes the larger's scale. A zero is the smaller, whatever its scale.
        if a.value == 0 or (b.value != 0 and a.scale < b.scale):
            a, b = b, a
        b.value = to_double(b.value, b.scale - a.scale)
    return scaled_float(a.value + b.value, a.scale)


cdef inline ScaledFloat scaled_div(ScaledFloat a, ScaledFloat b) noexcept nogil:
    """Return a / b, which must be about 1 or more."""
    if a.value < b.value and a.scale > b.scale:
        return scaled_float(a.value / b.value * SCALE, a.scale - b.scale - 1)
    return scaled_float(a.value / b.value, a.scale - b.scale)


cdef inline double scaled_ratio(ScaledFloat a, ScaledFloat b) noexcept nogil:
    """Return a / b as a plain double."""
    return to_double(a.value / b.value, a.scale - b.scale)
