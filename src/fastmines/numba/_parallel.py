"""Carrying an error out of a parallel loop that calls fastmines: ``prange``, or a parallel ufunc.

Numba compiles a loop's body as a function, and hands its threading layer a kernel that calls it:

    the caller  ->  kernel(args, dims, steps, data), on each thread  ->  the body

If the body fails, the kernel sets a Python exception on its own thread. A worker's exception dies
with its thread state, and the caller goes on with a partial result (numba/numba#7350 and #9673).
But `data` reaches every thread, and is unused. So here it points to a slot on the caller's stack,
where a kernel leaves the error, and the caller raises what it finds there.

Numba has no hook for this, so we wrap the three functions that emit a caller. A loop that cannot
reach fastmines is compiled exactly as before. All of the change is in the loop's machine code,
so it survives ``cache=True``, and loops that run at the same time share nothing.
"""

# mypy: allow-untyped-calls

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import callconv, cgutils
from numba.np.ufunc import parallel, wrappers
from numba.parfors import parfor_lowering

from ._callers import may_call_fastmines

_DATA = 3  # the position of `data` among a kernel's arguments
_LOST = "object mode raised an error in a parallel loop; run the loop serially to see it"

_emit_prange: Any = parfor_lowering.call_parallel_gufunc
_build_ufunc: Any = parallel.build_ufunc_wrapper
_build_gufunc: Any = parallel.build_gufunc_wrapper


class _SlotConvention(callconv.CPUCallConv):
    """A calling convention that leaves an error in the slot, where Numba's own would raise it."""

    def raise_error(self, builder: Any, pyapi: Any, status: Any) -> None:
        # An error of object mode is a Python exception, which a worker has lost by now.
        pyapi.err_clear()
        stand_in = pyapi.serialize_object((RuntimeError, (_LOST,), None))
        error = builder.select(status.is_user_exc, status.excinfoptr, stand_in)
        # A kernel holds the GIL here, so two threads that fail do not write at once.
        slot = builder.bitcast(builder.function.args[_DATA], callconv.excinfo_ptr_t.as_pointer())
        builder.store(error, slot)


class _KernelContext:
    """A target context with that convention, for Numba to build a kernel in."""

    def __init__(self, context: Any) -> None:
        self._context, self.call_conv = context, _SlotConvention(context)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


def _with_kernel_context(body: Any) -> Any:
    return body._replace(target_context=_KernelContext(body.target_context))


def _empty_slot(builder: Any) -> Any:
    return cgutils.alloca_once_value(builder, callconv.excinfo_ptr_t(None))


@contextmanager
def _if_failed(context: Any, builder: Any, slot: Any) -> Iterator[Any]:
    """Emit a branch that is taken if the slot holds an error, and give that error's status."""
    error = builder.load(slot)
    with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, error)):
        yield context.call_conv._get_return_status(builder, callconv.RETCODE_USEREXC, error)


@wraps(_emit_prange)
def _emit_checked_prange(lowerer: Any, body: Any, *args: Any, **kwargs: Any) -> None:
    if not may_call_fastmines(body.library):
        _emit_prange(lowerer, body, *args, **kwargs)
        return
    context, builder = lowerer.context, lowerer.builder
    slot = _empty_slot(builder)
    data = builder.bitcast(slot, cgutils.voidptr_t)
    _emit_prange(lowerer, _with_kernel_context(body), *args, **kwargs)
    (launch,) = (
        instruction
        for block in builder.function.blocks
        for instruction in block.instructions
        if isinstance(instruction, ir.CallInstr)
        and isinstance(instruction.callee, ir.Function)  # and not assembly, which has no name
        and instruction.callee.name.endswith(body.fndesc.mangled_name)
    )
    launch.replace_usage(launch.args[_DATA], data)
    with _if_failed(context, builder, slot) as status:
        context.call_conv.return_status_propagate(builder, status)


@wraps(_build_ufunc)
def _build_checked_ufunc(library: Any, context: Any, name: str, signature: Any, body: Any) -> Any:
    if not may_call_fastmines(body.library):
        return _build_ufunc(library, context, name, signature, body)
    kernel = wrappers.build_ufunc_wrapper(
        library, _KernelContext(context), name, signature, objmode=False, cres=body
    )
    return _checked_loop(body, kernel, len(signature.args))


@wraps(_build_gufunc)
def _build_checked_gufunc(
    function: Any, body: Any, inputs: Any, outputs: Any, cache: bool, is_parfors: bool
) -> Any:
    if is_parfors or not may_call_fastmines(body.library):
        return _build_gufunc(function, body, inputs, outputs, cache, is_parfors)
    # The kernel is not cached, as a serial gufunc would load it too, and has no slot to give it.
    kernel = wrappers.build_gufunc_wrapper(
        function, _with_kernel_context(body), inputs, outputs, cache=False, is_parfors=False
    )
    return _checked_loop(body, kernel, len(set().union(*inputs, *outputs)))


def _checked_loop(body: Any, kernel: Any, dimensions: int) -> Any:
    """Build a ufunc's parallel loop, inside one that sets the exception where NumPy will see it."""
    # A kernel is named after its body, which a serial ufunc may share through the cache. The
    # linker would then take either kernel for both.
    name = f"{kernel.name}.slot"
    kernel.library.get_function(kernel.name).name = name
    context = body.target_context
    loop = parallel.build_gufunc_kernel(
        body.library, context, kernel._replace(name=name), body.signature, dimensions
    )
    library = context.codegen().create_library("fastmines")
    module = library.create_ir_module("fastmines")
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * (_DATA + 1))
    outer = ir.Function(module, kind, f"{loop.name}.checked")
    builder = ir.IRBuilder(outer.append_basic_block())
    slot = _empty_slot(builder)
    arguments = [*outer.args[:_DATA], builder.bitcast(slot, cgutils.voidptr_t)]
    builder.call(ir.Function(module, kind, loop.name), arguments)
    with _if_failed(context, builder, slot) as status:
        api = context.get_python_api(builder)
        gil = api.gil_ensure()
        context.call_conv.raise_error(builder, api, status)
        api.gil_release(gil)
    builder.ret_void()
    library.add_ir_module(module)
    library.add_linking_library(loop.library)
    return loop._replace(library=library, name=outer.name)


parfor_lowering.call_parallel_gufunc = _emit_checked_prange  # type: ignore[assignment, unused-ignore]
parallel.build_ufunc_wrapper = _build_checked_ufunc
parallel.build_gufunc_wrapper = _build_checked_gufunc
