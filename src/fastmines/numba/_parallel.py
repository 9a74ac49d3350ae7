"""Carrying an error out of a parallel loop that calls fastmines: ``prange``, or a parallel ufunc.

Numba compiles a loop's body as a function, and hands its threading layer a kernel that calls it:

    the caller  ->  kernel(args, dims, steps, data), on each thread  ->  the body

If the body fails, the kernel sets a Python exception on its own thread. A worker's exception dies
with its thread state, and the caller goes on with a partial result (numba/numba#7350 and #9673).
But `data` reaches every thread, and is unused. So here it points to a slot on the caller's stack,
where a kernel leaves the error, and the caller raises what it finds there.

Numba has no hook for this, so we wrap the three functions that emit a caller. A loop that does
not call fastmines is compiled exactly as before. All of the change is in the loop's machine code,
so it survives ``cache=True``, and loops that run at the same time share nothing.
"""

# mypy: allow-untyped-calls

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import callconv, cgutils
from numba.core.itanium_mangler import mangle_identifier
from numba.np.ufunc import parallel
from numba.parfors import parfor_lowering

_DATA = 3  # the position of `data` among a kernel's arguments
_OUR_PREFIX = mangle_identifier("fastmines") + mangle_identifier("numba")

_emit_prange: Any = parfor_lowering.call_parallel_gufunc
_build_ufunc: Any = parallel.build_ufunc_wrapper
_build_gufunc: Any = parallel.build_gufunc_wrapper


class _SlotConvention(callconv.CPUCallConv):
    """A calling convention that leaves an error in the slot, where Numba's own would raise it."""

    def raise_error(self, builder: Any, api: Any, status: Any) -> None:
        # A kernel holds the GIL here, so two threads that fail do not write at once.
        with builder.if_else(status.is_user_exc) as (from_compiled_code, from_object_mode):
            with from_compiled_code:
                data = builder.function.args[_DATA]
                slot = builder.bitcast(data, callconv.excinfo_ptr_t.as_pointer())
                builder.store(status.excinfoptr, slot)
            with from_object_mode:
                super().raise_error(builder, api, status)


class _KernelContext:
    """A target context with that convention, for Numba to build a kernel in."""

    def __init__(self, context: Any) -> None:
        self._context, self.call_conv = context, _SlotConvention(context)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


def _calls_fastmines(body: Any) -> bool:
    """A compiled function leaves a symbol with its name in every caller, even if it is inlined."""
    module = body.library._get_module_for_linking()  # which a library from the cache has too
    return any(_OUR_PREFIX in symbol.name for symbol in module.global_variables)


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


def _emit_checked_prange(lowerer: Any, body: Any, *args: Any, **kwargs: Any) -> None:
    if not _calls_fastmines(body):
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
        and instruction.callee.name.endswith(body.fndesc.mangled_name)
    )
    launch.replace_usage(launch.args[_DATA], data)
    with _if_failed(context, builder, slot) as status:
        context.call_conv.return_status_propagate(builder, status)


def _build_checked_ufunc(library: Any, context: Any, name: str, signature: Any, body: Any) -> Any:
    if not _calls_fastmines(body):
        return _build_ufunc(library, context, name, signature, body)
    return _checked(context, _build_ufunc(library, _KernelContext(context), name, signature, body))


def _build_checked_gufunc(
    function: Any, body: Any, inputs: Any, outputs: Any, cache: bool, is_parfors: bool
) -> Any:
    if is_parfors or not _calls_fastmines(body):
        return _build_gufunc(function, body, inputs, outputs, cache, is_parfors)
    # The kernel is not cached, as a serial gufunc would load it too, and has no slot to give it.
    loop = _build_gufunc(function, _with_kernel_context(body), inputs, outputs, False, False)
    return _checked(body.target_context, loop)


def _checked(context: Any, loop: Any) -> Any:
    """Wrap a ufunc's parallel loop in one that sets the exception where NumPy will see it."""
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
