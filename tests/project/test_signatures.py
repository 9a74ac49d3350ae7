"""What `help`, an editor and a bare import show of the public names."""

import dataclasses
import inspect
import pickle
import re
import typing
from importlib import import_module
from types import SimpleNamespace

import pytest

import fastmines as fm
from fastmines import solver
from helpers import python
from manual import PUBLIC_MODULES

MODULES = [name for name in PUBLIC_MODULES if name not in ("fastmines.sb3", "fastmines.capi")]


def callables_of(module):
    """Yield each public function, class and method that is ours."""
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isfunction(thing):
            yield thing
        elif inspect.isclass(thing) and not issubclass(thing, int | str | tuple | Exception):
            yield thing
            for key, method in inspect.getmembers(thing, inspect.isroutine):
                if key[0] != "_" and getattr(method, "__module__", "").startswith("fastmines"):
                    yield method


@pytest.mark.parametrize("name", MODULES)
def test_no_signature_spells_out_an_alias(name):
    for thing in callables_of(pytest.importorskip(name)):
        signature = inspect.signature(thing)
        for part in map(str, [*signature.parameters.values(), signature.return_annotation]):
            assert len(part) <= 100, (thing, part)
            assert not re.search(r"numpy\.|typing\.|<class '(?!inspect)", part), (thing, part)


@pytest.mark.parametrize(
    "name", ["fastmines", "fastmines.solver", "fastmines.plot", "fastmines.text"]
)
def test_a_pickled_function_names_no_private_module(name):
    module = pytest.importorskip(name)
    for function in filter(callable, (getattr(module, each) for each in module.__all__)):
        assert b"._" not in pickle.dumps(function, 0)
        assert pickle.loads(pickle.dumps(function)) is function


def overloads_of(function):
    """They are filed under the module that defines the function."""
    home = function.__globals__["__name__"]
    return typing.get_overloads(
        SimpleNamespace(__module__=home, __qualname__=function.__qualname__)
    )


def test_each_overload_has_the_parameters_of_its_function():
    def parameters(function):
        found = inspect.signature(function).parameters.values()
        return [(p.name, p.kind, p.default) for p in found if p.name != "size"]

    functions = filter(inspect.isfunction, [*callables_of(fm), *callables_of(solver)])
    pairs = [(function, each) for function in functions for each in overloads_of(function)]
    assert pairs
    for function, overload in pairs:
        assert parameters(overload) == parameters(function), function


def test_libraries_can_read_the_types_of_a_results_fields():
    results = [*filter(dataclasses.is_dataclass, [*callables_of(fm), *callables_of(solver)])]
    assert solver.Move in results
    for result in results:
        found = {field.name: field.type for field in dataclasses.fields(result)}
        assert typing.get_type_hints(result) == found


def choices_in(hint):
    if typing.get_origin(hint) is typing.Literal:
        return set(typing.get_args(hint))
    return {choice for part in typing.get_args(hint) for choice in choices_in(part)}


@pytest.mark.parametrize(
    ("path", "arguments", "name"),
    [
        ("Game", (4, 4, 2), "first_click"),
        ("Game", (4, 4, 2), "topology"),
        ("Topology", (), "neighbors"),
        ("solver.best_move", ([[-1, -1]], 1), "strategy"),
        ("solver.judge", ([[-1, -1]], 1, 0, 0), "action"),
        ("solver.puzzle", (4, 4, 2), "logic"),
        ("solver.play", ([[0, 1]],), "strategy"),
        ("gym.MinesweeperEnv", (), "render_mode"),
        ("gym.MinesweeperVectorEnv", (), "autoreset_mode"),
    ],
)
def test_a_literal_lists_the_choices_that_the_call_takes(path, arguments, name):
    module, _, attribute = f"fastmines.{path}".rpartition(".")
    pytest.importorskip("gymnasium" if "gym" in path else "numpy")
    call = getattr(import_module(module), attribute)
    hints = typing.get_type_hints(call.__init__ if inspect.isclass(call) else call)
    with pytest.raises(ValueError, match="must be one of") as error:
        call(*arguments, **{name: "misspelt"})
    assert choices_in(hints[name]) == set(re.findall(r"'(\w+)'", str(error.value))) - {"misspelt"}


def test_a_vector_environment_is_typed_with_the_settings_of_a_single_one():
    gym = pytest.importorskip("fastmines.gym")
    single = typing.get_type_hints(gym.MinesweeperEnv.__init__)
    vector = typing.get_type_hints(gym.MinesweeperVectorEnv.__init__)
    (settings,) = typing.get_args(vector["settings"])
    assert single.items() <= (vector | typing.get_type_hints(settings)).items()


def test_modules_load_when_they_are_first_named():
    pytest.importorskip("matplotlib")
    code = """
import sys, fastmines as fm
assert {"plot", "solver", "text"} <= set(dir(fm))
assert not {"matplotlib", "fastmines.solver", "fastmines.text"} & set(sys.modules)
print(fm.solver.best_move([[-1, 1, -1, -1]], 1).col, fm.text.parse_move("flag 1 2"))
assert "matplotlib" not in sys.modules
print(fm.plot.board.__name__, hasattr(fm, "solvers"))
"""
    run = python("-c", code)
    assert run.stdout.splitlines() == ["3 ('flag', 1, 2)", "board False"], run.stderr


def test_help_works_without_matplotlib_and_plot_says_what_to_install():
    code = """
import pydoc, sys
sys.modules["matplotlib"] = None
import fastmines as fm
print("place_mines" in pydoc.render_doc(fm))
fm.plot
"""
    run = python("-c", code)
    assert run.stdout.strip() == "True"
    assert "pip install matplotlib" in run.stderr
