"""The choices that a study leaves to a policy, and the declarations of its built-in policies."""

import inspect
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def symmetric(policy: Function) -> Function:
    """Declare that a placement policy treats alike what is alike, so that it may be asked less.

    You promise that it keeps no state and draws no random numbers. In consolidation its cost must
    not depend on `host`, and it is then shown one empty host of each type. In green its cost must
    not depend on `task` or `time_s`, and it is then remembered until the machine changes.
    An undeclared policy is asked about every host, every time.

    Parameters
    ----------
    policy
        A function or a class.

    Examples
    --------
    >>> @schedlab.symmetric
    ... def fullest(candidate):
    ...     return -candidate.load_after
    """
    return _declared_symmetric(policy)


def _declared_symmetric(policy: Function) -> Function:
    # The mark is the policy itself, since a wrapper or a subclass would inherit a plain flag.
    policy._symmetric = [policy]  # type: ignore[attr-defined]
    return policy


@dataclass(frozen=True)
class Range:
    """The values that a policy's parameter may take, both ends included."""

    low: float
    high: float = math.inf
    whole: bool = False

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high and (value.is_integer() or not self.whole)

    def __str__(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        if self.low == -math.inf and self.high == math.inf:
            return kind
        if self.high == math.inf:
            return f"{kind} of at least {self.low:,g}"
        return f"{kind} from {self.low:,g} to {self.high:,g}"


NOT_NEGATIVE = Range(0)
SHARE = Range(0, 1)


@dataclass(frozen=True)
class Declaration:
    """What the help, the manual and the check of a parameter know about a built-in policy."""

    name: str
    function: Callable[..., Any]
    formula: str
    allowed: Range | None  # None if it takes no parameter

    @property
    def summary(self) -> str:
        """The first paragraph of the function's docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    @property
    def usage(self) -> str:
        """How it is chosen: `mmt`, `thr:0.8` with its default, or `mean:LIMIT` without one."""
        if self.allowed is None:
            return self.name
        name, default = self._parameter.name, self._parameter.default
        value = name.upper() if default is inspect.Parameter.empty else f"{default:g}"
        return f"{self.name}:{value}"

    @property
    def rule(self) -> str:
        """The formula, and what its parameter may be."""
        if self.allowed is None:
            return self.formula
        return f"{self.formula}; {self._parameter.name} is {self.allowed}"

    @property
    def _parameter(self) -> inspect.Parameter:
        return list(inspect.signature(self.function).parameters.values())[1]


@dataclass(frozen=True, eq=False)
class Decision:
    """One choice that a study leaves to a policy."""

    name: str  # also the name of its option
    # The type of a policy's answer. A bool, int or float is checked here, and others by the engine.
    returns: type = object
    declared: dict[str, Declaration] = field(default_factory=dict)  # its built-ins, by name

    def builtin(
        self, formula: str, allowed: Range | None = None, *, symmetric: bool = False
    ) -> Callable[[Function], Function]:
        """Declare the decorated function a built-in policy, named like it but with hyphens.

        `symmetric` promises what the decorator of that name does.
        """

        def declare(function: Function) -> Function:
            if (allowed is None) != (len(inspect.signature(function).parameters) == 1):
                raise TypeError(f"{function.__name__}: give a range if it takes a parameter")
            name = function.__name__.replace("_", "-")
            self.declared[name] = Declaration(name, function, formula, allowed)
            return _declared_symmetric(function) if symmetric else function

        return declare

    def renamed(self, name: str) -> Self:
        """Another decision with the same built-in policies, those declared later included."""
        return replace(self, name=name)

    def declaration_of(self, function: Callable[..., Any]) -> Declaration | None:
        return next((each for each in self.declared.values() if each.function is function), None)

    @property
    def builtins(self) -> dict[str, Callable[..., Any]]:
        return {name: each.function for name, each in self.declared.items()}

    @property
    def noun(self) -> str:
        return self.name if self.name in ("policy", "planner") else f"{self.name} policy"


def grouped(decisions: Iterable[Decision]) -> list[tuple[list[str], list[Declaration]]]:
    """The names of decisions that share their built-in policies, with those policies."""
    names: dict[tuple[Declaration, ...], list[str]] = {}
    for decision in filter(lambda each: each.declared, decisions):
        names.setdefault(tuple(decision.declared.values()), []).append(decision.name)
    return [(shared, list(declarations)) for declarations, shared in names.items()]
