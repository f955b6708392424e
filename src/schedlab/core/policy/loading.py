"""The one loader of policies.

A policy is anything that can be called with one view of the simulation. It may take parameters
after the view. Ours and a user's own are loaded alike.
"""

import inspect
import math
import numbers
import re
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from schedlab.core.errors import InputError, unknown
from schedlab.core.notes import warn
from schedlab.core.policy.calls import Call, Given, bind
from schedlab.core.policy.decisions import Decision
from schedlab.core.policy.digest import CodeInfo, inspect_code
from schedlab.core.policy.snapshot import adopt_package_of
from schedlab.core.policy.user_files import PolicyFiles, located

# `name[:parameters]`, `file.py:name[:parameters]`, a callable, or a callable with its parameters.
PolicySpec = str | Callable[..., Any] | tuple[Callable[..., Any], float | dict[str, Any]]

_FILE_SPEC = re.compile(r"(?P<file>.+?\.py)(?::(?P<name>[^:]*)(?::(?P<given>.*))?)?")
_ANSWERS: dict[type, tuple[Any, str]] = {
    bool: ((bool, np.bool_), "True or False"),
    int: (numbers.Integral, "a whole number"),
    float: (numbers.Real, "a number"),
}
in_use = threading.local()  # each decision's policy, for compiled code that has to ask Python


class SlowPolicyWarning(UserWarning):
    """A policy cannot be compiled, so it is interpreted."""


@dataclass(frozen=True)
class Loaded:
    """Stands in a run's options for a policy that a sweep has loaded already."""

    label: str
    call: Call


@dataclass(eq=False)
class Policy:
    decision: Decision
    label: str
    call: Call
    # True if the user has no reference to the policy, so that a run may work on a copy.
    private: bool = False
    taken_as_fixed: bool = False  # whether it was compiled, or its answers are remembered
    why_slow: str = ""  # a reason not to compile it
    adapt: Callable[[Any], Any] | None = None  # changes a view that plain Python is to be shown

    def __call__(self, view: Any) -> Any:
        """Ask the policy in plain Python. Whatever goes wrong is reported by its name."""
        function, before, after, keywords = self.call
        answer = self.guarded(function, *before, view, *after, **keywords)
        if self.decision.returns in _ANSWERS:
            allowed, wanted = _ANSWERS[self.decision.returns]
            if not isinstance(answer, allowed) or math.isnan(answer):
                raise self.fault(f"returned {answer!r}, not {wanted}")
        return answer

    def guarded(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        """Call a part of the policy, and report an error as the policy's."""
        try:
            return function(*arguments, **keywords)
        except (Exception, SystemExit) as error:
            raise self.fault(f"raised {located(error)}") from error

    @property
    def function(self) -> Callable[..., Any]:
        """The function, or an object's class, as a hashable key among the built-in policies."""
        return (
            self.call.function
            if inspect.isfunction(self.call.function)
            else type(self.call.function)
        )

    @property
    def parameter(self) -> float | None:
        """The first parameter, if it is a float. Changing its value needs no new compilation."""
        first = next(iter(self.call.after), None)
        return first if isinstance(first, float) else None

    @cached_property
    def builtin(self) -> bool:
        return self.decision.declaration_of(self.call.function) is not None

    @cached_property
    def code_info(self) -> CodeInfo:
        """The policy's digest and generators at the start of the run, when first asked for."""
        return CodeInfo() if self.builtin else self.current_code_info()

    def current_code_info(self) -> CodeInfo:
        return inspect_code(self.call._replace(after=self.call.after[self.parameter is not None :]))

    @property
    def symmetric(self) -> bool:
        """Whether the policy is declared `symmetric`, which lets the engine ask it less often."""
        return self.function in getattr(self.function, "_symmetric", ())

    def fault(self, what: str) -> InputError:
        return InputError(f"{self.decision.noun} {self.label} {what}")


def warn_slow(policy: Policy, cause: str) -> None:
    note = policy.fault(f"runs in plain Python, which is much slower than compiled code: {cause}")
    warn(str(note), SlowPolicyWarning)


def label_of(spec: Any) -> str:
    """How a policy is written in tables and messages."""
    if isinstance(spec, str):
        return spec
    if isinstance(spec, Loaded):
        return spec.label
    if isinstance(spec, tuple):
        function, given = spec
        named = isinstance(given, Mapping)
        return f"{label_of(function)}:{written(given) if named else format(given, '.12g')}"
    if isinstance(spec, partial):
        return f"{label_of(spec.func)}:{written(spec.keywords)}".removesuffix(":")
    return getattr(spec, "__name__", type(spec).__name__)


def written(values: Mapping[str, Any]) -> str:
    """The values that are plain, formatted as they are typed after a policy's name."""
    plain = {name: each for name, each in values.items() if isinstance(each, str | numbers.Real)}
    return ",".join(
        f"{name}={each:.12g}" if isinstance(each, float) else f"{name}={each}"
        for name, each in plain.items()
    )


def policy_file(spec: object) -> Path | None:
    """The user's file that `spec` names, if it names one."""
    match = _FILE_SPEC.fullmatch(spec) if isinstance(spec, str) else None
    return Path(match["file"]) if match else None


def load_policy(
    spec: PolicySpec | Loaded, decision: Decision, files: PolicyFiles | None = None
) -> Policy:
    if isinstance(spec, Loaded):
        return Policy(decision, spec.label, spec.call, private=True)
    given: Given
    if isinstance(spec, tuple):
        function, given = spec
    elif callable(spec):
        function, given = spec, None
    elif match := _FILE_SPEC.fullmatch(spec):
        function = (files or PolicyFiles()).find(Path(match["file"]), match["name"] or "")
        given = match["given"]
    else:
        name, _, given = (part.strip() for part in spec.lower().partition(":"))
        if name not in decision.builtins:
            raise unknown(decision.noun, name, [*decision.builtins, "FILE.py:FUNCTION"])
        function = decision.builtins[name]
    label = label_of(spec)
    try:
        policy = Policy(decision, label, bind(function, given), private=isinstance(spec, str))
    except ValueError as error:
        raise InputError(f"{decision.noun} {label} {error}") from None
    adopt_package_of(policy.call.function)
    declared = decision.declaration_of(policy.function)
    allowed = declared.allowed if declared else None
    if allowed and (policy.parameter is None or policy.parameter not in allowed):
        raise policy.fault(f"needs {allowed}")
    return policy
