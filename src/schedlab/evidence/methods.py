"""What a fair comparison is made of: methods with a dial, and a goal to tune them for."""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from schedlab.core.errors import InputError

# Options, as in a sweep's grid. Lists are tried in all combinations, and a `Dial` is searched.
Method = Mapping[str, Any] | Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Dial:
    """A policy whose parameter is to be searched, from `low` to `high`.

    It stands for the policy among a method's options. A positive range that spans a factor of 50
    or more is searched in its logarithm.

    Examples
    --------
    >>> method = {"overload": schedlab.Dial("mad", 0, 20), "select": ["mmt", "mc"]}
    """

    policy: Any  # without that parameter; or None, to search the option's own values
    low: float
    high: float
    _: KW_ONLY
    parameter: str | None = None  # its name, if it is not the policy's first
    limits: tuple[float, float] | None = None  # how far it could go; a built-in policy knows
    times: str | None = None  # an option, such as `cores`, of which the two ends are shares
    resolution: float = 0  # no gap under this share of the range is searched: for a noisy metric

    def __post_init__(self) -> None:
        ends = self.low, self.high
        finite = all(isinstance(end, numbers.Real) and math.isfinite(end) for end in ends)
        if not (finite and self.low < self.high):
            raise InputError(
                f"dial: should go from a lower number to a higher, not from {ends[0]} to {ends[1]}"
            )


@dataclass(frozen=True)
class Goal:
    """The best `objective` among the settings whose mean `service` keeps to a `level`.

    Examples
    --------
    >>> print(schedlab.Goal("utilization", "failure_rate", 0.01, maximize=["utilization"]))
    the highest utilization, with failure_rate at most 0.01
    """

    objective: str  # a metric
    service: str | None = None  # another, if there is a limit
    level: float = math.inf
    _: KW_ONLY
    maximize: Sequence[str] = ()  # those of the two of which more is better
    geometric: bool = False  # whether the objective's mean is geometric, for traces of many sizes

    def sign(self, metric: str | None) -> int:
        """The factor that makes a metric a cost."""
        maximized = [self.maximize] if isinstance(self.maximize, str) else self.maximize
        return -1 if metric in maximized else 1

    def in_words(self, name: Callable[[str], str]) -> str:
        """The goal as a phrase, in which `name` gives each metric's words."""
        best = f"the {'lowest' if self.sign(self.objective) > 0 else 'highest'}"
        best += f" {name(self.objective)}"
        if not self.service:
            return best
        side = "most" if self.sign(self.service) > 0 else "least"
        return f"{best}, with {name(self.service)} at {side} {self.level:g}"

    def __str__(self) -> str:
        return self.in_words(str)


def first_variant(method: Method) -> Method:
    """A method with only the first value of each list, for a quick run."""
    grid = method if isinstance(method, Mapping) else method[0]
    return {name: value[0] if isinstance(value, list) else value for name, value in grid.items()}
