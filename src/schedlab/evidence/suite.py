"""How a study compares methods. Each declares this once, in its `suite.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from schedlab.evidence.methods import Goal, Method, first_variant
from schedlab.traces.trace import Trace

STATISTICS = {"max": "largest", "min": "smallest", "mean": "mean"}  # of `Suite.beside`, in words


@dataclass(frozen=True)
class Suite:
    """The traces, the split, the goal and the rivals of a study's benchmark."""

    traces: Sequence[str]  # catalog names; none for the study's own model
    goal: Goal
    rivals: Mapping[str, Method]  # by the names that tables and figures show
    method_options: Sequence[str]  # those that make a method. All methods share the others
    unit: str  # what `divide` gives, in words. With `seed`, the seeds are the units
    divide: Callable[[Trace], list[Trace]] = Trace.split  # into pieces that share nothing, in order
    seeds: int = 1  # unless they are the units, each unit's are averaged
    tuning_share: float = 0.3  # of the units. The first ones tune, and the others judge
    options: Mapping[str, Any] = field(default_factory=dict)  # that all methods share
    caveat: str = ""  # about these traces and options. It stands in place of their runs' warnings
    beside: Mapping[str, str] = field(default_factory=dict)  # further metrics: max, min or mean

    def quick(self) -> Self:
        """The same with one variant of each rival, to try a script out. It is no fair test."""
        return replace(self, rivals={n: first_variant(each) for n, each in self.rivals.items()})
