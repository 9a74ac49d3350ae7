"""Sharing the mines among many stretches in near-linear time, by a truncated convolution tree.

Convolving the counts of K stretches exactly takes K * K steps, but nearly all of the result is
negligible. Exponential tilting finds the part that is not. Each mine multiplies a layout's
weight by one factor, which changes no risk, since all the layouts have the same total. With the
factor at which the expected total is the real one (the saddle point), the stretches become
independent random variables, and a sum of k of them lies within some sqrt(k) of its mean. So
they are convolved in pairs, in plain doubles, and the far tails are dropped:

    leaves     0   1   2   3   4        Parts 2j and 2j + 1 have the parent `leaves + j`.
    parents    5 = 0 * 1,  6 = 2 * 3,  7 = 4 * 5,  and the root 8 = 6 * 7

What is dropped is less than the rounding error, and which totals are possible is decided apart,
in integers. Where either cannot be vouched for, `convolve` declines, and the caller convolves
exactly. So this changes no result, and has no twin.
"""

cimport cython
from libc.math cimport M_LN2, exp2, fabs, log2, rint, sqrt
from libc.stdlib cimport free
from libc.string cimport memset

from .circuit cimport Node, add_work
from .frontier cimport uncertain
from .sampling cimport next_fraction
from .memory cimport grow
from .scaled_float cimport SCALE, scaled_exp2, scaled_float, scaled_mul
from .stretches cimport Stretch, is_variable
from .tilting cimport Tilted, tilt_stretch


# Fewer than 2**29 chances are dropped, each of them negligible. The chance that they are part of
# must be LEAST_CHANCE or more, so the relative error is below 2**-51.
cdef double NEGLIGIBLE = 2.0**-100
cdef double LEAST_CHANCE = 2.0**-20
cdef double SHARES = 2.0**400  # a stretch's totals have shares of this, so that the least is 1

cdef enum:
    MOST_TILT = 256
    MOST_TILT_STEPS = 60
    TILT_UNITS = 1 << 16  # the tilt is a multiple of 1 / this, so that it times a count is exact
    PRODUCTS_A_STEP = 32  # vectorised, these take about as long as one step of a sweep

cdef struct Moments:  # of a number of mines
    double mean, variance


@cython.final
cdef class Convolution:
    def __cinit__(self, Stretches stretches not None):
        self.stretches = stretches
        self.circuit = stretches.circuit

    def __dealloc__(self):
        free(self.parts)
        free(self.chances)
        free(self.weights)

    cdef bint convolve(self, int32_t mines, int32_t inland_size) except -1 nogil:
        """Set `factor` and `inland_mode`, or return False. Some stretch must be variable."""
        cdef Py_ssize_t k
        cdef int32_t m
        self.mines = mines
        self.inland_size = inland_size
        list_leaves(self)
        if not self.stretches.have_no_gaps(inland_size) or not find_tilt(self):
            return False
        for k in range(self.leaves):
            trim(self, self.parts + k)
        for k in range(self.leaves - 1):
            add_parent(self, k)
        add_inland(self)
        grow(&self.weights, &self.weight_capacity, self.entries, sizeof(double))

        cdef const Part* root = self.parts + 2 * self.leaves - 2
        self.chance = 0
        for m in range(root.fewest, root.most + 1):
            self.chance += chance_of(self, root, m) * chance_of(self, root + 1, mines - m)
        if self.chance < LEAST_CHANCE:
            return False
        self.factor = scaled_mul(self.factor, scaled_exp2(log2(self.chance)))
        return True

    cdef ScaledFloat backward_pass(self) noexcept nogil:
        """Set `backward` in the totals of the variable stretches; return what each adds up to."""
        cdef const Part* root = self.parts + 2 * self.leaves - 2
        cdef const Part* pair
        cdef Py_ssize_t k
        cdef int32_t m
        memset(self.weights, 0, self.entries * sizeof(double))
        for m in range(root.fewest, root.most + 1):
            self.weights[root.zero + m] = chance_of(self, root + 1, self.mines - m)
        for k in range(self.leaves - 2, -1, -1):
            pair = self.parts + 2 * k
            weigh_child(self, self.parts + self.leaves + k, pair, pair + 1)
            weigh_child(self, self.parts + self.leaves + k, pair + 1, pair)
        for k in range(self.leaves):
            weigh_totals(self, self.parts + k)
        return scaled_float(SHARES, 0)

    cdef double inland_risk(self) noexcept nogil:
        cdef const Part* root = self.parts + 2 * self.leaves - 2
        cdef double expected = 0
        cdef int32_t m, rest
        if self.inland_size == 0 or self.mines == self.fewest:
            return 0
        if self.mines == self.most + self.inland_size:
            return 1
        for m in range(root.fewest, root.most + 1):
            rest = self.mines - m
            expected += rest * chance_of(self, root, m) * chance_of(self, root + 1, rest)
        return uncertain(expected / self.chance / self.inland_size)

    cdef int32_t draw(self, Chooser* chooser) noexcept nogil:
        """Share the mines out, from the root down to each leaf's `drawn`; return the inland's."""
        cdef Part* root = self.parts + 2 * self.leaves - 2
        cdef const Part* parent
        cdef Py_ssize_t k
        split(self, root, self.mines, self.chance, chooser)
        for k in range(self.leaves - 2, -1, -1):
            parent = self.parts + self.leaves + k
            split(
                self, self.parts + 2 * k, parent.drawn, chance_of(self, parent, parent.drawn),
                chooser,
            )
        return root[1].drawn


cdef inline double chance_of(Convolution tree, const Part* part, int32_t mines) noexcept nogil:
    return tree.chances[part.zero + mines] if part.fewest <= mines <= part.most else 0


cdef int allocate(Convolution tree, Part* part, int32_t fewest, int32_t most) except -1 nogil:
    """Give a part a chance of 0 for each number of mines in this range."""
    cdef Py_ssize_t size = most - fewest + 1
    grow(&tree.chances, &tree.chance_capacity, tree.entries + size, sizeof(double))
    memset(tree.chances + tree.entries, 0, size * sizeof(double))
    part.fewest = fewest
    part.most = most
    part.zero = tree.entries - fewest
    tree.entries += size
    return add_work(tree.circuit, 1 + size // 4)


cdef inline void trim(Convolution tree, Part* part) noexcept nogil:
    """Drop the negligible tails. The chances add up to 1, so some of them stay."""
    while tree.chances[part.zero + part.fewest] < NEGLIGIBLE:
        part.fewest += 1
    while tree.chances[part.zero + part.most] < NEGLIGIBLE:
        part.most -= 1


cdef int list_leaves(Convolution tree) except -1 nogil:
    cdef const Stretch* stretch
    cdef int32_t s
    grow(&tree.parts, &tree.part_capacity, 2 * tree.stretches.count, sizeof(Part))
    tree.leaves = tree.entries = tree.fewest = tree.most = 0
    for s in range(tree.stretches.count):
        stretch = tree.stretches.items + s
        if is_variable(stretch):
            allocate(tree, tree.parts + tree.leaves, stretch.fewest, stretch.most)
            tree.parts[tree.leaves].stretch = s
            tree.leaves += 1
            tree.fewest += stretch.fewest
            tree.most += stretch.most
    return 0


cdef bint find_tilt(Convolution tree) except -1 nogil:
    """Tilt the leaves until the expected total is near the real one; return whether it gets there.

    This is Newton's method, with bisection where a step would leave the bracket.
    """
    cdef double low = -MOST_TILT, high = MOST_TILT, excess
    cdef double guess = log2((tree.mines + 1.0) / (tree.stretches.knowledge.unknown + 1.0))
    cdef Moments total
    for _ in range(MOST_TILT_STEPS):
        tree.tilt = rint(guess * TILT_UNITS) / TILT_UNITS
        total = tilt_leaves(tree)
        add_work(tree.circuit, tree.leaves // 4)
        excess = total.mean - tree.mines
        if fabs(excess) <= sqrt(total.variance):
            return True
        if excess > 0:
            high = tree.tilt
        else:
            low = tree.tilt
        guess = tree.tilt - excess / (M_LN2 * total.variance + 1e-9)
        if not low < guess < high:
            guess = (low + high) / 2
    return False


cdef Moments tilt_leaves(Convolution tree) noexcept nogil:
    """Set the leaves' chances and their part of `factor`; return the moments of all the mines."""
    cdef double risk = 1 / (1 + exp2(-tree.tilt))  # of an inland cell
    cdef Moments total = Moments(tree.inland_size * risk, tree.inland_size * risk * (1 - risk))
    cdef const Stretch* stretch
    cdef Tilted leaf
    cdef int32_t modes = 0
    cdef Py_ssize_t k
    tree.factor = scaled_float(1, 0)
    for k in range(tree.leaves):
        stretch = tree.stretches.items + tree.parts[k].stretch
        leaf = tilt_stretch(
            stretch, tree.circuit.nodes, tree.tilt,
            tree.chances + (tree.parts[k].zero + stretch.fewest),
        )
        total.mean += leaf.mean
        total.variance += leaf.variance
        tree.factor = scaled_mul(tree.factor, leaf.weight)
        modes += leaf.mode
    tree.inland_mode = min(<int32_t>((tree.inland_size + 1) * risk), tree.inland_size)
    modes += tree.inland_mode
    tree.factor = scaled_mul(tree.factor, scaled_exp2(tree.tilt * (modes - tree.mines)))
    return total


cdef int add_parent(Convolution tree, Py_ssize_t pair) except -1 nogil:
    cdef const Part* left = tree.parts + 2 * pair
    cdef const Part* right = left + 1
    cdef Part* parent = tree.parts + tree.leaves + pair
    cdef Py_ssize_t m, size = right.most - right.fewest + 1
    allocate(tree, parent, left.fewest + right.fewest, left.most + right.most)
    add_work(tree.circuit, size * (left.most - left.fewest + 1) // PRODUCTS_A_STEP)
    for m in range(left.fewest, left.most + 1):
        add_multiple(
            tree.chances + (parent.zero + m + right.fewest), tree.chances[left.zero + m],
            tree.chances + (right.zero + right.fewest), size,
        )
    trim(tree, parent)
    return 0


cdef inline void add_multiple(
    double* sums, double factor, const double* values, Py_ssize_t size
) noexcept nogil:
    cdef Py_ssize_t k
    for k in range(size):
        sums[k] += factor * values[k]


cdef int add_inland(Convolution tree) except -1 nogil:
    """Make the last part: a binomial distribution, by its recurrence outwards from the mode."""
    cdef Part* inland = tree.parts + 2 * tree.leaves - 1
    cdef int32_t m, size = tree.inland_size, mode = tree.inland_mode
    # By Hoeffding's inequality, a chance further out is below exp(-72), which is negligible.
    cdef int32_t reach = <int32_t>(6 * sqrt(size)) + 2
    allocate(tree, inland, max(mode - reach, 0), min(mode + reach, size))
    cdef double* chances = tree.chances + inland.zero
    cdef double odds = exp2(tree.tilt), weights = 0
    chances[mode] = 1
    for m in range(mode, inland.most):
        chances[m + 1] = chances[m] * (odds * (size - m) / (m + 1))
    for m in range(mode, inland.fewest, -1):
        chances[m - 1] = chances[m] * (m / (odds * (size - m + 1)))
    for m in range(inland.fewest, inland.most + 1):
        weights += chances[m]
    for m in range(inland.fewest, inland.most + 1):
        chances[m] /= weights
    trim(tree, inland)
    tree.factor = scaled_mul(tree.factor, scaled_float(weights, 0))
    return 0


cdef inline void weigh_child(
    Convolution tree, const Part* parent, const Part* child, const Part* sibling
) noexcept nogil:
    """Set a child's weights. The parent's are 0 where it was trimmed, and can still be read."""
    cdef Py_ssize_t m
    for m in range(sibling.fewest, sibling.most + 1):
        add_multiple(
            tree.weights + (child.zero + child.fewest), tree.chances[sibling.zero + m],
            tree.weights + (parent.zero + m + child.fewest), child.most - child.fewest + 1,
        )


cdef void weigh_totals(Convolution tree, const Part* leaf) noexcept nogil:
    """Set `backward` in a stretch's totals. It is 0 only in those that no layout has."""
    cdef const Stretch* stretch = tree.stretches.items + leaf.stretch
    cdef int32_t fewest = tree.mines - (tree.most - stretch.most) - tree.inland_size
    cdef int32_t most = tree.mines - (tree.fewest - stretch.fewest)
    cdef Node* node
    cdef double share
    cdef int32_t n
    for n in range(stretch.totals.first, stretch.end.nodes):
        node = tree.circuit.nodes + n
        if fewest <= node.mines <= most:
            share = chance_of(tree, leaf, node.mines) * tree.weights[leaf.zero + node.mines]
            share = max(share / tree.chance * SHARES, 1)
            node.backward = scaled_float(
                share / node.forward.value * SCALE, -node.forward.scale - 1
            )


cdef void split(
    Convolution tree, Part* pair, int32_t mines, double chance, Chooser* chooser
) noexcept nogil:
    """Share some mines between two adjacent parts, which hold them with this chance."""
    cdef double share, fraction = next_fraction(chooser)
    cdef int32_t m
    for m in range(pair.fewest, pair.most + 1):
        share = chance_of(tree, pair, m) * chance_of(tree, pair + 1, mines - m) / chance
        if share > 0:  # so the last that is possible takes whatever rounding has left over
            pair[0].drawn = m
            pair[1].drawn = mines - m
            chooser.fraction = fraction / share
            if fraction < share:
                return
            fraction -= share
