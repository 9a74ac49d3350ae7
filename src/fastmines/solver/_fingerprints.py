"""Telling whether two callables are the same strategy, in one process or in several.

A fingerprint is a hash of all that a callable can reach: its code, its closure, the globals that
it names, and the state of each object among them. A pickle would not do, as it stores a function
by its name alone, refuses a lambda, and varies with the order of sets and the sharing of strings.
Installed libraries are taken by name. Any doubt makes two fingerprints differ.
"""

import copyreg
import dis
import hashlib
import os
import sys
import threading
import types
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SCALARS = (type(None), bool, float, complex, str)
_LOCKS = (type(threading.Lock()), type(threading.RLock()))  # no move depends on their state
_SLAB = 1 << 16  # items of an array hashed at a time: no large copy, and Ctrl-C gets its turn
_tokens: dict[int, bytes] = {}  # by id, for the living objects whose state cannot be read


def fingerprint(strategy: object) -> str:
    """Hash the objects that can be reached from a strategy, depth first."""
    digest, stack = hashlib.sha256(), [strategy]
    seen: dict[int, tuple[int, object]] = {}  # it holds each object, so that no id is used again
    while stack:
        value = stack.pop()
        kind = type(value)
        if kind in _SCALARS:
            data = ascii(value).encode()
        elif kind is int:
            data = f"{value:x}".encode()  # decimal has a limit on its digits
        elif isinstance(value, bytes):
            data = value
        elif id(value) in seen:
            data = b"the same as %d" % seen[id(value)][0]
        else:
            # Whether equal constants are one object is an accident of how they were made.
            if kind not in (tuple, frozenset, types.CodeType):
                seen[id(value)] = len(seen), value
            try:
                parts = list(_parts(value))
            except Exception:  # an object may refuse to be pickled with any error
                parts = [_token(value)]
            stack += parts
            data = b"%d parts" % len(parts)
        digest.update(b"%s %d %s" % (kind.__name__.encode(), len(data), data))
    return digest.hexdigest()[:32]


def _parts(value: Any) -> Any:
    """Return the objects that make one what it is."""
    kind = type(value)
    if kind in (tuple, list):
        return value
    if kind in (dict, types.MappingProxyType):
        return value.items()
    if kind in (set, frozenset):
        return sorted(value, key=ascii)
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return str(value.dtype), value.shape, _hash_array(value), getattr(value, "_mask", None)
    if kind in _LOCKS:
        return ()
    if (parts := _parts_of_program(value)) is not None:
        return parts
    if issubclass(kind, getattr(sys.modules.get("torch"), "Tensor", ())):
        with suppress(TypeError):  # NumPy lacks some of its dtypes
            return [value.numpy(force=True)]  # its pickle holds an address in memory
    if kind.__module__.startswith("numba.") and hasattr(value, "py_func"):
        return [value.py_func]  # its pickle holds a random name
    reducer: Any = copyreg.dispatch_table.get(kind)
    reduced = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(reduced, str):  # the name of a global, such as a ufunc or a cached function
        return reduced, getattr(value, "__wrapped__", None) or getattr(value, "__module__", None)
    return *reduced[:3], *(list(items or ()) for items in reduced[3:5])  # those are iterators


def _parts_of_program(value: Any) -> Any:
    """The same for code, which pickle would store by name or refuse; None for anything else."""
    if isinstance(value, types.FunctionType):
        names = [] if _is_installed(value.__globals__) else _globals_in(value.__code__)
        used = {name: value.__globals__[name] for name in names if name in value.__globals__}
        defaults = value.__defaults__, value.__kwdefaults__
        return value.__code__, defaults, value.__closure__, vars(value), used
    if isinstance(value, types.CodeType):
        return value.co_qualname, value.co_code, value.co_consts, value.co_names, value.co_varnames
    if isinstance(value, types.CellType):
        with suppress(ValueError):  # the variable is not bound yet
            return [value.cell_contents]
        return ()
    if isinstance(value, types.MethodType):
        return value.__func__, value.__self__
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, types.ModuleType):
        return [value.__name__] if _is_installed(vars(value)) else _members(value)
    if isinstance(value, type):
        module: Any = getattr(sys.modules.get(value.__module__), "__dict__", {})
        if _is_installed(module) and value is module.get(value.__name__):
            return value.__module__, value.__name__
        return value.__qualname__, value.__bases__, _members(value)
    return None


def _is_installed(module: dict[str, Any]) -> bool:
    """Whether a module, given by its globals, is a library and not the caller's own code."""
    package = module.get("__name__", "").partition(".")[0]
    file = Path(module.get("__file__") or "")
    is_standard = package in sys.stdlib_module_names or package == "fastmines"
    if is_standard or "site-packages" in file.parts or "dist-packages" in file.parts:
        return True
    # `pip install --target` puts a package in any folder, with its record beside it.
    homes = [folder.parent for folder in file.parents if folder.name == package]
    return any(any(home.glob(f"{package}-*.dist-info")) for home in homes)


def _globals_in(code: types.CodeType) -> list[str]:
    """Return the names of the globals that some code reads, or any function within it."""
    loads = ("LOAD_GLOBAL", "LOAD_NAME")
    names = [step.argval for step in dis.get_instructions(code) if step.opname in loads]
    inner = [each for each in code.co_consts if isinstance(each, types.CodeType)]
    return names + [name for each in inner for name in _globals_in(each)]


def _hash_array(array: NDArray[Any]) -> bytes:
    digest = hashlib.sha256()
    flags: Any = ("external_loop", "buffered", "zerosize_ok")
    slabs: Any = np.nditer(array, flags, order="C", buffersize=_SLAB)
    for slab in slabs:
        digest.update(slab.tobytes())
    return digest.digest()


def _members(owner: object) -> list[tuple[str, object]]:
    """Return what a class or a module defines, without Python's own bookkeeping.

    From Python 3.14 that includes a function for the annotations, which reaches all the rest.
    """
    return [
        (name, member)
        for name, member in sorted(vars(owner).items())
        if (callable(member) and "__annotate" not in name) or not name.startswith(("__", "_abc_"))
    ]


def _token(value: object) -> bytes:
    """Return bytes that stand for this very object while it lives, and never for another."""
    if id(value) in _tokens:
        return _tokens[id(value)]
    token = os.urandom(16)
    with suppress(TypeError):  # without a weak reference, it gets new bytes each time
        weakref.finalize(value, _tokens.pop, id(value), None)
        _tokens[id(value)] = token
    return token
