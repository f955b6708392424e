"""Functions that exist only inside the kernels that call them.

numba optimises every function and turns it into machine code, and does so again inside each of its
callers. For a kernel made of many small functions, that is most of the time of a first run. Here a
function is only translated, and the kernel that links it is optimised once, as a whole.
"""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from numba import types
from numba.core import codegen, compiler, ir
from numba.core.errors import TypingError
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from schedlab.core._numba import by_reference
from schedlab.core._numba.by_reference import Reference, holds_arrays

_linked: set[Callable[..., Any]] = set()


class _ForLinking(codegen.JITCodeLibrary):
    def __init__(self, name: str, arguments: tuple[Any, ...]) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self._arguments = arguments

    def add_ir_module(self, module: Any) -> None:
        by_reference.mark_unchanging(module, self._arguments)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout  # and no pass, until it has been linked

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LoopCompiler(compiler.Compiler):
    """For a kernel that Python calls, and that is therefore given its tuples by value.

    Declaring those parameters as references has them copied to the stack once, on entry, and not
    again for each call of a subroutine.
    """

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        given = zip(inspect.signature(function).parameters, self.state.args, strict=True)
        self.state.locals = {name: Reference(kind) for name, kind in given if holds_arrays(kind)}
        for block in compiler.run_frontend(function).blocks.values():
            for step in block.find_insts(ir.Assign):
                if step.target.name in self.state.locals and not isinstance(step.value, ir.Arg):
                    raise TypingError(f"{function.__name__} may not assign to {step.target.name}")
        return super().compile_extra(function)


def _general(argument: Any) -> Any:
    """One translation serves every constant and every narrow integer. State goes by reference."""
    argument = types.unliteral(argument)
    if holds_arrays(argument):
        return Reference(argument)
    narrow = getattr(argument, "bitwidth", 64) < 64 and isinstance(argument, types.Integer)
    return types.int64 if narrow else argument


def is_linked(function: Callable[..., Any]) -> bool:
    return function in _linked


def link_into_callers(function: Callable[..., Any], inline: bool) -> None:
    """Let compiled code call `function`, with positional arguments. It may allocate no array."""

    @cache
    def translate(arguments: tuple[Any, ...]) -> Any:
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
        typing, target = cpu_target.typing_context, cpu_target.target_context
        library = _ForLinking(function.__qualname__, arguments)
        return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library)

    @wraps(function)
    def signature(*arguments: Any) -> Any:
        found = translate(tuple(map(_general, arguments))).signature
        by_reference.check_not_returned(function, found.return_type)
        return found

    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        translated = translate(signature.args)
        context.add_linking_libs([translated.library])
        return context.call_internal(builder, translated.fndesc, signature, values)

    _linked.add(function)
    type_callable(function)(lambda _context: signature)
    lower_builtin(function, types.VarArg(types.Any))(call)
