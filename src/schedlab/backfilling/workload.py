"""The jobs that a run replays, and its account of those that it leaves out or changes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.backfilling.cluster import Cluster
from schedlab.backfilling.options import Options
from schedlab.core.errors import InputError
from schedlab.traces.parsing import accounting
from schedlab.traces.tables import jobs
from schedlab.traces.tally import Tally
from schedlab.traces.trace import Trace

_NO_GPU, UNLISTED = "holds no GPU", "in a partition that the cluster file does not list"
_GPUS, _POOLED = "GPUs ignored", "partitions pooled with the busiest"
_MERGED = "queues merged with the busiest"
_OF_A_RUN = (jobs.TOO_WIDE, jobs.CUT, jobs.RAISED)  # which jobs these concern depends on options

# What a warning advises. None is for what was asked for or cannot be helped: it is only counted.
REMEDIES = {
    jobs.TOO_WIDE: "give the machine's size with --cores or --cluster",
    jobs.RAISED: "check the unit of the limits, or end jobs at them with --overruns cut",
    **dict.fromkeys((jobs.AS_LONGEST, jobs.AS_USUAL), "add the jobs' time limits to the log"),
    accounting.UNFINISHED: "export the log once they have ended",
    accounting.NODES: "let --cores count nodes, or add a column of cores",
    _GPUS: "count them instead with --resource gpus",
    **dict.fromkeys((_POOLED, _MERGED), "describe them in a file for --cluster"),
    # `site.py` warns of unlisted partitions by their names.
    **dict.fromkeys((jobs.CUT, jobs.OLDER, _NO_GPU, UNLISTED, *accounting.MARKS.values())),
}


class JobLog(NamedTuple):
    trace: Trace  # with only the jobs to replay, and counts of the rest
    partition: np.ndarray  # of each job
    sizes: np.ndarray  # of the partitions
    resource: str  # that sizes and widths count
    partitions_logged: set[str]  # also of jobs that are skipped; empty without a file's partitions


def select(trace: Trace, options: Options, cluster: Cluster) -> JobLog:
    table, own = jobs.every_job(trace), trace.details.get("resource", "cores")
    jobs.expect_one_machine(trace)
    run_s, request_s = jobs.as_recorded(table)
    earlier = (trace.skipped, *(trace.details.get(k, {}) for k in ("adjusted", "share_of_work")))
    account = Tally((run_s * table["cores"]).to_numpy(), *map(_of_the_log, earlier))
    resource = options.resource or own
    if resource != own:
        if resource not in table or resource == "cores":
            raise InputError(f"{trace.name}: no job says how many {resource} it held")
        table = table.assign(cores=np.ceil(table["gpus"]).clip(upper=jobs.MAX_CORES).astype(int))
        account.skip({_NO_GPU: table["cores"] == 0})

    sizes = _sizes(trace, options, cluster, resource)
    partition = _partitions(trace.name, table, cluster)
    account.skip({UNLISTED: partition < 0})
    account.skip({jobs.TOO_WIDE: table["cores"].to_numpy() > sizes[partition]})
    if not account.kept.any():
        reasons = ", ".join(f"{why}: {n:,}" for why, n in (+account.skipped).items())
        raise InputError(f"{trace.name}: no usable job on {sizes.sum():,} {resource} ({reasons})")
    if "overrun_s" in table:
        table = table.assign(**jobs.settle_overruns(run_s, request_s, options.overruns, account))
    listed = "partition" in table and cluster.partitions
    logged = set(table["partition"].unique()) if listed else set()
    _note_ignored(table, cluster, resource, account)

    if not account.kept.all():
        table, partition = table[account.kept].reset_index(drop=True), partition[account.kept]
    counts = {"adjusted": account.adjusted, "share_of_work": account.shares}
    chosen = replace(trace, table=table, skipped=account.skipped, details=trace.details | counts)
    return JobLog(chosen, partition, sizes, resource, logged)


def _of_the_log(counts: Mapping[str, Any]) -> dict[str, Any]:
    return {reason: count for reason, count in counts.items() if reason not in _OF_A_RUN}


def _sizes(trace: Trace, options: Options, cluster: Cluster, resource: str) -> np.ndarray:
    if cluster.partitions:
        if options.cores:
            raise InputError("cores: the cluster file gives the size of each partition")
        sizes = [getattr(each, resource) for each in cluster.partitions]
        if None in sizes and (resource == "cores" or not any(sizes)):
            name = cluster.partitions[sizes.index(None)].name
            raise InputError(f"cluster: the partition {name!r} needs its number of {resource}")
        return np.array([size or 0 for size in sizes])
    logged = trace.details.get("cores") if resource == trace.details.get("resource", "cores") else 0
    if not (size := options.cores or logged):
        raise InputError(
            f"{trace.name}: no machine size. Give its number of {resource} with --cores or in a "
            "cluster file, or in an SWF header as `; MaxProcs: N`"
        )
    return np.array([size])


def _partitions(name: str, table: pd.DataFrame, cluster: Cluster) -> np.ndarray:
    """Each job's, or -1. In a log that names only queues, those are the partitions."""
    column = next((column for column in ("partition", "queue") if column in table), None)
    if not cluster.partitions or (column is None and len(cluster.partitions) == 1):
        return np.zeros(len(table), int)
    if column is None:
        raise InputError(f"{name}: the cluster file has partitions, but the log names none")
    codes, names = pd.factorize(table[column], use_na_sentinel=False)
    numbers = np.array([cluster._numbers().get(each, -1) for each in names])
    if (numbers < 0).all():
        found = ", ".join(f"{each!r:.40}" for each in names[:10])
        raise InputError(f"{name}: the cluster file lists none of the log's {column}s: {found}")
    return numbers[codes]


def _note_ignored(table: pd.DataFrame, cluster: Cluster, resource: str, account: Tally) -> None:
    if "gpus" in table and resource != "gpus":
        account.adjust(_GPUS, table["gpus"] > 0)
    if "partition" in table and not cluster.partitions:
        account.adjust(_POOLED, _apart(table, "partition"))
    ranked = cluster.priority is not None and cluster.priority.queue
    if "queue" in table and not ranked and ("partition" in table or len(cluster.partitions) < 2):
        account.adjust(_MERGED, _apart(table, "queue"))


def _apart(table: pd.DataFrame, column: str) -> np.ndarray:
    codes = pd.factorize(table[column], use_na_sentinel=False)[0]
    return codes != np.bincount(codes, table["run_s"] * table["cores"]).argmax()
