# The order in which to sweep a cluster: a heuristic for a linear arrangement of low cut width.
#
# The sweep's time is exponential in how many edges it must remember at once. Two methods from the
# ordering of variables for binary decision diagrams keep that down:
#
# - FORCE (Aloul, Markov and Sakallah). Each vertex starts at its coordinate along some direction,
#   and moves again and again to the mean of its edges' centres. Clumps draw together, so that
#   sorting by coordinate cuts between them, and not straight through.
# - Sifting (Rudell). Each vertex in turn moves to the best position near its own.
#
# A hard cluster gets more rounds and more directions. The order changes only the time, and which of
# several shortest solutions is found. No floating-point product is added to anything, so that fused
# multiply-add cannot make that differ between platforms.


cdef struct OrderEntry:  # of the order that is being tried
    double coordinate  # by which it was sorted
    int32_t vertex
    int32_t width  # how many edges must be remembered just before this vertex is decided

cdef enum:
    WIDEST = 255  # the estimate takes any wider cut as this wide
    REACH = 20  # how many positions sifting may move a vertex
    FIRST_ROUNDS = 4  # of FORCE, before the first order is tried; they double for each further one
    MOST_ROUNDS = 256  # in one direction
    TRIAL_ROUNDS = 16  # sorting and sifting take about as long as so many rounds
    ROUNDS_PER_STEP = 8  # for one vertex
    EFFORT = 16  # the search ends once its rounds, times the vertices and this, pass the estimate

cdef double GROWTH = 1.3  # about how the states grow with each edge that must be remembered


cdef void project(Cluster cluster, int direction) noexcept nogil:
    """Start along the cluster's longer side, then its shorter one, then each diagonal."""
    cdef Py_ssize_t k, row, col, stride = cluster.candidates.units.stride
    cdef Py_ssize_t top = cluster.candidates.units.size, bottom = 0, left = stride, right = 0
    # These are unit vectors times 100, skewed a little to break ties.
    cdef int[4] along = [100, 1, 71, 70], across = [1, 100, 70, -71]
    for k in range(cluster.vertex_count):  # `walled` puts column 0 at offset 2
        row, col = (cluster.vertices[k].cell - 2) // stride, (cluster.vertices[k].cell - 2) % stride
        top, bottom, left, right = min(top, row), max(bottom, row), min(left, col), max(right, col)
    for k in range(cluster.vertex_count):
        row, col = (cluster.vertices[k].cell - 2) // stride, (cluster.vertices[k].cell - 2) % stride
        if bottom - top > right - left:
            row, col = col, row
        cluster.vertices[k].coordinate = along[direction] * col + across[direction] * row


cdef void draw_together(Cluster cluster) noexcept nogil:
    """Make one round of FORCE."""
    cdef Edge* edge
    cdef Vertex* vertex
    cdef Py_ssize_t k, j
    cdef double total
    for k in range(cluster.edge_count):
        edge, total = &cluster.edges[k], 0
        for j in range(edge.size):
            total += cluster.vertices[edge.members[j]].coordinate
        edge.centre = total / edge.size
    for k in range(cluster.vertex_count):
        vertex, total = &cluster.vertices[k], 0
        for j in range(vertex.degree):
            total += cluster.edges[vertex.edges[j]].centre
        vertex.coordinate = total / max(vertex.degree, 1)


cdef int compare_entries(const void* first, const void* second) noexcept nogil:
    cdef const OrderEntry* a = <const OrderEntry*>first
    cdef const OrderEntry* b = <const OrderEntry*>second
    if a.coordinate == b.coordinate:
        return a.vertex - b.vertex
    return 1 if a.coordinate > b.coordinate else -1


cdef void sort_trial(Cluster cluster, OrderEntry* trial) noexcept nogil:
    """Order the vertices by coordinate, and find the widths as a running sum of their changes."""
    cdef const Edge* edge
    cdef int32_t k, j, first, last, count = <int32_t>cluster.vertex_count
    for k in range(count):
        trial[k] = OrderEntry(cluster.vertices[k].coordinate, k, 0)
    trial[count].width = 0
    qsort(trial, count, sizeof(OrderEntry), compare_entries)
    for k in range(count):
        cluster.vertices[trial[k].vertex].position = k
    for k in range(cluster.edge_count):
        edge = &cluster.edges[k]
        first = last = cluster.vertices[edge.members[0]].position
        for j in range(1, edge.size):
            first = min(first, cluster.vertices[edge.members[j]].position)
            last = last if edge.is_port else max(last, cluster.vertices[edge.members[j]].position)
        trial[first + 1].width += 1
        trial[last + 1].width -= 1
    for k in range(count):
        trial[k + 1].width += trial[k].width


cdef void find_gains(Cluster cluster, int32_t moved, int32_t start, int32_t* gains) noexcept nogil:
    """Write how much wider each cut from `start` on is with a vertex before it than after it.

    Cut k has the first k of the other vertices before it.
    """
    cdef const Vertex* vertex = &cluster.vertices[moved]
    cdef const Edge* edge
    cdef int32_t k, j, other, first, last
    for k in range(2 * REACH + 2):
        gains[k] = 0
    for k in range(vertex.degree):
        edge, first, last = &cluster.edges[vertex.edges[k]], 2 * REACH + 1, 0
        for j in range(edge.size):
            if edge.members[j] != moved:
                other = cluster.vertices[edge.members[j]].position
                other += (other < vertex.position) - start  # the first cut that has it before
                first, last = min(first, max(other, 0)), max(last, min(other, 2 * REACH + 1))
        if not edge.is_port:  # it starts the edge if it is the first, and ends it if the last
            gains[0] += 1
            gains[last] -= 1
        elif edge.members[0] != moved:  # it can only start another's port, and only end its own
            gains[0] += 1
        gains[first] -= 1
    for k in range(2 * REACH):
        gains[k + 1] += gains[k]


cdef inline double estimate_states(Order order, int32_t width) noexcept nogil:
    return order.states[min(width, WIDEST)]


cdef void sift(Order order, int32_t moved) noexcept nogil:
    """Move a vertex to where the estimate is least; the furthest of equals gets off a plateau."""
    cdef OrderEntry* trial = order.trial
    cdef Vertex* vertices = order.cluster.vertices
    cdef int32_t k, here = vertices[moved].position, best = here, start = max(here - REACH, 0)
    cdef int32_t[2 * REACH + 2] gains
    cdef double change = 0, least = 0
    find_gains(order.cluster, moved, start, gains)
    for k in range(here + 1, min(here + REACH + 1, order.cluster.vertex_count)):
        change += estimate_states(order, trial[k + 1].width - gains[k - start])
        change -= estimate_states(order, trial[k].width)
        if change <= least:
            least, best = change, k
    change = 0
    for k in range(here - 1, start - 1, -1):
        change += estimate_states(order, trial[k].width + gains[k - start])
        change -= estimate_states(order, trial[k + 1].width)
        if change <= least:
            least, best = change, k

    for k in range(here, best):
        trial[k].vertex = trial[k + 1].vertex
        trial[k + 1].width = trial[k + 2].width - gains[k + 1 - start]
        vertices[trial[k].vertex].position = k
    for k in range(here, best, -1):
        trial[k].vertex = trial[k - 1].vertex
        trial[k].width = trial[k - 1].width + gains[k - 1 - start]
        vertices[trial[k].vertex].position = k
    trial[best].vertex, vertices[moved].position = moved, best


cdef double try_order(Order order) except -1 nogil:
    """Sort and sift the vertices; return the estimate of the sweep's states."""
    cdef int32_t k
    cdef double total = 0
    sort_trial(order.cluster, order.trial)
    for k in range(order.cluster.vertex_count):
        sift(order, k)
        order.budget.spend(TRIAL_ROUNDS // ROUNDS_PER_STEP)
    for k in range(order.cluster.vertex_count):
        total += estimate_states(order, order.trial[k].width)
    return total


@cython.final
cdef class Order:
    cdef Cluster cluster
    cdef Budget budget
    cdef double[WIDEST + 1] states  # by width: an estimate of how many the sweep would hold
    cdef OrderEntry* trial  # with one more entry than there are vertices, whose width is 0
    cdef int32_t* cells  # the cluster's candidates, in the best order that was found
    cdef Py_ssize_t trial_capacity, cell_capacity

    def __cinit__(self, Cluster cluster not None, Budget budget not None):
        cdef int width
        self.cluster, self.budget, self.states[0] = cluster, budget, 1
        for width in range(WIDEST):
            self.states[width + 1] = self.states[width] * GROWTH

    def __dealloc__(self):
        free(self.trial)
        free(self.cells)

    cdef int choose(self) except -1 nogil:
        """Write `cells` for the cluster as it is now."""
        cdef Py_ssize_t k, direction, rounds, effort = 0, count = self.cluster.vertex_count
        cdef double states, fewest = 0
        grow(&self.trial, &self.trial_capacity, count + 1, sizeof(OrderEntry))
        grow(&self.cells, &self.cell_capacity, count, sizeof(int32_t))
        for direction in range(4):
            project(self.cluster, <int>direction)
            for rounds in range(1, MOST_ROUNDS + 1):
                draw_together(self.cluster)
                self.budget.spend(count // ROUNDS_PER_STEP)
                effort += 1
                if rounds < FIRST_ROUNDS or rounds & (rounds - 1):  # not a power of two
                    continue
                states = try_order(self)
                effort += TRIAL_ROUNDS
                if fewest == 0 or states < fewest:
                    fewest = states
                    for k in range(count):
                        self.cells[k] = self.cluster.vertices[self.trial[k].vertex].cell
                if <double>effort * count * EFFORT > fewest:
                    return 0
        return 0
