"""Compiling with numba, behind a disk cache that cannot go stale."""

import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import is_jitted

from schedlab.core import kernel_cache
from schedlab.core._numba.dispatchers import remember_address
from schedlab.core._numba.linking import LoopCompiler, link_into_callers
from schedlab.core.sources import fingerprint, sources

Function = TypeVar("Function", bound=Callable[..., Any])
Real = TypeVar("Real", float, np.float32)

LOOP: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_ARRAY = np.ndarray | np.void  # or a single record
_types: dict[tuple[Any, ...], Any] = {}


def cached(function: Callable[..., Any], module: str, **flags: Any) -> Any:
    """`njit`, cached in a folder named after the sources of `module` and all that it imports.

    numba's own check looks at one file only, and would miss an edit to a function called from it.
    """
    dispatcher = numba.njit(**flags)(function)
    version = fingerprint(sources(module, function.__module__, __name__))
    kernel_cache.attach(dispatcher, module, version)
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile a function on first use."""
    return cast(Function, cached(function, function.__module__))


def loop(function: Function) -> Function:
    """Compile a function that only loops over arrays that it is given, and allocates none.

    Such a function needs no reference counts. With them, handing a named tuple of arrays from
    one small function to the next costs more than the work itself.
    """
    flags = LOOP | {"no_cfunc_wrapper": True, "pipeline_class": LoopCompiler}
    return cast(Function, cached(function, function.__module__, **flags))


def subroutine(function: Function) -> Function:
    """A part of a `loop`, which only compiled code calls. Python would interpret it."""
    link_into_callers(function, inline=False)
    return function


def inline(function: Function) -> Function:
    """A `subroutine` for a hot path, merged into its callers so that no argument is copied."""
    link_into_callers(function, inline=True)
    return function


@inline
def lesser(one: Real, other: Real) -> Real:
    """`min` as a single instruction, which it cannot be if it has to allow for NaN."""
    return one if one < other else other


@inline
def greater(one: Real, other: Real) -> Real:
    """The same for `max`."""
    return one if one > other else other


def entry_for(compiled: Any, *arguments: Any) -> Callable[..., Any]:
    """A kernel, compiled for arguments of these types and ready to be called with them.

    Compiled policies among the arguments are passed as function pointers, so one cached kernel
    serves every policy.
    """
    for argument in arguments:
        if is_jitted(argument):
            remember_address(argument)
    return compiled.compile(tuple(map(_type_of, arguments)))


def _type_of(argument: Any) -> Any:
    if is_jitted(argument):
        return numba.types.FunctionType(argument.nopython_signatures[0])
    # Typing arrays of records takes milliseconds, which a sweep of short runs would feel.
    if (layout := _layout(argument)) not in _types:
        _types[layout] = numba.typeof(argument)
    return _types[layout]


def _layout(value: Any) -> Any:
    if isinstance(value, tuple):
        return type(value), *map(_layout, value)
    if isinstance(value, _ARRAY):
        return type(value), value.dtype, value.ndim, value.flags.num
    return numba.typeof(value)


def timed(entry: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """Call a kernel from `entry_for`, and return its answer and the seconds that it took."""
    start = time.perf_counter()
    return entry(*arguments), time.perf_counter() - start
