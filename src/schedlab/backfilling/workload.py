"""The jobs that a run replays, and its account of those that it leaves out or changes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.backfilling import hardware
from schedlab.backfilling.cluster import Cluster, Partition
from schedlab.backfilling.options import Options
from schedlab.core.errors import InputError
from schedlab.traces.parsing import accounting
from schedlab.traces.tables import jobs
from schedlab.traces.tally import Tally
from schedlab.traces.trace import Trace

_NO_GPU, UNLISTED = "holds no GPU", "in a partition that the cluster file does not list"
_GPUS, _POOLED = "GPUs ignored", "partitions pooled with the busiest"
_NO_NODES, _APART = "fits on no nodes of its partition", "components of a job started apart"
_MERGED = "queues merged with the busiest"
_OF_A_RUN = (jobs.TOO_WIDE, jobs.CUT, jobs.RAISED)  # which jobs these concern depends on options

# What a warning advises. None is for what was asked for or cannot be helped: it is only counted.
REMEDIES = {
    jobs.TOO_WIDE: "give the machine's size with --cores or --cluster",
    jobs.RAISED: "check the unit of the limits, or end jobs at them with --overruns cut",
    **dict.fromkeys((jobs.AS_LONGEST, jobs.AS_USUAL), "add the jobs' time limits to the log"),
    accounting.UNFINISHED: "export the log once they have ended",
    accounting.NODES: "let --cores count nodes, or add a column of cores",
    _GPUS: "give the GPUs in a file for --cluster, or count only them with --resource gpus",
    _NO_NODES: "check the nodes' cores, gpus and memory_mb in the cluster file",
    _APART: "give a cluster file, and neither --preempt nor --moldable",
    **dict.fromkeys((_POOLED, _MERGED), "describe them in a file for --cluster"),
    # `site.py` warns of unlisted partitions by their names.
    **dict.fromkeys((jobs.CUT, jobs.OLDER, _NO_GPU, UNLISTED, *accounting.MARKS.values())),
}


class JobLog(NamedTuple):
    trace: Trace  # with only the jobs to replay, and counts of the rest
    partition: np.ndarray  # of each job
    partitions: list[Partition]  # the file's, or else one pool
    sizes: np.ndarray  # of the partitions
    resource: str  # that sizes and widths count
    partitions_logged: set[str]  # also of jobs that are skipped; empty without a file's partitions


def select(trace: Trace, options: Options, cluster: Cluster, together: bool) -> JobLog:
    """`together` says whether the engine can start a job's components at once."""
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

    partitions = _described(trace, options, cluster, resource)
    sizes = np.array([hardware.total(each, resource) for each in partitions])
    partition, pooled = _partitions(trace.name, table, cluster)
    account.skip({UNLISTED: partition < 0})
    width = table["cores"]
    if "component_of" in table and together:
        whole = width.groupby([table["component_of"], _run_number(table), partition])
        width = width.mask(table["component_of"] != "", whole.transform("sum"))
    account.skip({jobs.TOO_WIDE: width.to_numpy() > sizes[partition]})
    if cluster.partitions:
        demands = hardware.demands(partitions, partition, table, resource)
        account.skip({_NO_NODES: demands["nodes"] == 0})
    if not account.kept.any():
        reasons = ", ".join(f"{why}: {n:,}" for why, n in (+account.skipped).items())
        raise InputError(f"{trace.name}: no usable job on {sizes.sum():,} {resource} ({reasons})")
    if "overrun_s" in table:
        table = table.assign(**jobs.settle_overruns(run_s, request_s, options.overruns, account))
    listed = "partition" in table and not pooled
    logged = set(table["partition"].unique()) if listed else set()
    _note_ignored(table, cluster, pooled, account)
    for reason, name in ((_GPUS, "gpus"), (jobs.MEMORY, "memory_mb")):
        if name in table:
            counted = np.array([hardware.counts(each, name, resource) for each in partitions])
            account.adjust(reason, (table[name] > 0) & ~counted[partition])
    if "component_of" in table and not together:
        account.adjust(_APART, table["component_of"] != "")

    if not account.kept.all():
        table, partition = table[account.kept].reset_index(drop=True), partition[account.kept]
    if "component_of" in table and together:
        table = _with_components_together(table)
        table, partition = table.reset_index(drop=True), partition[table.index]
    counts = {"adjusted": account.adjusted, "share_of_work": account.shares}
    selected = replace(trace, table=table, skipped=account.skipped, details=trace.details | counts)
    return JobLog(selected, partition, partitions, sizes, resource, logged)


def _with_components_together(table: pd.DataFrame) -> pd.DataFrame:
    """A heterogeneous job's components follow one another, and arrive with the last of them.

    They are placed in turn, so those that need the most GPUs or memory come first. `components` is
    their number in the first one's row, 0 in the others', and 1 for any other job.
    """
    rows = table.loc[table["component_of"] != "", ["component_of", "job", "submit_s"]]
    groups = rows.assign(row=rows.index).groupby(["component_of", _run_number(rows)])
    first = groups["row"].transform("first").combine_first(table.index.to_series())
    submit_s = groups["submit_s"].transform("max").combine_first(table["submit_s"])
    scarce = [-table[name] for name in ("memory_mb", "gpus") if name in table]
    joined = table.assign(submit_s=submit_s).iloc[np.lexsort([*scarce, first, submit_s])]
    same = first[joined.index].groupby(first)
    return joined.assign(components=same.transform("size").where(same.cumcount() == 0, 0))


def _run_number(table: pd.DataFrame) -> pd.Series:
    """A job that was queued again is listed again."""
    return table.groupby("job").cumcount()


def _of_the_log(counts: Mapping[str, Any]) -> dict[str, Any]:
    return {reason: count for reason, count in counts.items() if reason not in _OF_A_RUN}


def _described(trace: Trace, options: Options, cluster: Cluster, resource: str) -> list[Partition]:
    if cluster.partitions:
        if options.cores:
            raise InputError("cores: the cluster file gives the size of each partition")
        kinds = [(each.name, kind) for each in cluster.partitions for kind in each._kinds]
        lacking = [name for name, kind in kinds if getattr(kind, resource) is None]
        if lacking and (resource == "cores" or len(lacking) == len(kinds)):
            cause = f"the partition {lacking[0]!r} needs its number of {resource}"
            raise InputError(f"cluster: {cause}")
        of_nodes = trace.details.get("cores_are") == "whole nodes" or (
            accounting.NODES in trace.details.get("adjusted", {}) and "gpus" not in trace.table
        )
        if of_nodes and any(kind.cores != 1 for each in cluster.partitions for kind in each.nodes):
            raise InputError(
                f"{trace.name}: the log gives nodes and no cores, so each job takes whole nodes. "
                "Give each node `cores: 1` in the cluster file"
            )
        return cluster.partitions
    logged = trace.details.get("cores") if resource == trace.details.get("resource", "cores") else 0
    if not (size := options.cores or logged):
        raise InputError(
            f"{trace.name}: no machine size. Give its number of {resource} with --cores or in a "
            "cluster file, or in an SWF header as `; MaxProcs: N`"
        )
    return [Partition(name="").model_copy(update={resource: size})]


def _partitions(name: str, table: pd.DataFrame, cluster: Cluster) -> tuple[np.ndarray, bool]:
    """Each job's, or -1, and whether the log's were pooled.

    In a log that names only queues, those are the partitions.
    """
    column = next((column for column in ("partition", "queue") if column in table), None)
    if not cluster.partitions or (column is None and len(cluster.partitions) == 1):
        return np.zeros(len(table), int), True
    if column is None:
        raise InputError(f"{name}: the cluster file has partitions, but the log names none")
    codes, names = pd.factorize(table[column], use_na_sentinel=False)
    numbers = np.array([cluster._numbers().get(each, -1) for each in names])
    if (numbers < 0).all():
        if len(cluster.partitions) == 1:  # it describes the whole machine
            return np.zeros(len(table), int), True
        found = ", ".join(f"{each!r:.40}" for each in names[:10])
        raise InputError(f"{name}: the cluster file lists none of the log's {column}s: {found}")
    return numbers[codes], False


def _note_ignored(table: pd.DataFrame, cluster: Cluster, pooled: bool, account: Tally) -> None:
    if "partition" in table and pooled:
        account.adjust(_POOLED, _apart(table, "partition"))
    ranked = cluster.priority is not None and cluster.priority.queue
    if "queue" in table and not ranked and ("partition" in table or len(cluster.partitions) < 2):
        account.adjust(_MERGED, _apart(table, "queue"))


def _apart(table: pd.DataFrame, column: str) -> np.ndarray:
    codes = pd.factorize(table[column], use_na_sentinel=False)[0]
    return codes != np.bincount(codes, table["run_s"] * table["cores"]).argmax()
