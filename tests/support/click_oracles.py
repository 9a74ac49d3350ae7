"""Right answers for the click metrics, by methods that share nothing with the kernels'."""

import numpy as np
from scipy import ndimage, optimize

import fastmines as fm
import oracles
from oracles import SQUARE


def greedy_clicks(grid):
    """ZiNi in one symmetry, by its definition: on a real game, with every premium found afresh."""
    game, board = fm.Game.from_grid(grid), oracles.board(grid)
    units, openings = ndimage.label(board == 0, SQUARE)
    lone = ~ndimage.binary_dilation(units, SQUARE) & (grid == 0)
    units[lone] = openings + 1 + np.arange(lone.sum())

    def block(row, col):
        return np.s_[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]

    clicks = 0
    while (unopened := units * (game.view == fm.HIDDEN)).any():
        unflagged = grid * (game.view == fm.HIDDEN)
        premiums = np.full(grid.shape, -99)
        for cell in zip(*np.nonzero(grid == 0), strict=True):
            gain = len(set(unopened[block(*cell)].flat) - {0})
            cost = int(unflagged[block(*cell)].sum()) + 1 + int(game.view[cell] == fm.HIDDEN)
            premiums[cell] = gain - cost
        if premiums.max() < 0:
            clicks += game.reveal(*np.argwhere(unopened)[0]) > 0
            continue
        cell = np.unravel_index(premiums.argmax(), grid.shape)
        clicks += game.reveal(*cell) > 0
        for mine in np.argwhere(unflagged):
            if max(abs(mine - cell)) == 1:
                clicks += game.flag(*mine)
        game.chord(*cell)
        clicks += 1
    return clicks


def symmetries(array):
    return [np.rot90(side, turns) for side in (array, array.T) for turns in range(4)]


def shortest_game(grid, wrong_flags=False):
    """Search breadth first over the moves of real games."""
    games, seen, clicks = [fm.Game.from_grid(grid)], set(), 0
    moves = [
        (action, *cell)
        for cell, mine in np.ndenumerate(grid)
        for action in (["flag"] if mine else ["reveal", "chord"] + ["flag"] * wrong_flags)
    ]
    while not any(game.status == fm.Status.WON for game in games):
        games, earlier, clicks = [], games, clicks + 1
        for before in earlier:
            for action, row, col in moves:
                game = before.copy()
                getattr(game, action)(row, col)
                if (view := game.view.tobytes()) not in seen:
                    seen.add(view)
                    games.append(game)
    return clicks


def integer_programme(grid):
    """Choose reveals, flags and chords so that each chord and each unit is reached by a flow.

    The nodes are the numbers and the openings. Flow enters at those that are revealed, and leaves
    only a number that is chorded, or an opening.
    """
    board = oracles.board(grid)
    labels, openings = ndimage.label(board == 0, SQUARE)
    numbers = [cell for cell, shown in np.ndenumerate(board) if 0 < shown < fm.MINE]
    nodes = [*numbers, *range(1, openings + 1)]
    opens, rows = set(), []  # a row is the terms of a sum that must be at least its bound
    for cell in numbers:
        for near in np.ndindex(grid.shape):
            if max(abs(near[0] - cell[0]), abs(near[1] - cell[1])) != 1:
                continue
            if grid[near]:
                rows.append(({("flag", near): 1, ("chord", cell): -1}, 0))
            elif labels[near]:
                opens |= {(cell, labels.item(near)), (labels.item(near), cell)}
            else:
                opens.add((cell, near))
    opens = sorted(opens, key=str)
    for node in nodes:
        sources = [source for source, target in opens if target == node]
        net = {("reveal", node): len(nodes)} | {("flow", source, node): 1 for source in sources}
        net |= {("flow", node, target): -1 for source, target in opens if source == node}
        if node not in numbers:
            rows.append((net, 1))
            continue
        rows.append((net | {("chord", node): -1}, 0))
        if all(source in numbers for source in sources):  # or else an opening opens it
            rows.append(({("reveal", node): 1} | {("chord", each): 1 for each in sources}, 1))
    for source, target in opens:
        if source in numbers:
            rows.append(({("chord", source): len(nodes), ("flow", source, target): -1}, 0))

    names = list(dict.fromkeys(name for terms, _ in rows for name in terms))
    matrix = [[terms.get(name, 0) for name in names] for terms, _ in rows]
    is_click = np.array([name[0] != "flow" for name in names], int)
    constraints = optimize.LinearConstraint(matrix, [bound for _, bound in rows])
    bounds = optimize.Bounds(0, np.where(is_click, 1, np.inf))
    best = optimize.milp(is_click, constraints=constraints, integrality=is_click, bounds=bounds)
    return round(best.fun)
