# A cluster of candidates that affect each other, as a hypergraph found by breadth-first search.
#
# There is an edge for each mine and each lone number, whose members are the candidates in its
# block. There is another for each candidate's port, whose members are itself and the neighbours
# that could open it. Openings are left out: each costs the sweep only one slot, and would join most
# clusters.

from fastmines._kernels.cython.zini.units cimport is_lone_number


cdef struct Edge:  # something that the sweep must remember while it is among the members
    int32_t size  # how many members it has
    int32_t[9] members  # vertices
    bint is_port  # if so it is forgotten after its first member, and otherwise after them all
    double centre  # the mean coordinate of its members

cdef struct Vertex:  # a candidate
    int32_t cell  # walled
    int32_t degree  # how many edges it has
    int32_t[18] edges  # at most a mine or a lone number, and a port, for each cell of its block
    int32_t position  # in the order that is being tried
    double coordinate  # along the direction of the sweep


cdef int32_t vertex_for(Cluster cluster, Py_ssize_t cell) except -1 nogil:
    """Return a candidate's vertex, adding it if it is new."""
    cdef Py_ssize_t count = cluster.vertex_count
    if not cluster.vertex_at[cell]:
        grow(&cluster.vertices, &cluster.vertex_capacity, count + 1, sizeof(Vertex))
        cluster.vertices[count].cell, cluster.vertices[count].degree = <int32_t>cell, 0
        cluster.vertex_count = cluster.vertex_at[cell] = <int32_t>count + 1
    return cluster.vertex_at[cell] - 1


cdef int add_edge(Cluster cluster, Py_ssize_t centre, bint is_port) except -1 nogil:
    cdef const ChordCell* cells = cluster.candidates.cells
    cdef Py_ssize_t k, near
    cdef Vertex* member
    cdef Edge edge
    edge.size, edge.is_port = 0, is_port
    for k in range(9):
        near = centre + cluster.candidates.block[(k + 4) % 9]  # the centre comes first
        if k and is_port and share_opening(&cells[centre], &cells[near]):
            continue
        if cells[near].is_candidate:
            edge.members[edge.size] = vertex_for(cluster, near)
            edge.size += 1
    if edge.size == 1:  # it would never have to be remembered
        return 0
    grow(&cluster.edges, &cluster.edge_capacity, cluster.edge_count + 1, sizeof(Edge))
    cluster.edges[cluster.edge_count] = edge
    for k in range(edge.size):
        member = &cluster.vertices[edge.members[k]]
        member.edges[member.degree] = <int32_t>cluster.edge_count
        member.degree += 1
    cluster.edge_count += 1
    return 0


@cython.final
cdef class Cluster:
    cdef Candidates candidates
    cdef int32_t* vertex_at  # by walled cell: 1 more than its index in its cluster, or 0 so far
    cdef uint8_t* has_edge  # by walled cell: whether that mine or lone number has been met
    cdef Vertex* vertices
    cdef Edge* edges
    cdef Py_ssize_t vertex_count, vertex_capacity, edge_count, edge_capacity

    def __cinit__(self, Candidates candidates not None):
        self.candidates = candidates
        self.vertex_at = <int32_t*>checked(calloc(candidates.units.size, sizeof(int32_t)))
        self.has_edge = <uint8_t*>checked(calloc(candidates.units.size, 1))

    def __dealloc__(self):
        free(self.vertex_at)
        free(self.has_edge)
        free(self.vertices)
        free(self.edges)

    cdef int collect(self, Py_ssize_t cell) except -1 nogil:
        """Become the cluster of a candidate that has been in none yet."""
        cdef Py_ssize_t k, near, visited = 0, unpolled = 0
        self.vertex_count = self.edge_count = 0
        vertex_for(self, cell)
        while visited < self.vertex_count:
            cell = self.vertices[visited].cell
            visited += 1
            add_edge(self, cell, True)
            for k in range(9):
                near = cell + self.candidates.block[k]
                if self.has_edge[near]:
                    continue
                if (
                    self.candidates.units.board[near] == MINE
                    or is_lone_number(&self.candidates.units, near)
                ):
                    self.has_edge[near] = True
                    add_edge(self, near, False)
            poll_after(&unpolled, 256, check_interrupt)
        return 0
