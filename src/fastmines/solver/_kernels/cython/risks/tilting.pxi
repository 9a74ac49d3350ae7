# Exponential tilting of one component: each mine multiplies a layout's weight by 2**tilt, which
# turns the component's counts into a distribution of its mines. convolution.pxi says why.


cdef struct Tilted:  # the distribution of a component's mines
    int32_t mode  # the likeliest number
    double mean, variance
    ScaledFloat weight  # of all its layouts, divided by 2**(tilt * mode)


cdef inline Tilted tilt_component(
    const Component* component, const Node* nodes, double tilt, double* chances
) noexcept nogil:
    """Write the chance of each number of mines that a component can hold, from its fewest on."""
    cdef const Node* mode = nodes + component.totals.first
    cdef double weight, weights = 0, mean = 0, square = 0
    cdef int32_t n, step
    cdef Tilted tilted
    # Weights are taken relative to the greatest, so that none overflows.
    for n in range(component.totals.first + 1, component.end.nodes):
        if tilted_ratio(nodes + n, mode, tilt) > 1:
            mode = nodes + n
    for n in range(component.totals.first, component.end.nodes):
        step = nodes[n].mines - mode.mines
        weight = tilted_ratio(nodes + n, mode, tilt) if step else 1
        chances[nodes[n].mines - component.fewest] = weight
        weights += weight
        mean += weight * step
        square += weight * step * step
    for n in range(component.most - component.fewest + 1):
        chances[n] /= weights
    mean /= weights
    tilted.mode = mode.mines
    tilted.mean = mode.mines + mean
    tilted.variance = square / weights - mean * mean
    tilted.weight = scaled_mul(mode.forward, scaled_float(weights, 0))
    return tilted


cdef inline double tilted_ratio(const Node* a, const Node* b, double tilt) noexcept nogil:
    """Return the weight of one node's layouts over another's. It may be 0 or infinite."""
    cdef double bits = tilt * (a.mines - b.mines) + SCALE_BITS * (a.forward.scale - b.forward.scale)
    return a.forward.value / b.forward.value * exp2(bits)
