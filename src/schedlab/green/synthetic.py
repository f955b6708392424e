"""A synthetic cell a tenth the size of Google's, from distributions fitted to its runs.

Runs fall into classes by priority and by whether they began before the trace. Within a class, jobs
arrive evenly and draw a size, one request and a typical duration. A run that is cut short may be
submitted again. The "recorded" machine is random, in proportion to CPU.
"""

from typing import Any

import numpy as np
import pandas as pd

from schedlab.green.report.profile import bands
from schedlab.traces.tables import tasks
from schedlab.traces.trace import Trace
from schedlab.workloads.distributions import Distribution, fit_best

_SHARE = 0.1
_SAMPLE = 20_000  # runs of a class that its distributions are fitted to
_LARGEST_JOB = 100  # larger ones would decide the load of so small a cell by themselves
_ENDS = tasks.OUTCOMES[:4]
_RESOURCES = ("cpu", "memory")


def fit(trace: Trace) -> dict[str, Any]:
    runs = trace.table.dropna()
    machines, usage = trace.extras["machines"], trace.extras["usage"]
    shapes = machines[list(_RESOURCES)].round(4).value_counts().reset_index()
    classes = runs.groupby([bands(runs["priority"]), "began_before"], observed=True)
    ratios = {name: (usage[f"{name}_used"] / usage[name])[usage[name] > 0] for name in _RESOURCES}
    return {
        "span_s": round(trace.details["end_s"] - trace.details["start_s"]),
        "machines": shapes.to_dict("list"),
        "removals": int((~trace.extras["changes"]["up"]).sum()),
        "use": {name: fit_best(ratio).to_dict() for name, ratio in ratios.items()},
        "classes": [_fit_class(rows) for _, rows in classes],
    }


def _fit_class(runs: pd.DataFrame) -> dict[str, Any]:
    some = runs.sample(min(len(runs), _SAMPLE), random_state=0)
    ended = runs["outcome"].value_counts()[list(_ENDS)]
    duration_s, censored = some["end_s"] - some["start_s"], some["outcome"] == "running"
    return {
        "priority": int(runs["priority"].mode()[0]),
        "began_before": bool(runs["began_before"].iloc[0]),
        "runs": len(runs),
        "job_size": fit_best(runs.groupby("job")["task"].nunique()).to_dict(),
        "duration_s": fit_best(duration_s, censored & ~censored.all()).to_dict(),
        "ends": ((ended + 1) / (ended + 1).sum()).round(4).tolist(),
        **{name: fit_best(some[name]).to_dict() for name in _RESOURCES},
    }


def synthetic_trace(parameters: dict[str, Any], seed: int, share: float = _SHARE) -> Trace:
    rng, span_s = np.random.default_rng(seed), float(parameters["span_s"])
    machines, changes = _machines(parameters, share, rng)
    classes = [_runs(each, share, span_s, rng) for each in parameters["classes"]]
    table = pd.concat(classes, keys=range(len(classes))).reset_index(level=0, names="class")
    table["job"] = table.groupby(["class", "job"]).ngroup() + 1
    table["task"] += table["job"] * tasks.TASKS_PER_JOB
    weights = machines["cpu"] / machines["cpu"].sum()
    table["machine"] = rng.choice(len(machines), len(table), p=weights)
    table = table.astype(tasks.COLUMNS).sort_values("submit_s", kind="stable", ignore_index=True)
    table["outcome"] = pd.Categorical.from_codes(table["outcome"], pd.Index(tasks.OUTCOMES))
    usage = table.loc[table["began_before"], ["task", *_RESOURCES]].reset_index(drop=True)
    for name in _RESOURCES:
        usage[f"{name}_used"] = usage[name] * _draw(parameters["use"][name], len(usage), rng)
    details = {"machines": len(machines), "start_s": 0.0, "end_s": span_s}
    extras = {"machines": machines, "changes": changes, "usage": usage}
    table = table[list(tasks.COLUMNS)]
    return Trace("cell-model", tasks.KIND, "model", table, {}, details, extras, True, "task")


def _draw(distribution: dict[str, Any], count: int, rng: np.random.Generator) -> np.ndarray:
    """One value from each of `count` equally likely slices, so that totals vary little."""
    return Distribution.from_dict(distribution).quantile((rng.permutation(count) + 0.5) / count)


def _machines(
    parameters: dict[str, Any], share: float, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    shapes = pd.DataFrame(parameters["machines"])
    rows = rng.permutation(shapes.index.repeat(np.ceil(shapes["count"] * share)))
    machines = shapes.loc[rows, list(_RESOURCES)].reset_index(drop=True)
    machines = machines.assign(id=machines.index, platform="synthetic", up=True)
    removed = rng.choice(len(machines), round(parameters["removals"] * share), replace=False)
    times = np.sort(rng.uniform(0, parameters["span_s"], (len(removed), 2))).round(3)
    changes = pd.DataFrame({"time_s": times.ravel(), "machine": removed.repeat(2)})
    changes["up"] = changes.index % 2 == 1
    return machines, changes.sort_values("time_s", kind="stable", ignore_index=True)


def _runs(
    model: dict[str, Any], share: float, span_s: float, rng: np.random.Generator
) -> pd.DataFrame:
    count, initial = max(1, round(model["runs"] * share)), model["began_before"]
    ends = np.array(model["ends"]) / sum(model["ends"])
    retried = 0 if initial else round(count * ends[:2].sum() / 2)  # second runs of a task
    count -= retried
    sizes = np.rint(_draw(model["job_size"], count, rng)).clip(1, _LARGEST_JOB).astype(int)
    job = np.repeat(np.arange(count), sizes)[:count]
    jobs = job[-1] + 1
    runs = pd.DataFrame({"job": job, "priority": model["priority"], "began_before": initial})
    runs["task"] = runs.groupby("job").cumcount()
    for name in _RESOURCES:
        runs[name] = _draw(model[name], jobs, rng).clip(0, 0.5).round(3)[job]
    runs["submit_s"] = 0.0 if initial else rng.uniform(0, span_s, jobs).round(3)[job]
    runs["length_s"] = _draw(model["duration_s"], jobs, rng)[job] * rng.lognormal(0, 0.2, count)
    runs = _ended(runs, ends, span_s, rng)
    again = runs[runs["outcome"] < 2].head(retried)  # evicted or failed
    return pd.concat([runs, _ended(again.assign(submit_s=again["end_s"]), ends, span_s, rng)])


def _ended(
    runs: pd.DataFrame, ends: np.ndarray, span_s: float, rng: np.random.Generator
) -> pd.DataFrame:
    delay_s = rng.exponential(2, len(runs)) * ~runs["began_before"]
    start_s = (runs["submit_s"] + delay_s).round(3).clip(upper=span_s)
    end_s = (start_s + runs["length_s"].clip(1)).round(3).clip(upper=span_s)
    outcome = rng.choice(len(ends), len(runs), p=ends)
    outcome[end_s >= span_s] = tasks.OUTCOMES.index("running")
    return runs.assign(start_s=start_s, end_s=end_s, outcome=outcome)
