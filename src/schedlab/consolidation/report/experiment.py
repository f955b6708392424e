"""From the design to tables of runs, through `schedlab.Tuner` and `schedlab.benchmark`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

import schedlab
from schedlab.consolidation.report import design
from schedlab.consolidation.report.design import ENERGY, OVERLOAD
from schedlab.consolidation.suite import SUITE
from schedlab.evidence.methods import Goal, Method, first_variant
from schedlab.evidence.ranking import Benchmark
from schedlab.evidence.verdicts import Tuned
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace
from schedlab.workloads import fit, generate

# The pairs of an objective and a service for which methods are tuned.
_PAIRS = [*design.HELD_EQUAL.items(), (ENERGY, "slav")]


def traded(goal: Goal) -> str:
    """The metric that a goal sets against energy, whichever of the two is held equal."""
    return goal.objective if goal.service == ENERGY else str(goal.service)


class Tuning(NamedTuple):
    settings: dict[str, dict[str, Method]]  # on the frontiers: by what is `traded`, and by method
    parameters: dict[tuple[str, str, str], list[Tuned]]  # by method, objective and service


@dataclass(frozen=True)
class Days:
    """Days to simulate, in one datacenter. Each is one unit of an interval."""

    traces: Sequence[Trace]
    seed: int = 0
    hosts: int = 800
    orders: int = 0  # shuffles of the VMs to average over; with 0 they keep the trace's order
    quick: bool = False
    tuning_days: int = design.TUNING_DAYS  # the first ones
    others: Mapping[str, Any] = field(default_factory=dict)  # options that all runs share

    @property
    def options(self) -> dict[str, Any]:
        hosts = {} if self.hosts == Days.hosts else {"hosts": self.hosts}
        return {
            **SUITE.options,
            **hosts,
            **({"shuffle": True} if self.orders else {}),
            **self.others,
        }

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + max(self.orders, 1))

    @property
    def tuning(self) -> Self:
        return replace(self, traces=self.traces[: self.tuning_days])

    @property
    def held_out(self) -> Self:
        return replace(self, traces=self.traces[self.tuning_days :])

    def given(self, **options: Any) -> Self:
        return replace(self, others={**self.others, **options})

    def moved_to(self, name: str) -> Self:
        """The same days in another of the design's datacenters."""
        options = design.DATACENTERS[name]
        if "datacenter" not in options:
            return self.given(**options)
        hosts = self.hosts // design.PUBLISHED_HOSTS_PER_PRESENT_DAY_HOST
        short = name == design.PRESENT_DAY
        tuning_days = design.PRESENT_DAY_TUNING_DAYS if short else self.tuning_days
        days = self.traces[self.tuning_days - tuning_days :]  # so the same days are held out
        return replace(self, traces=days, hosts=hosts, tuning_days=tuning_days).given(**options)

    def reduced(self) -> Self:
        """For a quick run: a few days, each with a part of its VMs and in one order."""
        step = design.QUICK_VM_STEP if self.hosts > design.SMALL_DATACENTER_HOSTS else 1
        days = self.traces[: design.QUICK_DAYS]
        days = [replace(day, table=day.table[::step].reset_index(drop=True)) for day in days]
        small = {"hosts": design.SMALL_DATACENTER_HOSTS, "orders": min(self.orders, 1)}
        return replace(self, traces=days, quick=True, tuning_days=1, **small)  # type: ignore[arg-type]

    def generated(self) -> Self:
        """For each held-out day, one with as many VMs from a model of the tuning days."""
        first, later = self.tuning.traces, self.held_out.traces
        table = pd.concat([day.table for day in first], ignore_index=True)
        pooled = replace(first[0], name=first[0].name.partition("/")[0], table=table)
        model = schedlab.cached(fit, pooled)
        seeds = np.random.SeedSequence(self.seed).generate_state(len(later)).tolist()
        days = [
            replace(generate(model, day.records, seed=each), name=f"generated for {day.name}")
            for day, each in zip(later, seeds, strict=True)
        ]
        return replace(self, traces=days)

    def independent(self) -> Self:
        """The same from no model at all: each sample is drawn from the tuning days by itself."""
        use = np.concatenate([vm_cpu.days(day).ravel() for day in self.tuning.traces])
        rng, days = np.random.default_rng(self.seed), []
        for day in self.held_out.traces:
            drawn = rng.choice(use, (day.records, vm_cpu.SAMPLES))
            table = vm_cpu.table(day.table["part"], day.table["vm"], drawn)
            days.append(replace(day, name=f"noise for {day.name}", table=table, synthetic=True))
        return replace(self, traces=days)

    def tuner(self) -> "schedlab.Tuner":
        return schedlab.Tuner(
            "consolidation", self.traces, seeds=self.seeds, options=self.options, resume=True
        )

    def run(self, methods: Mapping[str, Method]) -> pd.DataFrame:
        """A row for each setting of each method on each day, with the day's orders averaged."""
        runs = self.tuner().run(methods).drop(columns="simulate_s").assign(seed=0)
        keys = list(runs.loc[:, :"seed"])
        return with_floor(runs.groupby(keys, sort=False, as_index=False).mean())

    def judge(
        self,
        tuning: Tuning,
        methods: Collection[str],
        fixed: Mapping[str, Method] = design.AS_PUBLISHED,
    ) -> pd.DataFrame:
        """Runs of the fixed settings, and of the methods' frontiers by what each is `tuned_for`."""
        runs = [
            self.run({name: settings[name] for name in methods}).assign(tuned_for=metric)
            for metric, settings in tuning.settings.items()
        ]
        return pd.concat([*runs, self.run(fixed).assign(tuned_for="")], ignore_index=True)

    def tune(self, methods: Mapping[str, Method]) -> Tuning:
        """Each method's frontiers on the tuning days, refined at the levels that the picks have."""
        if self.quick:
            methods = {name: first_variant(method) for name, method in methods.items()}
        tuner = replace(self.tuning, orders=min(self.orders, design.TUNING_ORDERS)).tuner()
        picks = tuner.run({pick: design.FIXED[pick] for pick in design.PICKS}).groupby("method")
        goals = [
            Goal(objective, service, level)
            for objective, service in _PAIRS
            for level in picks[service].mean().quantile([0, 0.5, 1])
        ]
        tuning = Tuning({}, {})
        for name, search in tuner.search(methods, goals).items():
            for goal, tuned in zip(goals, search.parameters, strict=True):
                tuning.settings.setdefault(traded(goal), {})[name] = search.frontier(goal)
                key = name, goal.objective, str(goal.service)
                at = f"{name}, {goal.objective} at {goal.service} {goal.level:.3g}"
                named = [replace(each, name=f"{at}: {each.name}") for each in tuned]
                tuning.parameters.setdefault(key, []).extend(named)
        return tuning

    def benchmark(self, methods: Mapping[str, Method]) -> Benchmark:
        """The suite's rivals, and any other methods, tuned and ranked on these days."""
        suite = replace(SUITE.quick() if self.quick else SUITE, seeds=len(self.seeds))
        shared = {n: value for n, value in self.options.items() if n not in SUITE.options}
        return schedlab.benchmark(
            "consolidation",
            self.held_out.traces,
            tune_on=self.tuning.traces,
            methods=methods,
            suite=suite,
            seed=self.seed,
            resume=True,
            **shared,
        )


def with_real_sizes(pooled: Trace, seed: int) -> Days:
    """Bitbrains' VM-days as days, on present-day hosts with memory enforced.

    The VMs keep their cores and memory, but get the hosts' slowest clock. Their own is faster than
    any host's, so a busy VM would be short of CPU wherever a policy put it.
    """
    days = [
        replace(pooled, name=f"{pooled.name}/{date}", table=rows.reset_index(drop=True))
        for date, rows in pooled.table.drop(columns="core_mips").groupby("date")
    ]
    return Days(days, seed, design.BITBRAINS_HOSTS).given(**design.DATACENTERS[design.PRESENT_DAY])


def with_floor(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with at least `MIN_OVERLOAD_S` of overload, and the metrics that follow from it."""
    hours = runs[OVERLOAD].clip(lower=design.MIN_OVERLOAD_S / 3600)
    slatah = hours / runs["host_hours"]
    slav = slatah * runs["pdm"]
    return runs.assign(overload_hours=hours, slatah=slatah, slav=slav, ept=runs[ENERGY] * slav)
