"""Ctrl-C in compiled code, where Python would not notice it until the kernel has returned."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload


def check_interrupt() -> None:
    """Run Python's pending signal handlers, and raise what they raise. It takes nanoseconds.

    In plain Python there is nothing to do, since the interpreter sees to this itself.
    """


@overload(check_interrupt)
def _compiled() -> Callable[[], None]:
    return lambda: _check_signals()  # type: ignore[call-arg]


@intrinsic
def _check_signals(_typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(32), [])
        check = cgutils.get_or_insert_function(builder.module, kind, "PyErr_CheckSignals")
        with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, builder.call(check, []))):
            context.call_conv.return_exc(builder)  # the handler has set the exception
        return context.get_dummy_value()

    return types.none(), generate
