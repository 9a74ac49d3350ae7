"""Connected groups of cells: the statistics of grids and of seeded samples, and the openings.

Each part below has its entry, and chooses among these methods:

    runs.pxd                union-find on runs of bits, for any flat board
    ../lanes/score.h        shrinking, for a batch of small flat boards
    contacts.pxd            union-find on cells, for any topology
    label_propagation.pxd   for a batch of small boards of any topology
"""

include "stats.pxi"
include "sample.pxi"
include "openings.pxi"
