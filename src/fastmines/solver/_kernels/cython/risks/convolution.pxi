# Sharing the mines among many components in near-linear time, by a truncated convolution tree.
#
# Convolving the counts of K components exactly takes K * K steps, but nearly all of the result is
# negligible. Exponential tilting finds the part that is not. Each mine multiplies a layout's
# weight by one factor, which changes no risk, since all the layouts have the same total. With the
# factor at which the expected total is the real one (the saddle point), the components become
# independent random variables, and a sum of k of them lies within some sqrt(k) of its mean. So
# they are convolved in pairs, in plain doubles, and the far tails are dropped:
#
#     leaves     0   1   2   3   4        Parts 2j and 2j + 1 have the parent `leaves + j`.
#     parents    5 = 0 * 1,  6 = 2 * 3,  7 = 4 * 5,  and the root 8 = 6 * 7
#
# What is dropped is less than the rounding error, and which totals are possible is decided apart,
# in integers. Where either cannot be vouched for, `convolve` declines, and the caller convolves
# exactly. So this changes no result, and has no twin.


cdef struct Part:  # the distribution of the mines in a component, in several, or in the interior
    int32_t fewest, most  # the numbers of mines that are likely enough to keep
    Py_ssize_t zero  # the entry for m mines is at `zero + m`, in `chances` and in `weights`
    int32_t component  # of a leaf: its index
    int32_t drawn  # its mines in the layout being drawn


# Fewer than 2**29 chances are dropped, each of them negligible. The chance that they are part of
# must be LEAST_CHANCE or more, so the relative error is below 2**-51.
cdef double NEGLIGIBLE = 2.0**-100
cdef double LEAST_CHANCE = 2.0**-20
cdef double SHARES = 2.0**400  # a component's totals have shares of this, so that the least is 1

cdef enum:
    MOST_TILT = 256
    MOST_TILT_STEPS = 60
    TILT_UNITS = 1 << 16  # the tilt is a multiple of 1 / this, so that it times a count is exact
    PRODUCTS_A_STEP = 32  # vectorised, these take about as long as one step of a sweep

cdef struct Moments:  # of a number of mines
    double mean, variance


@cython.final
cdef class Convolution:
    cdef Components components  # whose variable ones are the leaves
    cdef Circuit circuit  # which holds their counts, and is charged for the work
    cdef int32_t mines  # in the variable components and the interior together
    cdef int32_t interior_size  # in cells
    cdef int32_t fewest, most  # the mines that the variable components can hold together
    cdef double tilt  # each mine multiplies the weight of a layout by 2**tilt
    cdef double chance  # that the tilted parts hold just `mines`
    cdef int32_t interior_mode  # the likeliest number of mines in the interior
    cdef ScaledFloat factor  # the layouts, divided by the interior's with `interior_mode` mines
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef Part* parts  # the leaves, their parents up to the root, and last the interior
    cdef Py_ssize_t leaves, part_capacity
    cdef double* chances  # of each part's numbers of mines
    cdef double* weights  # for each of those, the chance that the other parts make up `mines`
    cdef Py_ssize_t entries, chance_capacity, weight_capacity

    def __cinit__(self, Components components not None):
        self.components = components
        self.circuit = components.circuit

    def __dealloc__(self):
        self.release()

    cdef void release(self) noexcept nogil:
        discard(&self.parts, &self.part_capacity)
        discard(&self.chances, &self.chance_capacity)
        discard(&self.weights, &self.weight_capacity)

    cdef bint convolve(self, int32_t mines, int32_t interior_size) except -1 nogil:
        """Set `factor` and `interior_mode`, or return False. Some component must be variable."""
        cdef Py_ssize_t k
        cdef int32_t m
        self.mines = mines
        self.interior_size = interior_size
        list_leaves(self)
        if not self.components.have_no_gaps(interior_size) or not find_tilt(self):
            return False
        for k in range(self.leaves):
            trim_tails(self, self.parts + k)
        for k in range(self.leaves - 1):
            add_parent(self, k)
        add_interior(self)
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
        """Set `backward` in the totals of the variable components; return what each adds up to."""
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

    cdef double interior_risk(self) noexcept nogil:
        cdef const Part* root = self.parts + 2 * self.leaves - 2
        cdef double expected = 0
        cdef int32_t m, rest
        if self.interior_size == 0 or self.mines == self.fewest:
            return 0
        if self.mines == self.most + self.interior_size:
            return 1
        for m in range(root.fewest, root.most + 1):
            rest = self.mines - m
            expected += rest * chance_of(self, root, m) * chance_of(self, root + 1, rest)
        return uncertain(expected / self.chance / self.interior_size)


cdef inline double chance_of(Convolution tree, const Part* part, int32_t mines) noexcept nogil:
    return tree.chances[part.zero + mines] if part.fewest <= mines <= part.most else 0


cdef int allocate_part(Convolution tree, Part* part, int32_t fewest, int32_t most) except -1 nogil:
    """Give a part a chance of 0 for each number of mines in this range."""
    cdef Py_ssize_t size = most - fewest + 1
    grow(&tree.chances, &tree.chance_capacity, tree.entries + size, sizeof(double))
    memset(tree.chances + tree.entries, 0, size * sizeof(double))
    part.fewest = fewest
    part.most = most
    part.zero = tree.entries - fewest
    tree.entries += size
    return add_work(tree.circuit, 1 + size // 4)


cdef inline void trim_tails(Convolution tree, Part* part) noexcept nogil:
    """Drop the negligible tails. The chances add up to 1, so some of them stay."""
    while tree.chances[part.zero + part.fewest] < NEGLIGIBLE:
        part.fewest += 1
    while tree.chances[part.zero + part.most] < NEGLIGIBLE:
        part.most -= 1


cdef int list_leaves(Convolution tree) except -1 nogil:
    cdef const Component* component
    cdef int32_t s
    grow(&tree.parts, &tree.part_capacity, 2 * tree.components.count, sizeof(Part))
    tree.leaves = tree.entries = tree.fewest = tree.most = 0
    for s in range(tree.components.count):
        component = tree.components.items + s
        if is_variable(component):
            allocate_part(tree, tree.parts + tree.leaves, component.fewest, component.most)
            tree.parts[tree.leaves].component = s
            tree.leaves += 1
            tree.fewest += component.fewest
            tree.most += component.most
    return 0


cdef bint find_tilt(Convolution tree) except -1 nogil:
    """Tilt the leaves until the expected total is near the real one; return whether it gets there.

    This is Newton's method, with bisection where a step would leave the bracket.
    """
    cdef double low = -MOST_TILT, high = MOST_TILT, excess
    cdef double guess = log2((tree.mines + 1.0) / (tree.components.knowledge.unknown + 1.0))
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
    cdef double risk = 1 / (1 + exp2(-tree.tilt))  # of an interior cell
    cdef Moments total = Moments(tree.interior_size * risk, tree.interior_size * risk * (1 - risk))
    cdef const Component* component
    cdef Tilted leaf
    cdef int32_t modes = 0
    cdef Py_ssize_t k
    tree.factor = scaled_float(1, 0)
    for k in range(tree.leaves):
        component = tree.components.items + tree.parts[k].component
        leaf = tilt_component(
            component, tree.circuit.nodes, tree.tilt,
            tree.chances + (tree.parts[k].zero + component.fewest),
        )
        total.mean += leaf.mean
        total.variance += leaf.variance
        tree.factor = scaled_mul(tree.factor, leaf.weight)
        modes += leaf.mode
    tree.interior_mode = min(<int32_t>((tree.interior_size + 1) * risk), tree.interior_size)
    modes += tree.interior_mode
    tree.factor = scaled_mul(tree.factor, scaled_exp2(tree.tilt * (modes - tree.mines)))
    return total


cdef int add_parent(Convolution tree, Py_ssize_t pair) except -1 nogil:
    cdef const Part* left = tree.parts + 2 * pair
    cdef const Part* right = left + 1
    cdef Part* parent = tree.parts + tree.leaves + pair
    cdef Py_ssize_t m, size = right.most - right.fewest + 1
    allocate_part(tree, parent, left.fewest + right.fewest, left.most + right.most)
    add_work(tree.circuit, size * (left.most - left.fewest + 1) // PRODUCTS_A_STEP)
    for m in range(left.fewest, left.most + 1):
        add_multiple(
            tree.chances + (parent.zero + m + right.fewest), tree.chances[left.zero + m],
            tree.chances + (right.zero + right.fewest), size,
        )
    trim_tails(tree, parent)
    return 0


cdef inline void add_multiple(
    double* sums, double factor, const double* values, Py_ssize_t size
) noexcept nogil:
    cdef Py_ssize_t k
    for k in range(size):
        sums[k] += factor * values[k]


cdef int add_interior(Convolution tree) except -1 nogil:
    """Make the last part: a binomial distribution, by its recurrence outwards from the mode."""
    cdef Part* interior = tree.parts + 2 * tree.leaves - 1
    cdef int32_t m, size = tree.interior_size, mode = tree.interior_mode
    # By Hoeffding's inequality, a chance further out is below exp(-72), which is negligible.
    cdef int32_t reach = <int32_t>(6 * sqrt(size)) + 2
    allocate_part(tree, interior, max(mode - reach, 0), min(mode + reach, size))
    cdef double* chances = tree.chances + interior.zero
    cdef double odds = exp2(tree.tilt), weights = 0
    chances[mode] = 1
    for m in range(mode, interior.most):
        chances[m + 1] = chances[m] * (odds * (size - m) / (m + 1))
    for m in range(mode, interior.fewest, -1):
        chances[m - 1] = chances[m] * (m / (odds * (size - m + 1)))
    for m in range(interior.fewest, interior.most + 1):
        weights += chances[m]
    for m in range(interior.fewest, interior.most + 1):
        chances[m] /= weights
    trim_tails(tree, interior)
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
    """Set `backward` in a component's totals. It is 0 only in those that no layout has."""
    cdef const Component* component = tree.components.items + leaf.component
    cdef int32_t fewest = tree.mines - (tree.most - component.most) - tree.interior_size
    cdef int32_t most = tree.mines - (tree.fewest - component.fewest)
    cdef Node* node
    cdef double share
    cdef int32_t n
    for n in range(component.totals.first, component.end.nodes):
        node = tree.circuit.nodes + n
        if fewest <= node.mines <= most:
            share = chance_of(tree, leaf, node.mines) * tree.weights[leaf.zero + node.mines]
            share = max(share / tree.chance * SHARES, 1)
            node.backward = scaled_float(
                share / node.forward.value * SCALE, -node.forward.scale - 1
            )
