"""Turning a policy into a function that a compiled kernel can call: `answer(view, parameter)`."""

import inspect
import itertools
import warnings
from collections.abc import Callable
from typing import Any

import cloudpickle
import numba
import numpy as np
from numba import types
from numba.extending import register_jitable

from schedlab.core.kernels import LOOP, cached, entry_for
from schedlab.core.linking import is_linked
from schedlab.core.policies import Policy

# For each kind of answer: the type that kernels get, and the types that a policy may return.
_TYPES: dict[type, tuple[Any, Any]] = {
    bool: (types.boolean, types.Boolean),
    int: (types.int64, types.Integer),
    float: (types.float64, (types.Integer, types.Float)),
}
_compiled: dict[tuple[Any, ...], tuple[Any, int]] = {}
_loops: dict[tuple[Any, ...], Any] = {}
_interpreted: dict[int, Policy] = {}  # compiled code refers to a policy by its slot
_slots = itertools.count()
_jitable: set[Callable[..., Any]] = set()


class SlowPolicyWarning(UserWarning):
    """numba cannot compile a policy, so it is interpreted."""


def compile_policy(policy: Policy, example: tuple[Any, ...]) -> Any:
    """Compile `policy` for views like `example`, a named tuple of numbers and arrays.

    Its arrays should be `read_only`, so that no policy can corrupt the simulation.
    """
    # numba freezes the globals that a function reads. Its pickle changes when they do.
    key = (policy.decision, policy.function, None if policy.builtin else _state_of(policy))
    if key not in _compiled:
        answer = _TYPES[policy.decision.returns][0]
        signature = answer(numba.typeof(example), types.float64)
        slot = next(_slots)
        made = _builtin(policy, signature) if policy.builtin else _users(policy, signature, slot)
        _compiled[key] = made, slot
    function, slot = _compiled[key]
    _interpreted[slot] = policy  # with this call's parameter and label
    return function


def compile_around(
    policy: Policy, example: tuple[Any, ...], around: Callable[..., Any], arguments: tuple[Any, ...]
) -> Any:
    """Compile the loop `around(answer)` with the policy merged into it, for such `arguments`.

    This pays where a cheap policy is asked about many views in a row.
    """
    answer = (
        _with_parameter(policy.function, policy)
        if policy.builtin
        else compile_policy(policy, example)
    )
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


def _state_of(policy: Policy) -> Any:
    try:
        return cloudpickle.dumps(policy.function)
    except Exception:  # it holds something like an open file: never reuse it
        return object()


def _with_parameter(function: Any, policy: Policy) -> Callable[..., Any]:
    """Give every policy the same two arguments, whether it takes a parameter or not."""

    def passing(view: Any, parameter: float) -> Any:
        return function(view, parameter)

    def dropping(view: Any, parameter: float) -> Any:
        return function(view)

    adapter = dropping if policy.parameter is None else passing
    adapter.__qualname__ = f"{policy.decision.name}_{policy.function.__name__.strip('<>')}"
    return adapter


def _allow_helpers(function: Callable[..., Any], **flags: Any) -> None:
    """Let numba compile the plain functions that `function` calls, as a user would expect."""
    seen = inspect.getclosurevars(function)
    for helper in (*seen.globals.values(), *seen.nonlocals.values()):
        if inspect.isfunction(helper) and helper not in _jitable and not is_linked(helper):
            _jitable.add(helper)
            register_jitable(**flags)(helper)
            _allow_helpers(helper, **flags)


def _builtin(policy: Policy, signature: Any) -> Any:
    adapter = _with_parameter(policy.function, policy)
    _allow_helpers(adapter, boundscheck=False)
    compiled = cached(adapter, policy.function.__module__)
    compiled.compile(signature)
    return compiled


def _users(policy: Policy, signature: Any, slot: int) -> Any:
    cast = signature.return_type

    def interpreted(view: Any, parameter: float) -> Any:
        return cast(_interpret(slot, view))

    try:
        fast = _checked(policy, signature)
    except Exception as error:  # numba has many ways of saying that it cannot
        warnings.warn(_why_slow(policy, error), SlowPolicyWarning, stacklevel=2)
        return numba.njit(signature)(interpreted)

    def guarded(view: Any, parameter: float) -> Any:
        try:
            answer = fast(view, parameter)
            if answer == answer:  # not NaN
                return answer
        except Exception:
            pass
        return cast(_interpret(slot, view))  # Python says what went wrong, and on which line

    return numba.njit(signature)(guarded)


def _checked(policy: Policy, signature: Any) -> Any:
    """The user's function compiled with bounds checks, if it returns the right kind of answer."""
    _allow_helpers(policy.function, boundscheck=True)
    function = numba.njit(boundscheck=True)(policy.function)
    fast = numba.njit(_with_parameter(function, policy))
    fast.compile(signature.args)
    returned = fast.nopython_signatures[0].return_type
    if not isinstance(returned, _TYPES[policy.decision.returns][1]):
        raise TypeError(f"it may return {returned} instead of {signature.return_type}")
    return fast


def _why_slow(policy: Policy, error: Exception) -> str:
    lines = (line.strip() for line in str(error).splitlines())
    cause = next((line for line in lines if line and not line.startswith("Failed in")), "")
    return (
        f"{policy.decision.noun} {policy.label} runs in plain Python, which is much "
        f"slower, because numba cannot compile it: {cause}"
    )


def _ask(slot: int, view: Any) -> float:
    # Copies, because the kernel reuses its arrays and the policy may keep or change them.
    fields = (field.copy() if isinstance(field, np.ndarray) else field for field in view)
    return float(_interpreted[slot](view._make(fields)))


@numba.njit
def _interpret(slot: int, view: Any) -> float:
    with numba.objmode(answer="float64"):
        answer = _ask(slot, view)
    return answer
