"""Handing a kernel's state to its subroutines as one pointer.

numba passes a named tuple field by field, and an array as seven fields. For a state of a dozen
arrays, that is over a hundred arguments to compile, and to copy, in every call.

The pointer leads to a copy on the caller's stack, which holds only for that call. So a function
that would return it, or assign another tuple in its place, is refused when it is compiled.
"""

import zlib
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.registry import cpu_target
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_cast, lower_getattr_generic, models, register_model


class Reference(types.Type):
    """A pointer to a named tuple. Compiled code can read its fields by name, and pass it on."""

    def __init__(self, target: Any) -> None:
        self.target = target
        # Machine code is found by this name, so it must differ wherever the fields do.
        digest = zlib.crc32(f"{target.fields}{target.name}".encode())
        super().__init__(f"{target.instance_class.__name__}_{digest:x}")

    @property
    def key(self) -> Any:
        return self.target

    def can_convert_from(self, _typing_context: Any, other: Any) -> Any:
        # As unsafe, numba converts an argument, but lets no variable hold both kinds in turn.
        return Conversion.unsafe if other == self.target else None


def holds_arrays(kind: Any) -> bool:
    named = isinstance(kind, types.BaseNamedTuple)
    return named and any(isinstance(field, types.Array) for field in kind)


def check_not_returned(function: Callable[..., Any], kind: Any) -> None:
    if isinstance(kind, Reference):
        raise TypingError(f"{function.__name__} may not return a tuple of arrays that it was given")
    for part in getattr(kind, "types", ()):  # of a tuple
        check_not_returned(function, part)
    if isinstance(kind, types.Optional):
        check_not_returned(function, kind.type)


def mark_unchanging(module: Any, kinds: tuple[Any, ...]) -> None:
    """Tell LLVM that nothing writes to the tuples among a function's arguments of these `kinds`.

    Otherwise a loop would read an array's address again after every store.
    """
    context = cpu_target.target_context
    pointers = [context.get_value_type(kind) for kind in kinds if isinstance(kind, Reference)]
    for function in module.functions:
        for argument in function.args:
            if any(argument.type is pointer for pointer in pointers):  # `==` may match others
                argument.add_attribute("noalias")
                argument.add_attribute("captures(none)")
                argument.attributes.dereferenceable = context.get_abi_sizeof(argument.type.pointee)
                argument.attributes.align = 8


@register_model(Reference)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.target).get_value_type().as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> Any:  # type: ignore[override]
        return dict(zip(kind.target.fields, kind.target, strict=True)).get(name)


@lower_getattr_generic(Reference)
def _read(_context: Any, builder: Any, kind: Reference, pointer: Any, name: str) -> Any:
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, kind.target.fields.index(name)))


@lower_cast(types.BaseNamedTuple, Reference)
def _refer(_context: Any, builder: Any, _from: Any, _to: Any, value: Any) -> Any:
    return cgutils.alloca_once_value(builder, value)
