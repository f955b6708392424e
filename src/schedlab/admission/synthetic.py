"""Synthetic traces of deployments, drawn from the model."""

import base64
import gzip
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from schedlab.admission.arrivals import draw_rates
from schedlab.admission.fitting import fit_priors
from schedlab.admission.options import Priors
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace

_LEVELS = np.linspace(0.02, 0.98, 13)
_MAX_SYNTHETIC = 10_000  # deployments


def generate(priors: Priors, count: int, days: float, seed: int = 0) -> Trace:
    """`count` deployments that arrive over `days`, with a VM for each core."""
    rng = np.random.default_rng(seed)
    arrival = rng.uniform(0, 24 * days, count)
    return _trace(_vms(priors, arrival, np.zeros(count, int), 24 * days, rng), 24 * days)


def fit(trace: Trace) -> dict[str, Any]:
    """A synthetic trace's model counts whole VMs, and gives each deployment one size of VM."""
    vms, details = trace.table, trace.details
    in_vms = replace(trace, table=vms.assign(cores=1.0))
    running = vms[vms["running"]].groupby("deployment").size()
    return {
        "priors": fit_priors(in_vms).model_dump(),
        "hours": round(details["span_s"] / 3600),
        "deployments": min(details["deployments"], _MAX_SYNTHETIC),
        "running_share": round(details["running_at_start"] / details["deployments"], 3),
        "running_vms": np.quantile(running, _LEVELS).round(),
        "vm_cores": np.quantile(vms.groupby("deployment")["cores"].mean(), _LEVELS).round(1),
    }


def synthetic_trace(parameters: dict[str, Any], seed: int) -> Trace:
    rng, count, hours = np.random.default_rng(seed), parameters["deployments"], parameters["hours"]

    def draw(quantiles: str) -> np.ndarray:
        return np.ceil(np.interp(rng.random(count), _LEVELS, parameters[quantiles])).astype(int)

    running = rng.random(count) < parameters["running_share"]
    arrival, held = ~running * rng.uniform(0, hours, count), running * draw("running_vms")
    vms = _vms(Priors(**parameters["priors"]), arrival, held, hours, rng)
    vms["start_s"] = vms["start_s"].mask(vms["start_s"] == 0)
    vms["cores"] = draw("vm_cores")[vms["tenant"]]
    return _trace(vms, hours)


def _vms(
    priors: Priors, arrival: np.ndarray, held: np.ndarray, hours: float, rng: np.random.Generator
) -> pd.DataFrame:
    """Each deployment's VMs until its shutdown. `held`, where not 0, is its first size."""
    count = len(arrival)
    mu, scale_out, sigma = np.maximum(draw_rates(priors, count, rng), 1e-30).T
    shutdown = arrival + rng.standard_exponential(count) / np.maximum(priors.delta * mu, 1e-30)
    watched = np.minimum(shutdown, hours) - arrival
    later = np.repeat(np.arange(count), rng.poisson(scale_out * watched))
    asker = np.r_[np.arange(count), later]
    asked_at = np.r_[arrival, arrival[later] + rng.random(len(later)) * watched[later]]
    size = 1 + rng.poisson(sigma[asker])
    size[:count] = np.where(held > 0, held, size[:count])

    tenant, start = np.repeat(asker, size), np.repeat(asked_at, size)
    end = np.minimum(start + rng.standard_exponential(len(start)) / mu[tenant], shutdown[tenant])
    return pd.DataFrame(
        {"tenant": tenant, "start_s": start * 3600, "end_s": end * 3600, "cores": 1}
    )


def _trace(vms: pd.DataFrame, hours: float) -> Trace:
    """Keep each tenant's first deployment: in the model, one with no cores asks for no more."""
    vms = vms.assign(tenant=pd.Categorical(vms["tenant"]).rename_categories("synthetic-{}".format))
    whole = deployments.build("model", "model", vms, hours * 3600)
    owners = whole.table.drop_duplicates("deployment")["tenant"]
    return deployments.select(replace(whole, synthetic=True), ~owners.duplicated().to_numpy())


def write_vmtable(path: Path, rows: int, seed: int = 0) -> None:
    """Write a synthetic `vmtable` with the layout of Azure's of 2017, from the model.

    As in the real one, times are multiples of five minutes, some VMs are older than the 30 days,
    and names are long. It is for trying the reader and all after it, and is no evidence.
    """
    rng, hours = np.random.default_rng(seed), 30 * 24
    count = 200 + rows // 50  # a deployment has more than 50 VMs on average
    arrival = rng.uniform(-hours / 4, hours, count).clip(0)
    vms = _vms(Priors(), arrival, np.zeros(count, int), hours, rng)
    vms = vms.sort_values("tenant", kind="stable").head(rows)
    names = [base64.b64encode(rng.bytes(64)).decode() for _ in range(vms["tenant"].max() + 1)]
    times = (vms[["start_s", "end_s"]].clip(upper=hours * 3600 - 1) // 300 * 300).astype(int)
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.writelines(
            f"{row:064},{names[tenant // 7][:64]},{names[tenant]},{created},{deleted},"
            "99.369869,3.4240942342446719,10.194309,Delay-insensitive,1,1.75\n"
            for row, (tenant, created, deleted) in enumerate(
                zip(vms["tenant"], times["start_s"], times["end_s"], strict=True)
            )
        )
