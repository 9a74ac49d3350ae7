"""Refusing a `TopologyArray` in compiled code, where it would pass for a flat board.

It cannot have a Numba type of its own. Numba's dispatcher takes a read-only or bool array for
whichever class of array it met first, and a second type would break tuples of arrays in functions
that have nothing to do with fastmines.

So it is told apart at run time, by the Python object that a compiled array points to. A copy, or a
slice inside ``prange``, points to none. Hence every function that calls ours, at any depth, checks
its arguments as it starts. That takes in the functions of `_overloads`, which call their helpers.
"""

# mypy: allow-untyped-calls

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from llvmlite import binding  # type: ignore[import-untyped]
from numba.core import cgutils, ir, types
from numba.core.cpu import CPUContext
from numba.core.errors import ConstantInferenceError
from numba.core.ir_utils import mk_unique_var
from numba.core.rewrites.registry import Rewrite, register_rewrite
from numba.extending import intrinsic, register_jitable

from .._support.topology_array import TopologyArray
from ._callers import calls_fastmines
from ._functions import NO_TOPOLOGY, refuse_topology

# The class is linked by name, so that the check can be cached on disk.
_CLASS = "fastmines_TopologyArray"
binding.add_symbol(_CLASS, id(TopologyArray))
_CLASS_FIELD = object.__basicsize__ // struct.calcsize("P") - 1  # the last word of any object
_TUPLES: Any = types.BaseTuple
_LISTS = (types.List, types.ListType)


def _holds_arrays(kind: Any) -> bool:
    if isinstance(kind, _TUPLES):
        return any(map(_holds_arrays, kind))
    return isinstance(kind.dtype if isinstance(kind, _LISTS) else kind, types.Array)


def _parents(context: Any, builder: Any, kind: Any, value: Any) -> Iterator[Any]:
    """Give the object behind an array, or behind each array of a tuple. It may be null."""
    if isinstance(kind, types.Array):
        yield context.make_array(kind)(context, builder, value).parent
    elif isinstance(kind, _TUPLES):
        for k, member in enumerate(kind):
            yield from _parents(context, builder, member, builder.extract_value(value, k))


def _check(typing_context: Any, kind: Any) -> Any:
    """Raise for a `TopologyArray`, a slice of one, or a tuple with either. It needs no GIL."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        refused = context.get_c_value(builder, cgutils.int8_t, _CLASS)
        for parent in _parents(context, builder, kind, arguments[0]):
            with builder.if_then(cgutils.is_not_null(builder, parent)):
                words = builder.bitcast(parent, cgutils.voidptr_t.as_pointer())
                found = builder.load(builder.gep(words, [cgutils.int32_t(_CLASS_FIELD)]))
                with cgutils.if_unlikely(builder, builder.icmp_unsigned("==", found, refused)):
                    context.call_conv.return_user_exc(builder, ValueError, (NO_TOPOLOGY,))
        return context.get_dummy_value()

    return types.none(kind), generate


_check_value: Any = intrinsic(_check)


def _check_first(values: Any) -> None:
    """Check only a list's first member, so that a call's cost does not grow with the list."""
    if len(values):
        _check_value(values[0])


register_jitable(_check_first)


class _CheckArguments(Rewrite):
    """Add the check to a function that calls fastmines, and leave any other as it is."""

    def __init__(self, state: Any) -> None:
        self._state = state
        # Passing over Numba's own functions keeps other people's code quick to compile.
        is_numbas = state.func_id.modname.startswith("numba.")
        self._done = is_numbas or not isinstance(state.targetctx, CPUContext)

    def match(self, func_ir: Any, block: Any, typemap: Any, calltypes: Any) -> bool:
        if self._done or block is not func_ir.blocks[min(func_ir.blocks)]:
            return False
        self._block, self._done = block, True
        arrays = [name for name, kind in typemap.items() if _holds_arrays(kind)]
        if not (arrays and any(map(calls_fastmines, self._linked_libraries()))):
            return False
        for name in arrays:  # Numba freezes a global array, so it is known already.
            with suppress(ConstantInferenceError):
                constant = func_ir.infer_constant(name)
                refuse_topology(*constant if isinstance(constant, tuple) else [constant])
        return True

    def apply(self) -> Any:
        block = ir.Block(self._block.scope, self._block.loc)
        for statement in self._block.body:
            block.append(statement)
            if isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Arg):
                self._append_check(block, statement.target)
        return block

    def _linked_libraries(self) -> Iterator[Any]:
        """Give the library of each compiled function that this one calls."""
        state = self._state
        for block in state.func_ir.blocks.values():
            for call in block.find_exprs("call"):
                callee, signature = state.typemap[call.func.name], state.calltypes.get(call)
                if signature and isinstance(callee, types.Dispatcher | types.Function):
                    with suppress(NotImplementedError):  # Some calls are lowered by other means.
                        found = state.targetctx.get_function(callee, signature)
                        yield from getattr(found, "libs", ())

    def _append_check(self, block: Any, argument: Any) -> None:
        state, place = self._state, argument.loc
        kind = state.typemap[argument.name]
        if not _holds_arrays(kind):
            return
        if isinstance(kind, types.List):  # Numba would warn of a reflected one, and name our check.
            kind = kind.copy(reflected=False)
        function = _check_first if isinstance(kind, _LISTS) else _check_value
        check, result = (ir.Var(block.scope, mk_unique_var("$check"), place) for _ in range(2))
        call = ir.Expr.call(check, [argument], (), place)
        state.typemap[check.name] = callee = state.typingctx.resolve_value_type(function)
        state.typemap[result.name] = types.none
        state.calltypes[call] = state.typingctx.resolve_function_type(callee, (kind,), {})
        block.append(ir.Assign(ir.Global("check", function, place), check, place))
        block.append(ir.Assign(call, result, place))


register_rewrite("after-inference")(_CheckArguments)
