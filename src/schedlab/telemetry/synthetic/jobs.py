"""A model of monitored jobs: each node has its own levels, and its metrics move together."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from schedlab.telemetry.profiles import side_by_side
from schedlab.telemetry.synthetic.noise import persistence, wander
from schedlab.traces.tables import allocations, node_metrics
from schedlab.traces.trace import Trace


def fit(trace: Trace) -> dict[str, Any]:
    jobs, wide = trace.extras["jobs"], side_by_side(trace.table)
    levels = wide.groupby("node").transform("mean")
    moves = wide - levels
    step_s = trace.table["time_s"].drop_duplicates().sort_values().diff().median()
    run_s = jobs["end_s"] - jobs["start_s"]
    sizes = {"mean": wide.mean(), "between_nodes": levels.std(), "within_nodes": moves.std()}
    return {
        "jobs": jobs["job"].nunique(),
        "nodes": len(jobs) // jobs["job"].nunique(),
        "step_s": step_s,
        "steps": round(run_s.mean() / step_s),
        "missing": round(1 - len(wide) * step_s / run_s.sum(), 3),
        "units": {metric: trace.details["units"][metric] for metric in wide},
        **{name: [float(f"{each:.3g}") for each in size] for name, size in sizes.items()},
        "correlation": moves.corr().round(2).to_numpy(),
        "persistence": round(float(np.median([persistence(moves[metric]) for metric in wide])), 3),
    }


def synthetic_trace(parameters: dict[str, Any], seed: int) -> Trace:
    rng, metrics = np.random.default_rng(seed), list(parameters["units"])
    job = np.repeat(np.arange(parameters["jobs"]), parameters["nodes"])
    nodes = [f"synthetic-{node:03}" for node in range(len(job))]
    offsets_s = parameters["step_s"] * np.arange(parameters["steps"])
    run_s = parameters["step_s"] * parameters["steps"]

    strengths, axes = np.linalg.eigh(parameters["correlation"])
    root = axes * np.sqrt(strengths.clip(0)) @ axes.T  # rounding can leave one just below zero
    moves = wander(rng, parameters["persistence"], (len(nodes), len(metrics), len(offsets_s)))
    levels = rng.normal(parameters["mean"], parameters["between_nodes"], moves.shape[:2])
    values = levels[:, None] + moves.transpose(0, 2, 1) @ root * parameters["within_nodes"]
    values[rng.random(values.shape[:2]) < parameters["missing"]] = np.nan

    node, step, metric = np.indices(values.shape).reshape(3, -1)
    readings = {
        "time": job[node] * run_s + offsets_s[step],
        "node": pd.Categorical.from_codes(node, nodes),
        "metric": pd.Categorical.from_codes(metric, metrics),
        "value": values.ravel().clip(0).round(2),
    }
    runs = {"job": [f"synthetic-{each}" for each in job], "node": nodes, "start": job * run_s}
    placed = allocations.build(
        "job-model", "model", pd.DataFrame(runs).assign(end=(job + 1) * run_s)
    )
    trace = node_metrics.build("job-model", "model", pd.DataFrame(readings))
    details = {"jobs": placed.records, **trace.details, "units": parameters["units"]}
    return replace(trace, details=details, extras={"jobs": placed.table}, synthetic=True)
