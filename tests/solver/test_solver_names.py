"""The solver's parts load on first use, and its names behave as if they were all there."""

import pickle

import pytest

from fastmines import solver
from helpers import python


def test_every_name_is_listed_before_its_first_use():
    run = python("-c", "from fastmines import solver; print(*dir(solver))")
    assert [name for name in run.stdout.split() if name[0] != "_"] == solver.__all__


@pytest.mark.parametrize("name", solver.__all__)
def test_every_name_is_the_class_or_function_and_pickles(name):
    value = getattr(solver, name)
    assert callable(value)
    assert value.__name__ == name
    assert pickle.loads(pickle.dumps(value)) is value


def test_a_result_opens_before_the_solver_has_been_used():
    stored = pickle.dumps(solver.best_move([[-1, 1, -1, -1]], 1))
    run = python("-c", f"import pickle; print(pickle.loads({stored!r}))")
    assert run.stdout == "Move(row=0, col=3, risk=0.0)\n", run.stderr


def test_threads_may_be_the_first_to_use_it():
    code = (
        "from concurrent.futures import ThreadPoolExecutor; from fastmines import solver\n"
        "list(ThreadPoolExecutor(24).map(lambda name: getattr(solver, name), solver.__all__))"
    )
    run = python("-c", code)
    assert run.returncode == 0, run.stderr


def test_another_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="has no attribute 'solve'"):
        solver.solve  # noqa: B018
