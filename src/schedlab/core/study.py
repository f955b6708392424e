"""How a study describes itself, and what one run of it returns."""

from collections import UserDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.policy.decisions import Decision
from schedlab.core.settings import Record
from schedlab.core.tables import facts_html


class LazyTables(UserDict[str, Any]):
    """Tables, or functions that make them when first read. That can take as long as a run."""

    def __getitem__(self, name: str) -> pd.DataFrame:
        if callable(self.data[name]):
            self.data[name] = self.data[name]()
        return self.data[name]

    def __repr__(self) -> str:
        return repr(dict(self))


@dataclass(frozen=True, repr=False)
class Result:
    """One run: its metrics, and tidy tables of what happened in it.

    The study's help explains its `metrics` and `tables`, as `help(schedlab.backfilling)` does.
    `skipped` and `adjusted` count the trace's records that were left out or changed, by reason.
    `share_of_work` weighs each reason. `simulate_s` is the run's time without reading or compiling.
    """

    trace: str
    synthetic: bool
    metrics: dict[str, float]
    simulate_s: float  # without reading or compiling
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)  # of the trace: reason -> count
    adjusted: dict[str, int] = field(default_factory=dict)
    share_of_work: dict[str, float] = field(default_factory=dict)  # that each reason concerns

    def describe(self) -> dict[str, Any]:
        """The metrics and the counts of what was left out, as a command prints them."""
        origin = {"trace": self.trace, "synthetic": self.synthetic}
        counts: dict[str, Any] = {"skipped": self.skipped, "adjusted": self.adjusted}
        counts |= {"share_of_work": self.share_of_work} if self.share_of_work else {}
        return {**origin, **self.metrics, **counts, "simulate_s": self.simulate_s}

    def __repr__(self) -> str:
        return f"Result({self.describe()})"

    def _repr_html_(self) -> str:
        return facts_html({**self.describe(), "tables": ", ".join(self.tables)})


@dataclass(frozen=True)
class Study:
    """All that the command line, `sweep()` and Snakemake need to know about a study."""

    name: str
    kind: str  # of the trace that it replays
    options: type[Record]  # its fields are the command's flags and the keys of a sweep's grid
    decisions: tuple[Decision, ...]  # the options that take a policy
    simulate: Callable[[Any, Any, int], Result]  # (trace, options, seed)
    metrics: Mapping[str, str]  # those worth comparing, the main one first: key -> axis label
    other_metrics: tuple[str, ...]  # the rest of the keys that a run may have
    example: str  # a catalog trace, which has a synthetic trace
    trace_optional: bool = False  # whether `simulate` has a model to run when the trace is None


def check_seed(seed: int) -> int:
    if not hasattr(seed, "__index__") or not 0 <= seed < 2**32:
        raise InputError(f"seed: should be a whole number from 0 to {2**32 - 1}, not {seed!r}")
    return int(seed)
