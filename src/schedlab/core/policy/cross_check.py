"""Checking a compiled policy against the same policy in Python, on the views of a real run.

numba accepts some Python and gives it another meaning: its integers overflow, and an integer to a
negative power is 0. So a sample of the compiled answers is compared with Python's. The sample has
the first calls, ever fewer later ones, and each call that has a number of a new magnitude.
"""

import io
import math
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from contextvars import ContextVar
from functools import wraps
from types import MappingProxyType
from typing import Any, ParamSpec, TypeVar

import numba
import numpy as np
from numba import literal_unroll, types
from numba.extending import overload

from schedlab.core._numba import intrinsics
from schedlab.core.errors import InputError
from schedlab.core.policy.loading import in_use, warn_slow
from schedlab.core.policy.randomness import in_step_with_compiled

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# These calls are all checked. After them, the gap to the next check grows with the calls.
_FIRST_CALLS = 32
# Every call up to this many is searched for numbers of a new magnitude; later, one in 64.
_WATCHED_CALLS, _LATER_STEP = 50_000, 64
_SIZES = 4096  # the combinations of a float's sign and exponent
_CALLS, _NEXT_CHECK, _CHECKED, _DIFFERS, _COUNTERS = range(5)
# For a function that Python never calls. Its wrappers would take longer to compile than itself.
INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# Each policy's check, by the address of its counters, so that all share one compiled `_confirmed`.
_checks: dict[int, Callable[[Any, float, float], bool]] = {}

# While a run is repeated: each decision whose policy must not be compiled, with the reason.
left_to_python: ContextVar[Mapping[str, str]] = ContextVar("left", default=MappingProxyType({}))


class MiscompiledError(InputError):
    """A compiled policy answered differently from its Python, so the run must be repeated."""

    differences: Mapping[str, str]


def again_if_miscompiled(simulate: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Start the run again if one of its policies turns out to need Python."""

    @wraps(simulate)
    def repeating(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        try:
            return simulate(*arguments, **keywords)
        except MiscompiledError as error:
            before = left_to_python.set({**left_to_python.get(), **error.differences})
        try:
            return repeating(*arguments, **keywords)
        finally:
            left_to_python.reset(before)

    return repeating


def ask_python(decision: str, view: Any) -> float:
    """The answer of the policy that is in use for this decision."""
    policy = vars(in_use)[decision]
    # Copies, because the kernel reuses its arrays and the policy may keep or change them.
    view = view._make([each.copy() if type(each) is np.ndarray else each for each in view])
    return float(policy(policy.adapt(view) if policy.adapt else view))


class CrossChecked:
    """A compiled policy whose answers are sampled and compared with Python's.

    Its `function` answers like `compiled`, and falls back on `interpreted` if that fails or
    differs.
    """

    def __init__(self, decision: str, compiled: Any, interpreted: Any, signature: Any) -> None:
        self.difference = ""  # the first difference that was found, in words
        self._decision = decision
        self._counters = np.zeros(_COUNTERS, np.int64)
        self._seen = np.zeros((1 + len(signature.args[0]), _SIZES), np.bool_)
        self.function = numba.njit(signature)(self._guarded(compiled, interpreted))

    def start(self) -> None:
        """Each run has a sample of its own, so that its result does not depend on earlier ones."""
        self._counters[:], self._seen[:] = 0, False

    def _guarded(self, compiled: Any, interpreted: Any) -> Callable[[Any, float], Any]:
        # numba would take the arrays themselves for constants.
        counters_at, seen_at = self._counters.ctypes.data, self._seen.ctypes.data
        shape = self._seen.shape
        pointer: Any = intrinsics.pointer

        def attempted(view: Any, parameter: float) -> float:
            try:
                return np.float64(compiled(view, parameter))
            except Exception:
                return np.nan

        # The second is compiled only if an answer has to be asked for again.
        attempt, from_python = numba.njit(**INNER)(attempted), numba.njit(attempted)

        def agrees(view: Any, parameter: float, answer: float) -> bool:
            return self._agrees(view, answer, lambda: from_python(view, parameter))

        _checks[counters_at] = agrees

        def guarded(view: Any, parameter: float) -> Any:
            counters = numba.carray(pointer(counters_at), _COUNTERS, np.int64)
            answer = np.nan if counters[_DIFFERS] else attempt(view, parameter)
            if answer == answer:  # not NaN
                calls = counters[_CALLS] = counters[_CALLS] + 1
                if not _is_watched(calls) and calls < counters[_NEXT_CHECK]:
                    return answer  # without handing the whole view on once more
                due = _is_due(
                    counters, numba.carray(pointer(seen_at), shape, np.bool_), view, answer
                )
                if not due or _confirmed(np.int64(counters_at), view, parameter, answer):
                    return answer
            return interpreted(view, parameter)  # Python says what went wrong, and on which line

        return guarded

    def _agrees(self, view: Any, compiled: float, ask_again: Callable[[], float]) -> bool:
        self._counters[_CHECKED] += 1
        with redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
            if _close(compiled, ask_python(self._decision, view)):
                return True
            with in_step_with_compiled():  # it may have drawn random numbers
                compiled, python = ask_again(), ask_python(self._decision, view)
        if _close(compiled, python):
            return True
        self._counters[_DIFFERS] = True
        self.difference = f"compiled, it answered {compiled:.6g} where Python answers {python:.6g}"
        policy = vars(in_use)[self._decision]
        if self._counters[_CHECKED] < self._counters[_CALLS]:
            cause = f"must be left to Python: {self.difference}. Start the simulation again"
            error = MiscompiledError(str(policy.fault(cause)))
            error.differences = {self._decision: self.difference}
            raise error
        warn_slow(policy, self.difference)
        return False


def _close(compiled: float, python: float) -> bool:
    return math.isclose(compiled, python, rel_tol=1e-9, abs_tol=1e-12)


def _check(counters_at: int, view: Any, parameter: float, answer: float) -> bool:
    return _checks[counters_at](view, parameter, answer)


@numba.njit(**INNER)
def _confirmed(counters_at: int, view: Any, parameter: float, answer: float) -> bool:
    with numba.objmode(same="boolean"):
        same = _check(counters_at, view, parameter, answer)
    return same


@numba.njit(**INNER)
def _is_watched(calls: int) -> bool:
    return calls <= _WATCHED_CALLS or calls % _LATER_STEP == 0


@numba.njit(**INNER)
def _is_due(counters: np.ndarray, seen: np.ndarray, view: Any, answer: float) -> bool:
    calls = counters[_CALLS]
    due = calls >= counters[_NEXT_CHECK]
    if due:
        counters[_NEXT_CHECK] = calls + 1 + (calls // 4 if calls >= _FIRST_CALLS else 0)
    if _is_watched(calls):
        due |= _is_new_size(seen, 0, answer)
        row = 0
        for field in literal_unroll(view):
            row += 1  # noqa: SIM113 (numba cannot unroll `enumerate`)
            due |= _is_new_size(seen, row, field)
    return bool(due)


def _is_new_size(seen: np.ndarray, row: int, value: Any) -> bool:
    size = np.float64(value).view(np.uint64) >> np.uint64(52)
    new, seen[row, size] = not seen[row, size], True
    return new


@overload(_is_new_size)
def _numbers_only(seen: np.ndarray, row: int, value: Any) -> Any:
    return _is_new_size if isinstance(value, types.Number | types.Boolean) else _never


def _never(seen: np.ndarray, row: int, value: Any) -> bool:
    return False
