"""From the design to tables of runs, through `schedlab.Tuner` and `schedlab.cached_map`."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import schedlab
from schedlab.backfilling import Options, simulate
from schedlab.backfilling.report import design
from schedlab.backfilling.report.design import ACCURACY, MEASURES, SLOWDOWN, TRUST, TSAFRIR, WAIT
from schedlab.core.errors import RunWarning
from schedlab.evidence import frontier
from schedlab.evidence.methods import Goal, Method
from schedlab.evidence.verdicts import Tuned
from schedlab.traces.trace import Trace
from schedlab.workloads.framework import generate
from schedlab.workloads.models import Model

Setting = dict[str, Any]  # the options of one run
Settings = Mapping[tuple[str, str], Setting]  # by measure and method

_KEYS = ["workload", "measure", "method"]
_OF_A_JOB = {"accuracy": ACCURACY, "wait_s": WAIT, "bounded_slowdown": SLOWDOWN}


class Tuning(NamedTuple):
    settings: Settings
    parameters: dict[str, list[Tuned]]  # by measure

    def of(self, *methods: str) -> Settings:
        return {key: setting for key, setting in self.settings.items() if key[1] in methods}


def tune(tuner: "schedlab.Tuner", methods: Mapping[str, Method], geometric: bool = True) -> Tuning:
    """For each measure, each method's best setting, and those that the interpretations need."""
    goals = [Goal(measure, maximize=[ACCURACY], geometric=geometric) for measure in MEASURES]
    searches = tuner.search(methods, goals)
    trust = searches[TRUST]
    families = np.array([setting["predictor"].partition(":")[0] for setting in trust.settings])
    settings: dict[tuple[str, str], Setting] = {}
    parameters = {}
    for number, goal in enumerate(goals):
        best = {name: search.frontier(goal)[0] for name, search in searches.items()}
        best[TSAFRIR] = design.PUBLISHED["EASY+"]
        for family, means in trust.means.groupby(families):
            best[str(family)] = trust.settings[frontier(means, goal).index[0]]
        best |= {f"{name}, sjbf": best[name] | {"order": "sjbf"} for name in design.MAIN}
        settings |= {(goal.objective, name): setting for name, setting in best.items()}
        parameters[goal.objective] = [
            replace(each, name=f"{name} for {goal.objective}: {each.name}")
            for name, search in searches.items()
            for each in search.parameters[number]
        ]
    return Tuning(settings, parameters)


def replay(
    named: Callable[[str], Trace], settings: Mapping[str, Settings], loads: Sequence[float]
) -> pd.DataFrame:
    """The `value` of each log's settings in each of its windows, as a mean over the loads."""
    keys = [(log, *key) for log, own in settings.items() for key in own]
    calls = [(named(log), settings[log][measure, method], loads) for log, measure, method in keys]
    means = schedlab.cached_map(window_means, calls)
    values = {key: table[key[1]] for key, table in zip(keys, means, strict=True)}
    return pd.concat(values, names=[*_KEYS, "unit"]).reset_index(name="value")


def window_means(
    log: Trace, setting: Setting, loads: Sequence[float], windows: int = design.WINDOWS
) -> pd.DataFrame:
    """Each measure in windows of consecutive jobs. The log is replayed in one piece."""
    tables = []
    for load in loads:
        jobs = _measures(log, setting | {"load": load})
        tables.append(jobs.groupby(np.arange(len(jobs)) * windows // len(jobs)).mean())
    return pd.concat(tables).groupby(level=0).mean()


def warmed_up(log: Trace, setting: Setting) -> pd.Series:
    """Each measure without the first 1% of the jobs, as Tsafrir's table has it."""
    jobs = _measures(log, setting)
    return jobs.iloc[len(jobs) // 100 :].mean()


def _measures(log: Trace, setting: Setting) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore", category=RunWarning):  # of its recorded waits
        jobs = simulate(log, Options(**setting)).tables["jobs"]
    return jobs[list(_OF_A_JOB)].rename(columns=_OF_A_JOB)


def on_model(
    name: str,
    model: Model,
    load: float,
    logs: design.Generated,
    methods: Mapping[str, Method],
    options: Mapping[str, Any],
    seed: int,
) -> tuple[Tuning, pd.DataFrame]:
    """Methods tuned on some generated logs, and their `value` on each of the others."""
    seeds = range(seed, seed + logs.tuning + logs.judging)
    generated = [replace(generate(model, logs.jobs, seed=s, load=load), name=f"{s}") for s in seeds]
    how: dict[str, Any] = {"options": options, "cores": 1, "progress": False}
    tuner = schedlab.Tuner("backfilling", generated[: logs.tuning], **how)
    tuning, judge = tune(tuner, methods, geometric=False), tuner.on(generated[logs.tuning :])
    values = {  # on models, only the mean wait has other interpretations
        (name, measure, method): judge.run({method: setting})[measure]
        for (measure, method), setting in tuning.settings.items()
        if measure == WAIT or method in (*design.MAIN, *design.BOTH_TUNED)
    }
    return tuning, pd.concat(values, names=[*_KEYS, "unit"]).reset_index(name="value")
