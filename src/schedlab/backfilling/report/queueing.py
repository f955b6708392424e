"""What queueing theory says of the mean wait, and workloads that meet its assumptions."""

import math

import numpy as np
import pandas as pd

from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace


def erlang_c(servers: int, utilization: float) -> float:
    """The chance that an arrival at an M/M/c queue has to wait."""
    erlangs, blocked = servers * utilization, 1.0
    for server in range(1, servers + 1):  # Erlang B's recurrence, which cannot overflow
        blocked = erlangs * blocked / (server + erlangs * blocked)
    return min(1.0, blocked / (1 - utilization * (1 - blocked)))


def mean_wait_s(servers: int, utilization: float, mean_run_s: float, run_scv: float = 1) -> float:
    """The mean wait of an M/G/c queue, whose runtimes have a variance of `run_scv` × mean².

    Scaling the M/M/c wait by (1 + `run_scv`) / 2 is exact for exponential runtimes and for one
    server, and otherwise an approximation.
    """
    if utilization >= 1:
        return math.inf
    exponential_s = erlang_c(servers, utilization) * mean_run_s / (servers * (1 - utilization))
    return exponential_s * (1 + run_scv) / 2


def log_wait_s(trace: Trace) -> float:
    """The M/G/c wait for a log, with a server for each mean-sized job that the machine holds.

    Widths are weighted by runtime, so that the queue has the log's arrival rate and load.
    """
    table, cores = trace.table, trace.details["cores"]
    run_s = table["run_s"].to_numpy()
    servers = max(1, round(cores / np.average(table["cores"], weights=run_s)))
    scv = float(run_s.var() / run_s.mean() ** 2)
    return mean_wait_s(servers, jobs.offered_load(table, cores), float(run_s.mean()), scv)


def poisson_jobs(
    count: int, servers: int, utilization: float, mean_run_s: float, run_scv: float, seed: int
) -> Trace:
    """One-core jobs that arrive at random. Runtimes are gamma: exponential if `run_scv` is 1."""
    rng = np.random.default_rng(seed)
    submit_s = rng.exponential(mean_run_s / (servers * utilization), count).cumsum()
    run_s = np.maximum(rng.gamma(1 / run_scv, mean_run_s * run_scv, count), 1e-6)
    rows = pd.DataFrame({"submit_s": submit_s, "run_s": run_s, "request_s": run_s, "cores": 1})
    return jobs.clean("poisson", "model", rows, servers, synthetic=True)


def with_poisson_arrivals(trace: Trace, seed: int) -> Trace:
    """The same jobs in a random order, at random times over the same span: no bursts, no cycles."""
    rng, table = np.random.default_rng(seed), trace.table
    submit_s = rng.uniform(table["submit_s"].min(), table["submit_s"].max(), len(table))
    rows, cores = table.assign(submit_s=submit_s), trace.details["cores"]
    return jobs.clean(f"{trace.name}, shuffled", "model", rows, cores, synthetic=True)
