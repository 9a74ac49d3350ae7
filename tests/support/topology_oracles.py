"""Other board shapes, stated apart from the package: by a matrix of which cells touch."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from scipy import ndimage
from scipy.sparse.csgraph import connected_components

import fastmines as fm

KNIGHT = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
CROSS = [(0, 1), (0, -1), (1, 0), (-1, 0)]
FAR = [(0, 70), (0, -70), (5, -3), (-5, 3), (1, 1), (-1, -1)]


def touching(topology, rows, cols, connectivity=8):
    """Return a square matrix. Hexagons touch if their centres are one apart."""
    r, c = np.indices((rows, cols)).reshape(2, -1)
    touches = np.zeros((rows * cols,) * 2, bool)
    is_hex = topology.neighbors == "hex"
    x = c + is_hex * (r % 2) / 2
    for turns_down in range(-5, 6) if topology.wrap[0] else [0]:
        for turns_right in range(-70 // cols - 1, 70 // cols + 2) if topology.wrap[1] else [0]:
            down, right = r - r[:, None] + turns_down * rows, x - x[:, None] + turns_right * cols
            if is_hex:
                touches |= 0.75 * down**2 + right**2 == 1
            elif topology.neighbors == "square":
                distance = down**2 + right**2
                touches |= (distance > 0) & (distance <= connectivity // 4)
            else:
                for step in topology.neighbors:
                    touches |= (down == step[0]) & (right == step[1])
    there = ~holes_of(topology, rows, cols).ravel()
    return touches & there & there[:, None]


def holes_of(topology, rows, cols):
    return np.zeros((rows, cols), bool) if topology.holes is None else topology.holes


def counts(grid, topology):
    return (touching(topology, *grid.shape) @ grid.ravel().astype(int)).reshape(grid.shape)


def convolved(grid, topology):
    """The counts of a large board, by SciPy, with each axis padded in its own way."""
    reach = [max(abs(step[axis]) for step in topology.steps[0]) + 1 for axis in (0, 1)]
    padded = grid
    for axis, wraps in enumerate(topology.wrap):
        widths = [(reach[axis],) * 2 if each == axis else (0, 0) for each in (0, 1)]
        padded = np.pad(padded, widths, "wrap" if wraps else "constant")
    found = np.empty_like(grid)
    for parity, steps in enumerate(topology.steps):
        footprint = np.zeros((2 * reach[0] + 1, 2 * reach[1] + 1), np.uint8)
        footprint[*(np.array(steps) + reach).T] = 1
        sums = ndimage.correlate(padded, footprint)[reach[0] : -reach[0], reach[1] : -reach[1]]
        found[parity::2] = sums[parity::2]
    return found * ~holes_of(topology, *grid.shape)


def opened(grid, cell, topology, connectivity=8):
    """Return what a click opens, by a plain search."""
    touches = touching(topology, *grid.shape, connectivity)
    is_zero = (counts(grid, topology) + grid == 0).ravel()
    reached = np.zeros(grid.shape, bool)
    reached[cell] = not holes_of(topology, *grid.shape)[cell]
    reached = reached.ravel()
    while (more := touches[reached & is_zero].any(axis=0) & ~reached).any():
        reached |= more
    return reached.reshape(grid.shape)


def groups(members, touches):
    """Return a label for each cell, from 1 in row order, and 0 where it is no member."""
    labels = np.zeros(len(members), int)
    labels[members] = 1 + connected_components(touches[members][:, members], directed=False)[1]
    return labels


def zeros_of(grid, topology):
    return ((counts(grid, topology) + grid == 0) & ~holes_of(topology, *grid.shape)).ravel()


def stats(grid, topology):
    touches, is_zero = touching(topology, *grid.shape), zeros_of(grid, topology)
    is_number = ((counts(grid, topology) > 0) & (grid == 0)).ravel()
    is_lone = is_number & ~touches[is_zero].any(axis=0)
    openings = groups(is_zero, touches).max()
    return openings + is_lone.sum(), openings, groups(is_lone, touches).max()


def winds(grid, topology, axis):
    """Say for each zero whether its opening joins its own copy, if the board is laid five times."""
    copies = (5, 1) if axis == 0 else (1, 5)
    holes = np.tile(holes_of(topology, *grid.shape), copies)
    longer = fm.Topology(topology.neighbors, wrap=topology.wrap, holes=holes)
    labels = groups(zeros_of(np.tile(grid, copies), longer), touching(longer, *holes.shape))
    first, second, *_ = np.split(labels.reshape(holes.shape), 5, axis)
    return first == second


@st.composite
def boards(draw, most_cells=200):
    """Draw rows, columns and a topology that suits them."""
    cols = draw(st.integers(1, 12) | st.sampled_from([16, 31, 33, 64, 65, 90]))
    rows = draw(st.integers(1, max(most_cells // cols, 1)).filter(lambda rows: rows < 20))
    neighbors = draw(st.sampled_from(["square", "square", "hex", "hex", KNIGHT, CROSS, FAR]))
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    holes = rng.random((rows, cols)) < draw(st.sampled_from([0, 0, 0.1, 0.5]))
    assume(not holes.all())
    topology = fm.Topology(
        neighbors, wrap=draw(st.tuples(st.booleans(), st.booleans())), holes=holes
    )
    try:
        fm.place_mines(rows, cols, 0, topology=topology)
    except ValueError:
        topology = fm.Topology(neighbors, holes=holes)
    return rows, cols, topology


@st.composite
def grids(draw, most_cells=200):
    """Draw a grid that NumPy made, and its topology."""
    rows, cols, topology = draw(boards(most_cells))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    mines = rng.random((rows, cols)) < draw(st.sampled_from([0.02, 0.06, 0.15, 0.5, 0]))
    return (mines & ~holes_of(topology, rows, cols)).astype(np.uint8), topology
