"""Methods on one cluster, each run at a few settings around the SLA."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

import schedlab
from schedlab.evidence.methods import Dial, Goal, Method
from schedlab.traces.trace import Trace

_AROUND = 4  # a search looks for settings that fail so many times less, and more, than the SLA


@dataclass(frozen=True)
class Comparison:
    """A cluster that is offered the model's deployments, or those of a `trace`."""

    name: str
    trace: str | None  # a catalog name
    load: Callable[[str], Trace]  # called only for a run
    options: Mapping[str, Any]  # that all methods share. `runs` is the size of a seed's batch
    sla: float
    methods: Mapping[str, Method]  # a list of settings is run as it is, and a `Dial` is searched
    runs: int  # of each method
    pilot_runs: int  # for each setting that a search tries
    seed: int = 0
    shares: Mapping[str, float] = field(default_factory=dict)  # of `runs`, where not all
    slopes: Mapping[str, float] = field(default_factory=dict)  # of the lines that a pilot measured

    def run(self, *names: str) -> pd.DataFrame:
        """A row for each batch of these methods, or of all. The settings take the seeds in turn."""
        tables = []
        for name in names or self.methods:
            settings, slope = self.settings(name), self.slopes.get(name, math.nan)
            count = max(self._batches(self.runs * self.shares.get(name, 1)), len(settings))
            seeds = range(self._first_seed, self._first_seed + count)
            for place, setting in enumerate(settings):
                grid, own = {**self.options, **setting}, seeds[place :: len(settings)]
                table = schedlab.sweep("admission", self._workload, grid, seeds=own, resume=True)
                tables.append(table.assign(method=name, setting=place, slope=slope))
        return pd.concat(tables, ignore_index=True)

    def settings(self, name: str) -> list[Mapping[str, Any]]:
        """A method's settings around the SLA. A search for them has seeds of its own."""
        method = self.methods[name]
        if isinstance(method, list) and not any(map(_needs_search, method)):
            return method
        seeds = range(self._first_seed - self._batches(self.pilot_runs), self._first_seed)
        tuner = schedlab.Tuner(
            "admission", self._workload, seeds=seeds, options=self.options, resume=True
        )
        strict, lax = (
            Goal("utilization", "failure_rate", level, maximize=["utilization"])
            for level in (self.sla / _AROUND, self.sla * _AROUND)
        )
        found = tuner.search({name: method}, [strict, lax])[name]
        rates = schedlab.evidence.frontier(found.means, lax)["failure_rate"]
        first, last = rates.searchsorted([strict.level, lax.level])
        return [found.settings[n] for n in rates.index[max(first - 1, 0) : last + 1]]

    @property
    def _workload(self) -> Trace | None:
        return self.load(self.trace) if self.trace else None

    @property
    def _first_seed(self) -> int:
        return 100_000 * (self.seed % 40_000 + 1)  # seeds end at 2**32

    def _batches(self, runs: float) -> int:
        return math.ceil(runs / self.options["runs"])


def _needs_search(grid: Mapping[str, Any]) -> bool:
    return any(isinstance(value, Dial | list | Mapping) for value in grid.values())
