"""Games: one, a batch, and the episodes of environments. rules.pxd has the moves of them all."""

cimport numpy as cnp
from libc.string cimport memset

from ..common.adjacency cimport Adjacency
from ..common.rng cimport key_of
from ..common.runtime cimport adjacency_table, check_interrupt
from ..fill.state cimport Fill
from .rules cimport Rules

from fastmines._support.rules import CLEAR_SIDES
from fastmines._support.topology import PLANE

cnp.import_array()

cdef object plane = PLANE  # which is quicker to reach than a module's global
cdef dict clear_sides = CLEAR_SIDES


cdef tuple read_setup(Rules* rules, setup):
    """Convert the fields of a records.Setup. The result must outlive the rules."""
    rows, cols, _, first_click, connectivity, _, seed, topology = setup
    rules.rows, rules.cols, rules.key = rows, cols, key_of(seed or 0)
    rules.clear_side, rules.connectivity = clear_sides[first_click], connectivity
    rules.poll, rules.log, rules.fill_unlogged = check_interrupt, NULL, False
    rules.counted = rules.spread = NULL
    memset(&rules.fill, 0, sizeof(Fill))
    if topology is plane:
        return None
    counted = adjacency_table(topology, rules.rows, rules.cols, 8)
    spread = adjacency_table(topology, rules.rows, rules.cols, rules.connectivity)
    rules.counted = <const Adjacency*><const char*>counted
    rules.spread = <const Adjacency*><const char*>spread
    return topology, counted, spread


include "single.pxi"
include "batch.pxi"
include "episodes.pxi"
include "observations.pxi"
include "positions.pxi"
