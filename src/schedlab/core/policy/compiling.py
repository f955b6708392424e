"""Turning a policy into a function that a compiled kernel can call: `answer(view, parameter)`."""

import dis
import inspect
from collections.abc import Callable
from itertools import pairwise
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import register_jitable

from schedlab.core._numba.linking import is_linked
from schedlab.core.kernels import LOOP, cached, entry_for
from schedlab.core.policy.cross_check import INNER, CrossChecked, ask_python, left_to_python
from schedlab.core.policy.loading import Policy, warn_slow
from schedlab.core.policy.snapshot import is_own_module, restore_snapshot, take_snapshot

# For each kind of answer: the type that kernels get, and the types that a policy may return.
_TYPES: dict[type, tuple[Any, Any]] = {
    bool: (types.boolean, types.Boolean),
    int: (types.int64, types.Integer),
    float: (types.float64, (types.Integer, types.Float)),
}
# Each compiled function, or the reason why it could not be compiled.
_compiled: dict[tuple[Any, ...], Any] = {}
_loops: dict[tuple[Any, ...], Any] = {}
_jitable: set[Callable[..., Any]] = set()


def compile_policy(policy: Policy, example: tuple[Any, ...]) -> Any:
    """Compile `policy` for views like `example`, a named tuple of numbers and arrays.

    Its arrays should be `read_only`, so that no policy can corrupt the simulation.
    """
    signature = _TYPES[policy.decision.returns][0](numba.typeof(example), types.float64)
    if policy.builtin:
        return _once((policy.decision, policy.function), _builtin, policy, signature)
    made = left_to_python.get().get(policy.decision.name) or policy.why_slow
    made = made or policy.code_info.obstacle
    if not inspect.isfunction(policy.call.function):
        made = "it is an object"
    # numba takes the values that a function reads as constants. Its digest changes when they do.
    key = policy.decision, policy.code_info.digest, policy.parameter is None
    made = made or _once(key, _users, policy, signature)
    if isinstance(made, CrossChecked) and not made.difference:
        policy.taken_as_fixed = True
        made.start()
        return made.function
    warn_slow(policy, made if isinstance(made, str) else made.difference)
    return _once((policy.decision,), _interpreted, policy, signature)


def _once(key: tuple[Any, ...], make: Callable[..., Any], *arguments: Any) -> Any:
    if key not in _compiled:
        _compiled[key] = make(*arguments)
    return _compiled[key]


def compile_around(
    policy: Policy, example: tuple[Any, ...], around: Callable[..., Any], arguments: tuple[Any, ...]
) -> Any:
    """Compile the loop `around(answer)` with the policy merged into it, for such `arguments`.

    This pays where a cheap policy is asked about many views in a row.
    """
    answer = _adapter(policy) if policy.builtin else compile_policy(policy, example)
    key = (around, policy.function if policy.builtin else answer)
    if key not in _loops:
        function = around(answer)
        # Machine code is found by this name, and loops cached by other processes must not share it.
        function.__qualname__ += f"_{policy.function.__name__}" if policy.builtin else "_own"
        if policy.builtin:
            _allow_helpers(function, boundscheck=False, error_model="numpy", forceinline=True)
            _loops[key] = cached(function, policy.function.__module__, **LOOP)
        else:
            _loops[key] = numba.njit(**LOOP)(function)
        entry_for(_loops[key], *arguments)
    return _loops[key]


def read_only(array: np.ndarray) -> np.ndarray:
    """The same memory, through which nothing can be written."""
    alias = array.view()
    alias.flags.writeable = False
    return alias


def _adapter(policy: Policy) -> Callable[..., Any]:
    """Give every built-in policy the same two arguments, whether it takes a parameter or not."""
    function: Any = policy.function

    def passing(view: Any, parameter: float) -> Any:
        return function(view, parameter)

    def dropping(view: Any, parameter: float) -> Any:
        return function(view)

    adapter = dropping if policy.parameter is None else passing
    adapter.__qualname__ = f"{policy.decision.name}_{function.__name__}"
    return adapter


def _allow_helpers(function: Callable[..., Any], **flags: Any) -> None:
    """Let numba compile the plain functions that `function` calls, as a user would expect."""
    seen = inspect.getclosurevars(function)
    values, modules = [*seen.globals.values(), *seen.nonlocals.values()], set()
    # The globals of a function from a snapshot are only those that it uses.
    if function.__globals__.get("__spec__", True) is None:
        values += function.__globals__.values()
        function.__code__ = _without_assert_messages(function.__code__)
    for helper in values:
        if isinstance(helper, ModuleType) and is_own_module(helper) and helper not in modules:
            modules.add(helper)
            values += vars(helper).values()
        elif inspect.isfunction(helper) and helper not in _jitable and not is_linked(helper):
            _jitable.add(helper)
            register_jitable(**flags)(helper)
            _allow_helpers(helper, **flags)


def _builtin(policy: Policy, signature: Any) -> Any:
    adapter = _adapter(policy)
    _allow_helpers(adapter, boundscheck=False)
    compiled = cached(adapter, policy.function.__module__)
    compiled.compile(signature)
    return compiled


def _interpreted(policy: Policy, signature: Any) -> Any:
    """A function that asks whichever policy is in use for this one's decision."""
    cast, decision = signature.return_type, policy.decision.name

    def interpreted(view: Any, parameter: float) -> Any:
        with numba.objmode(answer="float64"):
            answer = ask_python(decision, view)
        return cast(answer)

    return numba.njit(signature)(interpreted)


def _users(policy: Policy, signature: Any) -> Any:
    try:
        fast = _with_bounds_checks(policy, signature)
    except Exception as error:  # numba raises many kinds of error for code that it cannot compile
        lines = (line.strip() for line in str(error).splitlines())
        causes = (line for line in lines if line and not line.startswith("Failed in"))
        return next(causes, type(error).__name__)
    slow = _once((policy.decision,), _interpreted, policy, signature)
    return CrossChecked(policy.decision.name, fast, slow, signature)


def _without_assert_messages(original: CodeType) -> CodeType:
    """Drop the messages of `assert`s, which numba can seldom format.

    They are not lost: when a compiled `assert` fails, the policy is asked again in Python.
    """
    code, op = bytearray(original.co_code), dis.opmap
    for (error, message), (_, after) in pairwise(pairwise(dis.get_instructions(original))):
        if error.opname == "LOAD_ASSERTION_ERROR" or error.argval is AssertionError:
            padding = [op["NOP"], 0] * ((after.offset - message.offset) // 2 - 1)
            code[message.offset : after.offset] = bytes([op["RAISE_VARARGS"], 1, *padding])
    return original.replace(co_code=bytes(code))


def _with_bounds_checks(policy: Policy, signature: Any) -> Any:
    """The user's function compiled with bounds checks, if it returns the right kind of answer."""
    # Compile a copy, because numba would reuse its old code for the functions that this one calls.
    plain, before, after, keywords = restore_snapshot(take_snapshot(policy.call))
    _allow_helpers(plain, boundscheck=True)
    function = numba.njit(boundscheck=True, **INNER)(plain)
    if list(keywords) != inspect.getfullargspec(plain).kwonlyargs:
        raise TypeError("it takes arbitrary keywords")
    after = (*after[policy.parameter is not None :], *keywords.values())

    def passing(view: Any, parameter: float) -> Any:
        return function(*(before + (view, parameter) + after))  # noqa: RUF005 (not in numba)

    def dropping(view: Any, parameter: float) -> Any:
        return function(*(before + (view,) + after))  # noqa: RUF005

    fast = numba.njit(**INNER)(dropping if policy.parameter is None else passing)
    fast.compile(signature.args)
    returned = fast.nopython_signatures[0].return_type
    if not isinstance(returned, _TYPES[policy.decision.returns][1]):
        raise TypeError(f"it may return {returned} instead of {signature.return_type}")
    return fast
