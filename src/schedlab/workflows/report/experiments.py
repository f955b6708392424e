"""What a sweep does not cover: an autoscaler's decisions, planners, and slack with transfers."""

import re
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from schedlab.evidence.intervals import paired_ratio
from schedlab.traces.left_out import LeftOutWarning
from schedlab.traces.trace import Trace
from schedlab.workflows import Machines, Options, select, simulate, static_energy
from schedlab.workflows.graph import graph_of, retimed
from schedlab.workflows.report.claims import BANDWIDTHS_MB_PER_S, PLANNERS
from schedlab.workflows.simulation import NoFileSizesWarning
from schedlab.workflows.taskflow import spend_slack, with_transfers


def decisions(trace: Trace, options: Mapping[str, Any], seed: int) -> pd.DataFrame:
    """An autoscaler's decisions until the last arrival. The tasks are too many to cache."""
    with warnings.catch_warnings(action="ignore", category=LeftOutWarning):
        tables = simulate(trace, Options(**options), seed).tables
    return tables["decisions"].query(f"time_s <= {tables['workflows']['arrival_s'].max()}")


def platform(seed: int) -> Machines:
    """Three kinds of one-core machine, up to five of each, and 1 to 100 MB a second."""
    rng = np.random.default_rng(seed)
    speeds = {"slow": 1, "middling": rng.uniform(1, 2), "fast": rng.uniform(2, 4)}
    kinds = [{"name": n, "speed": s, "count": int(rng.integers(1, 6))} for n, s in speeds.items()]
    return Machines.model_validate(
        {"machines": kinds, "bandwidth_mb_per_s": 10 ** rng.uniform(0, 2)}
    )


def application(workflow: str) -> str:
    """A workflow's application, from names like `pegasus/montage/...` and `Montage_100`."""
    folders = workflow.split("/")[:-1]
    if folders:
        return "nf-core" if folders == ["nextflow"] else folders[-1].lower()
    return re.split("[_-]", workflow)[0].lower() + " (generated)"


def plan_each(trace: Trace, seed: int) -> pd.DataFrame:
    """The makespan of each workflow alone under each planner, on one platform."""
    machines, rows = platform(seed), []
    for workflow in trace.table["workflow"].unique():
        one = select(trace, [workflow])
        for planner in PLANNERS:
            with warnings.catch_warnings(action="ignore", category=NoFileSizesWarning):
                metrics = simulate(one, Options(machines=machines, planner=planner)).metrics
            over_bound = metrics["makespan_s"] / metrics["lower_bound_s"]
            rows.append((application(workflow), workflow, seed, planner, over_bound))
    return pd.DataFrame(
        rows, columns=["application", "workflow", "platform", "planner", "over_bound"]
    )


def best_planners(plans: pd.DataFrame) -> pd.DataFrame:
    """For each application, the best on the first half of the platforms, over HEFT on the rest."""
    rows = []
    for name, own in plans.groupby("application"):
        logs = own.assign(log=np.log(own["over_bound"])).pivot_table("log", "platform", "planner")
        early, late = logs[: len(logs) // 2], np.exp(logs[len(logs) // 2 :])
        best = early[list(PLANNERS)].mean().idxmin()
        means = np.exp(np.log(late[list(PLANNERS)]).mean()).to_dict()
        ratio = paired_ratio(late[best], late["heft"])._asdict()
        rows.append({"application": name, **means, "best": best, **ratio})
    return pd.DataFrame(rows)


def slack_with_transfers(trace: Trace) -> pd.DataFrame:
    """TaskFlow's saving if it allows for transfers, and the delay if it spends slack without."""
    plain, rows = graph_of(trace), []
    blind_s = spend_slack(plain, pools=True, dvfs=True)[0]
    for bandwidth in (np.inf, *BANDWIDTHS_MB_PER_S):
        energy, timed = static_energy(trace, bandwidth), with_transfers(plain, bandwidth)
        delays = retimed(timed, blind_s, timed.transfer_s).critical_path_s / timed.critical_path_s
        rows.append(
            {
                "bandwidth_mb_per_s": bandwidth,
                "saving": 1 - energy["taskflow_kwh"].sum() / energy["baseline_kwh"].sum(),
                "mean_saving": 1 - (energy["taskflow_kwh"] / energy["baseline_kwh"]).mean(),
                "path_growth": np.median(timed.critical_path_s / plain.critical_path_s) - 1,
                "tasks_changed": (spend_slack(timed, pools=True, dvfs=True)[0] != blind_s).mean(),
                "mean_delay_if_blind": delays.mean() - 1,
                "max_delay_if_blind": delays.max() - 1,
            }
        )
    return pd.DataFrame(rows)
