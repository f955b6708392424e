"""Where each job ran, and from that the cluster's power, energy and emissions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from schedlab.backfilling._kernel.cluster_state import Site
from schedlab.backfilling.carbon import Carbon
from schedlab.backfilling.cluster import Partition
from schedlab.backfilling.hardware import RESOURCES
from schedlab.core.units import J_PER_KWH


def has_watts(partitions: Sequence[Partition]) -> bool:
    return partitions[0]._kinds[0].idle_w is not None


def allocations(site: Site, jobs: np.ndarray) -> pd.DataFrame:
    """A row for each job on each of its nodes. `job` is its row in the table of jobs."""
    nodes = site.demands["nodes"][site.tickets["demand"]]
    job = np.repeat(np.arange(len(jobs)), nodes)
    demand, nodes = site.tickets["demand"][job], nodes[job]
    more = nodes - 1 - (np.arange(len(job)) - site.tickets["first_share"][job])
    columns = {
        "job": job,
        "node": site.shares.astype(np.int64),
        **{name: jobs[name][job] for name in ("start_s", "end_s")},
        **{name: (site.demands[name][demand] + more) // nodes for name in RESOURCES},
    }
    return pd.DataFrame(columns, copy=False)


def over_time(nodes: np.ndarray, held: pd.DataFrame, first_s: float) -> pd.DataFrame:
    """The power from each `time_s` until the next. All nodes are always on.

    A node's power rises in a line with the larger of the shares of its cores and GPUs in use.
    """
    node, time_s = np.tile(held["node"], 2), np.concatenate([held["start_s"], held["end_s"]])
    order = np.lexsort([time_s, node])  # each node ends empty, so one running sum serves them all
    node, use = node[order], np.zeros(len(order))
    for name in ("cores", "gpus"):
        in_use = np.concatenate([held[name], -held[name]])[order].cumsum()
        use = np.maximum(use, in_use / nodes[name].clip(1)[node])
    change_w = np.diff(use * (nodes["busy_w"] - nodes["idle_w"])[node], prepend=0)
    where, edges_s = pd.factorize(np.append(time_s[order], first_s), sort=True)
    above_idle_w = np.bincount(where, np.append(change_w, 0)).cumsum().round(6)
    return pd.DataFrame({"time_s": edges_s, "power_w": nodes["idle_w"].sum() + above_idle_w})


def summarise(power: pd.DataFrame, idle_w: float, carbon: Carbon | None) -> dict[str, float]:
    time_s, power_w = power["time_s"].to_numpy(), power["power_w"].to_numpy()[:-1]
    measured = {"energy_kwh": float((power_w * np.diff(time_s)).sum() / J_PER_KWH)}
    if carbon:
        intensity = carbon.integral(time_s[0], time_s[-1])
        kg_per_w = intensity.between(time_s[:-1], time_s[1:]) / J_PER_KWH / 1000
        measured["carbon_kg"] = float((power_w * kg_per_w).sum())
        measured["job_carbon_kg"] = float(((power_w - idle_w) * kg_per_w).sum())
    return measured
