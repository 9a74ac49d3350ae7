"""A damaged pickle is refused, or is a state that plays on by the rules."""

import pickle
import pickletools

import numpy as np
import pytest

import fastmines as fm

pytestmark = pytest.mark.usefixtures("backend")

JUNK = [None, -1, 0, 1, 3, 2**31, 2**200, 1.5, True, "any", b"", b"\1" * 30, [], np.ones(2)]


def fresh_game():
    return fm.Game(5, 6, 4, seed=1)


def started_game():
    game = fresh_game()
    game.flag(4, 5)
    game.reveal(0, 0)
    return game


def batch():
    games = fm.GameBatch(2, 5, 6, 4, seed=1)
    games.step([0, 29])
    games.reset([1])
    return games


def batch_with_a_given_grid():
    games = batch()
    games.reset([1], grids=np.eye(5, 6))
    return games


@pytest.fixture(params=[fresh_game, started_game, batch, batch_with_a_given_grid])
def original(request, backend):
    return request.param()


def restore(kind, state):
    thing = kind.__new__(kind)
    thing.__setstate__(state)
    return thing


def is_refused(kind, state):
    """If the state is accepted, check that clicking everywhere ends the game soundly."""
    try:
        thing = restore(kind, state)
    except ValueError as error:
        return str(error).startswith(f"cannot restore this {kind.__name__}: ") or pytest.fail(error)
    for cell, (row, col) in enumerate(np.ndindex(thing.view.shape[-2:])):
        if kind is fm.GameBatch:
            thing.step([cell] * len(thing))
        else:
            if thing.view[row, col] == fm.FLAG:
                thing.flag(row, col)
            thing.reveal(row, col)
    assert np.all(thing.status != fm.Status.PLAYING)
    assert np.array_equal(restore(kind, thing.__getstate__()).status, thing.status)
    return False


def test_a_truncated_file(original):
    stored = pickle.dumps(original, protocol=3)  # later ones notice by their frame's length
    for _, _, position in pickletools.genops(stored):
        with pytest.raises((EOFError, pickle.UnpicklingError)):
            pickle.loads(stored[:position])


def test_a_missing_or_resized_field(original):
    kind, state = type(original), original.__getstate__()
    for name, value in state.items():
        assert is_refused(kind, {key: state[key] for key in state if key != name})
        if isinstance(value, bytes):
            assert is_refused(kind, state | {name: value[:-1]})
            assert is_refused(kind, state | {name: value * 2})
    assert all(is_refused(kind, junk) for junk in JUNK)


def test_a_replaced_field(original):
    kind, state = type(original), original.__getstate__()
    for name in state:
        refusals = [is_refused(kind, state | {name: junk}) for junk in JUNK]
        assert all(refusals) if name in ("rows", "cols", "size", "view") else any(refusals)


def test_an_edited_cell(original):
    kind, state = type(original), original.__getstate__()
    for name in ("view", "grid") if state["grid"] else ("view",):
        for position in range(0, len(state[name]), 4):
            for value in {0, 1, 9, 10, 127, 128, 253, 254, 255} - {state[name][position]}:
                cells = bytearray(state[name])
                cells[position] = value
                refused = is_refused(kind, state | {name: bytes(cells)})
                is_given = position >= 30 and state["given"][1]  # then any mine count will do
                harmless = (0, 1, 9, 254, 255) if name == "view" else (0, 1) * is_given
                assert refused or value in harmless


def test_a_refused_state_leaves_a_live_object_as_it_was(original):
    before = original.__getstate__()
    with pytest.raises(ValueError, match="cannot restore"):
        original.__setstate__(before | {"view": b"\x08" * len(before["view"])})
    assert original.__getstate__() == before
